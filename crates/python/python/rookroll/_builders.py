"""The visitors that build a game, its tags or its last board."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Literal

from rookroll import _native
from rookroll._headers import Headers
from rookroll._native import Board, ChildNode, GameNode, Move
from rookroll._visitors import SKIP, BaseVisitor, SkipType
from rookroll.errors import PgnError

_ROLL = re.compile(r"\[%roll ([1-6](?:,[1-6])*)\]\s*")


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
        self._has_dice = False
        return None

    def begin_headers(self) -> Headers:
        """Gives the game's tags."""
        return self.game.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """Sets a tag."""
        self.game._set_tag(tagname, tagvalue)

    def visit_move(self, board: Board, move: Move) -> None:
        """Adds a move to the line."""
        last = self.variation_stack[-1]
        # The roll of three dice decides the turn, so it cannot wait for its comment.
        is_rolled = board.unspent and len(last.fen().split()) < len(board.fen().split())
        rolls = board.unspent if is_rolled else []
        self.variation_stack[-1] = last.add_variation(move, starting_comment=self.starting_comment, rolls=rolls)
        self.starting_comment = ""
        self._awaits_variation = False
        self._has_dice = board.dice is not None

    def _give_rolls(self, rolls: list[int]) -> None:
        """A move's rolls are told after it, and a node's cannot be changed, so the move is added again."""
        node = self.variation_stack[-1]
        if isinstance(node, ChildNode) and not node.rolls:
            self.variation_stack[-1] = node.parent.add_variation(
                node.move, starting_comment=node.starting_comment, nags=node.nags, rolls=rolls
            )
            node.parent.remove_variation(node)

    def visit_comment(self, comment: str) -> None:
        """Adds a comment to the last move, or keeps it for the first of a variation."""
        roll = _ROLL.match(comment)
        if roll and self._has_dice and not self._awaits_variation:
            self._give_rolls([int(face) for face in roll[1].split(",")])
            comment = comment[roll.end() :]
        if not comment:
            return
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
        if board.dice == "three" or board.ply() == board.root().ply():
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
