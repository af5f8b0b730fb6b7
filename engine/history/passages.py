"""Store the text of conversations in the index: redacted, and in passages of a few messages each."""

from collections.abc import Iterator

import msgspec

from rostra.engine.history import words
from rostra.engine.history.index import Index

CONVERSATION_BITS = 24
CONVERSATION_MASK = (1 << CONVERSATION_BITS) - 1
PASSAGE_CHARS = 16_000
Stored = tuple[str, float | None, str]
"""A message's kind, time and text."""


def group(messages: list[Stored]) -> Iterator[list[Stored]]:
    """Split messages into passages. No message is cut."""
    passage: list[Stored] = []
    size = 0
    for message in messages:
        passage.append(message)
        if (size := size + len(message[2])) >= PASSAGE_CHARS:
            yield passage
            passage, size = [], 0
    if passage:
        yield passage


def _indexed_text(passage: list[Stored]) -> str:
    return "\n".join(words.to_indexed(text) for _, _, text in passage)


def add(index: Index, conversation: int, source: int, passage: list[Stored]) -> None:
    # FTS5 is fastest with ids that rise.
    serial = ((index.value("SELECT max(id) FROM passages") or 0) >> CONVERSATION_BITS) + 1
    key = serial << CONVERSATION_BITS | conversation
    index.change("INSERT INTO passages VALUES (?, ?, ?)", key, source, msgspec.msgpack.encode(passage))
    index.change("INSERT INTO words (rowid, text) VALUES (?, ?)", key, _indexed_text(passage))


def read(index: Index, key: int) -> list[Stored]:
    stored = index.value("SELECT messages FROM passages WHERE id = ?", key)
    passage: list[Stored] = msgspec.msgpack.decode(stored) if stored else []
    return passage


def remove_source(index: Index, source: int) -> None:
    index.rows("PRAGMA secure_delete = ON")
    for (key,) in index.rows("SELECT id FROM passages WHERE source = ?", source):
        sql = "INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)"
        index.change(sql, key, _indexed_text(read(index, key)))
    index.change("DELETE FROM passages WHERE source = ?", source)
