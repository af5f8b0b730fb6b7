"""Find out which records there are, and mark those that the index has not read to their end."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from rostra.engine import backends
from rostra.engine.backends.history import History, Source
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry
from rostra.engine.history import passages
from rostra.engine.history.freshness import ACCOUNTS, RECENT_SOURCES, version_of
from rostra.engine.history.index import Index


class Home(NamedTuple):
    id: int
    backend: str
    path: str


def history_of(ctx: Context, backend: str) -> History | None:
    """Return the backend's reader, or None if it has none or has left the config."""
    records = ctx.backend(backend).records if backend in backends.names(ctx.config.backends) else None
    return records.history() if records else None


def get_home(index: Index, home_id: int) -> Home:
    return Home(*index.rows("SELECT id, backend, path FROM homes WHERE id = ?", home_id)[0])


def add_home(index: Index, backend: str, path: str) -> Home:
    path, sql = os.path.realpath(path), "SELECT id FROM homes WHERE backend = ? AND path = ?"
    if index.value(sql, backend, path) is None:
        index.change("INSERT OR IGNORE INTO homes (backend, path) VALUES (?, ?)", backend, path)
    return Home(index.value(sql, backend, path), backend, path)


def list_everything(ctx: Context, index: Index) -> None:
    """List the homes of all accounts and members.

    A home that an earlier call saw is kept, since another shell may name another default. A forgotten account's is not.
    """
    names = [name for name in backends.names(ctx.config.backends) if history_of(ctx, name)]
    saved = {add_home(index, *row) for row in ctx.store.rows(ACCOUNTS)}
    members = ctx.store.rows("SELECT DISTINCT backend, home FROM members WHERE home != ''")
    used = {add_home(index, name, account_registry.default_account(ctx, name).home) for name in names}
    used |= {add_home(index, *row) for row in members if row[0] in names}
    for *row, was_saved in index.rows("SELECT id, backend, path, saved FROM homes"):
        home = Home(*row)
        if was_saved and home not in saved | used:
            with index.transaction():
                _remove_sources(index, [key for (key,) in index.rows("SELECT id FROM sources WHERE home = ?", home.id)])
                index.change("DELETE FROM watched WHERE home = ?", home.id)
                index.change("DELETE FROM homes WHERE id = ?", home.id)
            continue
        if (home in saved) != was_saved:
            index.change("UPDATE homes SET saved = ? WHERE id = ?", home in saved, home.id)
        list_home(ctx, index, home)
    index.erase_deleted()


def list_home(ctx: Context, index: Index, home: Home) -> None:
    """Bring the list of a home's sources up to date. One that cannot be listed just now stays as it was."""
    began, history = time.time(), history_of(ctx, home.backend)
    sql = "SELECT key, id, version FROM sources WHERE home = ?"
    known = {key: (number, version) for key, number, version in index.rows(sql, home.id)}
    with suppress(OSError):
        # Taken first, so that a change during the listing is noticed next time.
        watched = {path: version_of(path) for path in history.telltales(home.path)} if history else {}
        # SQLite cannot hold a file name that is not UTF-8.
        found = [each for each in history.sources(home.path) if each.key.isprintable()] if history else []
        recent = sorted(found, key=lambda source: source.changed_at)[-RECENT_SOURCES:]
        for folder in {os.path.dirname(each.key) for each in recent if os.path.isabs(each.key)}:
            watched.setdefault(folder, version_of(folder, unless_changed_after=began))
        with index.transaction():
            mark_unread(index, home, (each for each in found if known.pop(each.key, (0, ""))[1] != each.version))
            _remove_sources(index, [number for number, _ in known.values()])
            index.change("DELETE FROM watched WHERE home = ?", home.id)
            index.change_many("INSERT INTO watched VALUES (?, ?, ?)", ((home.id, *pair) for pair in watched.items()))
    index.change("UPDATE homes SET listed_at = ? WHERE id = ?", began, home.id)
    index.erase_deleted()


def mark_unread(index: Index, home: Home, sources: Iterable[Source]) -> None:
    """Add sources that are new, and mark those whose version has changed."""
    index.change_many(
        """INSERT INTO sources (home, key, version, changed_at) VALUES (?, ?, ?, ?) ON CONFLICT (home, key) DO UPDATE
           SET version = excluded.version, changed_at = excluded.changed_at, unread = 1
           WHERE version != excluded.version""",
        ((home.id, each.key, each.version, each.changed_at) for each in sources),
    )


def _remove_sources(index: Index, numbers: list[int]) -> None:
    """Remove what the vendor has deleted. What its calls cost stays."""
    for number in numbers:
        passages.remove_source(index, number)
        conversation = index.value("SELECT conversation FROM sources WHERE id = ?", number)
        index.change("DELETE FROM sources WHERE id = ?", number)
        if not index.value("SELECT 1 FROM sources WHERE conversation = ? AND NOT subagent", conversation):
            index.change("UPDATE conversations SET title = NULL WHERE id = ?", conversation)
