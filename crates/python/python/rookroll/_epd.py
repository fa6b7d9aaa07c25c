"""The operations of a line of EPD as Python's values. A quoted operand stays text, even if it looks like a number."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from rookroll._native import Board, Move
from rookroll.errors import FenError

Operand: TypeAlias = str | int | float | Move | list[Move] | None
Given: TypeAlias = str | int | float | Move | Iterable[Move] | None

_TAKES_MOVES = ("bm", "am", "pv")
_ESCAPES = {"\\": "\\", '"': '"', "\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}
_OPERATION = r'(?s)([^\s;]+)\s*(?:"((?:[^"\\]|\\.)*)"?|([^;]*))'


def _check_opcode(opcode: str) -> None:
    if not re.fullmatch(r"[^\W\d_][^\s;]*", opcode):
        raise FenError("an opcode is one word that starts with a letter", opcode)


def read(like: Board, epd: str) -> tuple[str, dict[str, Operand]]:
    """The FEN and the operations of a line, for a board of the same game."""
    fields = epd.strip().rstrip(";").split(None, 4)
    board = Board(" ".join(fields[:4]), chess960=like.chess960, dice=like.dice)
    operations: dict[str, Operand] = {}
    # Some suites have a dash for a fifth field.
    for found in re.finditer(_OPERATION, "".join(fields[4:]).removeprefix("- ")):
        opcode, quoted, bare = found.groups()
        _check_opcode(opcode)
        if quoted is None:
            operations[opcode] = _operand(board, opcode, bare.strip())
        else:
            operations[opcode] = re.sub(r"(?s)\\(.)", lambda escape: _UNESCAPES.get(escape[1], escape[1]), quoted)
    counters = [operations.get("hmvc", 0), operations.get("fmvn", 1)] if len(fields) >= 4 else []
    return " ".join(map(str, fields[:4] + counters)), operations


def _operand(board: Board, opcode: str, text: str) -> Operand:
    if opcode == "pv":
        line = board.copy()
        return [line.push_san(san) for san in text.split()]
    if opcode in _TAKES_MOVES:
        return [board.parse_san(san) for san in text.split()]
    if re.fullmatch(r"[-+]?\d+", text):
        return int(text)
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text):
        return float(text)
    return board.parse_san(text) if text else None


def write(board: Board, operations: Mapping[str, Given]) -> str:
    """The operations, each after a space."""
    for opcode in operations:
        _check_opcode(opcode)
    return "".join(f" {' '.join([opcode, *_words(board, opcode, value)])};" for opcode, value in operations.items())


def _words(board: Board, opcode: str, value: Given) -> list[str]:
    if value is None:
        return []
    if isinstance(value, int | float):
        return [str(value)]
    if isinstance(value, Move):
        return [board.san(value)]
    if isinstance(value, str) or opcode not in _TAKES_MOVES:
        escaped = "".join("\\" + _ESCAPES[each] if each in _ESCAPES else each for each in str(value))
        return [f'"{escaped}"']
    if opcode == "pv":
        line = board.copy(stack=False)
        return [line.san_and_push(move) for move in value]
    return sorted(board.san(move) for move in value)
