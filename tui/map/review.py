"""A task's diff with its comments, and beside it the list of its files."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.widget import Widget

from rostra.tui import styled_text
from rostra.tui.map import comments, task_page
from rostra.tui.map.comments import Comment, CommentDialog
from rostra.tui.map.diff_pages import Changes
from rostra.tui.styled_text import Line
from rostra.tui.widgets.diff import DiffView, parse_diff
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell


class Review(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.diff = DiffView(moved=self._line_moved)
        self.files = RowList[Mapping[str, Any]](lambda file: file["path"], self._draw_file, moved=self._file_moved)
        self.files.id, self.files.can_focus, self.files.always_lit = "changed", False, True
        self.assignment_id: str | None = None
        self._changes: Changes | None = None
        self._commented: set[str] = set()
        self._syncing = False

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    def compose(self) -> ComposeResult:
        yield from (self.files, self.diff)

    def show_changes(self, assignment_id: str | None, changes: Changes | None) -> None:
        if assignment_id != self.assignment_id:
            self.diff.selected_id = self.files.selected_id = None
        elif changes == self._changes:
            return self.diff.repaint()
        self.assignment_id, self._changes = assignment_id, changes
        if assignment_id and changes and (written := comments.load_comments(self.shell.drafts, assignment_id)):
            comments.save_comments(
                self.shell.drafts, assignment_id, comments.reanchor_comments(written, list(parse_diff(changes.text)))
            )
        return self.redraw()

    def redraw(self) -> None:
        written, width = (
            comments.load_comments(self.shell.drafts, self.assignment_id),
            max(20, self.diff.size.width - 10),
        )
        under: dict[str, str] = {}
        for each in written:
            rows = "".join(f"{line[-1][0] or ' '}\n" for line in styled_text.wrap(each.text, width))
            under[each.line_id] = under.get(each.line_id, "") + rows
        self._commented = {each.path for each in written}
        self._syncing = True
        self.files.show(self._changes.files if self._changes else [])
        self._syncing = False
        self.diff.show_diff(self._changes.text if self._changes else "", under)
        self.diff.repaint()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def go_to(self, path: str) -> None:
        if (line := next((each for each in self.diff.values if each.path == path), None)) and line.id:
            self.diff.select(line.id)
            self.diff.scroll_to(y=self.diff.rows.index(line), animate=False, immediate=True)

    def _line_moved(self) -> None:
        if line := self.diff.selected:
            self._syncing = True
            self.files.select(line.path)
            self._syncing = False
        self.shell.redraw()

    def _file_moved(self) -> None:
        if self.files.selected_id and not self._syncing:
            self.go_to(self.files.selected_id)

    def _draw_file(self, file: Mapping[str, Any], width: int) -> Line:
        return [*task_page.format_changed_file(file, width - 3), (" ✎" * (file["path"] in self._commented), "special")]

    async def comment(self) -> None:
        line, assignment_id, drafts = self.diff.selected, self.assignment_id, self.shell.drafts
        assert line and assignment_id

        def split(written: Sequence[Comment]) -> tuple[str, list[Comment]]:
            here = "\n".join(each.text for each in written if each.line_id == line.id)
            return here, [each for each in written if each.line_id != line.id]

        earlier, others = split(comments.load_comments(drafts, assignment_id))
        dialog = CommentDialog(line, earlier)
        try:
            await self.shell.ask(dialog)
        finally:
            # Also when the terminal closes on a half-written one.
            comments.save_comments(
                drafts, assignment_id, others + [comments.make_comment(line, dialog.text)] * bool(dialog.text)
            )
        self.redraw()
