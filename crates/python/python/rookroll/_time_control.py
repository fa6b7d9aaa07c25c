"""The `TimeControl` tag under the names of `chess.pgn`."""

from __future__ import annotations

import enum
import re
from dataclasses import dataclass, field

from rookroll.errors import ArgumentError


class TimeControlType(enum.Enum):
    """The speed of a game, by the seconds for 60 moves in its first period."""

    UNKNOWN = 0
    UNLIMITED = 1
    STANDARD = 2
    RAPID = 3
    BLITZ = 4
    BULLET = 5


_LEAST_SECONDS = {
    TimeControlType.STANDARD: 3600,
    TimeControlType.RAPID: 900,
    TimeControlType.BLITZ: 180,
    TimeControlType.BULLET: 0,
}


@dataclass
class TimeControlPart:
    """One period: seconds for so many `moves`, or for the rest of the game if that is 0."""

    moves: int = 0
    time: int = 0
    increment: float = 0
    delay: float = 0


@dataclass
class TimeControl:
    """The periods of a game's clock, and its speed."""

    parts: list[TimeControlPart] = field(default_factory=list)
    type: TimeControlType = TimeControlType.UNKNOWN


def _part(text: str) -> TimeControlPart:
    found = re.fullmatch(r"(?:(\d+)/)?(\d+)(?:\+(\d+\.?\d*)(d?))?", text.strip())
    if not found:
        raise ArgumentError("a period of a time control looks like 300, 300+2, 300+2d or 40/7200", text)
    moves, time, extra, is_delay = found.groups("0")
    if is_delay == "d":
        return TimeControlPart(int(moves), int(time), delay=float(extra))
    return TimeControlPart(int(moves), int(time), increment=float(extra))


def parse_time_control(time_control: str) -> TimeControl:
    """Reads a tag's value, such as `40/7200:1800+30`."""
    if not time_control or time_control.startswith("?"):
        return TimeControl()
    if time_control.startswith("-"):
        return TimeControl(type=TimeControlType.UNLIMITED)
    parts = [_part(text) for text in time_control.split(":")]
    if not all(part.moves for part in parts[:-1]):
        raise ArgumentError("only the last period of a time control can be for the rest of the game", time_control)
    seconds = parts[0].time + 60 * parts[0].increment
    return TimeControl(parts, next(speed for speed, least in _LEAST_SECONDS.items() if seconds >= least))
