"""Whole archives as Arrow tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal

from rookroll._native import ArrowBatch, TablePlan
from rookroll._query import Options, Request, Stream
from rookroll._sources import Source, serve_quietly

if TYPE_CHECKING:
    import pyarrow
    from typing_extensions import Unpack


class Table:
    """A table that is read when it is used, and anew each time.

    pyarrow, Polars, DuckDB and pandas take it as it is, through Arrow's C stream interface. A loop over it gives
    `pyarrow.RecordBatch`es, in bounded memory.
    """

    def __init__(self, request: Request, rows: str, columns: list[str] | None, batch_size: int) -> None:
        self._request = request
        self._layout = (rows, columns, batch_size)
        self.column_names: list[str] = self._plan().names()

    def _plan(self) -> TablePlan:
        return TablePlan(*self._layout)

    def __arrow_c_schema__(self) -> object:
        return self._plan().schema()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        sources = self._request.sources()
        quiet = [(name, partial(serve_quietly, origin) if callable(origin) else origin) for name, origin in sources]
        return self._plan().stream(quiet, self._request.query())

    def _batches(self, request: Request) -> Iterator[ArrowBatch]:
        return self._plan().batches(request.sources(), request.query())

    def __iter__(self) -> Iterator[pyarrow.RecordBatch]:
        import pyarrow

        return map(pyarrow.record_batch, Stream(self._batches, self._request))

    def to_pyarrow(self) -> pyarrow.Table:
        """Reads all of it. Unlike `pyarrow.table`, it raises a faulty game as a `PgnError` with its fields."""
        import pyarrow

        return pyarrow.Table.from_batches(list(self), pyarrow.schema(self))

    def __repr__(self) -> str:
        return f"<Table of {self._layout[0]}: {', '.join(self.column_names)}>"


def read_table(
    source: Source,
    rows: Literal["games", "moves"] = "games",
    columns: Iterable[str] | None = None,
    *,
    batch_size: int = 65536,
    **options: Unpack[Options],
) -> Table:
    """A row for each game, or for each move of the main lines, read on all cores.

    `columns` picks and orders the columns. Moves may also have those of games, and `"tag:NAME"` is any tag. What a
    game does not say is null. The source and the other keywords are those of `read_games`.
    """
    names = None if columns is None else [columns] if isinstance(columns, str) else list(columns)
    return Table(Request(source, options), rows, names, batch_size)
