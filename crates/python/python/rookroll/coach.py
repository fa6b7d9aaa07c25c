"""What a player's games show: weaknesses, and where they leave a repertoire. Costs are in expected points."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from rookroll import _native
from rookroll._query import Options, Request
from rookroll._records import build
from rookroll._sources import Source
from rookroll.errors import ArgumentError
from rookroll.pgn import games_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Example:
    """A move that shows something: the game's number in its source, and the ply from 1."""

    game: int
    ply: int
    file: str | None = None
    """The source's name, if there are several."""


@dataclass(frozen=True)
class Weakness:
    """A kind of mistake that is too frequent to be an accident, such as `hangs` or `time`."""

    kind: str
    title: str
    words: str
    cost: float
    count: int
    games: int
    motifs: dict[str, int]
    """How often each tactic was at work."""
    examples: list[Example]


@dataclass(frozen=True)
class Departure:
    """The move by which a game left the repertoire, and the repertoire's own moves, in SAN."""

    game: int
    ply: int
    by: Literal["me", "opponent"]
    played: str
    expected: list[str]
    fen: str
    file: str | None = None


@dataclass(frozen=True)
class Exit:
    """A move by which `count` games left the repertoire, with the `line` of the first of them."""

    fen: str
    line: str
    played: str
    expected: list[str]
    count: int
    examples: list[Example]


@dataclass(frozen=True)
class Findings:
    """Where the player and the opponents left a repertoire, and the replies that it lacks, most frequent first."""

    games: int
    mine: list[Exit]
    opponents: list[Exit]
    unanswered: list[Exit]


@dataclass(frozen=True)
class Insights:
    """What a player's games show. `str` gives it in words."""

    games: int
    wins: int
    draws: int
    losses: int
    lost_on_time: int
    weaknesses: list[Weakness]
    """The most costly first."""
    departures: list[Departure]
    details: dict[str, Any] = field(repr=False)
    """All that `rookroll insights --json` prints, such as `phases`, `clock`, `openings` and `months`."""
    summary: str = field(repr=False)
    html: str = field(repr=False)
    """A web page with the charts, and the games that the examples name."""

    def __str__(self) -> str:
        return self.summary


def own_names(me: str | Iterable[str] | None, request: Request) -> list[str]:
    """The names that were given, those of the accounts that are read, and failing those the `player` filter's."""
    given = [me] if isinstance(me, str) else list(me or ())
    return [*given, *request.account_players()] or request.filter_values("player")


def findings(text: str) -> Findings:
    """The classes for the native record."""
    record = json.loads(text)
    exits = {
        name: [build(Exit, each, examples=_examples(each)) for each in record[name]]
        for name in ("mine", "opponents", "unanswered")
    }
    return Findings(record["games"], **exits)


def _examples(record: dict[str, Any]) -> list[Example]:
    return [build(Example, each) for each in record["examples"]]


def insights(
    source: Source,
    me: str | Iterable[str] | None = None,
    *,
    last: int = _native.INSIGHT_GAMES,
    nodes: int = _native.INSIGHT_NODES,
    repertoire: Source | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[Options],
) -> Insights:
    """Reviews a player's `last` games, and finds what costs the most points.

    `me` is the player's name, or several; an account that is read needs none. The source and the other keywords are
    those of `read_games`. The reviews are kept in the library, so after Ctrl-C another call goes on from there, and the
    player's mistakes become cards to practise. `progress` gets how many reviews are made, and how many are needed.
    """
    request = Request(source, options)
    names = own_names(me, request)
    if not names:
        raise ArgumentError("say whose games they are, with me=NAME")
    folder = _native.DataFolder(options.get("data"))
    book = None
    if repertoire is not None:
        chapters = games_of(Request(repertoire, {"data": options.get("data"), "dice": options.get("dice")}))
        book = _native.Repertoires(list(chapters), None)
    coaching = _native.Coaching(names, last, nodes)
    for file, part in request.by_source():
        for game in games_of(part):
            coaching.add(game, file)
    count, lacking = coaching.find_reviews(folder)
    if not count:
        raise ArgumentError("no game has a player of that name", ", ".join(names))
    for done in range(1, lacking + 1):
        coaching.review_next(folder, options.get("threads"))
        if progress:
            progress(done, lacking)
    coaching.keep_mistakes(folder)
    return _insights(*coaching.report(book))


def _insights(
    text: str, lead: list[str], wordings: list[tuple[str, str]], remarks: list[tuple[str, str]], html: str
) -> Insights:
    record = json.loads(text)
    weaknesses = [
        build(Weakness, each, title=title, words=words, examples=_examples(each))
        for each, (title, words) in zip(record["weaknesses"], wordings, strict=True)
    ]
    summary = "\n".join([*lead, *(f"{heading}: {words}" for heading, words in wordings[:3] + remarks)])
    departures = [build(Departure, each) for each in record["departures"]]
    return build(
        Insights, record, weaknesses=weaknesses, departures=departures, details=record, summary=summary, html=html
    )
