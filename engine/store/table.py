"""Reading and writing a table's rows as structs. `where` must be SQL that we wrote; all user input goes in `values`."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from rostra.engine.store.database import Store

Row = TypeVar("Row", bound=msgspec.Struct)


class Retention(NamedTuple):
    """Which rows of a log are kept: those that are both newer than `since` and among the last `rows`."""

    since: float
    rows: int


class Table(Generic[Row]):
    def __init__(
        self,
        name: str,
        row: type[Row],
        *,
        key: str = "id",
        json: Sequence[str] = (),
        view: str | None = None,
        joined: Sequence[str] = (),
    ) -> None:
        """Describe a table whose columns are the fields of `row`. Those in `json` are stored as JSON text."""
        self.name, self.row, self.key, self._json = name, row, key, json
        self._source, self._joined = view or name, joined

    def select(self, store: Store, where: str = "1", *values: Any) -> list[Row]:
        """Return the rows that match `where`, which may end in ORDER BY and LIMIT."""
        found = store.rows(f"SELECT * FROM {self._source} WHERE {where}", *values)
        # `dict(row)` would search the row's names once for each of them.
        names = found[0].keys() if found else []
        rows = [dict(zip(names, row, strict=True)) for row in found]
        for row in rows:
            for name in self._json:
                row[name] = row[name] and msgspec.json.decode(row[name])
        return [msgspec.convert(row, self.row, strict=False) for row in rows]

    def first(self, store: Store, where: str, *values: Any) -> Row | None:
        return next(iter(self.select(store, f"{where} LIMIT 1", *values)), None)

    def get(self, store: Store, key: Any) -> Row | None:
        return self.first(store, f'"{self.key}" = ?', key)

    def count(self, store: Store, where: str = "1", *values: Any) -> int:
        return int(store.value(f"SELECT count(*) FROM {self._source} WHERE {where}", *values))

    def insert(self, store: Store, row: Row) -> int:
        """Insert a row and return its rowid."""
        fields = {name: value for name, value in msgspec.structs.asdict(row).items() if name not in self._joined}
        columns, marks = ", ".join(f'"{name}"' for name in fields), ", ".join("?" * len(fields))
        store.change(f"INSERT INTO {self.name} ({columns}) VALUES ({marks})", *self._stored(fields))
        return int(store.value("SELECT last_insert_rowid()"))

    def update(self, store: Store, row: Row, **changes: Any) -> Row:
        """Write only the columns in `changes`, and return `row` with them applied."""
        if changes:
            columns = ", ".join(f'"{name}" = ?' for name in changes)
            sql = f'UPDATE {self.name} SET {columns} WHERE "{self.key}" = ?'
            store.change(sql, *self._stored(changes), getattr(row, self.key))
        return msgspec.structs.replace(row, **changes)

    def delete(self, store: Store, where: str, *values: Any) -> int:
        return store.change(f"DELETE FROM {self.name} WHERE {where}", *values)

    def prune(self, store: Store, keep: Retention, time_column: str, finished: str = "1") -> None:
        """Delete some of the finished rows that `keep` does not cover. With none due, nothing is written."""
        # Rows are in order of time, so only the oldest few need reading.
        oldest = f"SELECT rowid AS n, {time_column} AS at FROM {self.name} WHERE {finished} ORDER BY rowid LIMIT 2000"
        due = f"SELECT n FROM ({oldest}) WHERE at < ? OR n <= (SELECT max(rowid) FROM {self.name}) - ?"
        if store.rows(f"{due} LIMIT 1", *keep):
            self.delete(store, f"rowid IN ({due})", *keep)

    def _stored(self, fields: dict[str, Any]) -> list[Any]:
        return [
            msgspec.json.encode(value).decode() if name in self._json and value is not None else value
            for name, value in fields.items()
        ]
