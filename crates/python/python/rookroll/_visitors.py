"""Visitors, which are told what a game holds in the order of its PGN."""

from __future__ import annotations

import abc
import enum
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, Literal, TypeVar

from rookroll import _native
from rookroll._headers import Headers
from rookroll._native import Board, ChildNode, GameNode, Move
from rookroll.errors import PgnError

ResultT = TypeVar("ResultT", covariant=True)


class SkipType(enum.Enum):
    """The type of `SKIP`, with which a visitor passes over a game, its moves or a variation."""

    SKIP = None


SKIP = SkipType.SKIP


class BaseVisitor(abc.ABC, Generic[ResultT]):
    """A visitor that does nothing. Override `result`, and the methods for what you want to hear of."""

    def begin_game(self) -> SkipType | None:
        """A game begins. `SKIP` passes over it."""
        return None

    def begin_headers(self) -> Headers | None:
        """Its tags begin."""
        return None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """A tag."""

    def end_headers(self) -> SkipType | None:
        """The tags are over. `SKIP` passes over the moves."""
        return None

    def visit_move(self, board: Board, move: Move) -> None:
        """A move, with the board before it, which must be left as it is."""

    def visit_board(self, board: Board) -> None:
        """The board at the start and after each move, which must be left as it is."""

    def visit_comment(self, comment: str) -> None:
        """A comment."""

    def visit_nag(self, nag: int) -> None:
        """A glyph."""

    def begin_variation(self) -> SkipType | None:
        """A variation on the last move begins. `SKIP` passes over its moves."""
        return None

    def end_variation(self) -> None:
        """The variation ends, even one that was passed over."""

    def visit_result(self, result: str) -> None:
        """The result."""

    def end_game(self) -> None:
        """The game ends, even one that was passed over."""

    def handle_error(self, error: Exception) -> None:
        """A fault that `read_game` has found, after the moves that it could read. By default it is raised."""
        raise error

    @abc.abstractmethod
    def result(self) -> ResultT:
        """What `read_game` or `accept` returns."""


def visit_move(visitor: BaseVisitor[object], board: Board, node: ChildNode) -> None:
    """Tells of one move with its notes, given the board before it."""
    if node.starting_comment:
        visitor.visit_comment(node.starting_comment)
    visitor.visit_move(board, node.move)
    board.push(node.move)
    visitor.visit_board(board)
    board.pop()
    for nag in sorted(set(node._glyphs())):
        visitor.visit_nag(nag)
    if comment := node._written_comment():
        visitor.visit_comment(comment)


def visit_replies(visitor: BaseVisitor[object], board: Board, replies: Sequence[ChildNode]) -> None:
    """Tells of the replies of one place and all that follows them. It does not recurse, as games may nest deeply."""
    # What is still to do, last first.
    tasks: list[Callable[[], object]] = []

    def branch(replies: Sequence[ChildNode]) -> None:
        if replies:
            visit_move(visitor, board, replies[0])
            tasks.append(partial(go_on, replies[0]))
            tasks.extend(partial(vary, other) for other in reversed(replies[1:]))

    def vary(first: ChildNode) -> None:
        tasks.append(visitor.end_variation)
        if visitor.begin_variation() is not SKIP:
            branch([first])

    def go_on(node: ChildNode) -> None:
        board.push(node.move)
        tasks.append(board.pop)
        branch(node._variations())

    branch(replies)
    while tasks:
        tasks.pop()()


def visit_game(
    visitor: BaseVisitor[ResultT], tags: Iterable[tuple[str, str]], start: GameNode, errors: Iterable[Exception] = ()
) -> ResultT:
    """Tells of a game that has these tags and goes on from `start`."""
    if visitor.begin_game() is not SKIP:
        visitor.begin_headers()
        for name, value in tags:
            visitor.visit_header(name, value)
        if visitor.end_headers() is not SKIP:
            board = start.board().copy(stack=False)
            visitor.visit_board(board)
            if start.parent is None and start.comment:
                visitor.visit_comment(start.comment)
            visit_replies(visitor, board, start._variations())
            for error in errors:
                visitor.handle_error(error)
            visitor.visit_result(start.game().headers.get("Result", "*"))
    visitor.end_game()
    return visitor.result()


class GameBuilder(BaseVisitor[_native.Game]):
    """Builds the `game` that it is told of. `variation_stack` has the last node of each line that is open."""

    def __init__(self, *, Game: Callable[[], _native.Game] = _native.Game) -> None:
        self.Game = Game

    def begin_game(self) -> SkipType | None:
        """Starts a new game."""
        self.game = self.Game()
        self.variation_stack: list[GameNode] = [self.game]
        self.starting_comment = ""
        self._awaits_variation = False
        return None

    def begin_headers(self) -> Headers:
        """Gives the game's tags."""
        return self.game.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """Sets a tag."""
        self.game._set_tag(tagname, tagvalue)

    def visit_move(self, board: Board, move: Move) -> None:
        """Adds a move to the line."""
        self.variation_stack[-1] = self.variation_stack[-1].add_variation(move, starting_comment=self.starting_comment)
        self.starting_comment = ""
        self._awaits_variation = False

    def visit_comment(self, comment: str) -> None:
        """Adds a comment to the last move, or keeps it for the first of a variation."""
        if self._awaits_variation:
            self.starting_comment = f"{self.starting_comment} {comment}".strip()
        else:
            self.variation_stack[-1].comments.append(comment)

    def visit_nag(self, nag: int) -> None:
        """Adds a glyph to the last move."""
        self.variation_stack[-1].nags.add(nag)

    def begin_variation(self) -> SkipType | None:
        """Opens a line in the place of the last move."""
        self.variation_stack.append(self.variation_stack[-1].parent or self.game)
        self._awaits_variation = True
        return None

    def end_variation(self) -> None:
        """Closes that line."""
        self.variation_stack.pop()
        self._awaits_variation = False

    def visit_result(self, result: str) -> None:
        """Sets the result, unless a tag has."""
        if self.game.headers.get("Result", "*") == "*":
            self.game.headers["Result"] = result

    def handle_error(self, error: Exception) -> None:
        """Adds a fault of the reader's to the game's `errors`."""
        if not isinstance(error, PgnError):
            raise error
        self.game._add_error(error.args)

    def result(self) -> _native.Game:
        """The game."""
        return self.game


class HeadersBuilder(BaseVisitor[Headers]):
    """Collects the tags, and passes over the moves."""

    def begin_headers(self) -> Headers:
        """Starts with no tags."""
        self.headers = Headers({})
        return self.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """Sets a tag."""
        self.headers._game._set_tag(tagname, tagvalue)

    def end_headers(self) -> SkipType | None:
        """Passes over the moves."""
        return SKIP

    def result(self) -> Headers:
        """The tags."""
        return self.headers


class BoardBuilder(BaseVisitor[Board]):
    """Gives the board at the end of the main line, with its moves."""

    def begin_variation(self) -> SkipType | None:
        """Passes over the variation."""
        return SKIP

    def visit_board(self, board: Board) -> None:
        """Follows the line on a board of its own."""
        if board.ply() == board.root().ply():
            self.board = board.copy()
        else:
            self.board.push(board.peek())

    def result(self) -> Board:
        """The last board."""
        return self.board


class SkipVisitor(BaseVisitor[Literal[True]]):
    """Passes over a game."""

    def begin_game(self) -> SkipType | None:
        """Passes over the game."""
        return SKIP

    def result(self) -> Literal[True]:
        """There was a game."""
        return True
