"""The panel about the selected member: preview, summary, diff and inbox."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.content import Content
from textual.events import Click
from textual.widget import Widget

from rostra.engine.errors import RostraError
from rostra.engine.verbs.dash import MemberView
from rostra.tui import styled_text
from rostra.tui.dash import detail_lines
from rostra.tui.gateway import run_in_thread
from rostra.tui.poller import describe_error
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.diff import DiffView
from rostra.tui.widgets.page import Page
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

TABS = {"preview": 0.3, "summary": 2, "diff": 3, "inbox": 2}
"""The tabs, each with the seconds between two reads."""
QUIET_SECONDS = 2
"""The seconds between two reads of a preview that has not changed for a while."""
SETTLE_SECONDS = 0.04
"""How long the cursor must rest on a member before the member is read."""
MOST_CACHED = 16
MORE = "\nThere is more. `workspace diff` in the palette takes a path or a cursor."


@dataclass
class TabData:
    """The latest read of one tab for one member."""

    value: Any = None
    problem: str = ""
    source: Any = None
    at: float = float("-inf")
    changed_at: float = 0
    pending: bool = False


class Detail(Widget):
    def __init__(self) -> None:
        super().__init__(id="detail", classes="panel")
        self.tab = "preview"
        self.member: MemberView | None = None
        self._status, self._page, self._diff = Bar(id="status"), Page(), DiffView()
        self.inbox = RowList[Mapping[str, Any]](lambda item: item["id"], detail_lines.format_inbox_item)
        self._diff.display = self.inbox.display = False
        self._readings: dict[tuple[str, str], TabData] = {}
        self._moved_at = 0.0

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def body(self) -> Page | RowList[Any]:
        return self._diff if self.tab == "diff" else self.inbox if self.tab == "inbox" else self._page

    @property
    def settled(self) -> bool:
        return self.member is None or self._reading(self.member).at > 0

    def compose(self) -> ComposeResult:
        yield from (self._status, self._page, self._diff, self.inbox)

    def on_mount(self) -> None:
        self.show_tab(self.tab)

    def show_tab(self, tab: str) -> None:
        focused, self.tab = self.body.has_focus, tab
        for body in (self._page, self._diff, self.inbox):
            body.display = body is self.body
        if focused:
            self.screen.set_focus(self.body)
        self._page.tail = tab == "preview"
        self._page.styles.scrollbar_size_vertical = int(not self._page.tail)
        names = [(f" {name} ", "bold reverse $primary" if name == tab else "") for name in TABS]
        self.border_subtitle = Content.assemble(*names)
        self._start_anew()

    def show_member(self, member: MemberView | None) -> None:
        before, self.member = self.member, member
        if (before and before.id) != (member and member.id):
            self._start_anew()
        elif before and member and (before.state, before.queued) != (member.state, member.queued):
            self._reading(member).at = float("-inf")
        self._show_head()

    def _start_anew(self) -> None:
        self._moved_at = time.monotonic()
        self._page.rewind()
        self._diff.selected_id = self.inbox.selected_id = None
        self._show_body()
        self.set_timer(SETTLE_SECONDS + 0.005, self.read_if_due)

    def _reading(self, member: MemberView) -> TabData:
        key = self.tab, member.id
        self._readings[key] = self._readings.pop(key, TabData())
        if len(self._readings) > MOST_CACHED:
            del self._readings[next(iter(self._readings))]
        return self._readings[key]

    def read_if_due(self) -> None:
        """Start a read of the current tab if one is due. Each member has its own, so a hanging host delays no other."""
        if (member := self.member) is None or time.monotonic() - self._moved_at < SETTLE_SECONDS:
            return
        reading, now = self._reading(member), time.monotonic()
        slow = member.host or now - reading.changed_at > 5
        if not reading.pending and now - reading.at >= max(TABS[self.tab], QUIET_SECONDS if slow else 0):
            reading.pending = True
            self.shell.spawn(self._read(self.tab, member, reading))

    async def _read(self, tab: str, member: MemberView, reading: TabData) -> None:
        before = reading.source, reading.problem
        try:
            source = await self._fetch(tab, member)
            if source != reading.source:
                reading.value = await run_in_thread(lambda: _decode_preview(source)) if tab == "preview" else source
            reading.source, reading.problem = source, ""
        except Exception as error:
            reading.problem = describe_error(error)
        reading.pending, reading.at = False, time.monotonic()
        if before != (reading.source, reading.problem):
            reading.changed_at = reading.at
            self._show_body()
            self.shell.redraw()

    async def _fetch(self, tab: str, member: MemberView) -> Any:
        if member.host and member.freshness == "STALE":
            raise RostraError("host_stale", f"{member.host} does not answer, so this is what was last known.")
        verbs: dict[str, tuple[str, dict[str, Any]]] = {
            "preview": (
                "member capture",
                {"target": member.id, "color": True} | ({} if member.host else {"cached": True}),
            ),
            "summary": ("summary", {"target": member.id}),
            "diff": ("workspace diff", {"target": member.id}),
            "inbox": ("inbox list", {"target": member.id, "all": True, "limit": 60}),
        }
        receipt, code = await self.shell.gateway.verb(*verbs[tab], host=member.host)
        if receipt["reason_code"] == "no_pane":
            raise RostraError("no_pane", f"{member.name} has no pane. Its last words are in the summary tab.")
        if code:
            raise RostraError(receipt["reason_code"], receipt["message"])
        return receipt["text"].split("\n") if tab == "preview" else receipt

    def on_resize(self) -> None:
        self._show_head()

    def _show_head(self) -> None:
        if member := self.member:
            parts = (member.name, member.backend, member.branch, member.host and f"@ {member.host}")
            styled_text.set_title(self, " · ".join(filter(None, parts)), None)
        else:
            styled_text.set_title(self, "", None)
        self._status.show(
            [Part(detail_lines.format_status(member, self.shell.keymap, self.size.width - 2))] if member else []
        )

    def _show_body(self) -> None:
        member = self.member
        reading = self._reading(member) if member else TabData()
        value = None if reading.problem else reading.value
        nothing = {
            "diff": "It has changed nothing yet.",
            "inbox": f"No prompts. {self.shell.keymap.key('prompt')} writes one; it waits here until its turn.",
        }
        words = reading.problem or ("" if not member else "…" if value is None else nothing.get(self.tab, ""))

        def excuse(width: int) -> list[Line]:
            return [[], *styled_text.wrap(words, width - 1, "muted", " ")]

        self._diff.empty = self.inbox.empty = excuse
        if self.tab == "diff":
            more = value and (value["has_more"] or value["truncated"])
            self._diff.show_diff(value["text"] + (MORE if more else "") if value else "")
            self._diff.repaint()
        elif self.tab == "inbox":
            self.inbox.show(sorted(value["items"], key=_open_first) if value else [])
        elif member is None or value is None:
            self._page.show(excuse)
        elif self.tab == "summary":
            task = self.shell.poller.board.tasks.get(member.task_id or "")
            self._page.show(lambda width: detail_lines.format_summary(member, task, value, width))
        else:
            from rostra.tui.dash import preview

            self._page.show(lambda width: preview.fit_to_panel(value, width, self._page.size.height))

    def on_click(self, event: Click) -> None:
        x = event.screen_x - self.region.x - 3
        for name in TABS if event.screen_y == self.region.bottom - 1 else ():
            if 0 <= x < len(name) + 2:
                self.show_tab(name)
                self.shell.redraw()
            x -= len(name) + 2


def _decode_preview(rows: list[str]) -> Any:
    from rostra.tui.dash import preview

    return preview.decode_rows(rows)


def _open_first(item: Mapping[str, Any]) -> tuple[bool, float]:
    done = item["stage"] == "done"
    return done, item["created_at"] * (-1 if done else 1)
