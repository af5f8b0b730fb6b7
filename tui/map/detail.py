"""The panel about the selected task, with a tab for its details and one for its diff."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.widget import Widget

from rostra.engine.system.text import format_count
from rostra.engine.verbs.map import MapResult, TaskDetails, TaskView
from rostra.tui import cost_lines, styled_text
from rostra.tui.map import stages, task_page
from rostra.tui.poller import Job, describe_error
from rostra.tui.review import comments
from rostra.tui.review.changes import Changes, read_changes
from rostra.tui.review.view import Review
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.page import Page, Writer
from rostra.tui.widgets.tabbed_panel import Tabbed

if TYPE_CHECKING:
    from rostra.tui.app import Shell

LIVE_SECONDS = {"diff": 3, "task": 20}
"""The seconds between two reads of a worktree in use, by tab. A submitted commit is read once."""
COST_SECONDS = 5
SETTLE_SECONDS = 0.08
"""How long the cursor must rest on a task before the task is read."""
_NEXT = {"ready": ("spawn", "spawn a worker"), "submitted": ("review", "review"), "parked": ("unpark", "unpark")}
_NEXT |= {
    "asking": ("answer_task", "answer"),
    "approved": ("integrate", "integrate"),
    "integrated": ("close_task", "close"),
}


@dataclass
class TaskData:
    """What has been read about the selected task."""

    details: TaskDetails | None = None
    changes: Changes | None = None
    problem: str = ""
    cost: str = ""
    cost_at: float = float("-inf")
    source: object = None
    """Identifies the state of the worktree at which `changes` were read."""
    at: float = 0


class Detail(Tabbed):
    def __init__(self) -> None:
        self.page, self.review = Page(), Review(self.show_head)
        super().__init__({"task": self.page, "diff": self.review}, id="about-task")
        self._status = Bar(id="task-status")
        self.task_: TaskView | None = None
        self.known, self._work = TaskData(), MapResult()
        self.sought: str | None = None
        """A path to go to, once the diff is there."""
        self._instead: Writer = lambda _: ()
        self._moved_at = 0.0
        self._behind = False
        """Whether the panel still shows the task before, because the cursor has yet to rest."""

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def body(self) -> Widget:
        return self.review.diff if self.tab == "diff" else self.page

    def compose(self) -> ComposeResult:
        yield from (self._status, self.page, self.review)

    def on_mount(self) -> None:
        self._job = Job(self.shell, "task", self._read)

    def on_resize(self) -> None:
        self.show_head()

    def tab_changed(self) -> None:
        self._show()
        self._job.start()

    def show_task(self, task: TaskView | None, work: MapResult, instead: Writer) -> None:
        """Show a task, or the lines of `instead` if there is none."""
        if (task and task.id) != (self.task_ and self.task_.id):
            self.known, self._moved_at = TaskData(), time.monotonic()
            self._behind = True
        self.task_, self._work, self._instead = task, work, instead
        if not self._behind:
            self._show()
        self._job.start()

    async def _read(self) -> None:
        while (wait := self._moved_at + SETTLE_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        if self._behind:
            self._show()
        task, known, gateway = self.task_, self.known, self.shell.gateway
        if task is None:
            return
        if (details := (await gateway.query("map", task=task.id)).details) != known.details:
            known.details = details
            self._show()
        if details and details.assignments and time.monotonic() - known.cost_at > COST_SECONDS:
            receipt = (await gateway.verb("cost", {"task": task.id, "by": "backend"})).receipt
            before, known.cost, known.cost_at = known.cost, cost_lines.describe_total(receipt), time.monotonic()
            if known.cost != before:
                self._show()
        if known is not self.known or not (attempt := details and details.attempt) or not attempt.worktree:
            return
        live = attempt.state in ("starting", "working")
        whole = self.tab == "diff" and (known.changes is None or known.changes.cut)
        source = (attempt.id, attempt.state, attempt.result, [it for it in self._work.touches if it.task_id == task.id])
        stale = (live or known.problem) and time.monotonic() - known.at > LIVE_SECONDS[self.tab]
        if stale or known.source not in ((source, True), (source, whole)):
            whole, subject = self.tab == "diff", {"assignment": attempt.id}
            try:
                known.changes, known.problem = await read_changes(gateway, subject, known.changes, whole=whole), ""
            except Exception as error:
                known.problem = describe_error(error)
            known.source, known.at = (source, whole), time.monotonic()
            self._show()

    def on_descendant_focus(self) -> None:
        if self._behind:
            self._show()

    def _show(self) -> None:
        if self._behind:
            self._behind = False
            self.page.rewind()
        task, work, known = self.task_, self._work, self.known
        attempt = known.details.attempt if known.details else None
        self.show_head()
        if self.tab == "task":
            write = (
                partial(task_page.format_task, task, work, known.details, known.changes, known.cost)
                if task
                else self._instead
            )
            return self.page.show(partial(self._padded, write))
        if known.problem or (known.changes and not known.changes.lines):
            words = known.problem or "It has changed nothing yet."
        elif known.details and not attempt:
            words = f"No one has worked on it yet. {self.shell.keymap.key('spawn')} spawns a worker."
        else:
            words = "Select a task." if not task else "It has no worktree." if attempt and not attempt.worktree else "…"
        self.review.diff.empty = lambda width: [[], *styled_text.wrap(words, width - 1, "muted", " ")]
        self.review.show_changes(attempt.id if attempt else None, None if known.problem else known.changes)
        if self.sought and known.changes:
            self.review.go_to(self.sought)
            self.sought = None
        return None

    def _padded(self, write: Writer, width: int) -> list[Line]:
        """Pad the lines to the page's height, because a change of length would lay out the whole screen again."""
        lines = list(write(width))
        return lines + [[]] * (self.page.size.height - len(lines))

    def show_head(self) -> None:
        task = self.task_
        self._status.display = task is not None
        if task is None:
            return styled_text.set_title(self, "", None)
        parts = (f"task {task.number}", task.title if self.tab == "diff" else task.group)
        styled_text.set_title(self, " · ".join(filter(None, parts)), None)
        left: Line = task_page.format_status(task)
        action, label = ("recover", "recover") if stages.has_died(task) else _NEXT.get(task.stage, ("", ""))
        if written := comments.load_comments(self.shell.drafts, task.assignment_id):
            count = f"✎ {format_count(len(written), 'comment')}  "
            left = left if self.tab == "diff" else [(count, "special bold"), *left]
            action, label = ("reopen", "send") if task.state == "submitted" and not task.integrated else (action, label)
        elif action == "review" and self.tab == "diff":
            action, label = "integrate", "integrate"
        if self.tab == "diff":
            left = [*self.review.format_facts(), *left]
        right = (
            styled_text.format_hints([(self.shell.keymap.key(action), label)])
            if action and not self._work.stopped
            else []
        )
        if self.parent and self.parent.has_class("-zoomed"):
            right += styled_text.format_hints([(self.shell.keymap.key("back"), "back")])
        return self._status.show([Part(styled_text.justify(left, right, self.size.width - 1))])
