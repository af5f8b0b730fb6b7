"""The tabs about the selected row: how each is read, and how those that are a page of text are written."""

from collections.abc import Awaitable, Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from rostra.engine.errors import RostraError
from rostra.engine.verbs.dash import MemberView
from rostra.tui.dash import detail_lines, preview
from rostra.tui.dash.rows import Row
from rostra.tui.gateway import Gateway, run_in_thread
from rostra.tui.review import changes
from rostra.tui.styled_text import Line


class Tab(NamedTuple):
    seconds: float
    """The time between two reads."""
    read: Callable[[Gateway, Row, Any], Awaitable[Any]]
    """Reads a row's value, given the last one or None. A RostraError's message is shown in its place."""
    write: Callable[[Row, Any, int, int], Sequence[Line]] | None = None
    """Formats a row's value for a width and a height. Without it, the tab has a widget of its own in `Detail`."""
    tail: bool = False
    """Whether the page keeps to its last line."""


def require_member(row: Row) -> MemberView:
    if row.member is None:
        way = (row.worktree and row.worktree.problem) or "Its changes are in the review tab."
        raise RostraError("no_member", f"No agent works in {row.name}. {way}")
    return row.member


async def _read_preview(gateway: Gateway, row: Row, last: Any) -> Any:
    arguments = {"target": require_member(row).id, "color": True} | ({} if row.host else {"cached": True})
    receipt, code = await gateway.verb("member capture", arguments, host=row.host)
    if receipt["reason_code"] == "no_pane":
        where = "runs in the background" if require_member(row).held_because == "in_background" else "has no pane"
        raise RostraError("no_pane", f"{row.name} {where}. Its last words are in the next tab.")
    if code:
        raise RostraError(receipt["reason_code"], receipt["message"])
    text = receipt["text"]
    return (
        last if last and last[0] == text else (text, await run_in_thread(lambda: preview.decode_rows(text.split("\n"))))
    )


def _write_preview(row: Row, value: Any, width: int, height: int) -> Sequence[Line]:
    return preview.fit_to_panel(value[1], width, height)


async def _read_conversation(gateway: Gateway, row: Row, last: Any) -> Any:
    target = require_member(row).id
    if row.host:
        # A host may have a release that knows neither of the following.
        return await gateway.receipt("summary", {"target": target}, host=row.host)
    summary = await gateway.receipt("summary", {"target": target, "entries": True})
    await run_in_thread(lambda: import_module("rostra.tui.markdown_lines"))
    return summary | {"cost": (await gateway.verb("cost", {"member": target, "by": "backend"})).receipt}


def _write_conversation(row: Row, value: Any, width: int, height: int) -> Sequence[Line]:
    return detail_lines.format_summary(require_member(row), row.task, value, width)


async def read_changes(
    gateway: Gateway, row: Row, last: Any, context: int | None = None, *, only_turn: bool = False
) -> Any:
    subject: dict[str, Any] = {"target": row.target} | ({"context": context} if context else {})
    if only_turn:
        turns = [each for each in await _read_history(gateway, row, None) if each["kind"] == "turn" and each["files"]]
        if not turns:
            raise RostraError("no_turn", "No turn has changed a file yet.")
        subject["checkpoint"] = turns[-1]["number"]
    return await changes.read_changes(gateway, subject, last, host=row.host)


async def _read_history(gateway: Gateway, row: Row, last: Any) -> Any:
    if not (row.worktree or row.host):
        raise RostraError("no_worktree", f"Checkpoints are kept only in a worktree, and {row.name} has none.")
    return (await gateway.receipt("workspace history", {"target": row.target}, host=row.host))["checkpoints"]


async def _read_inbox(gateway: Gateway, row: Row, last: Any) -> Any:
    arguments = {"target": require_member(row).id, "all": True, "limit": 60}
    return (await gateway.receipt("inbox list", arguments, host=row.host))["items"]


TABS = {
    "preview": Tab(0.3, _read_preview, _write_preview, tail=True),
    "conversation": Tab(2, _read_conversation, _write_conversation, tail=True),
    "review": Tab(3, read_changes),
    "history": Tab(5, _read_history),
    "inbox": Tab(2, _read_inbox),
}
