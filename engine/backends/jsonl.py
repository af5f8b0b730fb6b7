"""Reading a record of JSON lines that is still being written, from a byte offset or from its end."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from rostra.engine.backends.values import Entry, Page
from rostra.engine.errors import Usage

Record = dict[str, Any]
Describe = Callable[[Record], Iterable[Entry]]

LINE_BYTES = 32 * 1024 * 1024
"""The longest line that is read; a longer one is skipped."""
SEARCH_BYTES = 64 * 1024 * 1024
"""How far back from the end a search goes."""
_BLOCK = 64 * 1024
_decode = msgspec.json.Decoder(dict).decode


def _parse(line: bytes) -> Record:
    try:
        return _decode(line.removeprefix(BOM_UTF8))
    except (ValueError, RecursionError):
        return {}


def file_size(path: str) -> int:
    """Return the file's size, or 0 if it is missing."""
    try:
        return os.path.getsize(path)
    except OSError:
        return 0


def read_forward(path: str, offset: int = 0) -> Iterator[tuple[Record, int]]:
    """Yield each complete line's record and the offset after it.

    A line that is not a JSON object gives an empty record.
    """
    with suppress(OSError), open(path, "rb", buffering=_BLOCK) as file:
        file.seek(offset)
        while line := file.readline(LINE_BYTES):
            if len(line) < LINE_BYTES and not line.endswith(b"\n"):
                return
            offset += len(line)
            yield _parse(line), offset


def read_backward(path: str, within: int = SEARCH_BYTES) -> Iterator[tuple[Record, int]]:
    """Yield records like `read_forward`, but newest first, and no further back than `within` bytes."""
    with suppress(OSError), open(path, "rb") as file:
        position = file.seek(0, os.SEEK_END)
        floor, rest = max(0, position - within), b""
        while position > floor:
            step = min(max(_BLOCK, len(rest)), position - floor)
            position -= step
            file.seek(position)
            data = file.read(step) + rest
            end = data.rfind(b"\n") + 1
            while end and ((start := data.rfind(b"\n", 0, end - 1) + 1) or position == 0):
                yield _parse(data[start:end]), position + end
                end = start
            rest = data[:end] if end else data


def read_page(path: str, after: str | None, chars: int, describe: Describe) -> Page:
    """Return about `chars` of entries after the cursor, which is a byte offset."""
    if after is not None and not (
        after.isascii() and after.isdigit() and len(after) < 20 and int(after) <= file_size(path)
    ):
        raise Usage("bad_cursor", "That cursor is not from this conversation. Leave it out to start again.")
    offset = int(after or 0)
    entries: list[Entry] = []
    for record, end in read_forward(path, offset):
        new = list(describe(record))
        chars -= sum(len(entry.text) for entry in new)
        if chars < 0 and entries:
            return Page(entries=entries, next_cursor=str(offset), has_more=True)
        entries += new
        offset = end
    return Page(entries=entries, next_cursor=str(offset), has_more=False)


def read_tail(path: str, chars: int, describe: Describe) -> Page:
    """Return about `chars` of entries from the end of the file."""
    entries: list[Entry] = []
    offset = 0
    for record, end in read_backward(path):
        offset = offset or end
        new = list(describe(record))
        # Counting each entry as a line at least keeps a record of tiny entries cheap.
        chars -= sum(max(len(entry.text), 80) for entry in new)
        if chars < 0 and entries:
            break
        entries[:0] = new
    return Page(entries=entries, next_cursor=str(offset), has_more=False)


def dig(value: Any, *path: str | int, kind: type | tuple[type, ...]) -> Any:
    """Return the nested value at `path` if it has the type `kind`, else None.

    Vendors change the shape of their records.
    """
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value if isinstance(value, kind) else None
