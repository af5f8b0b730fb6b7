"""The connection to the store. Each thread opens its own."""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import quote

from rostra.engine.errors import Unavailable
from rostra.engine.store.spare_space import measure_free

FORMAT = 3
"""The store's present format.

`schema/N/` holds the SQL that takes format N-1 to N; a released folder is never edited.
"""
BUSY_SECONDS = 30.0
MEMORY = ":memory:"


class Store:
    def __init__(
        self,
        path: str,
        busy_seconds: float = BUSY_SECONDS,
        *,
        read_only: bool = False,
        before_upgrade: Callable[[], None] = lambda: None,
    ) -> None:
        """Opens the file, and migrates one of an older format. With `read_only`, a copy in memory is migrated."""
        self.path = path
        if path != MEMORY and not os.path.exists(path):
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
            # SQLite gives its other files the mode of this one.
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        name = path
        if read_only:
            # Even a reader makes SQLite's side files, unless it is told that no one else has the store open.
            logged = os.path.exists(path + "-wal") and os.path.getsize(path + "-wal")
            name = f"file:{quote(path)}?{'mode=ro' if logged else 'immutable=1'}"
        with self._explained():
            self._db = sqlite3.connect(
                name, timeout=busy_seconds, isolation_level=None, check_same_thread=False, uri=read_only
            )
        self._db.row_factory = sqlite3.Row
        self.rows("PRAGMA secure_delete = ON")
        self.found_format = self._format()
        """The file's format when it was opened; 0 for a new one."""
        if self.found_format == FORMAT:
            return
        self._refuse_foreign()
        if read_only:
            self.move_to_memory()
        else:
            if self.found_format:
                before_upgrade()
            self._use_wal(time.monotonic() + busy_seconds)
        self._migrate(keep_copy=not read_only)

    def close(self) -> None:
        self._db.close()

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self._explained():
            return self._db.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        """Run a query and return the first column of its first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def change(self, sql: str, *values: Any) -> int:
        """Run a statement and return the number of rows that it changed."""
        with self._explained():
            return self._db.execute(sql, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run the block in a transaction, which holds the one write lock from its start.

        An inner transaction is part of the outer one.
        """
        if self._db.in_transaction:
            yield
            return
        self.change("BEGIN IMMEDIATE")
        try:
            yield
            self.change("COMMIT")
        finally:
            self._db.rollback()

    def empty_log(self) -> None:
        """Empty the write-ahead log, which still holds what was deleted, unless a reader is in the way."""
        wait = self.value("PRAGMA busy_timeout")
        self.rows("PRAGMA busy_timeout = 200")
        try:
            self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.rows(f"PRAGMA busy_timeout = {wait}")

    def _format(self) -> int:
        found: int = self.value("PRAGMA user_version")
        if found > FORMAT:
            way = "Upgrade Rostra. If that is done, start this program again."
            message = f"{self.path} has format {found}, from a newer Rostra; this one reads {FORMAT}. {way}"
            raise Unavailable("store_too_new", message, next_action="upgrade_rostra")
        return found

    def _refuse_foreign(self) -> None:
        if self.value("SELECT count(*) FROM sqlite_master, pragma_user_version WHERE user_version = 0"):
            message = f"{self.path} is a database of another program. Set [storage] path to a new file."
            raise Unavailable("store_foreign", message, next_action="fix_configuration")

    def move_to_memory(self) -> None:
        """Go on with a copy in memory, so that no change reaches the file."""
        memory = sqlite3.connect(MEMORY, isolation_level=None, check_same_thread=False)
        memory.row_factory = sqlite3.Row
        with self._explained(), closing(self._db):
            self._db.backup(memory)
        self._db = memory

    def _migrate(self, *, keep_copy: bool) -> None:
        """Brings the store to `FORMAT` in one transaction, so a kill leaves either the old format or the new."""
        self._db.create_function("compress", 1, zlib.compress)
        with self.transaction():
            # Another process may have migrated it while we waited for the write lock.
            found = self._format()
            if keep_copy and 0 < found < FORMAT:
                self._write_copy(copy_path(self.path, found))
            for number in range(found + 1, FORMAT + 1):
                for statement in _statements(number):
                    self.change(statement)
                self.change(f"PRAGMA user_version = {number}")

    def _write_copy(self, path: str) -> None:
        """Copies the store to a private file, which gets its name only when it is whole. Hold the write lock."""
        draft = f"{path}.draft"
        try:
            _remove_draft(draft)
            with open(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600), "wb") as file:
                # A connection cannot do this inside its own transaction.
                with self._explained(), closing(sqlite3.connect(self.path)) as reader:
                    reader.execute("VACUUM INTO ?", (draft,))
                os.fsync(file)
            os.replace(draft, path)
        finally:
            _remove_draft(draft)

    def _use_wal(self, deadline: float) -> None:
        """Switch to WAL mode, retrying until `deadline`.

        Unlike other statements, this one does not wait for others who open a new store at the same moment.
        """
        while True:
            try:
                self.rows("PRAGMA journal_mode = WAL")
                return
            except Unavailable as error:
                if error.reason_code != "store_locked" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn the SQLite errors that a user can remedy into `Unavailable`."""
        try:
            yield
        except sqlite3.Error as error:
            kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if kind not in _TROUBLE:
                raise
            # With no room for its side files, SQLite gives only a general error.
            if _TROUBLE[kind] is _UNWRITABLE and _disk_is_full(self.path):
                kind = "SQLITE_FULL"
            reason, words = _TROUBLE[kind]
            raise Unavailable(reason, f"The store {self.path} {words} ({error})") from None


_DAMAGED = ("store_damaged", "is damaged, and was left as it is. Restore a copy, or move it away to start anew.")
_UNWRITABLE = ("store_unwritable", "cannot be written. Check its folder's permissions and the free space.")
_TROUBLE = {
    "SQLITE_BUSY": ("store_locked", "is held by another program. Close that, or try again."),
    "SQLITE_FULL": (
        "disk_full",
        "cannot grow: the disk is full. Free some space, as with `rostra workspace clean --purge`.",
    ),
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
    "SQLITE_READONLY": _UNWRITABLE,
    "SQLITE_CANTOPEN": _UNWRITABLE,
    "SQLITE_IOERR": _UNWRITABLE,
}


def copy_path(path: str, number: int) -> str:
    """Where the store at `path` was copied before it left format `number`."""
    return f"{path}.format-{number}"


def _remove_draft(path: str) -> None:
    for name in (path, f"{path}-journal"):
        with suppress(FileNotFoundError):
            os.unlink(name)


def _disk_is_full(path: str) -> bool:
    return measure_free(path) < 64 * 1024


def _statements(number: int) -> Sequence[str]:
    """Return the SQL statements that migrate to format `number`.

    They are run one by one, because `executescript` would end the transaction.
    """
    folder = os.path.join(os.path.dirname(__file__), "schema", str(number))
    statements = [""]
    for name in sorted(name for name in os.listdir(folder) if name.endswith(".sql")):
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            for line in file:
                statements[-1] += line
                if sqlite3.complete_statement(statements[-1]):
                    statements.append("")
    return statements
