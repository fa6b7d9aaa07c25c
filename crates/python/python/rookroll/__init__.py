"""Chess, Chess960 and Dice Chess, with the names of python-chess and a core in Rust.

>>> import rookroll
>>> board = rookroll.Board()
>>> board.push_san("e4")
Move.from_uci('e2e4')
>>> board.legal_moves.count()
20
"""

import typing as _typing

from rookroll import _lazy, _native
from rookroll import pgn as pgn
from rookroll import svg as svg
from rookroll._board import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from rookroll._headers import Headers as Headers
from rookroll._native import ACTIONS as ACTIONS
from rookroll._native import PLANES as PLANES
from rookroll._native import BaseBoard as BaseBoard
from rookroll._native import Board as Board
from rookroll._native import ChildNode as ChildNode
from rookroll._native import Dice as Dice
from rookroll._native import Game as Game
from rookroll._native import GameNode as GameNode
from rookroll._native import LegalMoves as LegalMoves
from rookroll._native import Move as Move
from rookroll._native import Piece as Piece
from rookroll._query import Options as Options
from rookroll.bitboards import *  # noqa: F403
from rookroll.errors import AmbiguousMoveError as AmbiguousMoveError
from rookroll.errors import ArgumentError as ArgumentError
from rookroll.errors import FenError as FenError
from rookroll.errors import IllegalMoveError as IllegalMoveError
from rookroll.errors import InvalidMoveError as InvalidMoveError
from rookroll.errors import LibraryError as LibraryError
from rookroll.errors import MoveError as MoveError
from rookroll.errors import PgnError as PgnError
from rookroll.errors import PgnWarning as PgnWarning
from rookroll.errors import PositionError as PositionError
from rookroll.errors import RookrollError as RookrollError
from rookroll.errors import SiteError as SiteError
from rookroll.errors import UnreachableError as UnreachableError
from rookroll.outcome import Outcome as Outcome
from rookroll.outcome import Termination as Termination
from rookroll.pgn import read_game as read_game
from rookroll.pgn import read_games as read_games
from rookroll.score import Score as Score
from rookroll.squares import *  # noqa: F403
from rookroll.status import *  # noqa: F403

if _typing.TYPE_CHECKING:
    from rookroll import engine as engine
    from rookroll import polyglot as polyglot
    from rookroll import syzygy as syzygy
    from rookroll.arrays import Positions as Positions
    from rookroll.arrays import encode as encode
    from rookroll.arrays import read_positions as read_positions
    from rookroll.coach import Insights as Insights
    from rookroll.coach import insights as insights
    from rookroll.engine import LEVELS as LEVELS
    from rookroll.engine import Engine as Engine
    from rookroll.engine import rollout as rollout
    from rookroll.library import Library as Library
    from rookroll.reviews import Review as Review
    from rookroll.reviews import review as review
    from rookroll.table import Table as Table
    from rookroll.table import read_table as read_table
else:
    __getattr__ = _lazy.find
    __dir__ = _lazy.all_names

LegalMoveGenerator = LegalMoves

__version__ = _native.VERSION
