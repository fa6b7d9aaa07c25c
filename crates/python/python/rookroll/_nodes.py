# mypy: disable-error-code="misc"
"""The methods of games and their nodes that are written in Python."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from rookroll import _native
from rookroll._builders import GameBuilder
from rookroll._exporters import StringExporter
from rookroll._extending import extends
from rookroll._headers import Headers
from rookroll._pov import PovScore, pov_score
from rookroll._time_control import TimeControl, parse_time_control
from rookroll._views import Comments, Nags, Variations, descend
from rookroll._visitors import BaseVisitor, push_node, visit_game, visit_move, visit_replies
from rookroll.errors import PgnError, PgnWarning
from rookroll.svg import Arrow, _as_arrow

if TYPE_CHECKING:
    from rookroll._native import Board, ChildNode, Game, GameNode, Move
    from rookroll.score import Score

_T = TypeVar("_T")
_R = TypeVar("_R")

_DRAWING = r"[RGYB](?:[a-h][1-8]){1,2}"
_DRAWINGS = rf"\[%(?:csl|cal)\s({_DRAWING}(?:,{_DRAWING})*)\]"


class Mainline(list[_T]):
    """The nodes or the moves from a place to the end of its line, in a list of their own. `str` gives them as PGN."""

    __slots__ = ("start",)
    start: GameNode

    def accept(self, visitor: BaseVisitor[_R]) -> _R:
        """Tells a visitor of the moves and their notes."""
        board = self.start.board()
        for node in self.start._mainline():
            visit_move(visitor, board, node)
            push_node(board, node)
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


@extends(_native.GameNode)
class GameNodeMethods:
    @property
    def variations(self: GameNode) -> list[ChildNode]:
        """The replies: the one that goes on with this line, then its variations."""
        replies = Variations(self._variations())
        replies._node = self
        return replies

    @variations.setter
    def variations(self: GameNode, replies: Iterable[ChildNode]) -> None:
        self._set_variations(list(replies))

    def mainline(self: GameNode) -> Mainline[ChildNode]:
        """The nodes that go on from here to the end of the line."""
        line = Mainline(self._mainline())
        line.start = self
        return line

    def mainline_moves(self: GameNode) -> Mainline[Move]:
        """Their moves."""
        line = Mainline(self._mainline_moves())
        line.start = self
        return line

    def add_line(
        self: GameNode,
        moves: Iterable[Move],
        *,
        comment: str = "",
        starting_comment: str = "",
        nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds moves one after another, or none if one is illegal. The last is returned, with `comment` and `nags`."""
        return self._add_line(list(moves), comment, starting_comment, list(nags))

    @property
    def comments(self: GameNode) -> Comments:
        """The `comment` as a list of one text or none, through which it can be changed."""
        return Comments(self)

    @comments.setter
    def comments(self: GameNode, comments: Iterable[str]) -> None:
        self.comment = comments if isinstance(comments, str) else " ".join(comments)

    @property
    def nags(self: GameNode) -> Nags:
        """The numbers of its annotation glyphs, as a set through which they can be changed."""
        return Nags(self)

    @nags.setter
    def nags(self: GameNode, nags: Iterable[int]) -> None:
        self._set_glyphs(list(nags))

    def eval(self: GameNode) -> PovScore | None:
        """The score in `[%eval]`, or `None`. A mate in 0 is against the side to move."""
        score = self._eval()
        return None if score is None else pov_score(*score)

    def set_eval(self: GameNode, score: PovScore | Score | None, depth: int | None = None) -> None:
        """Sets or removes `[%eval]`."""
        if score is None:
            self._set_eval(None, None, None)
        else:
            self._set_eval(score.white().score(), score.white().mate(), depth)

    def arrows(self: GameNode) -> list[Arrow]:
        """The marked squares and the arrows in `[%csl]` and `[%cal]`."""
        return [Arrow.from_pgn(item) for items in re.findall(_DRAWINGS, self.comment) for item in items.split(",")]

    def set_arrows(self: GameNode, arrows: Iterable[Arrow | tuple[int, int]]) -> None:
        """Replaces them, at the start of the comment."""
        items: dict[str, list[str]] = {"csl": [], "cal": []}
        for arrow in map(_as_arrow, arrows):
            items["csl" if arrow.tail == arrow.head else "cal"].append(arrow.pgn())
        for name in items:
            self.set_command(name, None)
        commands = "".join(f"[%{name} {','.join(texts)}]" for name, texts in items.items() if texts)
        self.comment = f"{commands} {self.comment}".strip()

    def accept_subgame(self: GameNode, visitor: BaseVisitor[_R]) -> _R:
        """Tells a visitor of the game that starts at this place, and gives its result."""
        start = _native.Game.without_tag_roster()
        start.setup(self.board())
        tags = self.game().headers.copy()
        for name in ("FEN", "SetUp", "Variant", "DiceRule"):
            tags.pop(name, None)
        return visit_game(visitor, [*tags.items(), *start.headers.items()], self)


@extends(_native.ChildNode)
class ChildNodeMethods:
    def accept(self: ChildNode, visitor: BaseVisitor[_R]) -> _R:
        """Tells a visitor of this move and all that follows it, and gives its result."""
        visit_replies(visitor, self.parent.board(), [self])
        return visitor.result()

    def __str__(self: ChildNode) -> str:
        return self.accept(StringExporter(columns=None))

    def __reduce__(self: ChildNode) -> tuple[Any, ...]:
        return descend, (self.game(), self._path())


@extends(_native.Game)
class GameMethods:
    @staticmethod
    def without_tag_roster() -> Game:
        """A game with no tags at all."""
        return _native.Game({})

    @staticmethod
    def builder() -> GameBuilder:
        """A visitor that builds a game."""
        return GameBuilder()

    @property
    def headers(self: Game) -> Headers:
        """The tags, as a mapping through which they can be changed."""
        return Headers._of(self)

    @headers.setter
    def headers(self: Game, headers: Mapping[str, str]) -> None:
        self.headers._replace(headers)

    @property
    def errors(self: Game) -> list[PgnError]:
        """The faults that its reader found, in a new list that is empty for a sound game."""
        return [PgnError(*error) for error in self._errors()]

    @property
    def warnings(self: Game) -> list[PgnWarning]:
        """A `PgnWarning` for each thing that the reader forgave but is worth a look, in a new list."""
        return [PgnWarning(*warning) for warning in self._warnings()]

    def setup(self: Game, board: Board | str) -> None:
        """Sets where a game without moves starts, from a board or a FEN."""
        if isinstance(board, str):
            board = _native.Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        self._setup(board)

    def time_control(self: Game) -> TimeControl:
        """What the `TimeControl` tag says."""
        return parse_time_control(self.headers.get("TimeControl", ""))

    def accept(self: Game, visitor: BaseVisitor[_R]) -> _R:
        """Tells a visitor of the whole game, and gives its result."""
        return visit_game(visitor, self._written_tags(), self)
