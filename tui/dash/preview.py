"""A member's screen, in colour, fitted to a panel that may be narrower and lower."""

import re
from collections.abc import Sequence

from rich.ansi import AnsiDecoder
from rich.text import Text

from rostra.engine.system.screen import Screen
from rostra.tui import styled_text
from rostra.tui.styled_text import Line

_FILLER = re.compile(r"([ \u2500-\u259f=_.-])\1{3,}")
_HANGING = re.compile(r"[\W_]*")


def decode_rows(rows: Sequence[str]) -> list[Text]:
    """Turn captured rows into styled text. Escapes other than colours are dropped, since a host may send any."""
    decoder = AnsiDecoder()
    texts = [decoder.decode_line(row) for row in Screen(rows).rows]
    for text in texts:
        text.rstrip()
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _shorten_filler(text: Text, width: int) -> Text:
    """Shorten rules and gaps to fit a line, so that a box keeps its right edge and a status line its end."""
    while (excess := text.cell_len - width) > 0:
        if not (run := max(_FILLER.finditer(text.plain), key=lambda found: len(found[0]), default=None)):
            break
        text = text[: run.end() - min(excess, len(run[0]) - 2)] + text[run.end() :]
    return text


def fit_to_panel(texts: Sequence[Text], width: int, height: int) -> list[Line]:
    """Fit a screen's lines to a panel by shortening filler, wrapping, and dropping repeated blank lines."""
    rows: list[Text] = []
    for text in texts:
        if (text := _shorten_filler(text, width)).cell_len <= width:
            rows.append(text)
            continue
        hang = min(len(_HANGING.findall(text.plain)[0]), width // 4)
        first, *rest = text[hang:].wrap(styled_text.console(), width - hang)
        rows += [text[:hang] + first, *(Text(" " * hang) + each for each in rest)]
    if len(rows) > height:
        rows = [row for above, row in zip([Text(), *rows], rows, strict=False) if row or above]
    return [[(part.text, part.style or "") for part in row.render(styled_text.console())] for row in rows]
