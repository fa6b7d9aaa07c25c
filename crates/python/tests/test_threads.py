"""Threads, forks and the interpreter's exit."""

import io
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import rookroll

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")


def run(script, *args):
    return subprocess.run([sys.executable, "-c", script, *args], capture_output=True, text=True, timeout=120)


# The file's `read` is still under way when the main thread ends, and comes back while Python shuts down.
AT_EXIT = """
import sys, threading, time, rookroll
reading = threading.Event()

class Slow:
    def read(self, size):
        reading.set()
        while True:
            time.sleep(0.001)

class Late:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

def arrow(file):
    import pyarrow
    pyarrow.table(rookroll.read_table(file))

def line(file):
    rookroll.Board().variation_san(iter(lambda: file.read(1), None))

work = {"games": lambda file: list(rookroll.read_games(file)), "arrow": arrow, "line": line}[sys.argv[1]]
threading.Thread(target=work, args=[Slow()], daemon=True).start()
reading.wait()
sys.late = Late()
"""


@pytest.mark.parametrize("work", ["games", "arrow", "line"])
def test_a_daemon_thread_does_not_abort_the_exit(work):
    done = run(AT_EXIT, work)
    assert (done.returncode, done.stderr) == (0, "")


IN_A_FORK = """
import os, threading, time, rookroll
engine = rookroll.Engine()
threading.Thread(target=lambda: engine.search(rookroll.Board(), time=600), daemon=True).start()
time.sleep(0.3)
if os.fork():
    os.wait()
else:
    print(engine.search(rookroll.Board(), depth=2).depth, flush=True)
os._exit(0)
"""


@needs_fork
def test_an_engine_that_was_busy_works_in_a_fork():
    assert run(IN_A_FORK).stdout == "2\n"


WAITING = """
import _thread, threading, time, rookroll
engine = rookroll.Engine()
threading.Thread(target=lambda: engine.search(rookroll.Board(), time=600), daemon=True).start()
time.sleep(0.3)
threading.Timer(0.1, _thread.interrupt_main).start()
engine.search(rookroll.Board(), depth=1)
"""


def test_waiting_for_a_busy_engine_answers_ctrl_c():
    assert run(WAITING).stderr.endswith("KeyboardInterrupt\n")


def in_threads(work):
    with ThreadPoolExecutor(4) as pool:
        return [done.result() for done in [pool.submit(work) for _ in range(4)]]


def test_threads_share_a_board():
    board = rookroll.Board("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K2B w - - 0 1")

    def slow_line():
        time.sleep(0.001)
        yield from ()

    def work():
        for _ in range(20):
            board.push(rookroll.Move.null())
            board.can_mate(rookroll.WHITE)
            board.variation_san(slow_line())
            board.pop()

    in_threads(work)
    assert board.move_stack == []


MANY = "".join(f'[Round "{number}"]\n\n1. e4 e5 *\n\n' for number in range(20_000))


def test_threads_share_a_reader():
    reader = rookroll.read_games(io.StringIO(MANY))
    numbers = in_threads(lambda: [game.number for game in reader])
    assert sorted(number for part in numbers for number in part) == list(range(1, 20_001))
    batches = iter(rookroll.read_table(MANY.encode(), batch_size=100))
    assert sum(in_threads(lambda: sum(len(batch) for batch in batches))) == 20_000


def test_threads_share_an_open_file():
    file = io.StringIO(MANY[: MANY.index('[Round "2000"]')])
    rounds = in_threads(lambda: [int(game.headers["Round"]) for game in iter(lambda: rookroll.read_game(file), None)])
    assert sorted(number for part in rounds for number in part) == list(range(2000))
