"""A diff with its comments and its search, and beside it the list of its files."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.widget import Widget

from rostra.engine.system.text import format_count
from rostra.tui import styled_text
from rostra.tui.actions import Action
from rostra.tui.review import comments, file_lines
from rostra.tui.review.changes import Changes
from rostra.tui.review.comments import Comment, CommentDialog
from rostra.tui.review.reading import REVIEWED, Reading
from rostra.tui.styled_text import Line
from rostra.tui.widgets.diff import DiffLine, DiffView
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell


class Review(Widget):
    def __init__(self, changed: Callable[[], object]) -> None:
        """`changed()` is called when `format_facts` may have another answer."""
        super().__init__()
        self.diff = DiffView(moved=self._line_moved)
        self.files = RowList[Mapping[str, Any]](lambda file: file["path"], self._draw_file, moved=self._file_moved)
        self.files.id, self.files.can_focus, self.files.always_lit = "changed", False, True
        self.subject: str | None = None
        """The worktree or assignment under which the comments, and what was read, are kept."""
        self.changes: Changes | None = None
        self.written: list[Comment] = []
        """The comments that have not been sent."""
        self._changed = changed
        self._reading: Reading | None = None
        self._matches: set[str] = set()
        self._syncing = False

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    def compose(self) -> ComposeResult:
        yield from (self.files, self.diff)

    def show_changes(self, subject: str | None, changes: Changes | None) -> None:
        if subject != self.subject:
            self.subject, self._reading, self.diff.sought = subject, None, ""
            self.diff.reset()
            self.files.reset()
        elif changes is self.changes:
            return self.diff.repaint()
        self.changes, drafts = changes, self.shell.drafts
        if subject and changes and (written := comments.load_comments(drafts, subject)):
            comments.save_comments(drafts, subject, comments.reanchor_comments(written, changes.lines))
        self._compare()
        return self.redraw()

    def end_reading(self) -> None:
        """End a sitting, so that only what changes from now on, or was not seen, is marked."""
        self._reading = None
        self._compare()
        self.search("")

    def _compare(self) -> None:
        if self.subject and self.changes:
            self._reading = self._reading or Reading(self.shell.drafts, self.subject)
            self._reading.compare(self.changes)
        self.diff.flagged = self._reading.new_lines if self._reading and self.changes else {}
        self._find_matches()

    def redraw(self) -> None:
        self.written, width = (
            comments.load_comments(self.shell.drafts, self.subject),
            max(20, self.diff.size.width - 10),
        )
        under: dict[str, str] = {}
        for each in self.written:
            rows = "".join(f"{line[-1][0] or ' '}\n" for line in styled_text.wrap(each.text, width))
            under[each.line_id] = under.get(each.line_id, "") + rows
        self._syncing = True
        self.files.show(self.changes.files if self.changes else [])
        self._syncing = False
        self.diff.show_diff(self.changes.lines if self.changes else (), under, self._mark_findings())
        self.note_seen()
        self._changed()

    def _mark_findings(self) -> dict[str, str]:
        """Return the words to show under each line, or file heading, at which the inspection would stop."""
        if not (self.changes and self.changes.findings):
            return {}
        headings, marks = {line.path: line.id for line in self.changes.lines if line.kind == "file"}, dict[str, str]()
        for each in self.changes.findings:
            at = f"{each['path']}:+{each['line']}" if each["line"] else headings.get(each["path"], "")
            marks[at] = f"Stopped: it {each['why']}."
        return marks

    def read_change_id(self, subject: str | None) -> str | None:
        """Return the id of the change of `subject` that is on screen, or else of the one that was last reviewed."""
        in_view = self.subject == subject and self.is_on_screen
        return self.changes.change_id if in_view and self.changes else self.shell.drafts.get(f"{REVIEWED}{subject}")

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_descendant_focus(self) -> None:
        self.call_after_refresh(self.note_seen)

    def note_seen(self) -> None:
        if self._reading and self.changes and self.diff.has_focus:
            self.shell.drafts[f"{REVIEWED}{self.subject}"] = self.changes.change_id or ""
            self._reading.note_seen([line.id for line in self.diff.in_view])

    def go_to(self, path: str) -> None:
        """Go to the first changed line of a file, with the file's heading at the top."""
        self.diff.go_to_file(path)
        self.note_seen()

    def _line_moved(self) -> None:
        if line := self.diff.selected:
            self._syncing = True
            self.files.select(line.path)
            self._syncing = False
        self.note_seen()

    def _file_moved(self) -> None:
        if self.files.selected_id and not self._syncing:
            self.go_to(self.files.selected_id)

    def _draw_file(self, file: Mapping[str, Any], width: int) -> Line:
        new = self._reading is not None and file["path"] in self._reading.new_paths
        commented = any(each.path == file["path"] for each in self.written)
        stopped = self.changes and any(each["path"] == file["path"] for each in self.changes.findings)
        sign = (" !", "bad bold") if stopped else (" •" if new else "  ", "info bold")
        flags: Line = [sign, ("✎" if commented else " ", "special")]
        return [*file_lines.format_changed_file(file, width - 4), *flags]

    def search(self, text: str) -> None:
        """Mark the lines and paths that hold `text`, in any case, and go to the first from the cursor on."""
        self.diff.sought = text.lower()
        self._find_matches()
        if self.diff.selected_id not in self._matches:
            self.diff.select_next(lambda line: line.id in self._matches)
        self.diff.repaint()
        self.files.repaint()
        self._changed()
        self.shell.redraw()

    def _find_matches(self) -> None:
        lines = self.changes.lines if self.changes and self.diff.sought else ()
        self._matches = {line.id for line in lines if self.diff.sought in line.text.lower()}

    def format_facts(self) -> Line:
        """Format what the user should know first: comments, the search, what is new, and what the diff lacks."""
        new = len(self._reading.new_paths) if self._reading and self.changes else 0
        stopped = len({each["path"] for each in self.changes.findings}) if self.changes else 0
        ignored = ", ".join(self.changes.ignored_sources) if self.changes else ""
        facts = (
            (stopped, f"! {format_count(stopped, 'file')} would be stopped", "bad bold"),
            (self.changes and self.changes.cut, "! too long to show whole", "warn bold"),
            (self.changes and self.changes.submodule_edits, "! submodule edits not shown", "warn bold"),
            (
                ignored,
                f"! ignored, so will not land: {ignored if len(ignored) < 40 else ignored[:39] + '…'}",
                "warn bold",
            ),
            (self.diff.sought, f"/{self.diff.sought}: {format_count(len(self._matches), 'line')}", "accent"),
            (self.written, f"✎ {format_count(len(self.written), 'comment')}", "special bold"),
            (new, f"• {new} changed since you read", "info bold"),
        )
        return [(f"{words}  ", look) for present, words, look in facts if present]

    def build_actions(self) -> list[Action]:
        """Return the actions that go before a pane's own while they apply. The others are left out."""
        diff, actions = self.diff, list[Action]()

        def step(id: str, label: str, help: str, wanted: Callable[[DiffLine], bool], way: int = 1) -> None:
            actions.append(Action(id, label, help, lambda: diff.select_next(wanted, way), footer=way > 0))

        if diff.sought:
            step("next_match", "next match", "Go to the next match", lambda line: line.id in self._matches)
            step("previous_match", "match before", "Go to the one before", lambda line: line.id in self._matches, -1)
        if (reading := self._reading) and reading.new_starts:
            words = "Go to what has changed since you read it"
            step("next_unread", "next unread", words, lambda line: line.id in reading.new_starts)
        return actions

    async def comment(self) -> None:
        # It is never refused on a heading, since the comment's text would then run as keys.
        if (here := self.diff.selected) and not here.number and self.changes:
            own = [each for each in self.changes.lines if each.path == here.path]
            if any(each.number for each in own):
                self.diff.select_next(lambda each: each.path == here.path and bool(each.number))
            else:
                self.diff.select(own[0].id)
        line, subject, drafts = self.diff.selected, self.subject, self.shell.drafts
        if not (line and subject):
            return self.shell.say("There are no changes.", "warning")

        def split(written: Sequence[Comment]) -> tuple[str, list[Comment]]:
            text = "\n".join(each.text for each in written if each.line_id == line.id)
            return text, [each for each in written if each.line_id != line.id]

        earlier, others = split(comments.load_comments(drafts, subject))

        def keep(text: str) -> None:
            comments.save_comments(drafts, subject, others + [comments.make_comment(line, text)] * bool(text))

        await self.shell.ask(CommentDialog(line, earlier, keep))
        self.redraw()
        return self.shell.redraw()
