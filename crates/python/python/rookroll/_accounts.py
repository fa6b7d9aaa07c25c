"""Fetching a player's games from Lichess and Chess.com."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rookroll._native import DataFolder, Fetch


@dataclass(frozen=True)
class Fetched:
    """What a download has brought, and how many games the account's collection has now."""

    added: int
    updated: int
    passed_over: int
    """Games of a variant that Rookroll lacks, or without moves that can be read."""
    kept: int


def fetch(folder: DataFolder, account: str, progress: Callable[[Fetched], object] | None = None) -> Fetched:
    """Brings an account's new games into the library."""
    download = Fetch(folder, account)
    shown = None
    try:
        while True:
            counts, is_last = download.wait()
            if is_last:
                return Fetched(*counts)
            if progress and counts != shown:
                shown = counts
                progress(Fetched(*counts))
    finally:
        # A traceback would keep the download running.
        del download
