"""A block of lines in the middle of an empty panel."""

from rostra.tui import styled_text
from rostra.tui.styled_text import Line


def centre_lines(block: list[Line], width: int, height: int) -> list[Line]:
    margin = " " * max(1, (width - max(map(styled_text.width, block))) // 2)
    return [*([[]] * max(0, (height - len(block)) * 2 // 5)), *([(margin, ""), *line] for line in block)]
