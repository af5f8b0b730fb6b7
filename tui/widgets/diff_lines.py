"""The lines of a patch, and which of them belong together."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product, zip_longest
from typing import Any, Literal, NamedTuple

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)")
_WORD = re.compile(r"\w+")
MOST_COMPARED = 12
"""In a larger block of changes, lines are paired by their places alone."""
HUNK_GAP = 6
"""Changes with no more unchanged lines between them are one hunk, as git has it."""


class DiffLine(NamedTuple):
    id: str
    path: str
    kind: Literal["file", "hunk", "note", "+", "-", " "]
    text: str
    number: int | None = None
    """In the new file; for a removed line, in the old one."""
    old_number: int | None = None
    """For an unchanged line, its number in the old file."""


def parse_diff(diff: str, files: Sequence[Mapping[str, Any]] = ()) -> Iterator[DiffLine]:
    """Parse a patch. The paths come from `files`, which is in the same order, since a patch quotes unusual ones."""
    path, old, new, in_hunk = "", 0, 0, False
    paths, header = (file["path"] for file in files), ""
    for index, line in enumerate(diff.removesuffix("\n").split("\n") if diff else ()):
        line = line.removesuffix("\r")
        if line.startswith("diff --git "):
            named = re.split(r' "?b/', line)[-1].removesuffix('"')
            # A file that became a link has the same header twice.
            path = path if line == header else next(paths, named)
            header, in_hunk = line, False
            yield DiffLine(f"{path}:file:{index}", path, "file", path)
        elif hunk := _HUNK.match(line):
            old, new, in_hunk = int(hunk[1]), int(hunk[2]), True
            if new > 1:
                yield DiffLine(f"{path}:hunk:{index}", path, "hunk", hunk[3] and f"below {hunk[3]}")
        elif in_hunk and line[:1] == "-":
            yield DiffLine(f"{path}:-{old}", path, "-", line[1:], old)
            old += 1
        elif in_hunk and line[:1] in ("+", " "):
            kind: Literal["+", " "] = "+" if line[0] == "+" else " "
            yield DiffLine(f"{path}:+{new}", path, kind, line[1:], new, old if kind == " " else None)
            old, new = old + (line[0] == " "), new + 1
        elif not line.startswith(("index ", "--- ", "+++ ")):
            yield DiffLine(
                f"{path}:note:{index}", path, "note", line.removesuffix(" mode 100644") if " file " in line else line
            )


def pair_lines(lines: Sequence[DiffLine]) -> Iterator[tuple[DiffLine | None, DiffLine | None]]:
    """Yield the lines as they stand side by side, the old one first. An unchanged line stands on both sides."""
    for is_changed, group in groupby(lines, key=lambda line: line.kind in ("+", "-")):
        if is_changed:
            block = list(group)
            yield from _pair_block(*([line for line in block if line.kind == sign] for sign in "-+"))
        else:
            yield from ((line, line) for line in group)


def _pair_block(old: list[DiffLine], new: list[DiffLine]) -> Iterator[tuple[DiffLine | None, DiffLine | None]]:
    """Pair the two lines that are most alike, then do the same above and below them."""
    if old and new and len(old) != len(new) and max(len(old), len(new)) <= MOST_COMPARED:
        sides = ([set(_WORD.findall(line.text[:400])) for line in side] for side in (old, new))
        pairs = product(*map(enumerate, sides))
        difference, i, j = min((len(a ^ b) / (len(a | b) or 1) if a else 1, i, j) for (i, a), (j, b) in pairs)
        if difference < 0.7:
            yield from _pair_block(old[:i], new[:j])
            yield old[i], new[j]
            yield from _pair_block(old[i + 1 :], new[j + 1 :])
            return
    yield from zip_longest(old, new)


def find_hunk(lines: Sequence[DiffLine], at: int) -> list[DiffLine]:
    """Return the changed lines of the hunk that has, or is near, the line at an index."""
    hunks, gap = list[list[int]](), HUNK_GAP + 1
    for index, line in enumerate(lines):
        if line.path == lines[at].path and line.kind in ("+", "-"):
            hunks += [[]] if gap > HUNK_GAP else []
            hunks[-1].append(index)
            gap = 0
        elif line.kind != "note":
            gap += 1 if line.kind == " " else HUNK_GAP + 1
    near = (each for each in hunks if each[0] - HUNK_GAP // 2 - 1 <= at <= each[-1] + HUNK_GAP // 2)
    return [lines[index] for index in next(near, ())]
