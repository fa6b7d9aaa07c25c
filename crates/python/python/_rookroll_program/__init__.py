"""The command `rookroll`. It is outside the package `rookroll`, so that it starts without importing all of that."""

import os
import signal
import sys
from importlib.machinery import PathFinder
from types import ModuleType

_NATIVE = "rookroll._native"


def main() -> None:
    """Makes this process the program, and never returns."""
    # Python's handler would only raise a flag that nobody looks at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _fill_standard_streams()
    native = sys.modules.get(_NATIVE) or _load_native()
    native.run_program(["rookroll", *sys.argv[1:]])


def _fill_standard_streams() -> None:
    """If one is closed, the next file to be opened would take its number, and get the program's messages."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _load_native() -> ModuleType:
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "rookroll")
    spec = PathFinder.find_spec(_NATIVE, [folder])
    if spec is None or spec.loader is None or (native := spec.loader.create_module(spec)) is None:
        raise ImportError(f"{folder} has no native library for this Python; install rookroll again")
    spec.loader.exec_module(native)
    return native
