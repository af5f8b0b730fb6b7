"""Read the rows of a record by the fields that a description names. A row of any shape is safe to pass."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal

from rostra.engine.backends.custom_settings import Fields, RecordFiles
from rostra.engine.backends.history import ModelCall, Tokens
from rostra.engine.backends.jsonl import Record
from rostra.engine.backends.values import ENTRY_CHARS, Entry

Kind = Literal["prompt", "answer", "tool_call", "tool_result", "error"]
_KINDS: tuple[Kind, ...] = ("prompt", "answer", "tool_call", "tool_result", "error")
_LAST_SECOND = 10**11
"""A greater time is in milliseconds."""


def find_values(row: Any, field: str, hidden: str | None = None) -> list[Any]:
    """Return the values at a dotted field. A list stands for its items, without those that `hidden` marks."""
    values = [row]
    for step in field.split("."):
        if step.isascii() and step.isdigit():
            values = [each[int(step)] for each in values if isinstance(each, list) and len(each) > int(step)]
        else:
            values = [each.get(step) for each in _flatten(values, hidden) if isinstance(each, dict)]
    return [each for each in _flatten(values, hidden) if each is not None]


def _flatten(values: list[Any], hidden: str | None) -> list[Any]:
    items = (item for each in values for item in (each if isinstance(each, list) else [each]))
    return [item for item in items if not (hidden and isinstance(item, dict) and item.get(hidden))]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _as_tuple(fields: Fields) -> tuple[str, ...]:
    return (fields,) if isinstance(fields, str) else fields


def matches(row: Record, when: Mapping[str, str]) -> bool:
    """Return whether each field has a value that matches its pattern. No row matches an empty table."""
    return bool(when and row) and all(
        any(re.fullmatch(pattern, _as_text(value), re.DOTALL) for value in find_values(row, field) or [""])
        for field, pattern in when.items()
    )


def read_text(row: Record, fields: Fields | None, hidden: str | None = None) -> str:
    """Return the text of the first of the fields that the row has."""
    texts = ("\n".join(map(_as_text, find_values(row, field, hidden))) for field in _as_tuple(fields or ()))
    return next(filter(None, texts), "")


def read_time(row: Record, record: RecordFiles) -> float | None:
    for value in find_values(row, record.time):
        with suppress(ValueError, OverflowError, OSError):
            if isinstance(value, str):
                return datetime.fromisoformat(value).timestamp()
            if type(value) in (int, float) and 0 < value < _LAST_SECOND * 1000:
                return float(value / 1000 if value > _LAST_SECOND else value)
    return None


def read_kind(row: Record, record: RecordFiles, kind: Kind) -> str | None:
    """Return the row's text if it is of that kind, else None."""
    rows = getattr(record, kind)
    if not matches(row, rows.when):
        return None
    text = read_text(row, rows.text, record.hidden)
    return re.sub(rows.added, "", text, flags=re.DOTALL) if rows.added else text


def to_entries(row: Record, record: RecordFiles) -> Iterator[Entry]:
    for kind in _KINDS:
        if text := read_kind(row, record, kind):
            yield Entry(kind=kind, text=text[:ENTRY_CHARS], at=read_time(row, record))


def _count(row: Record, fields: Fields) -> int:
    values = (value for field in _as_tuple(fields) for value in find_values(row, field))
    return sum(value for value in values if type(value) is int and 0 <= value < 10**12)


def read_call(row: Record, record: RecordFiles, last_model: str = "unknown") -> ModelCall | None:
    """Return the call to a model that the row reports, if it used any tokens."""
    usage = record.usage
    if not matches(row, usage.when) or (at := read_time(row, record)) is None:
        return None
    tokens = Tokens(*(_count(row, each) for each in (usage.input, usage.output, usage.cache_read, usage.cache_write)))
    if usage.input_includes_cache:
        tokens.input = max(0, tokens.input - tokens.cache_read - tokens.cache_write)
    if tokens == Tokens():
        return None
    # Agents write 0 when they know no price.
    given = (each for field in _as_tuple(usage.usd) for each in find_values(row, field))
    figures = (each for each in given if type(each) in (int, float) and 0 < each < 10**9)
    key = f"{read_text(row, record.id)} {at}"
    return ModelCall(key, at, read_text(row, usage.model) or last_model, tokens, next(map(float, figures), None))
