"""Formats changed files and their totals."""

from collections.abc import Mapping
from typing import Any

from rich.cells import cell_len

from rostra.engine.system.text import format_bytes
from rostra.tui import styled_text
from rostra.tui.styled_text import Line

_FILES = {"added": ("A", "good"), "deleted": ("D", "bad"), "renamed": ("R", "special"), "modified": ("M", "warn")}


def format_counts(added: int, removed: int) -> Line:
    return [(f"+{added}", "good"), (f" -{removed}", "bad")]


def format_changed_file(file: Mapping[str, Any], width: int) -> Line:
    letter, look = _FILES[file["status"]]
    size = format_bytes(file["unread_bytes"]) if file.get("unread_bytes") else "binary"
    counts: Line = [(size, "muted")] if file["added"] is None else format_counts(file["added"], file["removed"])
    cells = max(1, width - 3 - styled_text.width(counts))
    return [(f"{letter} ", look), *format_path(file["path"], cells), (" ", ""), *counts]


def format_path(path: str, cells: int) -> Line:
    """Format a path exactly `cells` wide. The folders are shortened before the file's name."""
    folder, slash, name = styled_text.sanitize(path).rpartition("/")
    folder += slash
    if folder and cell_len(folder + name) > cells:
        folder = styled_text.fit(folder, max(1, cells - cell_len(name) - 1)).rstrip() + "/"
    return [(folder, "muted"), (styled_text.fit(name, max(0, cells - cell_len(folder))), "")]
