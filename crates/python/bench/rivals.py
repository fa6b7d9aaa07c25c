"""One library's run of one job, for `cargo xtask bench python`: rivals.py JOB LIBRARY FILE.

It prints how many moves one pass has, and the seconds that a pass takes. What a job prepares is not timed.
"""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import pyarrow
import rookroll

Job = Callable[[], int]
POSITIONS = 2000
LEAST_SECONDS = 0.5


def python_chess_games(path: Path) -> Iterator[chess.pgn.Game]:
    """The games as python-chess reads them."""
    with path.open(encoding="utf-8-sig", errors="replace") as handle:
        while (game := chess.pgn.read_game(handle)) is not None:
            yield game


def moves(library: str, path: Path) -> Job:
    """Lists the legal moves of positions from the games, and pushes and pops each."""
    fens = next(iter(rookroll.read_table(path, "moves", ["fen"], batch_size=POSITIONS)))["fen"].to_pylist()
    boards: list[Any]
    if library == "bulletchess":
        import bulletchess

        boards = [bulletchess.Board.from_fen(fen) for fen in fens]
    else:
        boards = [(rookroll.Board if library == "rookroll" else chess.Board)(fen) for fen in fens]

    count = sum(len(list(board.legal_moves() if library == "bulletchess" else board.legal_moves)) for board in boards)

    def push_and_pop() -> int:
        for board in boards:
            for move in board.legal_moves:
                board.push(move)
                board.pop()
        return count

    def apply_and_undo() -> int:
        for board in boards:
            for move in board.legal_moves():
                board.apply(move)
                board.undo()
        return count

    return apply_and_undo if library == "bulletchess" else push_and_pop


def games(library: str, path: Path) -> Job:
    """Reads each game, with a tag and each move's UCI."""

    def read() -> int:
        count = 0
        for game in rookroll.read_games(path, threads=1) if library == "rookroll" else python_chess_games(path):
            game.headers["White"]
            count += len([move.uci() for move in game.mainline_moves()])
        return count

    return read


def table(library: str, path: Path) -> Job:
    """Makes columns of the moves and their clocks."""

    def ours() -> int:
        threads = None if library == "all" else 1
        return len(pyarrow.table(rookroll.read_table(path, "moves", ["game", "uci", "clock"], threads=threads)))

    def python_chess() -> int:
        numbered = enumerate(python_chess_games(path), 1)
        return len([(number, node.move.uci(), node.clock()) for number, game in numbered for node in game.mainline()])

    if library != "rust-pgn-reader":
        return python_chess if library == "python-chess" else ours

    import rust_pgn_reader_python_binding as peer

    # It reads no files, and gets the games already cut apart.
    texts = pyarrow.chunked_array([re.split(r"\n(?=\[Event )", path.read_text("utf-8-sig", "replace"))])
    return lambda: int(peer.parse_games(texts, num_threads=1).num_moves)


def main() -> None:
    """Repeats a job until its time can be measured."""
    name, library, path = sys.argv[1:]
    job = {"moves": moves, "games": games, "table": table}[name](library, Path(path))
    start = time.perf_counter()
    counts = [job()]
    while time.perf_counter() - start < LEAST_SECONDS:
        counts.append(job())
    print(counts[0], (time.perf_counter() - start) / len(counts))


if __name__ == "__main__":
    main()
