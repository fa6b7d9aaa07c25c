"""What goes to an engine and comes back, under the names of `chess.engine`."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias, TypedDict

from rookroll._native import Move
from rookroll._pov import PovScore, PovWdl

ConfigValue: TypeAlias = str | int | bool | None

# Each search sets these by itself.
MANAGED_OPTIONS = ["uci_chess960", "uci_variant", "multipv", "ponder"]


class EngineError(RuntimeError):
    """An engine has broken the protocol, or lacks what was asked of it."""


class EngineTerminatedError(EngineError):
    """An engine has crashed, or has been closed."""


class AnalysisComplete(Exception):
    """An analysis has nothing more to tell."""


@dataclass(repr=False)
class Limit:
    """What ends a search: the first of these to be reached. Times are in seconds, and `mate` is in moves."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None
    clock_id: object = None

    def __repr__(self) -> str:
        return f"Limit({', '.join(f'{name}={value!r}' for name, value in vars(self).items() if value is not None)})"


class Info(enum.IntFlag):
    """The parts of an engine's `info` to keep."""

    NONE = 0
    BASIC = 1
    SCORE = 2
    PV = 4
    REFUTATION = 8
    CURRLINE = 16
    ALL = 31


INFO_NONE = Info.NONE
INFO_BASIC = Info.BASIC
INFO_SCORE = Info.SCORE
INFO_PV = Info.PV
INFO_REFUTATION = Info.REFUTATION
INFO_CURRLINE = Info.CURRLINE
INFO_ALL = Info.ALL


class InfoDict(TypedDict, total=False):
    """What an engine has said about one line. It need not say all of this."""

    score: PovScore
    lowerbound: bool
    upperbound: bool
    wdl: PovWdl
    pv: list[Move]
    depth: int
    seldepth: int
    time: float
    nodes: int
    nps: int
    tbhits: int
    multipv: int
    currmove: Move
    currmovenumber: int
    hashfull: int
    cpuload: int
    string: str


@dataclass
class BestMove:
    """An engine's move, and the reply that it expects."""

    move: Move | None
    ponder: Move | None


@dataclass
class PlayResult(BestMove):
    """An engine's move, with the `info` that was asked for. UCI knows no offer of a draw and no resignation."""

    info: InfoDict = field(default_factory=InfoDict)
    _: KW_ONLY
    draw_offered: bool = False
    resigned: bool = False


@dataclass(frozen=True)
class Option:
    """An option as an engine declares it."""

    name: str
    type: str
    default: ConfigValue
    min: int | None
    max: int | None
    var: list[str]

    def is_managed(self) -> bool:
        """Whether each search sets it, so that `configure` cannot."""
        return self.name.lower() in MANAGED_OPTIONS

    def parse(self, value: ConfigValue) -> ConfigValue:
        """The value in the option's own type. It raises `EngineError` if the option does not take it."""
        text = str(value)
        if self.type == "check":
            return bool(value) and text != "false"
        if self.type == "button":
            return None
        if self.type == "spin":
            return self._number(value)
        if self.type == "combo" and text not in self.var:
            raise EngineError(f"the option {self.name} is one of {', '.join(self.var)}, not {text!r}")
        if "\n" in text or "\r" in text:
            raise EngineError(f"the option {self.name} takes one line, not {text!r}")
        return text

    def _number(self, value: ConfigValue) -> int:
        try:
            number = int("" if value is None else value)
        except ValueError:
            raise EngineError(f"the option {self.name} is a whole number, not {value!r}") from None
        if (self.min is not None and number < self.min) or (self.max is not None and number > self.max):
            raise EngineError(f"the option {self.name} is from {self.min} to {self.max}, not {number}")
        return number


class OptionMap(Mapping[str, Option]):
    """An engine's options. A name is found in any case."""

    def __init__(self, options: list[Option]) -> None:
        self._options = {option.name.lower(): option for option in options}

    def __getitem__(self, name: str) -> Option:
        return self._options[name.lower()]

    def __iter__(self) -> Iterator[str]:
        return (option.name for option in self._options.values())

    def __len__(self) -> int:
        return len(self._options)

    def __repr__(self) -> str:
        return repr(dict(self))
