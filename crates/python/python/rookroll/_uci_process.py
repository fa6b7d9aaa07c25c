"""An engine's process, and the conversation with it.

The Rust crates speak UCI too, but keep only what their own reports hold. Scripts want every `info` as it comes, the
engine's options, and `subprocess`'s arguments.
"""

from __future__ import annotations

import contextlib
import os
import queue
import threading
import time
import weakref
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from rookroll import _uci_text
from rookroll._uci_types import ConfigValue, EngineError, EngineTerminatedError, Option, OptionMap

if TYPE_CHECKING:
    import subprocess

Command: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def _forward(output: IO[bytes], lines: queue.SimpleQueue[str | None]) -> None:
    with output:
        for line in output:
            lines.put(line.decode(errors="replace").strip())
    lines.put(None)


def _end(process: subprocess.Popen[bytes], owner: int) -> None:
    # A fork must leave its parent's engine alone.
    if owner == os.getpid():
        process.kill()
        process.wait()
        with contextlib.suppress(OSError):
            if process.stdin:
                process.stdin.close()


class Process:
    """A running engine that has told its name and options. It is ended when it is dropped, and at exit."""

    def __init__(self, command: Command, timeout: float | None, popen_args: Mapping[str, Any]) -> None:
        import subprocess

        words = [command] if isinstance(command, str | os.PathLike) else list(command)
        self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **popen_args)
        self._owner = os.getpid()
        self.end = weakref.finalize(self, _end, self._process, self._owner)
        self.timeout = timeout
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=_forward, args=(self._process.stdout, self._lines), daemon=True).start()
        self.id: dict[str, str] = {}
        self.options = OptionMap(self._greet())
        self._values = {option.name: option.default for option in self.options.values()}

    def _greet(self) -> list[Option]:
        options = []
        self.send("uci")
        for word, rest in self.lines_until("uciok"):
            if word == "id":
                key, _, value = rest.partition(" ")
                self.id[key] = value.strip()
            elif word == "option" and (option := _uci_text.read_option(rest)):
                options.append(option)
        return options

    def check_usable(self) -> None:
        """Raises if it has been ended, or belongs to the parent of a fork."""
        if self._owner != os.getpid():
            raise EngineError("this engine was started in another process; start one here")
        if not self.end.alive:
            raise EngineTerminatedError(f"the engine has ended, with status {self._process.returncode}")

    def send(self, command: str) -> None:
        """Sends a line. If the engine is gone, the next `receive` says so."""
        self.check_usable()
        with contextlib.suppress(OSError):
            if self._process.stdin:
                self._process.stdin.write(command.encode() + b"\n")
                self._process.stdin.flush()

    def has_line(self) -> bool:
        """Whether `receive` would return at once."""
        return not self._lines.empty()

    def receive(self, deadline: float | None) -> tuple[str, str]:
        """The first word of the next line, and the rest. An engine that misses the deadline is ended."""
        self.check_usable()
        try:
            line = self._lines.get(timeout=None if deadline is None else max(0, deadline - time.monotonic()))
        except queue.Empty:
            self.end()
            raise TimeoutError("the engine did not answer in time, and has been ended") from None
        if line is None:
            self.wait()
            raise EngineTerminatedError(f"the engine has crashed or quit, with status {self._process.returncode}")
        word, _, rest = line.replace("\t", " ").partition(" ")
        return word, rest

    def deadline(self, seconds: float = 0) -> float | None:
        """When an answer that may take so long is overdue."""
        return None if self.timeout is None else time.monotonic() + self.timeout + seconds

    def lines_until(self, last: str) -> Iterator[tuple[str, str]]:
        """The lines before the one that starts with this word."""
        deadline = self.deadline()
        while (line := self.receive(deadline))[0] != last:
            yield line

    def ping(self) -> None:
        """Waits until the engine has caught up."""
        self.send("isready")
        for _ in self.lines_until("readyok"):
            pass

    def checked(self, values: Mapping[str, ConfigValue]) -> dict[str, ConfigValue]:
        """Options in the engine's own spelling and types."""
        for name in values:
            if name not in self.options:
                raise EngineError(f"the engine has no option {name}; it has {', '.join(self.options) or 'none'}")
        return {self.options[name].name: self.options[name].parse(value) for name, value in values.items()}

    def set_options(self, values: Mapping[str, ConfigValue]) -> None:
        """Sends those that the engine does not have yet, and presses buttons."""
        for name, value in values.items():
            if value is None or value != self._values[name]:
                self.send(_uci_text.set_option(name, value))
                self._values[name] = value

    def wait(self) -> None:
        """Gives the engine time to end by itself, and then ends it."""
        import subprocess

        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(self.timeout)
        self.end()
