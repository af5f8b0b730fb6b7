"""Formats any verb's receipt as styled lines."""

import shlex
import time
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from rostra.engine.system.text import format_duration
from rostra.tui import styled_text
from rostra.tui.styled_text import Line

_HEAD = {"schema", "status", "reason_code", "next_action", "message", "would", "notes", "text", "output", "warnings"}


def _format_cell(name: str, value: Any) -> str:
    if isinstance(value, float) and (name == "at" or name.endswith(("_at", "_since", "_until"))):
        ahead = value - time.time()
        return f"in {format_duration(ahead)}" if ahead > 1 else f"{format_duration(-ahead)} ago"
    if isinstance(value, list):
        words = [_format_cell(name, each) for each in value]
        return shlex.join(words) if name.endswith("argv") else ", ".join(words)
    if isinstance(value, dict):
        return ", ".join(f"{key} {_format_cell(key, each)}" for key, each in value.items() if each is not None)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def _format_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], width: int) -> list[Line]:
    cells = [[name.replace("_", " ") for name in columns]]
    cells += [[_format_cell(name, row.get(name)) for name in columns] for row in rows]
    widths = [max(cell_len(cell[:400]) for cell in column) for column in zip(*cells, strict=True)]
    # A sentence in the last column is wrapped, since its end often says what to do.
    wraps = columns[-1] in ("message", "why", "problem")
    while sum(widths) + 2 * len(widths) - 2 > width and max(widths) > 6:
        widths[widths.index(max(widths))] -= 1
    lines: list[Line] = []
    for y, row in enumerate(cells):
        look = "muted bold" if not y else "warn" if rows[y - 1].get("status") == "warning" else ""
        first, *more = [each[-1][0] for each in styled_text.wrap(row[-1], widths[-1])] if wraps else [row[-1]]
        for texts in ([*row[:-1], first], *([*[""] * len(row[:-1]), each] for each in more)):
            lines.append([(styled_text.fit(text, most) + "  ", look) for text, most in zip(texts, widths, strict=True)])
    return lines


def format_details(receipt: Mapping[str, Any], columns: Mapping[str, Sequence[str]], width: int) -> list[Line]:
    """Format a receipt without its message: plain fields, then tables, then text."""
    own = {name: value for name, value in receipt.items() if name not in _HEAD and value not in (None, "", [], {})}
    tables = {name: rows for name, rows in own.items() if isinstance(rows, list) and isinstance(rows[0], dict)}
    plain = {name: value for name, value in own.items() if name not in tables and value is not False}
    label = max(map(len, plain), default=0) + 2
    lines: list[Line] = []
    for name, value in plain.items():
        first, *rest = styled_text.wrap(_format_cell(name, value)[:2000], width, indent=" " * label)
        lines += [[(name.replace("_", " ").ljust(label), "muted"), *first[1:]], *rest]
    for name, rows in tables.items():
        wanted = columns.get(name) or list(rows[0])[:6]
        filled = [column for column in wanted if any(_format_cell(column, row.get(column)) for row in rows)]
        lines += [[], *_format_table(rows, filled, width)] if filled else []
    for name in ("text", "output"):
        lines += [[], *styled_text.wrap(receipt[name], width)] if isinstance(receipt.get(name), str) else []
    return lines if plain else lines[1:]


def format_message(receipt: Mapping[str, Any], width: int) -> list[Line]:
    glyph, look = styled_text.STATUS_STYLES.get(receipt["status"], ("◌", "info"))
    words = receipt.get("would") or receipt["message"]
    glyph, look = ("→", "accent") if receipt.get("reason_code") == "dry_run" and look == "good" else (glyph, look)
    first, *rest = styled_text.wrap(words, width, look if receipt["status"] == "blocked" else "", "  ")
    return [[(f"{glyph} ", f"{look} bold"), *first[1:]], *rest] if words else []


def format_command(line: str, width: int, most: int = 4) -> list[Line]:
    """Format a command line in at most `most` lines. Piped text is shortened first, so that the verb shows."""
    text, pipe, verb = line.rpartition(" | rostra ")
    brief = text.partition("\n")[0][:40]
    cut = line.startswith("printf ") and brief != text
    first, *rest = styled_text.wrap(
        (f"{brief}…'{pipe}{verb}" if cut else line)[: width * (most + 1)], width, "info", "  "
    )
    lines = [[("$ ", "muted"), *first[1:]], *rest]
    return (
        [*lines[: most - 1], [("  … shortened here; a copy has all of it", "muted")]]
        if cut or len(lines) > most
        else lines
    )
