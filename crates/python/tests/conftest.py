import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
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


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test reaches the user's own library, or a real site."""
    monkeypatch.setenv("ROOKROLL_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("LICHESS_TOKEN", raising=False)
    return tmp_path / "data"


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


class Site(BaseHTTPRequestHandler):
    """Stands in for Lichess, where `anna` has the server's `games`."""

    def do_GET(self):
        path = self.path.partition("?")[0]
        bodies = {"/api/games/user/anna": self.server.games, "/api/study/AbCd1234.pgn": "1. e4 e5 2. Nf3 *"}
        body = bodies.get(path, "").encode()
        self.send_response(200 if path in bodies else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def lichess(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.games = ""
        monkeypatch.setenv("ROOKROLL_LICHESS_URL", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def lichess_games(*movetexts):
    """Anna's games with White, given oldest first, as Lichess sends them."""
    tags = '[Event "Blitz"]\n[White "Anna"]\n[Black "Rival{0}"]\n[UTCDate "2024.03.{0:02}"]\n[UTCTime "10:00:00"]\n\n'
    return "".join(reversed([f"{tags.format(day)}{moves}\n\n" for day, moves in enumerate(movetexts, 1)]))
