"""Comments on the lines of a diff. They are kept as drafts, so they survive a refresh, a failed send and a restart."""

from collections.abc import Callable, Iterable, MutableMapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import TextArea

from rostra.tui import styled_text
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.widgets.diff_lines import DiffLine
from rostra.tui.widgets.page import Page

_DRAFT = "comments "
QUOTED = 200


class Comment(Struct, frozen=True):
    line_id: str
    path: str
    number: int
    """0 for a comment on a whole file."""
    removed: bool
    code: str
    text: str
    above: int = 0
    """How many lines above that one it also covers."""
    first: str = ""
    """The code of the first of those."""


def make_comment(line: DiffLine, text: str, above: int = 0, first: str = "") -> Comment:
    code = line.text[:QUOTED]
    return Comment(line.id, line.path, line.number or 0, line.kind == "-", code, text, above, first[:QUOTED])


def format_place(number: int, above: int) -> str:
    return f"{max(1, number - above)}-{number}" if above else str(number)


def load_comments(drafts: MutableMapping[str, Any], subject: str | None) -> list[Comment]:
    with suppress(KeyError, msgspec.DecodeError):
        return msgspec.json.decode(drafts[f"{_DRAFT}{subject}"], type=list[Comment])
    return []


def save_comments(drafts: MutableMapping[str, Any], subject: str, comments: Sequence[Comment]) -> None:
    drafts[_DRAFT + subject] = msgspec.json.encode(comments).decode()
    if not comments:
        del drafts[_DRAFT + subject]


def drop_comments(drafts: MutableMapping[str, Any], subject: str, sent: Sequence[Comment]) -> None:
    """Forget the comments that were sent. One that was written meanwhile stays, and a moved line makes no new one."""
    gone = {(each.path, each.code, each.text) for each in sent}
    left = [each for each in load_comments(drafts, subject) if (each.path, each.code, each.text) not in gone]
    save_comments(drafts, subject, left)


def has_comments(drafts: MutableMapping[str, Any], subject: str) -> bool:
    return _DRAFT + subject in drafts


def commented_assignments(drafts: Iterable[str]) -> set[str]:
    """Return the ids of the assignments that have unsent comments."""
    return {key.removeprefix(_DRAFT) for key in drafts if key.startswith(_DRAFT)}


def reanchor_comments(comments: Sequence[Comment], lines: Sequence[DiffLine]) -> list[Comment]:
    """Move each comment to where its line is in a changed diff. One whose line has gone is kept without a line."""
    moved = []
    for each in comments:
        sought = (each.path, each.removed, each.code)
        alike = (line for line in lines if (line.number if each.number else line.kind == "file"))
        same = [line for line in alike if (line.path, line.kind == "-", line.text[:QUOTED]) == sought]
        near = sorted((abs((line.number or 0) - each.number), line) for line in same)
        moved.append(make_comment(near[0][1], each.text, each.above, each.first) if near else replace(each, line_id=""))
    return moved


def format_comments(comments: Sequence[Comment]) -> str:
    """Format comments for `--comments-file`. The code is quoted, since a removed line is in no file."""
    rows = []
    for each in sorted(comments, key=lambda each: (each.path, each.number)):
        first, *rest = each.text.strip().split("\n")
        rows += [f"{each.path.strip()}:{format_place(each.number, each.above)}: {first}", *(f"  {row}" for row in rest)]
        start = f"{each.first.strip()} … " if each.above else ""
        quoted = f"  > {'(removed) ' if each.removed else ''}{start}{each.code.strip()}"
        rows.append(quoted if each.number else "  (the whole file)")
    return "\n".join(rows) + "\n"


class CommentDialog(Dialog[None]):
    """Edits a comment. `keep` is given it as it is typed, so Esc loses nothing."""

    def __init__(self, line: DiffLine, above: int, text: str, keep: Callable[[str], None]) -> None:
        self._keep = keep
        super().__init__(f"comment on {line.path}" + (f":{format_place(line.number, above)}" if line.number else ""))
        self._text = TextArea(text, compact=True, highlight_cursor_line=False, placeholder="What should change here?")
        sign = {"+": "good", "-": "bad"}.get(line.kind, "muted")
        self._code = Page(
            lambda width: [styled_text.clip([(f"{line.kind} ", sign), (line.text.strip()[:400], "muted")], width)]
        )
        self._code.can_focus = False

    def on_text_area_changed(self) -> None:
        if not self.answer.done():
            self._keep(self._text.text.strip())

    def close(self, answer: None = None) -> None:
        self.on_text_area_changed()
        super().close(answer)

    def body(self) -> ComposeResult:
        yield from (self._code, self._text)

    def opened(self) -> None:
        self._text.move_cursor(self._text.document.end)

    def hints(self) -> Iterable[Hint]:
        yield self.shell.keymap.key("send"), "keep", self.close
        yield self.shell.keymap.key("newline"), "new line", None
        yield "", "an empty one is removed", None

    def pressed(self, event: Key) -> bool:
        if self.shell.keymap.matches("newline", event):
            self._text.insert("\n")
        elif self.shell.keymap.matches("send", event):
            self.close()
        else:
            return False
        return True
