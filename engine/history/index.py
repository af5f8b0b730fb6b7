"""The index's SQLite file. All in it comes from the vendors' records, so it may be deleted at any time."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from rostra.engine.errors import Unavailable
from rostra.engine.store.database import BUSY_SECONDS, Store
from rostra.engine.system.files import make_private_folder

if TYPE_CHECKING:
    from rostra.engine.context import Context

FILE = "history-1.db"
"""A change to the tables takes a new number, so that two releases never share a file."""
_FIRST_RELEASE, _CLEAN, _HOLDS_WORDS, _HOLDS_PAGES = 1, 2, 3, 4
"""Values of the file's `user_version`. With the last, its free pages may hold deleted text too."""


class Index(Store):
    """A connection to the index. It has the store's methods, and none of its tables or formats."""

    failed = False
    """Whether an error came from this file, and not from the store."""

    def __init__(self, path: str) -> None:
        self.path = path
        if not os.path.exists(path):
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        with self._explained():
            self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        self._db.row_factory = sqlite3.Row
        self.change("PRAGMA synchronous = NORMAL")
        self.rows("PRAGMA secure_delete = ON")
        if not self.value("PRAGMA user_version"):
            self._use_wal(time.monotonic() + BUSY_SECONDS)
            with self.transaction():
                if not self.value("PRAGMA user_version"):
                    self._create_tables()
        if self.value("PRAGMA user_version") == _FIRST_RELEASE:
            self._read_all_again()

    def _read_all_again(self) -> None:
        """Correct what an earlier release has read. The file stays, since it has the cost of deleted records."""
        with self.transaction():
            self.change("UPDATE sources SET cursor = NULL, unread = 1")
            self.change("UPDATE conversations SET unsettled = 1 WHERE id IN (SELECT conversation FROM totals)")
            self.change("DELETE FROM list_prices")
            self.change(f"PRAGMA user_version = {_HOLDS_PAGES}")

    def _create_tables(self) -> None:
        with open(os.path.join(os.path.dirname(__file__), "index.sql"), encoding="utf-8") as file:
            for statement in file.read().split(";\n"):
                self.change(statement)
        self.change(f"PRAGMA user_version = {_CLEAN}")

    def mark_deletion(self) -> None:
        """Note, in the transaction that deletes text, that `erase_deleted` has work to do."""
        if self.value("PRAGMA user_version") == _CLEAN:
            self.change(f"PRAGMA user_version = {_HOLDS_WORDS}")

    def erase_deleted(self) -> None:
        """Erase what is left of deleted text. A search index only marks its words, until its parts are merged."""
        if (state := self.value("PRAGMA user_version")) != _CLEAN:
            if state == _HOLDS_PAGES:
                self.change("VACUUM")
            with self.transaction():
                self.change("INSERT INTO words (words) VALUES ('optimize')")
                self.change(f"PRAGMA user_version = {_CLEAN}")
            self.empty_log()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with super()._explained():
                yield
        except Unavailable as error:
            self.failed = error.reason_code != "store_locked"
            raise

    def change_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._explained():
            self._db.executemany(sql, rows)


def exists(ctx: "Context") -> bool:
    return os.path.exists(ctx.path(FILE))


@contextmanager
def open_index(ctx: "Context") -> Iterator[Index]:
    """Open the index, or a new one if it is missing or damaged. Damage that shows only later fails this call."""
    path = ctx.path(FILE)
    if not os.path.exists(path):
        os.makedirs(os.path.dirname(ctx.store_path), mode=0o700, exist_ok=True)
        make_private_folder(ctx.path())
    try:
        index = Index(path)
    except Unavailable as error:
        _remove_if_damaged(path, error)
        index = Index(path)
    try:
        with closing(index):
            yield index
    except Unavailable as error:
        if not index.failed:
            raise
        _remove_if_damaged(path, error)
        message = "The index of conversations was damaged and has been removed. Try again, and it is rebuilt."
        raise Unavailable("index_damaged", message) from None


def _remove_if_damaged(path: str, error: Unavailable) -> None:
    if error.reason_code != "store_damaged":
        raise error
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.unlink(path + suffix)
