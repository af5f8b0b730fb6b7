"""The map: the task graph or the file view, beside the selected task."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult

from rostra.engine.verbs.map import MapResult, TaskView, Touch
from rostra.tui import styled_text
from rostra.tui.actions import Action
from rostra.tui.map import actions, stages, task_page
from rostra.tui.map.detail import Detail
from rostra.tui.map.file_list import FileList
from rostra.tui.map.graph import Graph
from rostra.tui.pane import Pane
from rostra.tui.review import comments
from rostra.tui.review.view import Review
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.centred import centre_lines
from rostra.tui.widgets.row_list import RowList
from rostra.tui.widgets.tabbed_panel import Tabbed


class Map(Pane):
    period = 3

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.work, self._loaded = MapResult(), False
        self.graph, self.files, self.detail = Graph(self._moved), FileList(self._moved), Detail()
        self._summary = Bar(id="run-status")
        self.lists = Tabbed(
            {"graph": self.graph, "files": self.files}, self._summary, self.graph, self.files, id="lists"
        )
        self.graph.empty, self.files.empty = self._no_tasks, self._no_files
        self._tab_before, self._filtered_by = "task", ""
        self._touch: Touch | None = None
        self.add_class("-empty")

    @property
    def task_(self) -> TaskView | None:
        return self.files.task_ if self.lists.tab == "files" else self.graph.task_

    @property
    def reviewing(self) -> bool:
        return self.has_class("-zoomed")

    @property
    def open_review(self) -> Review | None:
        return self.detail.review if self.detail.review.diff.has_focus else None

    def compose(self) -> ComposeResult:
        yield from (self.lists, self.detail)

    def actions(self) -> Sequence[Action]:
        return actions.build_actions(self)

    async def load(self) -> None:
        try:
            self.work, self._loaded = await self.shell.gateway.query("map"), True
        finally:
            self.filtered()

    def filtered(self) -> None:
        work, listed = self.work, self.files if self.lists.tab == "files" else self.graph
        if self.filter_text and self.filter_text != self._filtered_by:
            self.review(False)
        self._filtered_by = self.filter_text
        self.set_class(not work.tasks, "-empty")
        self.graph.commented = comments.commented_assignments(self.shell.drafts)
        listed.show_work(work, self.filter_text)
        listed.repaint()
        found = sum(bool(node.task) for node in self.graph.values) if listed is self.graph else len(self.files.values)
        title = ["tasks" if listed is self.graph else "files", work.target and f"→ {work.target}"]
        styled_text.set_title(
            self.lists,
            " ".join(filter(None, title)) + (f" · /{self.filter_text}: {found}" if self.filter_text else ""),
            None,
        )
        self._show_summary()
        self._moved()

    def on_tabbed_changed(self) -> None:
        self.filtered()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_summary)

    def _show_summary(self) -> None:
        self._summary.display = bool(self.work.tasks)
        line = stages.format_run_summary(self.work, self.shell.keymap.key("autopilot"), self.lists.size.width - 2)
        self._summary.show([Part(line)])

    def _moved(self) -> None:
        node, key = self.graph.selected if self.lists.tab == "graph" else None, self.shell.keymap.key("fold")
        folded = [task for task in node.section.tasks if task.id in self.graph.hidden] if node and not node.task else []
        touch = entry.touch if self.lists.tab == "files" and (entry := self.files.selected) else None
        if touch != self._touch:
            self._touch, self.detail.sought = touch, touch.path if touch else None
        self.detail.show_task(
            self.task_, self.work, partial(task_page.format_folded_section, folded, key) if node else lambda _: ()
        )
        self.shell.redraw_at_rest()

    def review(self, on: bool = True) -> None:
        """Show the diff on the whole pane, or go back to the graph."""
        if on != self.reviewing:
            self.set_class(on, "-zoomed")
            self.detail.review.end_reading()
            tab, self._tab_before = "diff" if on else self._tab_before, self.detail.tab
            self.detail.show_tab(tab)
            self.screen.set_focus(self.detail.body if on else self.lists.body)
            self.call_after_refresh(self._show_summary)

    def review_task(self, task_id: str) -> None:
        self.filter_text = ""
        self.reveal("task", task_id)
        self.review()

    def back(self) -> None:
        if self.reviewing:
            self.review(False)
        elif not self.lists.body.has_focus:
            self.screen.set_focus(self.lists.body)
        elif self.lists.tab != "graph":
            self.lists.show_tab("graph")

    def selection(self) -> dict[str, Any]:
        task = self.task_
        return {"task": task.id, "assignment": task.assignment_id, "member": task.member_id} if task else {}

    def reveal(self, kind: str, id: str) -> None:
        self.review(False)
        self.lists.show_tab("graph")
        self.filtered()
        self.graph.go_to(id)

    def on_row_list_opened(self, event: RowList.Opened) -> None:
        self.shell.perform_id("comment" if event.rows is self.detail.review.diff else "review")

    def _no_tasks(self, width: int) -> list[Line]:
        key = self.shell.keymap.key
        if self.work.tasks:
            return [[(" No task fits. ", "muted"), *styled_text.format_hints([(key("back"), "clears the filter")])]]
        if not self._loaded:
            return [[(" The tasks cannot be read." if self.shell.troubles else " Reading the tasks…", "muted")]]
        keys = {"new_task": "write a task", "import_plan": "import a plan of many", "help": "list the keys"}
        block: list[Line] = [[("No tasks yet.", "bold")], []]
        block += [[(f"  {key(id):<13}", "accent bold"), (words, "")] for id, words in keys.items()]
        block += [[], [("Each task gets a worker and a git worktree of its own.", "muted")]]
        block += [[("You review its result here, or let the autopilot land it.", "muted")]]
        return centre_lines(block, width, self.graph.size.height)

    def _no_files(self, width: int) -> list[Line]:
        words = "No file fits." if self.work.touches else "No worktree has changes yet."
        label = "clears the filter" if self.filter_text else "shows the graph"
        return [[], [(f" {words} ", "muted"), *styled_text.format_hints([(self.shell.keymap.key("back"), label)])]]
