"""The history tab: a worktree's checkpoints, the newest first, above the diff of the selected one."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.widget import Widget

from rostra.engine.system.text import format_count
from rostra.tui import styled_text
from rostra.tui.dash.rows import Row
from rostra.tui.poller import Job, describe_error
from rostra.tui.review import changes, file_lines
from rostra.tui.styled_text import Line
from rostra.tui.widgets.diff import DiffView
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

Checkpoint = Mapping[str, Any]
_KINDS = {"start": "the files as they were at the start", "edits": "changes outside a turn", "undo": "an undo"}


class History(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.points = RowList[Checkpoint](lambda each: str(each["number"]), _format_checkpoint, moved=self._moved)
        self.points.id, self.points.always_lit = "checkpoints", True
        self._diff = DiffView()
        self._diff.shows_cursor = False
        self._row: Row | None = None

    def compose(self) -> ComposeResult:
        yield from (self.points, self._diff)

    def on_mount(self) -> None:
        self._job = Job(cast("Shell", self.app), "checkpoint", self._read_diff, draws=False)

    def show_checkpoints(self, row: Row | None, points: Sequence[Checkpoint]) -> None:
        if (row and row.id) != (self._row and self._row.id):
            self.points.reset()
            self._show_diff(None, "")
        self._row = row
        self.points.show(points[::-1])

    def _moved(self) -> None:
        self._job.start()

    async def _read_diff(self) -> None:
        row, point, found, words = self._row, self.points.selected, None, ""
        if row and point:
            subject = {"target": row.target, "checkpoint": point["number"]}
            try:
                found = await changes.read_changes(cast("Shell", self.app).gateway, subject, host=row.host)
                words = "No file changed."
            except Exception as error:
                words = describe_error(error)
        if (row and row.id, self.points.selected) == (self._row and self._row.id, point):
            self._show_diff(found, words)

    def _show_diff(self, found: changes.Changes | None, words: str) -> None:
        self._diff.empty = lambda width: styled_text.wrap(words, width - 1, "muted", " ")
        self._diff.reset()
        self._diff.show_diff(found.lines if found else (), {})


def _format_checkpoint(point: Checkpoint, width: int) -> Line:
    words = (
        _KINDS.get(point["kind"]) or f"{'dropped' if point['kind'] == 'drop' else '›'} {point['prompt'] or 'a turn'}"
    )
    left: Line = [(f"{point['number']:>3}  ", "accent"), (words, "" if point["kind"] == "turn" else "muted")]
    left += [(f"  {point['turns']} turns", "warn")] if point.get("turns", 1) > 1 else []
    left += [(f"  lacks {', '.join(point['skipped'])}", "bad")] if point.get("skipped") else []
    right: Line = [(f"{format_count(len(point['files']), 'file')} ", "muted")] if point["files"] and width > 50 else []
    right += file_lines.format_counts(point["added"], point["removed"]) if point["files"] else []
    return styled_text.justify(left, [*right, (f"{styled_text.format_age(point['at']):>5} ", "muted")], width)
