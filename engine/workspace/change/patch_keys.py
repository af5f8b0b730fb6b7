"""Finds and hides keys in a patch, where each line has a sign in front."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rostra.engine.system.keys import find_keys
from rostra.engine.system.redaction import HIDDEN

_SIGN = re.compile(r"\n[+-]")
_HUNK = re.compile(r"@@ -\S+ \+(\d+)")


class PatchKey(NamedTuple):
    format: str
    text: str
    row: int
    """The index of its line in the patch."""
    sign: str
    line: int
    """For an added line, its number in the new file."""


def find_in_patch(patch: str) -> Iterator[PatchKey]:
    """Yield the keys of a patch. The old and the new side are read apart, since a private key has many lines."""
    # Most hold no key, and one pass over the whole is much faster than one for each hunk.
    if "PRIVATE KEY" not in patch and not find_keys(_SIGN.sub("\n ", patch)):
        return
    rows = patch.split("\n")
    starts = [0, *(at for at, row in enumerate(rows) if at and row.startswith(("@@", "diff --git ")))]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        first = int(hunk[1]) - 1 if (hunk := _HUNK.match(rows[start])) else 0
        for other in "+-":
            side = [at for at in range(start, end) if not rows[at].startswith((other, "\\"))]
            text, index, counted = "\n".join(rows[at][1:] for at in side), 0, 0
            for key in find_keys(text):
                index, counted = index + text.count("\n", counted, key.start), key.start
                yield PatchKey(key.format, text[key.start : key.end], side[index], rows[side[index]][0], first + index)


def hide_in_patch(patch: str) -> str:
    """Hide the keys of a patch and nothing else. Every line keeps its sign and its number."""
    if not (keys := list(find_in_patch(patch))):
        return patch
    rows = patch.split("\n")
    for key in keys:
        rows[key.row] = rows[key.row][0] + rows[key.row][1:].replace(key.text, HIDDEN)
    return "\n".join(rows)
