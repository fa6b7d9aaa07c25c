"""Visitors, which are told what a game holds in the order of its PGN."""

from __future__ import annotations

import abc
import enum
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from rookroll._headers import Headers
from rookroll._native import Board, ChildNode, GameNode, Move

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
        """A move, with the board before it, which must be left as it is. With three dice, it has them rolled."""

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


def push_node(board: Board, node: ChildNode) -> None:
    """Plays a node's move, with its rolls."""
    if board.dice:
        board.push_turn(node.rolls, node.move)
    else:
        board.push(node.move)


def visit_move(visitor: BaseVisitor[object], board: Board, node: ChildNode) -> None:
    """Tells of one move with its notes, given the board before it."""
    if node.starting_comment:
        visitor.visit_comment(node.starting_comment)
    visitor.visit_move(board._rolled(node.rolls) if board.dice == "three" and node.rolls else board, node.move)
    push_node(board, node)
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
        push_node(board, node)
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
