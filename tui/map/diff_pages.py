"""Reading an attempt's diff, which `workspace diff` gives in pages."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rostra.tui.gateway import Gateway

MOST_PAGES = 16


class Changes(NamedTuple):
    files: list[Mapping[str, Any]]
    text: str
    cut: bool = False
    """Whether the diff is longer than `text`."""


async def read_changes(gateway: Gateway, assignment_id: str, pages: int) -> Changes:
    text, cursor = "", None
    for _ in range(pages):
        receipt = await gateway.receipt("workspace diff", {"assignment": assignment_id, "after": cursor})
        text, cursor = text + receipt["text"], receipt["next_cursor"]
        if not cursor:
            break
    return Changes(receipt["files"], text, bool(cursor or receipt["truncated"]))
