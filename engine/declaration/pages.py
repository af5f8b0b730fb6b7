"""Cuts a page to a size in JSON, which is what its reader gets."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

import msgspec

T = TypeVar("T")


def take_items(items: Sequence[T], most_bytes: int) -> list[T]:
    """Return as many of the first items as fit, but at least one."""
    sizes = accumulate(len(msgspec.json.encode(each)) + 1 for each in items)
    return list(items[: max(1, sum(size <= most_bytes for size in sizes))])


def take_text(text: str, most_bytes: int) -> str:
    """Return a start of the text that fits."""
    while (size := len(msgspec.json.encode(text)) - 2) > most_bytes and len(text) > 1:
        text = text[: max(1, len(text) * most_bytes // size)]
    return text
