import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig

import pytest
import rookroll

PROGRAM = shutil.which("rookroll", path=sysconfig.get_path("scripts"))
both_ways = pytest.mark.parametrize("program", [[PROGRAM], [sys.executable, "-m", "rookroll"]], ids=["command", "-m"])
on_unix = pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals and shells")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


@both_ways
def test_exit_statuses(program, games, faulty):
    assert [run(*program, "check", path).returncode for path in [games, faulty, "missing", "--wrong"]] == [0, 1, 2, 2]
    assert run(*program, "--version").stdout == f"rookroll {rookroll.__version__}\n"


@both_ways
def test_with_no_arguments_it_is_an_engine(program):
    with rookroll.engine.SimpleEngine.popen_uci(program) as engine:
        board = rookroll.Board("7k/8/6K1/8/8/8/8/1R6 w - -")
        assert engine.play(board, rookroll.engine.Limit(depth=3)).move.uci() == "b1b8"


def test_a_name_need_not_be_ascii(games):
    renamed = games.rename(games.with_name("Réti ♞.pgn"))
    assert json.loads(run(PROGRAM, "check", "--json", renamed).stdout)["games"] == 2


@on_unix
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_and_loses_no_game(ending):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    for arguments, typed, answer, status, last_words in [
        (["uci"], "isready", "readyok\n", -ending, ""),
        (["play", "--black", "human"], "d4", "Black to move:\n", 128 + ending, "1. d4 *"),
    ]:
        # A job in the background inherits an ignored Ctrl-C.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        with subprocess.Popen([PROGRAM, *arguments], **pipes) as process:
            signal.signal(signal.SIGINT, inherited)
            print(typed, file=process.stdin, flush=True)
            assert answer in process.stdout
            process.send_signal(ending)
            assert process.wait(60) == status
            assert last_words in process.stdout.read()
            assert "Traceback" not in process.stderr.read()


@on_unix
def test_no_file_takes_the_place_of_a_closed_stream(faulty, tmp_path):
    run("sh", "-c", '"$0" export - --to fen -o out.fen <"$1" 2>&-', PROGRAM, faulty, cwd=tmp_path)
    assert (tmp_path / "out.fen").read_text() == run(PROGRAM, "export", faulty, "--to", "fen").stdout


def test_only_what_is_used_is_imported():
    def imported(*arguments):
        lines = run(sys.executable, "-X", "importtime", *arguments).stderr.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    program = imported("-c", "import _rookroll_program; _rookroll_program.main()", "--version")
    assert "_rookroll_program" in program
    assert "rookroll" not in program
    package = imported("-c", "import rookroll")
    assert "rookroll.pgn" in package
    assert not package & {"rookroll._simple_engine", "rookroll._records", "json", "mmap"}
    assert run(sys.executable, "-c", "from rookroll import *; Library, engine.Limit, Board, A1").returncode == 0
