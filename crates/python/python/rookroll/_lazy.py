"""The parts of the package that are imported at their first use. `__init__.py` names them too, for type checkers."""

from __future__ import annotations

import importlib
import sys

# Each such module, and the names that the package takes from it.
_MODULES: dict[str, list[str]] = {
    "arrays": ["Positions", "encode", "read_positions"],
    "coach": ["Insights", "insights"],
    "engine": ["LEVELS", "Engine", "rollout"],
    "library": ["Library"],
    "polyglot": [],
    "practice": [],
    "reviews": ["Review", "review"],
    "syzygy": [],
    "table": ["Table", "read_table"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in [module, *names]}


def find(name: str) -> object:
    """A name that the package does not have yet."""
    if name == "__all__":
        return [each for each in all_names() if not each.startswith("_")]
    if name not in _HOMES:
        raise AttributeError(f"module 'rookroll' has no attribute {name!r}")
    module = importlib.import_module(f"rookroll.{_HOMES[name]}")
    value = module if name in _MODULES else getattr(module, name)
    setattr(sys.modules["rookroll"], name, value)
    return value


def all_names() -> list[str]:
    """The package's names, whether or not they have been imported."""
    return sorted({*vars(sys.modules["rookroll"]), *_HOMES})
