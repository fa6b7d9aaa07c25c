"""Adding methods that are written in Python to the native classes.

Whatever runs Python code is written in Python. At exit, the interpreter ends a daemon thread by unwinding it, which
aborts the process if Rust is on its stack. `_native.pyi` shows each extension as a base of its native class.
"""

from __future__ import annotations

import types
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")


def extends(native: type) -> Callable[[type[_T]], type[_T]]:
    """Copies the methods and properties of the decorated class to a native one."""

    def copy_members(extension: type[_T]) -> type[_T]:
        for name, member in vars(extension).items():
            if isinstance(member, types.FunctionType | property | classmethod | staticmethod):
                setattr(native, name, member)
        return extension

    return copy_members
