"""Takes some of a file's changed lines back."""

import re
from collections.abc import Container
from typing import NamedTuple

_HUNK = re.compile(rb"@@ -(\d+)(,0)?\S* \+(\d+)(,0)?")


class Line(NamedTuple):
    hunk: int
    """Counted from 1."""
    is_added: bool
    old: int
    new: int
    """How many lines of the old and of the new file come before it."""


def split_lines(content: bytes) -> list[bytes]:
    """Split as git does, at line feeds alone."""
    return re.findall(rb"[^\n]*\n|[^\n]+", content)


def list_changed_lines(patch: bytes) -> list[Line]:
    """Return the added and removed lines of one file's patch."""
    lines, hunk, old, new = [], 0, 0, 0
    for row in split_lines(patch):
        if start := _HUNK.match(row):
            hunk, old, new = hunk + 1, int(start[1]) - (not start[2]), int(start[3]) - (not start[4])
        elif hunk and (sign := row[:1]) in b"+- ":
            lines += [Line(hunk, sign == b"+", old, new)] if sign != b" " else []
            old, new = old + (sign != b"+"), new + (sign != b"-")
    return lines


def choose_lines(lines: list[Line], hunk: int | None, added: Container[int], removed: Container[int]) -> list[Line]:
    """Return the lines of a hunk, and those with these numbers in the new and in the old file."""
    return [
        each
        for each in lines
        if each.hunk == hunk or (each.new + 1 in added if each.is_added else each.old + 1 in removed)
    ]


def take_back(old: bytes, new: bytes, chosen: list[Line]) -> bytes:
    """Return the new content without the chosen added lines, and with the chosen removed ones."""
    before, rows = split_lines(old), split_lines(new)
    for line in reversed(chosen):
        rows[line.new : line.new + line.is_added] = [] if line.is_added else [before[line.old]]
    return b"".join(row if row.endswith(b"\n") else row + b"\n" for row in rows[:-1]) + b"".join(rows[-1:])
