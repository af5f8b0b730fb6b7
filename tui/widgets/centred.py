"""A block of lines in the middle of an empty panel."""

from rostra.tui import styled_text
from rostra.tui.styled_text import Line


def centre_lines(block: list[Line], width: int, height: int) -> list[Line]:
    """Centre a block of lines. If one is too long, the last span of each wraps under itself."""
    if max(map(styled_text.width, block)) > width - 2:
        block = [each for line in block for each in _wrap_last_span(line, width - 2)]
    margin = " " * max(1, (width - max(map(styled_text.width, block))) // 2)
    return [*([[]] * max(0, (height - len(block)) * 2 // 5)), *([(margin, ""), *line] for line in block)]


def _wrap_last_span(line: Line, width: int) -> list[Line]:
    if not line:
        return [line]
    *head, (words, look) = line
    head = [(f"{text.strip()}  ", style) for text, style in head]
    first, *rest = styled_text.wrap(words, width, str(look), " " * styled_text.width(head))
    return [[*head, *first[1:]], *rest]
