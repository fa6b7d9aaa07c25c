"""The review of a game, which tells luck from skill. Scores, luck and loss are in expected points."""

from __future__ import annotations

from dataclasses import dataclass, field

from rookroll import _native
from rookroll._native import Game, Move
from rookroll.score import Score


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


@dataclass(frozen=True)
class SideReview:
    """One player's sums. `accuracy` is `None` for a player who never had a choice."""

    luck: float
    loss: float
    accuracy: float | None
    inaccuracies: int
    mistakes: int
    blunders: int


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
    fields = _native.review(game, (depth, nodes, time), threads)
    fields["moves"] = [MoveReview(**move | {"evaluation": Score(*move["evaluation"])}) for move in fields["moves"]]
    fields["white"] = SideReview(**fields["white"])
    fields["black"] = SideReview(**fields["black"])
    return Review(**fields)
