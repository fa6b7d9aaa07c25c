"""The lines of the UCI protocol."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from typing import Any, cast

from rookroll._native import Board, Move
from rookroll._pov import Cp, Mate, PovScore, PovWdl, Wdl
from rookroll._uci_types import BestMove, ConfigValue, EngineError, Info, InfoDict, Limit, Option
from rookroll.errors import MoveError
from rookroll.squares import STARTING_FEN

_COUNTS = ("depth", "seldepth", "nodes", "nps", "tbhits", "multipv", "currmovenumber", "hashfull", "cpuload")


def read_option(text: str) -> Option | None:
    """The option that the words after `option` declare."""
    found = re.fullmatch(r"name\s+(.+?)\s+type\s+(\w+)(.*)", text.strip())
    if not found:
        return None
    name, kind, rest = found.groups()
    keywords = "default" if kind == "string" else "default|min|max|var"
    _, *parts = re.split(rf"\s({keywords})(?=\s|$)", rest)
    pairs = [(keyword, value.strip()) for keyword, value in zip(parts[::2], parts[1::2], strict=True)]
    numbers = {keyword: int(value) for keyword, value in pairs if re.fullmatch(r"-?\d+", value)}
    written = dict(pairs).get("default")
    default: ConfigValue = {"spin": numbers.get("default"), "check": written == "true"}.get(kind, written)
    choices = [value for keyword, value in pairs if keyword == "var"]
    return Option(name, kind, default, numbers.get("min"), numbers.get("max"), choices)


def set_option(name: str, value: ConfigValue) -> str:
    """The command that sets an option, or presses a button."""
    text = str(value).lower() if isinstance(value, bool) else value
    return f"setoption name {name}" + ("" if value is None else f" value {text}")


def position(board: Board) -> str:
    """The command that gives an engine a board, with its moves unless an edit or a null move lies among them."""
    start = board.root()
    moves = board.move_stack
    if not _leads_to(start.copy(), moves, board):
        start = board
        moves = []
    fen = start.fen(shredder=board.chess960)
    command = "position startpos" if fen == STARTING_FEN else f"position fen {fen}"
    return " ".join([command, "moves", *map(str, moves)]) if moves else command


def _leads_to(start: Board, moves: list[Move], end: Board) -> bool:
    for move in moves:
        if not start.is_legal(move):
            return False
        start.push(move)
    return start == end and start.chess960 == end.chess960


def go(limit: Limit | None, root_moves: Iterable[Move] | None) -> str:
    """The command that starts a search, which without a limit has no end."""
    words = ["go"]
    if limit is None:
        words.append("infinite")
    else:
        clocks = {"wtime": limit.white_clock, "btime": limit.black_clock}
        increments = {"winc": limit.white_inc, "binc": limit.black_inc}
        counts = {"movestogo": limit.remaining_moves or None, "depth": limit.depth, "nodes": limit.nodes}
        # To many engines a 0 means no limit.
        words += [f"{name} {max(1, round(1000 * time))}" for name, time in clocks.items() if time is not None]
        words += [f"{name} {round(1000 * time)}" for name, time in increments.items() if time is not None]
        words += [f"{name} {max(1, int(count))}" for name, count in counts.items() if count is not None]
        words += [f"mate {max(1, int(limit.mate))}"] if limit.mate is not None else []
        words += [f"movetime {max(1, round(1000 * limit.time))}"] if limit.time is not None else []
    if root_moves is not None:
        # This comes last, as engines read all that follows as moves.
        words += ["searchmoves", *([move.uci() for move in root_moves] or ["0000"])]
    return " ".join(words)


def _line(board: Board, words: list[str]) -> list[Move]:
    """The moves up to the first word that is no legal one."""
    board = board.copy(stack=False)
    with contextlib.suppress(MoveError):
        for word in words:
            board.push_uci(word)
    return board.move_stack


def read_info(text: str, board: Board, wanted: Info) -> InfoDict:
    """What the words after `info` say. A part that cannot be understood is left out."""
    text, *string = re.split(r"(?:^|\s)string(?:\s|$)", text, maxsplit=1)
    words = text.split()
    info: dict[str, Any] = {"string": string[0]} if string else {}
    for index, word in enumerate(words):
        with contextlib.suppress(ValueError, IndexError, TypeError):
            if word in _COUNTS:
                info[word] = int(words[index + 1])
            elif word == "time":
                info[word] = int(words[index + 1]) / 1000
            elif word == "currmove":
                info[word] = Move.from_uci(words[index + 1])
            elif word == "wdl":
                info[word] = PovWdl(Wdl(*map(int, words[index + 1 : index + 4])), board.turn)
            elif word in ("cp", "mate") and words[index - 1] == "score" and wanted & Info.SCORE:
                info["score"] = PovScore((Cp if word == "cp" else Mate)(int(words[index + 1])), board.turn)
            elif word in ("lowerbound", "upperbound") and wanted & Info.SCORE:
                info[word] = True
            elif word == "pv" and wanted & Info.PV:
                info[word] = _line(board, words[index + 1 :])
    return cast(InfoDict, info if wanted else {})


def read_best_move(text: str, board: Board) -> BestMove:
    """What the words after `bestmove` say. An illegal move raises `EngineError`."""
    words = text.split()
    if not words or words[0] in ("(none)", "NULL"):
        return BestMove(None, None)
    try:
        move = board.parse_uci(words[0])
    except MoveError as error:
        raise EngineError(f"the engine played the illegal move {error}") from error
    line = _line(board, [words[0], *words[2:3]])
    return BestMove(move, line[1] if len(line) == 2 else None)
