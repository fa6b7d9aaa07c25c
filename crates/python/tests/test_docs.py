import doctest
import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
import rookroll
from conftest import PGN

PACKAGE = Path(__file__).parents[1]


def run(example, *args):
    command = [sys.executable, PACKAGE / "examples" / example, *args]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def test_the_bot_meets_every_level():
    assert [line.split()[1] for line in run("dice_bot.py", "--pairs", "1")] == list(rookroll.LEVELS)


def test_dask_counts_openings(games):
    other = games.with_name("other.pgn")
    other.write_text(PGN * 2, encoding="utf-8")
    counts = sorted(line.split(maxsplit=1) for line in run("count_openings.py", games, other))
    assert counts == [["3", '"King\'s Pawn Game"'], ["3", '"Queen\'s Pawn Game"']]


@pytest.mark.parametrize("page", [PACKAGE / "README.md", PACKAGE.parents[1] / "docs" / "python.md"], ids=str)
def test_the_manual_runs(page, games, monkeypatch):
    monkeypatch.chdir(games.parent)
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_all_that_is_public_has_a_docstring():
    assert doctest.testmod(rookroll).failed == 0
    for name, value in inspect.getmembers(rookroll):
        if not name.startswith("_") and getattr(value, "__module__", "").startswith("rookroll"):
            assert value.__doc__, name
            members = vars(value).items() if inspect.isclass(value) else []
            for member, attribute in members:
                if not member.startswith("_") and (
                    inspect.isroutine(attribute) or inspect.isgetsetdescriptor(attribute)
                ):
                    assert attribute.__doc__, (name, member)


def test_the_manuals_way_of_reading_our_csv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A reader that guesses the types sees no score before the last row.
    rows = "".join(f"1,{ply},1.10,,\n" for ply in range(1, 500))
    Path("moves.csv").write_text(f"game,ply,round,clock,eval_cp\n{rows}1,500,1.10,59.5,-35\n")
    Path("games.csv").write_text("white,round,white_elo\n007,1.10,\nNA,1.1,2100\n")
    page = (PACKAGE.parents[1] / "docs" / "archives.md").read_text(encoding="utf-8")
    (block,) = [block for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "read_csv" in block]
    with_polars, with_pandas, with_duckdb = block.splitlines()
    names = {name: importlib.import_module(name) for name in ["polars", "pandas", "duckdb"]}
    exec(f"{with_polars}\n{with_pandas}", names)
    assert names["moves"].row(-1)[1:] == (500, "1.10", 59.5, -35)
    assert names["games"].iloc[1].tolist() == ["NA", "1.1", 2100]
    exec(with_duckdb, names)
    assert names["games"].fetchall() == [("007", "1.10", None), ("NA", "1.1", 2100)]
