"""One captured pane: its text, its colours and its cursor."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

SGR = re.compile(r"\x1b\[([0-9;:]*)m")
# Hyperlinks and other strings, sequences that are not colours, and the control characters themselves.
NOT_COLOUR = re.compile(
    r"\x1b[\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b\[(?![0-9;:]*m)[0-?]*[ -/]*[@-~]?|\x1b(?!\[)|"
    r"[\x00-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f]"
)


class Style(NamedTuple):
    """How a cell is drawn. `fg` and `bg` are SGR parameters, such as `31` or `38;2;0;0;0`, or empty for the default
    colour.
    """

    bold: bool = False
    dim: bool = False
    inverse: bool = False
    fg: str = ""
    bg: str = ""


class Cell(NamedTuple):
    """One column of one row. The second column of a wide character has an empty `char`."""

    char: str
    style: Style


class Screen:
    def __init__(
        self,
        rows: Sequence[str],
        *,
        cursor_x: int = 0,
        cursor_y: int = 0,
        cursor_visible: bool = True,
        width: int = 80,
        title: str = "",
    ) -> None:
        self._captured = rows
        self.cursor_x = cursor_x
        self.cursor_y = cursor_y
        self.cursor_visible = cursor_visible
        self.width = width
        self.height = len(rows)
        self.title = title

    @cached_property
    def rows(self) -> list[str]:
        """The rows with their colour sequences, and no other escape."""
        return [NOT_COLOUR.sub("", row) for row in self._captured]

    @cached_property
    def lines(self) -> list[str]:
        """The rows as plain text, without trailing spaces."""
        return [SGR.sub("", row).rstrip(" ") for row in self.rows]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    def has_text_from_cursor(self, skip: int = 0, end: int | None = None) -> bool:
        """Return whether the cursor's row surely has text from `skip` columns after the cursor up to the column `end`.

        Programs disagree on the width of emoji and marks, so in a row that has any, columns prove nothing.
        """
        cells = self.cells(self.cursor_y)[:end]
        chars = "".join(cell.char for cell in cells)
        return not any(map(_has_disputed_width, chars)) and any(
            cell.char.strip() for cell in cells[self.cursor_x + skip :]
        )

    def cells(self, y: int) -> list[Cell]:
        """Return the cells of row `y`, or an empty list if there is no such row."""
        if not 0 <= y < self.height:
            return []
        style = Style()
        # tmux writes only changes of style, so a row starts as the one above ended.
        for parameters in SGR.findall("".join(self.rows[:y])):
            style = _apply_sgr(style, parameters)
        cells: list[Cell] = []
        for index, part in enumerate(SGR.split(self.rows[y])):
            if index % 2:
                style = _apply_sgr(style, part)
                continue
            for char in part:
                if cells and (unicodedata.category(char) in ("Mn", "Me", "Cf") or _is_joined(cells, char)):
                    cells[-1] = Cell(cells[-1].char + char, cells[-1].style)
                    continue
                cells.append(Cell(char, style))
                if unicodedata.east_asian_width(char) in "WF":
                    cells.append(Cell("", style))
        return cells


def _is_joined(cells: list[Cell], char: str) -> bool:
    """Return whether an emoji follows a zero-width joiner. tmux draws such a sequence in the cells of its first."""
    return cells[-1].char.endswith("\u200d") and unicodedata.category(char) == "So"


def _has_disputed_width(char: str) -> bool:
    drawing = char.isascii() or "\u2500" <= char <= "\u259f"
    return not drawing and unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf", "Cn", "Co", "So", "Sk")


_PARAMETER = re.compile(r"[345]8;5;\d+|[345]8;2;\d+;\d+;\d+|[\d:]+")


@lru_cache(maxsize=1024)
def _apply_sgr(style: Style, parameters: str) -> Style:
    for code in _PARAMETER.findall(parameters) or ["0"]:
        match code:
            case "0":
                style = Style()
            case "1":
                style = style._replace(bold=True)
            case "2":
                style = style._replace(dim=True)
            case "22":
                style = style._replace(bold=False, dim=False)
            case "7" | "27":
                style = style._replace(inverse=code == "7")
            case _ if re.match(r"[39]\d\b", code):
                style = style._replace(fg="" if code == "39" else code)
            case _ if re.match(r"(4|10)\d\b", code):
                style = style._replace(bg="" if code == "49" else code)
    return style
