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
from rostra.tui.widgets.diff import DiffView
from rostra.tui.widgets.diff_lines import DiffLine
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

CONTEXTS = (3, 20, 10**9)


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
        self.context = 0
        """How far the unchanged lines are expanded, as an index of `CONTEXTS`."""
        self.only_turn = False
        """Whether it shows the last turn, and not the whole change."""
        self._folds: dict[str, bool] = {}
        """The files that the user has folded or unfolded."""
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
            self._folds, self.context, self.only_turn = {}, 0, False
            self.diff.reset()
            self.files.reset()
        elif changes is self.changes:
            return self.diff.repaint()
        self.changes, drafts = changes, self.shell.drafts
        if subject and changes and not changes.turn and (written := comments.load_comments(drafts, subject)):
            comments.save_comments(drafts, subject, comments.reanchor_comments(written, changes.lines))
        self._compare()
        return self.redraw()

    def end_reading(self) -> None:
        """End a sitting, so that only what changes from now on, or was not seen, is marked."""
        self._reading, self.context, self.only_turn = None, 0, False
        self.diff.select_from(None)
        self._compare()
        self.search("")

    def _compare(self) -> None:
        if self.subject and self.changes and not self.changes.turn:
            self._reading = self._reading or Reading(self.shell.drafts, self.subject)
            self._reading.compare(self.changes)
        self.diff.flagged = self._reading.new_lines if self._reading and self.changes and not self.changes.turn else {}
        self._find_matches()

    def redraw(self) -> None:
        self.written, width = (
            comments.load_comments(self.shell.drafts, self.subject),
            max(20, self.diff.size.width - 10),
        )
        under: dict[str, str] = {}
        for each in self.written:
            text = f"{comments.format_place(each.number, each.above)}: {each.text}" if each.above else each.text
            rows = "".join(f"{line[-1][0] or ' '}\n" for line in styled_text.wrap(text, width))
            under[each.line_id] = under.get(each.line_id, "") + rows
        self._syncing = True
        self.files.show(self.changes.files if self.changes else [])
        self._syncing = False
        self.diff.folded = self._list_folded()
        self.diff.show_diff(self.changes.lines if self.changes else (), under, self._mark_findings())
        self.note_seen()
        self._changed()

    def _list_folded(self) -> frozenset[str]:
        """Return the files that the user has folded, and the generated ones that need no attention."""
        if self.changes is None:
            return frozenset()
        open = {each["path"] for each in self.changes.findings} | {each.path for each in self.written}
        matching = {line.path for line in self.changes.lines if line.id in self._matches} if self._matches else set()
        folds = {file["path"]: file.get("generated") and file["path"] not in open for file in self.changes.files}
        return frozenset(path for path, folded in (folds | self._folds).items() if folded and path not in matching)

    def _toggle_fold(self) -> None:
        if line := self.diff.selected:
            self._folds[line.path] = line.path not in self.diff.folded
            self.redraw()
            self.go_to(line.path)

    def _toggle_sides(self) -> None:
        self.diff.wants_sides = not self.diff.has_sides
        self.diff.lay_out()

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
        in_view = self.subject == subject and self.is_on_screen and not (self.changes and self.changes.turn)
        return self.changes.change_id if in_view and self.changes else self.shell.drafts.get(f"{REVIEWED}{subject}")

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_descendant_focus(self) -> None:
        self.call_after_refresh(self.note_seen)

    def note_seen(self) -> None:
        if self._reading and self.changes and not self.changes.turn and self.diff.has_focus:
            self.shell.drafts[f"{REVIEWED}{self.subject}"] = self.changes.change_id or ""
            self._reading.note_seen([each.id for line in self.diff.in_view for each in self.diff.list_row_lines(line)])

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
        if self.diff.folded != self._list_folded():
            self.redraw()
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
            (self.changes and self.changes.turn, "only the last turn that changed files, as it ended", "accent bold"),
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

    def build_view_actions(self) -> list[Action]:
        diff = self.diff

        def select() -> None:
            diff.select_from(None if diff.selection_start else diff.selected_id)

        def is_folded() -> bool:
            return bool(diff.selected and diff.selected.path in diff.folded)

        return [
            Action("select_lines", "select", "Begin or end a selection of lines", select),
            Action(
                "fold_file",
                lambda: "unfold" if is_folded() else "fold",
                "Fold or unfold this file",
                self._toggle_fold,
                footer=is_folded,
            ),
            Action(
                "side_by_side", "side by side", "Show old and new side by side, or in one column", self._toggle_sides
            ),
        ]

    async def comment(self) -> None:
        chosen = [each for each in self.diff.list_selected() if each.number] if self.diff.selection_start else []
        chosen = [each for each in chosen if each.kind != "-"] or chosen
        self.diff.select_from(None)
        # It is never refused on a heading, since the comment's text would then run as keys.
        if (here := self.diff.selected) and not here.number and self.changes:
            own = [each for each in self.changes.lines if each.path == here.path]
            if any(each.number for each in own) and here.path not in self.diff.folded:
                self.diff.select_next(lambda each: each.path == here.path and bool(each.number))
            else:
                self.diff.select(own[0].id)
        line, subject, drafts = chosen[-1] if chosen else self.diff.selected, self.subject, self.shell.drafts
        if not (line and subject):
            return self.shell.say("There are no changes.", "warning")

        def split(written: Sequence[Comment]) -> tuple[str, list[Comment]]:
            text = "\n".join(each.text for each in written if each.line_id == line.id)
            return text, [each for each in written if each.line_id != line.id]

        earlier, others = split(written := comments.load_comments(drafts, subject))
        before = (each.above for each in written if each.line_id == line.id)
        above = (line.number or 0) - (chosen[0].number or 0) if chosen else max(before, default=0)

        first = chosen[0].text if chosen else "".join(each.first for each in written if each.line_id == line.id)

        def keep(text: str) -> None:
            made = comments.make_comment(line, text, above, first)
            comments.save_comments(drafts, subject, others + ([made] if text else []))

        await self.shell.ask(CommentDialog(line, above, earlier, keep))
        self.redraw()
        return self.shell.redraw()
