"""Cuts a page to a size in JSON, which is what its reader gets."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def take_items(items: Sequence[T], most_bytes: int) -> list[T]:
    """Return as many of the first items as fit, but at least one."""
    sizes = accumulate(len(msgspec.json.encode(each)) + 1 for each in items)
    return list(items[: max(1, len(list(takewhile(most_bytes.__ge__, sizes))))])


def take_lists(receipt: dict[str, Any], offset: int, most_bytes: int) -> dict[str, Any]:
    """Return a page of a receipt whose lists count as one, one after the other. One that fits stays as it is."""
    lists = {name: value for name, value in receipt.items() if isinstance(value, list) and name != "warnings"}
    items = [(name, item) for name, value in lists.items() for item in value]
    page = take_items(items[offset:], most_bytes)
    if len(page) == len(items):
        return receipt
    cut: dict[str, Any] = {name: [item for of, item in page if of == name] for name in lists}
    if (end := offset + len(page)) < len(items):
        more = f"{len(items) - end} more follow: call again with offset {end}."
        cut |= {"next_offset": end, "message": f"{receipt.get('message', '')} {more}".strip()}
    return receipt | cut


def take_text(text: str, most_bytes: int) -> str:
    """Return a start of the text that fits."""
    while (size := len(msgspec.json.encode(text)) - 2) > most_bytes and len(text) > 1:
        text = text[: max(1, len(text) * most_bytes // size)]
    return text
