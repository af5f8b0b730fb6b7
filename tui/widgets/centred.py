"""A block of lines in the middle of an empty panel."""

from rostra.tui import styled_text
from rostra.tui.styled_text import Line


def centre_lines(block: list[Line], width: int, height: int) -> list[Line]:
    """Centre a block of lines. In a line that is too long, the last span wraps under itself."""
    block = [each for line in block for each in _wrap_last_span(line, width - 2)]
    margin = " " * max(1, (width - max(map(styled_text.width, block))) // 2)
    return [*([[]] * max(0, (height - len(block)) * 2 // 5)), *([(margin, ""), *line] for line in block)]


def _wrap_last_span(line: Line, width: int) -> list[Line]:
    if styled_text.width(line) <= width:
        return [line]
    *head, (words, look) = line
    head = [(f"{text.strip()}  ", style) for text, style in head]
    first, *rest = styled_text.wrap(words, width, str(look), " " * styled_text.width(head))
    return [[*head, *first[1:]], *rest]
