"""The panel about the selected row, with its tabs. It follows the cursor only once that has come to rest."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.widget import Widget

from rostra.engine.errors import RostraError
from rostra.tui import styled_text
from rostra.tui.dash import detail_lines
from rostra.tui.dash.history import History
from rostra.tui.dash.rows import Row
from rostra.tui.dash.tabs import TABS, read_changes
from rostra.tui.poller import describe_error
from rostra.tui.review.view import CONTEXTS, Review
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.page import Page
from rostra.tui.widgets.row_list import RowList
from rostra.tui.widgets.tabbed_panel import Tabbed

if TYPE_CHECKING:
    from rostra.tui.app import Shell

QUIET_SECONDS = 2
"""The seconds between two reads of a preview that has not changed for a while."""
STILL_SECONDS = 15
"""The same, while its agent rests and the store has not changed either."""
SETTLE_SECONDS = 0.05
"""How long the cursor must rest on a row before the row is shown and read."""
MOST_CACHED = 16


@dataclass
class TabData:
    """The latest read of one tab for one row."""

    value: Any = None
    problem: str = ""
    is_outdated: bool = False
    """Whether the read that is under way began before a change."""
    at: float = float("-inf")
    changed_at: float = 0
    pending: bool = False


class Detail(Tabbed):
    def __init__(self) -> None:
        self._status, self._work, self._page = Bar(id="status"), Bar(id="work"), Page()
        self.review, self.history = Review(self._show_head), History()
        self.inbox = RowList[Mapping[str, Any]](lambda item: item["id"], detail_lines.format_inbox_item)
        own: dict[str, Widget] = {"review": self.review, "history": self.history, "inbox": self.inbox}
        super().__init__({name: own.get(name, self._page) for name in TABS}, id="detail")
        self.row: Row | None = None
        self._readings: dict[tuple[str, str], TabData] = {}
        self._resting: asyncio.TimerHandle | None = None

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def body(self) -> Widget:
        inner: dict[str, Widget] = {"review": self.review.diff, "history": self.history.points}
        return inner.get(self.tab, super().body)

    @property
    def settled(self) -> bool:
        return not self._resting and (self.row is None or self._reading(self.row).at > 0)

    def compose(self) -> ComposeResult:
        yield from (self._status, self._work, *dict.fromkeys(self._bodies.values()))

    def on_mount(self) -> None:
        self.tab_changed()

    def tab_changed(self) -> None:
        self._page.tail = TABS[self.tab].tail
        self._page.styles.scrollbar_size_vertical = int(not self._page.tail)
        self._start_anew()

    def show_row(self, row: Row | None) -> None:
        before, self.row = self.row, row
        if (before and before.id) != (row and row.id):
            if self._resting:
                self._resting.cancel()
            self._resting = asyncio.get_running_loop().call_later(SETTLE_SECONDS, self.catch_up)
        elif not self._resting:
            if before and row and _list_causes(before) != _list_causes(row):
                self._reading(row).at = float("-inf")
            if any(each and each.setup for each in (row, before)):
                self._show_body()
            self._show_head()

    def catch_up(self) -> None:
        """Show the selected row now, without waiting for the cursor to rest."""
        if self._resting and self.is_attached:
            self._start_anew()

    def on_descendant_focus(self) -> None:
        self.catch_up()

    def _start_anew(self) -> None:
        if self._resting:
            self._resting.cancel()
            self._resting = None
        self._page.rewind()
        self.inbox.reset()
        self._show_body()
        self.read_if_due()
        self.shell.redraw()

    def _reading(self, row: Row) -> TabData:
        key = self.tab, row.id
        self._readings[key] = self._readings.pop(key, TabData())
        if len(self._readings) > MOST_CACHED:
            del self._readings[next(iter(self._readings))]
        return self._readings[key]

    def read_again(self) -> None:
        if self.row:
            reading = self._reading(self.row)
            reading.at, reading.is_outdated = float("-inf"), True
            self.read_if_due()

    def read_if_due(self) -> None:
        """Start a read of the current tab if one is due. Each row has its own, so a hanging host delays no other."""
        if (row := self.row) is None or self._resting:
            return
        reading, now = self._reading(row), time.monotonic()
        slow = row.host or (row.member and row.member.place) or now - reading.changed_at > 5
        # Whatever an idle agent begins to do changes the store too.
        still = now - max(reading.changed_at, self.shell.poller.changed_at) > STILL_SECONDS
        rests = still and not row.host and row.member and row.member.state in ("idle", "waiting")
        pause = STILL_SECONDS if rests else QUIET_SECONDS if slow else 0
        if not reading.pending and now - reading.at >= max(TABS[self.tab].seconds, pause):
            reading.pending, reading.is_outdated = True, False
            self.shell.spawn(self._read(self.tab, row, reading))

    async def _read(self, tab: str, row: Row, reading: TabData) -> None:
        before = reading.value, reading.problem
        try:
            if row.member and row.host and row.member.freshness == "STALE":
                raise RostraError("host_stale", f"{row.host} does not answer, so this is what was last known.")
            read, review = TABS[tab].read, self.review
            if tab == "review" and review.subject == row.subject and (review.context or review.only_turn):
                read = partial(read_changes, context=CONTEXTS[review.context], only_turn=review.only_turn)
            reading.value, reading.problem = await read(self.shell.gateway, row, reading.value), ""
        except Exception as error:
            reading.problem = describe_error(error)
        reading.pending, reading.at = False, float("-inf") if reading.is_outdated else time.monotonic()
        if before != (reading.value, reading.problem):
            reading.changed_at = time.monotonic()
            if not self._resting:
                self._show_body()
                self.shell.redraw()

    def on_resize(self) -> None:
        self._show_head()

    def _show_head(self) -> None:
        row, keymap, width = self.row, self.shell.keymap, self.size.width - 2
        styled_text.set_title(self, detail_lines.format_title(row) if row else "", None)
        review = self.review if self.tab == "review" else None
        self._status.show([Part(detail_lines.format_status(row, review, keymap, width))] if row else [])
        self._work.show([Part(detail_lines.format_work(row, review, keymap, width))] if row else [])

    def _show_body(self) -> None:
        row = self.row
        reading = self._reading(row) if row else TabData()
        value = None if reading.problem else reading.value
        nothing = {
            "review": "There are no changes.",
            "history": "It gets its first checkpoint when an agent starts in it.",
            "inbox": f"No prompts. {self.shell.keymap.key('prompt')} writes one; it waits here until its turn.",
        }
        words = reading.problem or ("" if not row else "…" if value is None else nothing.get(self.tab, ""))

        def excuse(width: int) -> list[Line]:
            return [[], *styled_text.wrap(words, width - 1, "muted", " ")]

        self.review.diff.empty = self.history.points.empty = self.inbox.empty = excuse
        if self.tab == "review":
            self.review.show_changes(row.subject if row else None, value)
        elif self.tab == "history":
            self.history.show_checkpoints(row, value or ())
        elif self.tab == "inbox":
            self.inbox.show(sorted(value or (), key=_open_first))
        elif row and row.worktree and row.setup and (row.setup == "running" or not row.member):
            output = (row.worktree.setup_output or "").strip("\n") or "`setup` has printed nothing."
            self._page.show(lambda width: styled_text.wrap(output, width - 1, "muted"))
        elif row is None or value is None or (write := TABS[self.tab].write) is None:
            self._page.show(excuse)
        else:
            self._page.show(lambda width: write(row, value, width, self._page.size.height))
        self._show_head()


def _list_causes(row: Row) -> object:
    """Return the facts about a row whose change calls for a new read at once."""
    return row.member and (row.member.state, row.member.queued), row.worktree


def _open_first(item: Mapping[str, Any]) -> tuple[bool, float]:
    done = item["stage"] == "done"
    return done, item["created_at"] * (-1 if done else 1)
