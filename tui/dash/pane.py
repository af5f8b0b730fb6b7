"""The dash: the fleet beside the selected member and the receipts."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from rostra.engine.system.text import format_count
from rostra.engine.verbs.dash import MemberView, WorktreeView
from rostra.tui import styled_text
from rostra.tui.actions import Action
from rostra.tui.dash import actions, review_actions, welcome
from rostra.tui.dash.detail import Detail
from rostra.tui.dash.member_list import MemberList
from rostra.tui.dash.receipt_list import ReceiptList
from rostra.tui.dash.rows import Row
from rostra.tui.pane import Pane
from rostra.tui.review.view import Review
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part


class ExpectedMember(NamedTuple):
    """A member that is being started, to be selected once it is listed."""

    name: str | None
    """Its name, its id or its folder."""
    known: set[str]
    selected_id: str | None


LEGEND = {
    "★": "A turn ended, and no one has looked",
    "»2": "Prompts that wait",
    "✉ 1": "Unread mail",
    "!": "Its last checkpoint failed, or lacks a file",
    "✎": "A draft, or comments that you have not sent",
    "✓ ✗": "Its check passed, or failed",
    "↯": "It would not merge with its target, or another worktree",
    "↓2 ↑1": "A target is behind its upstream, or ahead of it",
    "•": "Changed since you read it",
}


class Dash(Pane):
    period = 15

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.fleet, self.detail, self.receipts = MemberList(self._moved), Detail(), ReceiptList()
        self.fleet.empty = self._nothing_listed
        self._offer = Bar(id="offer")
        self._missing: dict[str, str] | None = None
        self.installed: list[str] = []
        """The backends whose programs are there."""
        self._expected: ExpectedMember | None = None
        self._tab_before: str | None = None
        self.finished: WorktreeView | None = None
        """The worktree that was last landed or discarded, as its row showed it then."""
        self.review_actions: list[Action] = []

    @property
    def has_team(self) -> bool:
        """Whether there are tasks, roles or mail. Someone who never plans is not shown them."""
        board = self.shell.poller.board
        return bool(board.mail or board.tasks or any(member.role for member in board.members))

    def list_signs(self) -> Mapping[str, str]:
        return {sign: words for sign, words in LEGEND.items() if self.has_team or "✉" not in sign}

    def compose(self) -> ComposeResult:
        yield self._offer
        yield Container(self.fleet, Container(self.detail, self.receipts, id="side"), id="panels")

    @property
    def settled(self) -> bool:
        return self.detail.settled

    def actions(self) -> Sequence[Action]:
        self.review_actions = review_actions.build_actions(self)
        return actions.build_actions(self)

    def choose_actions(self, every: list[Action]) -> list[Action]:
        return actions.choose_actions(self, every)

    @property
    def row(self) -> Row:
        """The selected row, for an action whose `why_not` has made sure of one."""
        assert self.fleet.selected
        return self.fleet.selected

    @property
    def member(self) -> MemberView | None:
        return self.fleet.selected.member if self.fleet.selected else None

    @property
    def members(self) -> list[MemberView]:
        """The marked members that are listed, else the selected one."""
        return [row.member for row in self.fleet.chosen if row.member]

    @property
    def open_review(self) -> Review | None:
        return self.detail.review if self.detail.review.diff.has_focus else None

    @property
    def reviewing(self) -> bool:
        """Whether the review has the whole pane."""
        return self.has_class("-zoomed") and self.detail.tab == "review"

    def tick(self) -> None:
        self.detail.read_if_due()

    async def load(self) -> None:
        gateway = self.shell.gateway
        self.receipts.show_receipts((await gateway.receipt("receipts", {"limit": 40}))["receipts"])
        if not self.installed or not self.shell.poller.members:
            programs = await gateway.query("dash", part=["programs"])
            self.installed, self._missing = programs.installed, programs.missing
            self.fleet.repaint()

    def fleet_changed(self) -> None:
        board = self.shell.poller.board
        before = self.detail.row
        stacked = self.app.size.width < 100 and not self.shell.tiny
        self.fleet.room = self.size.height * (44 if stacked else 200 if self.shell.tiny else 100) // 100 - 2
        self.fleet.show_board(board, self.filter_text)
        self.set_class(empty := not self.fleet.total, "-empty")
        now = self.fleet.selected
        if empty or (before and now and now.subject != before.subject and not self.fleet.get(before.id)):
            # Another row must not take the place of the one that is being read.
            self.zoom(False)
        self._go_to_expected()
        self._moved()
        self._show_offer()
        self.shell.redraw()

    filtered = fleet_changed

    def expect(self, name: str | None) -> None:
        """Select the member that is being started once it is listed, unless the operator has moved on by then."""
        self._expected = ExpectedMember(
            name, {member.id for member in self.shell.poller.members}, self.fleet.selected_id
        )

    def arrived(self, row_id: str | None) -> None:
        """Note that the expected start has ended. `row_id` is the member, or the worktree that a failure has left."""
        self._expected = self._expected._replace(name=row_id) if self._expected and row_id else None
        self._go_to_expected()

    def select_folder(self, folder: str) -> None:
        """Select the row of a folder once it is listed, unless the operator has moved on by then."""
        self._expected = ExpectedMember(folder, set(), self.fleet.selected_id)
        self._go_to_expected()

    def _go_to_expected(self) -> None:
        if (expected := self._expected) is None:
            return
        new = [each for each in self.fleet.values if each.id not in expected.known]
        if member := next((each for each in new if expected.name in (each.name, each.id, each.folder)), None):
            self._expected = None
            if self.fleet.selected_id == expected.selected_id:
                self.fleet.select(member.id)

    def _moved(self) -> None:
        if self.fleet.selected or not self.filter_text:
            self.detail.show_row(self.fleet.selected)

    def _show_offer(self) -> None:
        board, shell = self.shell.poller.board, self.shell
        lost = [member for member in board.members if member.id in board.cut_off and not member.host]
        down = [host for host in board.hosts if host.error]
        self._offer.display = bool(lost or down)
        if lost:
            words: Line = [
                (f" ✗ {format_count(len(lost), 'member')} cut off", "bad bold"),
                (f": {lost[0].reason}.  ", ""),
            ]
            offer = styled_text.format_hints([(shell.keymap.key("resume_all"), "resume all")])
            line = [*styled_text.clip(words, self.app.size.width - styled_text.width(offer)), *offer]
            self._offer.show([Part(line, partial(shell.perform_id, "resume_all"))])
        elif down:
            names = ", ".join(host.name for host in down)
            self._offer.show([Part([(f" ! {names} does not answer", "warn bold"), (f"  {down[0].error}", "muted")])])

    def on_resize(self) -> None:
        self.fleet_changed()

    def _nothing_listed(self, width: int) -> list[Line]:
        shell = self.shell
        if self.fleet.total:
            return [
                [
                    (" No member fits. ", "muted"),
                    *styled_text.format_hints([(shell.keymap.key("back"), "clears the filter")]),
                ]
            ]
        if self._missing is None or not (shell.poller.observed or self._missing):
            return [[(" The fleet cannot be read." if shell.troubles else " Looking for agents in tmux…", "muted")]]
        return welcome.format_welcome(self._missing, shell.keymap, width, self.fleet.size.height)

    def zoom(self, on: bool) -> None:
        if on != self.has_class("-zoomed"):
            self.set_class(on, "-zoomed")
            self.screen.set_focus(self.detail.body if on else self.fleet)
            if not on:
                self.detail.review.end_reading()
                self.detail.show_tab(self._tab_before or self.detail.tab)
                self._tab_before = None
                self.fleet.repaint()

    def show_alone(self, tab: str) -> None:
        """Give a tab the whole pane. Going back shows the tab that was there before."""
        self._tab_before = self._tab_before or self.detail.tab
        self.detail.show_tab(tab)
        self.zoom(True)

    def back(self) -> None:
        if self.has_class("-zoomed"):
            self.zoom(False)
        elif not self.fleet.has_focus:
            self.screen.set_focus(self.fleet)
        else:
            self.fleet.marked.clear()
            self.fleet_changed()

    def selection(self) -> dict[str, Any]:
        if (row := self.fleet.selected) is None:
            return {}
        if (member := row.member) is None:
            return {"worktree": row.target}
        self.detail.catch_up()
        item = self.detail.inbox.selected if self.detail.tab == "inbox" else None
        return {
            "member": member.id,
            "task": member.task_id,
            "item": item and item["id"],
            "on_host": member.host,
            "worktree": row.target,
        }

    def reveal(self, kind: str, id: str) -> None:
        self.fleet.select(id)

    def on_row_list_opened(self) -> None:
        self.shell.perform_id("comment" if self.open_review else "open" if self.member else "open_review")
