"""Bring the index up to date, as cheaply as the caller allows."""

import os
import sys
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rostra.engine.backends.history import file_sources
from rostra.engine.history.index import Index
from rostra.engine.system import daemon, user_paths

if TYPE_CHECKING:
    from rostra.engine.context import Context

LOCK = "history"
"""Held by the process that indexes in the background."""
RECENT_SOURCES = 32
"""How many of the most recently changed records a quick check looks at."""
LISTING_SECONDS = 600
"""How old the last full listing may be before a quick check has another made in the background."""
WAIT_SECONDS = 5.0
ACCOUNTS = "SELECT backend, home FROM accounts"


class Coverage(NamedTuple):
    unread: int
    """The records that are not yet read to their end."""
    skipped: int
    """The rows that are damaged, half written or unknown, and the records that cannot be read at all."""


def version_of(path: str, unless_changed_after: float = float("inf")) -> str:
    try:
        stat = os.stat(path)
    except OSError:
        return ""
    return "?" if stat.st_mtime > unless_changed_after else f"{stat.st_mtime_ns} {stat.st_size}"


def listed_at(index: Index) -> float | None:
    """Return when every home was last listed, or None if one never was."""
    oldest: float | None = index.value("SELECT min(coalesce(listed_at, 0)) FROM homes")
    return oldest or None


def refresh_all(ctx: "Context", index: Index, seconds: float) -> None:
    """List every home, and read for up to `seconds`. What is left then is read in the background."""
    from rostra.engine.history import listing

    listing.list_everything(ctx, index)
    _read_or_hand_over(ctx, index, seconds)


def refresh_quickly(ctx: "Context", index: Index, seconds: float) -> bool:
    """Look only at the paths that are likeliest to have changed. Return whether every home was listed after all."""
    if homes_may_differ(index, ctx.store.rows(ACCOUNTS)):
        refresh_all(ctx, index, seconds)
        return True
    homes, grown = find_changes(index)
    if homes or grown:
        from rostra.engine.history import listing

        for home, key in grown:
            listing.mark_unread(index, listing.get_home(index, home), file_sources([key]))
        for home in homes:
            listing.list_home(ctx, index, listing.get_home(index, home))
    _read_or_hand_over(ctx, index, seconds)
    if is_listing_due(index):
        start_in_background(ctx)
    return False


def homes_may_differ(index: Index, accounts: Iterable[Sequence[str]]) -> bool:
    """Return whether the homes were never listed, or the accounts or the config have changed since."""
    last, config = listed_at(index), user_paths.config_file(os.environ)
    if last is None or version_of(config, unless_changed_after=last) == "?":
        return True
    saved = {(backend, os.path.realpath(home)) for backend, home in accounts}
    return saved != {tuple(row) for row in index.rows("SELECT backend, path FROM homes WHERE saved")}


def find_changes(index: Index) -> tuple[set[int], list[tuple[int, str]]]:
    """Return the homes that must be listed again, and the recent records that have changed, each with its home."""
    homes = {home for home, path, version in index.rows("SELECT * FROM watched") if version_of(path) != version}
    recent = index.rows("SELECT home, key, version FROM sources ORDER BY changed_at DESC LIMIT ?", RECENT_SOURCES)
    return homes, [(home, key) for home, key, version in recent if os.path.isabs(key) and version_of(key) != version]


def is_listing_due(index: Index, seconds: float = LISTING_SECONDS) -> bool:
    return not 0 <= time.time() - (listed_at(index) or 0) < seconds


def has_work_left(index: Index) -> bool:
    sql = "SELECT 1 FROM sources WHERE unread UNION ALL SELECT 1 FROM conversations WHERE unsettled LIMIT 1"
    return bool(index.value(sql))


def are_records_there(index: Index, conversations: Iterable[int]) -> bool:
    """Return whether the vendors still have all files of these conversations."""
    listed = ", ".join(map(str, conversations))
    keys = index.rows(f"SELECT key FROM sources WHERE conversation IN ({listed}) AND NOT subagent")
    return all(os.path.exists(key) for (key,) in keys if os.path.isabs(key))


def count_skipped(index: Index) -> int:
    return int(index.value("SELECT total(skipped + unfinished) FROM sources WHERE skipped OR unfinished"))


def _read_or_hand_over(ctx: "Context", index: Index, seconds: float) -> None:
    if has_work_left(index):
        from rostra.engine.history import reading

        # While the background process builds, a second reader would only do the same work.
        reading.read_unread(ctx, index, 0 if ctx.locks.held(LOCK) and seconds <= WAIT_SECONDS else seconds)
        if index.value("SELECT 1 FROM sources WHERE unread"):
            start_in_background(ctx)


def start_in_background(ctx: "Context") -> None:
    """Start a process that lists and reads everything, unless one is at work."""
    if not ctx.locks.held(LOCK):
        env = ctx.env if ctx.caller else os.environ
        daemon.start([sys.executable, "-P", "-m", "rostra.engine.history"], env, ctx.path("history.log"))


def measure_coverage(ctx: "Context", index: Index, since: float | None) -> Coverage:
    """Return what the index lacks of the time after `since`, and warn the caller if that may change an answer.

    `since` is None for an answer that rests only on conversations that were just read.
    """
    unread = index.value("SELECT count(*) FROM sources WHERE unread AND changed_at >= ?", since)
    if unread:
        ctx.warnings["index_incomplete"] = (
            f"This is from what is indexed so far; {unread} more of the agents' records are read in the background."
        )
    elif since is not None and listed_at(index) is None:
        ctx.warnings["index_incomplete"] = "The index has not been built yet. Leave out --cached."
    return Coverage(unread, count_skipped(index))
