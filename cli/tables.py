"""Render rows as a table, fitted to a terminal and whole in a pipe.

A column's name decides how its values are formatted.
"""

import os
import re
import textwrap
import time
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from rostra.cli.terminal_text import style
from rostra.engine.system.text import escape_controls, format_duration, format_usd, reveal_direction_marks

GAP = "  "
NARROWEST = 16
ROOM_FOR_SNIPPETS = 180
HEADS = {"at": "when", "state_since": "for", "cwd": "folder", "delivery_state": "delivery", "number": "#"}
PATHS = ("cwd", "project", "root", "path", "worktree", "file", "home", "dir")
ESSENTIAL = ("name", "title", "state", "status", "target", "command", "message", "why", "usd")
"""The columns that are the last to be left out on a narrow terminal."""
SENTENCES = ("why", "message", "remedy")
"""The columns that wrap instead of being cut, when they come last."""
STATES = ("state", "status", "delivery_state", "capacity", "freshness", "severity")
COLORS = {
    "green": "ok closed accepted_exact_turn completed_headless_turn HIGH active installed updated",
    "cyan": "busy starting in_progress running submitted_exact_tab",
    "yellow": "waiting warning submitted queued_not_sent MED STALE edited",
    "magenta": "limited LOW",
    "red": "lost blocked error failed interrupted delivery_unknown EMPTY",
    "bright_black": "exited canceled stopped unknown unavailable",
}


def one_line(text: str) -> str:
    return " ".join(reveal_direction_marks(escape_controls(text)).split())


def _display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return cell_len(text)


def truncate(text: str, width: int, *, keep_end: bool = False) -> str:
    if _display_width(text) <= width:
        return text
    kept = text[-width:] if keep_end else text[:width]
    while kept and _display_width(kept) >= width:
        kept = kept[1:] if keep_end else kept[:-1]
    return f"…{kept}" if keep_end else f"{kept}…"


def _abbreviate_number(number: float, step: int) -> str:
    for power, unit in ((3, "G"), (2, "M"), (1, "k")):
        if number >= step**power:
            return f"{number / step**power:.1f}".removesuffix(".0") + unit
    return f"{number:g}"


def _format_number(column: str, value: float) -> str:
    if column == "at" or column.endswith(("_at", "_until")):
        ahead = value - time.time()
        return f"in {format_duration(ahead)}" if ahead > 1 else f"{format_duration(-ahead)} ago"
    if column.endswith(("since", "seconds")):
        return format_duration(time.time() - value if column.endswith("since") else value)
    if column == "usd":
        return format_usd(value)
    if column.endswith("_pct"):
        return f"{value:.0f}%"
    if column.endswith(("_bytes", "tokens")):
        return _abbreviate_number(value, 1024 if column.endswith("_bytes") else 1000)
    return str(value) if isinstance(value, int) else f"{round(value, 2):.15g}"


def format_cell(column: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return _format_number(column, value)
    if isinstance(value, dict):
        value = [f"{name} {format_cell(name, each)}" for name, each in value.items()]
    if isinstance(value, list | tuple):
        return ", ".join(format_cell("", each) for each in value) or "-"
    return "-" if value is None else one_line(str(value)) or "-"


def _column_heading(column: str) -> str:
    return HEADS.get(column, re.sub(r"_(id|at|pct|bytes|seconds|code)$", "", column)).replace("_", " ").upper()


def _color_state(column: str, text: str) -> str:
    color = next((color for color, words in COLORS.items() if text in words.split()), None)
    return style(text, color) if column in STATES and color else text


def _fit_columns(widths: dict[str, int], room: int) -> dict[str, int]:
    """Return column widths that fit in `room`.

    Columns are left out from the right while even their narrowest would not fit; then the widest are narrowed.
    """
    # An id that is cut can no longer be copied.
    least = {name: size if f"_{name}".endswith("_id") else min(size, NARROWEST) for name, size in widths.items()}

    def excess(sizes: Mapping[str, int]) -> int:
        return sum(sizes.values()) + len(GAP) * (len(sizes) - 1) - room

    others = list(widths)[:0:-1]
    for name in sorted(others, key=lambda name: name in ESSENTIAL):
        if excess(least) > 0:
            del least[name]
    fitted = {name: min(widths[name], room) for name in least}
    while excess(fitted) > 0:
        fitted[max((name for name in fitted if fitted[name] > least[name]), key=lambda name: fitted[name])] -= 1
    return fitted


def _render_messages(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> str:
    """Render rows that have a body, each as a heading line with its whole body below."""
    return "\n".join(
        f"\n{style(GAP.join(format_cell(name, row.get(name)) for name in columns[:-1]), 'bold')}\n"
        + "\n".join(GAP + line for line in escape_controls(row["body"]).splitlines())
        for row in rows
    )


def _render_hits(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], room: int) -> str:
    """Render rows with each one's snippet on a line of its own, where a column would cut off the words that match."""
    head, *lines = render(rows, columns[:-1], room).split("\n")
    snippets = (GAP + truncate(one_line(row["snippet"]), room - len(GAP)) for row in rows)
    pairs = (f"{style(line, 'cyan')}\n{snippet}" for line, snippet in zip(lines, snippets, strict=False))
    return "\n".join([head, *pairs, *lines[len(rows) :]])


def render(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], room: int | None, *, head: bool = True) -> str:
    """Render rows as a styled table; the caller strips the styles if need be.

    `room` is the terminal's width, or None.
    """
    if columns[-1] == "body":
        return _render_messages(rows, columns)
    if columns[-1] == "snippet" and room and room < ROOM_FOR_SNIPPETS:
        return _render_hits(rows, columns, room)
    table = {name: [format_cell(name, row.get(name)) for row in rows] for name in columns}
    if room:
        table = {name: cells for name, cells in table.items() if name == columns[0] or set(cells) != {"-"}}
        home = re.compile(rf"^{re.escape(os.path.expanduser('~'))}(?=/|$)")
        table |= {name: [home.sub("~", text) for text in table[name]] for name in PATHS if name in table}
    table = {name: [_column_heading(name), *cells] for name, cells in table.items()}
    widths = {name: max(map(_display_width, cells)) for name, cells in table.items()}
    fitted = _fit_columns(widths, room) if room else widths
    lines, last = [], list(fitted)[-1]
    indent = " " * sum(size + len(GAP) for size in list(fitted.values())[:-1])
    for at in range(0 if head else 1, len(rows) + 1):
        texts = {name: truncate(table[name][at], size, keep_end=name in PATHS) for name, size in fitted.items()}
        below: list[str] = []
        if last in SENTENCES and texts[last] != table[last][at]:
            texts[last], *below = (
                truncate(part, fitted[last]) for part in textwrap.wrap(table[last][at], fitted[last])
            )
        line = GAP.join(
            _color_state(name, text) + " " * (fitted[name] - _display_width(text)) for name, text in texts.items()
        )
        lines.append(line.rstrip() if at else style(line.rstrip(), "bold"))
        lines += [indent + part for part in below]
    if room and head and (left_out := [_column_heading(name) for name in widths if name not in fitted]):
        lines.append(style(truncate(f"No room for {', '.join(left_out)}; `| cat` shows all.", room), "dim"))
    return "\n".join(lines)
