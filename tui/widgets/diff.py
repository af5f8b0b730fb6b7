"""A git diff with line numbers, highlighted code and a cursor."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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


def parse_diff(diff: str, files: Sequence[Mapping[str, Any]] = ()) -> Iterator[DiffLine]:
    """Parse a patch. The paths come from `files`, which is in the same order, since a patch quotes unusual ones."""
    path, old, new, in_hunk = "", 0, 0, False
    paths, header = (file["path"] for file in files), ""
    for index, line in enumerate(diff.removesuffix("\n").split("\n") if diff else ()):
        line = line.removesuffix("\r")
        if line.startswith("diff --git "):
            named = re.split(r' "?b/', line)[-1].removesuffix('"')
            # A file that became a link has the same header twice.
            path = path if line == header else next(paths, named)
            header, in_hunk = line, False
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


def _mark_text(line: Line, sought: str) -> Line:
    """Reverse the colours of each place where `sought` stands, also across the edges of tokens."""
    whole = "".join(words for words, _ in line)
    marked = {at for found in re.finditer(re.escape(sought), whole, re.IGNORECASE) for at in range(*found.span())}
    letters = enumerate((letter, look) for words, look in line for letter in words)
    return [(letter, "warn reverse" if at in marked else look) for at, (letter, look) in letters] if marked else line


class DiffView(RowList[DiffLine]):
    """Shows a diff. `selected` is the line under the cursor."""

    def __init__(
        self, *, moved: Callable[[], object] = lambda: None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(lambda line: line.id, self._draw_line, moved=moved, id=id, classes=classes)
        self.flagged: Collection[str] = ()
        """The ids of the lines that have changed since the user read them."""
        self.sought = ""
        """Text to mark wherever it stands, in lower case."""
        self._lines: Sequence[DiffLine] = ()
        self._comments: dict[str, str] = {}
        self._shift = 0
        self._totals: dict[tuple[str, str], int] = {}
        self._starts: dict[str, tuple[int, str]] = {}
        """The row of each file's heading, and the id of its first changed line."""

    def show_diff(
        self, lines: Sequence[DiffLine], comments: dict[str, str], marks: Mapping[str, str] | None = None
    ) -> None:
        """Show a diff, with each comment and mark under the line whose id is its key. It opens on its first change."""
        if lines is self._lines and comments == self._comments and (self.selected_id or not lines):
            return self.repaint()
        self._lines, self._comments, self._totals, self._starts = lines, comments, {}, {}
        rows: list[DiffLine | Heading] = []
        begun: set[str] = set()
        for line in lines:
            self._totals[line.path, line.kind] = self._totals.get((line.path, line.kind), 0) + 1
            rows += [Heading([]), line] if line.kind == "file" and rows else [line]
            top, _ = self._starts.setdefault(line.path, (len(rows) - 1, line.id))
            if line.kind in ("+", "-") and line.path not in begun:
                begun.add(line.path)
                self._starts[line.path] = top, line.id
            if marks and line.id in marks:
                rows.append(Heading([("      ! ", "bad bold"), (marks[line.id], "bad")]))
            for words in comments.get(line.id, "").splitlines():
                rows.append(Heading([("      ┃ ", "warn"), (words, "warn")]))
        opening = self.selected_id is None
        self.show(rows)
        if opening and lines and self.selected_id == lines[0].id:
            self.go_to_file(lines[0].path)
        return None

    def go_to_file(self, path: str) -> None:
        """Select a file's first changed line, and scroll its heading to the top."""
        if path in self._starts:
            top, first = self._starts[path]
            self.select(first)
            self.scroll_to(y=top, animate=False, immediate=True, force=True)
            self._follow()

    def move(self, way: str) -> None:
        if step := {"left": -16, "right": 16}.get(way):
            self._shift = max(0, self._shift + step)
            self.repaint()
        super().move(way)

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
        code = _mark_text(code, self.sought) if self.sought else code
        gutter: Line = [(f"{line.number:>4}", "muted"), ("•" if line.id in self.flagged else " ", "info bold")]
        spans = styled_text.clip([*gutter, (f"{line.kind} ", f"{sign} bold"), *code], width)
        return [(words, f"{ground} {look}") for words, look in [*spans, (" " * (width - styled_text.width(spans)), "")]]
