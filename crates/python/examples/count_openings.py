"""Counts the openings of many archives on a Dask cluster. Each archive is a task, and only its counts travel.

It needs `pip install distributed pyarrow`. On a cluster of several machines, every worker needs rookroll too, and must
see the archives under the same paths.
"""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path

import rookroll
from distributed import Client, as_completed


def count(table: rookroll.Table) -> Counter[str]:
    """Runs on a worker. The table arrives as a small pickle that says what to read."""
    counts: Counter[str] = Counter()
    for batch in table:
        for group in batch["opening"].drop_null().value_counts().to_pylist():
            counts[group["values"].partition(":")[0]] += group["counts"]
    return counts


def main() -> None:
    """Prints the openings that were played most."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--scheduler", help="the address of a cluster's scheduler; without it, a local one is started")
    parser.add_argument("--elo", help="both ratings are in this range, such as 2000..")
    parser.add_argument("--top", type=int, default=10)
    args = parser.parse_args()

    # Dask runs a task on every core, so each task takes one thread.
    tables = [
        rookroll.read_table(path.resolve(), columns=["opening"], elo=args.elo, errors="warn", threads=1)
        for path in args.archives
    ]
    total: Counter[str] = Counter()
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None) as client:
        for future in as_completed(client.map(count, tables)):
            total += future.result()
    for name, games in total.most_common(args.top):
        print(f"{games:>10}  {name!r}")


if __name__ == "__main__":
    main()
