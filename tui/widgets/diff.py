"""A git diff with line numbers, highlighted code and a cursor."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)")
_TOKENS = {"Comment": "muted italic", "Keyword": "special", "Literal.String": "good", "Literal": "warn"}
_TOKENS |= {"Name.Function": "accent", "Name.Class": "accent", "Name.Tag": "accent", "Name.Builtin": "info"}
_SIGNS = {"+": ("good", "on_added"), "-": ("bad", "on_removed"), " ": ("muted", "")}
_LONGEST = 1000


class DiffLine(NamedTuple):
    id: str
    path: str
    kind: Literal["file", "hunk", "note", "+", "-", " "]
    text: str
    number: int | None = None
    """In the new file; for a removed line, in the old one."""


def parse_diff(diff: str) -> Iterator[DiffLine]:
    path, old, new, in_hunk = "", 0, 0, False
    for index, line in enumerate(diff.removesuffix("\n").split("\n") if diff else ()):
        line = line.removesuffix("\r")
        if line.startswith("diff --git "):
            path, in_hunk = re.split(r' "?b/', line)[-1].removesuffix('"'), False
            yield DiffLine(f"{path}:file:{index}", path, "file", path)
        elif hunk := _HUNK.match(line):
            old, new, in_hunk = int(hunk[1]), int(hunk[2]), True
            if new > 1:
                yield DiffLine(f"{path}:hunk:{index}", path, "hunk", hunk[3] and f"below {hunk[3]}")
        elif in_hunk and line[:1] == "-":
            yield DiffLine(f"{path}:-{old}", path, "-", line[1:], old)
            old += 1
        elif in_hunk and line[:1] in ("+", " "):
            yield DiffLine(f"{path}:+{new}", path, "+" if line[0] == "+" else " ", line[1:], new)
            old, new = old + (line[0] == " "), new + 1
        elif not line.startswith(("index ", "--- ", "+++ ")):
            yield DiffLine(
                f"{path}:note:{index}", path, "note", line.removesuffix(" mode 100644") if " file " in line else line
            )


@lru_cache(maxsize=64)
def _find_lexer(path: str) -> Any:
    from pygments.lexers import find_lexer_class_for_filename

    found = find_lexer_class_for_filename(path)
    return found and found(ensurenl=False)


@lru_cache(maxsize=2048)
def _highlight_line(path: str, text: str) -> Line:
    """Highlight one line of code. Going line by line makes a huge diff cost only what is in view."""
    if not (lexer := _find_lexer(path)):
        return [(text, "")]
    return [
        (words, next((look for name, look in _TOKENS.items() if str(token).startswith(f"Token.{name}")), ""))
        for token, words in lexer.get_tokens(text)
    ]


class DiffView(RowList[DiffLine]):
    """Shows a diff. `selected` is the line under the cursor."""

    def __init__(
        self, *, moved: Callable[[], object] = lambda: None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(lambda line: line.id, self._draw_line, moved=moved, id=id, classes=classes)
        self._shown: tuple[str, dict[str, str]] = ("", {})
        self._shift = 0
        self._totals: dict[tuple[str, str], int] = {}

    def show_diff(self, diff: str, comments: dict[str, str] | None = None) -> None:
        """Show a diff, with each comment under the line whose id is its key."""
        if self._shown == (diff, comments or {}):
            return
        self._shown, self._totals = (diff, dict(comments or {})), {}
        rows: list[DiffLine | Heading] = []
        for line in parse_diff(diff):
            self._totals[line.path, line.kind] = self._totals.get((line.path, line.kind), 0) + 1
            rows += [Heading([]), line] if line.kind == "file" and rows else [line]
            for words in self._shown[1].get(line.id, "").splitlines():
                rows.append(Heading([("      ┃ ", "warn"), (words, "warn")]))
        self.show(rows)

    def move(self, way: str) -> None:
        self._shift = max(0, self._shift + {"left": -16, "right": 16}.get(way, 0))
        super().move(way)
        self.repaint()

    def _draw_line(self, line: DiffLine, width: int) -> Line:
        if line.kind == "file":
            added, removed = (self._totals.get((line.path, sign), 0) for sign in "+-")
            return styled_text.justify(
                [(line.path, "accent bold")], [(f"+{added}", "good"), (f" -{removed} ", "bad")], width
            )
        if line.kind in ("hunk", "note"):
            return styled_text.clip(
                [("   ⋯  " if line.kind == "hunk" else "      ", "muted"), (line.text, "muted")], width
            )
        sign, ground = _SIGNS[line.kind]
        ground = "" if line.id == self.selected_id and self.has_focus else ground
        code = _highlight_line(line.path, line.text.expandtabs(4)[self._shift : self._shift + _LONGEST])
        spans = styled_text.clip([(f"{line.number:>4} ", "muted"), (f"{line.kind} ", f"{sign} bold"), *code], width)
        return [(words, f"{ground} {look}") for words, look in [*spans, (" " * (width - styled_text.width(spans)), "")]]
