"""Store the text of conversations in the index: redacted, and in passages of a few messages each."""

from collections.abc import Iterator

from rostra.engine.history import words
from rostra.engine.history.index import Index

CONVERSATION_BITS = 24
CONVERSATION_MASK = (1 << CONVERSATION_BITS) - 1
PASSAGE_CHARS = 16_000
Stored = tuple[str, float | None, str]
"""A message's kind, time and text. The text holds no control character but newline and tab."""
_BETWEEN_MESSAGES, _BETWEEN_FIELDS = "\x1e", "\x1f"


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
    stored = _BETWEEN_MESSAGES.join(_BETWEEN_FIELDS.join((kind, str(at or ""), text)) for kind, at, text in passage)
    index.change("INSERT INTO passages VALUES (?, ?, ?)", key, source, stored.encode(errors="replace"))
    index.change("INSERT INTO words (rowid, text) VALUES (?, ?)", key, _indexed_text(passage))


def read(index: Index, key: int) -> list[Stored]:
    stored = index.value("SELECT messages FROM passages WHERE id = ?", key)
    messages = (each.split(_BETWEEN_FIELDS) for each in stored.decode().split(_BETWEEN_MESSAGES)) if stored else ()
    return [(kind, float(at) if at else None, text) for kind, at, text in messages]


def remove_source(index: Index, source: int) -> None:
    for (key,) in index.rows("SELECT id FROM passages WHERE source = ?", source):
        sql = "INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)"
        index.change(sql, key, _indexed_text(read(index, key)))
    if index.change("DELETE FROM passages WHERE source = ?", source):
        index.mark_deletion()
