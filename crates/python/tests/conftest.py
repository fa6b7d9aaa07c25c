import os
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[3] / "tests" / "samples"

PGN = """\
[White "Müller, Jörg"]
[Black "Smith"]
[Result "1-0"]
[WhiteElo "2100"]
[BlackElo "2050"]
[Date "2024.03.09"]
[Opening "King's Pawn: Wayward Queen"]

1. e4 { [%eval 0.3] [%clk 0:05:00] } e5 { [%clk 0:04:58.5] } (1... c5 $1 { Sicilian }) 2. Qh5 Nc6 3. Bc4
Nf6 { [%eval #1] } 4. Qxf7# 1-0

[White "Smith"]
[Black "Lee"]
[Result "*"]

1. d4 d5 *
"""

FAULTY = '[White "A"]\n\n1. e4 *\n\n[White "B"]\n\n1. e4 e5 2. Ke3 *\n\n[White "C"]\n\n1. d4 *\n'


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(PGN, encoding="utf-8")
    return path


@pytest.fixture
def faulty(tmp_path):
    path = tmp_path / "faulty.pgn"
    path.write_text(FAULTY)
    return path


def real_files():
    """The samples, and the files in the folder that ROOKROLL_REAL_GAMES names."""
    folder = os.environ.get("ROOKROLL_REAL_GAMES")
    real = sorted(Path(folder).glob("*.pgn")) if folder else []
    assert real or not folder
    return [SAMPLES / "classics.pgn", *real]
