"""The review of a game, which tells luck from skill. Scores, luck and loss are in expected points."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from rookroll import _native
from rookroll._native import Game, Move
from rookroll._records import build
from rookroll.score import Score

_SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


@dataclass(frozen=True)
class MoveReview:
    """One move of the main line."""

    color: bool
    move: Move
    san: str
    best_move: Move
    """The best move for the roll. It is the move played if that lost nothing."""
    best: str
    """The same in SAN."""
    roll: int | None
    luck: float | None
    """What the roll gave the mover over an average one: 0 in chess, and `None` where the roll is unknown."""
    loss: float
    """What the move cost the mover."""
    score: float
    """White's expected points after it."""
    evaluation: Score
    mark: str | None
    """`?!`, `?` or `??`."""
    reason: str | None
    """Why it was bad, if there are plain words for that."""
    flaw: str | None = None
    """The kind of that reason, such as `hangs` or `allows-mate`."""
    forced: bool = False
    line: tuple[Move, ...] = ()
    """The best line, from before the move."""
    refutation: tuple[Move, ...] = ()
    """How the move is punished, from after it."""
    dice: tuple[int, ...] = ()
    """The roll of several dice, on the first move of its turn."""
    continues_turn: bool = False
    """With three dice, a later move of a turn. The first has the turn's luck, loss and mark, and `best` whole."""


@dataclass(frozen=True)
class SideReview:
    """One player's sums. `accuracy` is `None` for a player who never had a choice."""

    luck: float
    loss: float
    accuracy: float | None
    inaccuracies: int
    mistakes: int
    blunders: int
    name: str | None = None
    worst_move: int | None = None
    """Its ply, from 1."""
    grade: str | None = None
    unknown_rolls: int = 0


@dataclass(frozen=True)
class Review:
    """A reviewed game, with the fields of `rookroll analyze --json`."""

    start: float
    """White's expected points before the first move."""
    moves: list[MoveReview]
    white: SideReview
    black: SideReview
    adjusted: float | None
    """White's result, less White's luck, plus Black's; `None` without a result."""
    summary: str
    """What decided the game, in a sentence or two."""
    annotated: Game = field(compare=False)
    """A copy of the game with the review in its comments, glyphs and variations."""
    turning_points: tuple[int, ...] = ()
    """The plies, from 1, at which the game turned."""
    json: str = field(default="", repr=False)
    """The whole record, as `rookroll analyze --json` prints it."""


def review(
    game: Game,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    threads: int | None = None,
) -> Review:
    """Reviews the main line on all cores. It leaves the GIL free and answers Ctrl-C.

    The limits hold for each position. Without `time`, the review always comes out the same.
    """
    return _review(*_native.review(game, (depth, nodes, time), threads))


def _review(text: str, annotated: Game) -> Review:
    """The classes for the record that `rookroll analyze --json` prints."""
    record = json.loads(text)
    return Review(
        start=record["start"],
        moves=[_move(move) for move in record["moves"]],
        white=build(SideReview, record["white"]),
        black=build(SideReview, record["black"]),
        adjusted=record["adjusted"],
        summary=record["summary"],
        annotated=annotated,
        turning_points=tuple(record["turning_points"]),
        json=text,
    )


def _move(record: dict[str, Any]) -> MoveReview:
    return build(
        MoveReview,
        record,
        color=record["color"] == "white",
        move=Move.from_uci(record["uci"]),
        best_move=Move.from_uci(record["best_uci"]),
        evaluation=Score(record["evaluation"].get("centipawns"), record["evaluation"].get("mate")),
        mark=_SIGNS.get(record["mark"]),
        reason=record["why"],
        dice=tuple(record.get("dice") or ()),
        line=tuple(map(Move.from_uci, record["line_uci"])),
        refutation=tuple(map(Move.from_uci, record["refutation_uci"])),
    )
