"""Fit text to the stream that it is printed to."""

import os
import re
from typing import TextIO

from rostra.engine.system.text import escape_controls

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "magenta": 35, "cyan": 36, "bright_black": 90}


def style(text: str, name: str) -> str:
    return f"\x1b[{_STYLES[name]}m{text}\x1b[0m"


def terminal_width(stream: TextIO) -> int | None:
    """Return the stream's width in columns, or None if it is not a terminal."""
    return (os.get_terminal_size(stream.fileno()).columns or 80) if stream.isatty() else None


def wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def wrap_message(message: str, stream: TextIO, used: int = 0) -> str:
    """Wrap a message between words if it goes to a terminal.

    A `command` stays on one line, so that it can be copied.
    """
    if (width := terminal_width(stream)) is None:
        return escape_controls(message)
    lines = []
    for paragraph in escape_controls(message).split("\n"):
        line = ""
        for word in re.findall(r" *(?:`[^`]*`|\S)+", paragraph):
            if line and used + len(line + word) > width:
                lines.append(line)
                line, word, used = "", word.lstrip(), 0
            line += word
        lines.append(line)
        used = 0
    return "\n".join(lines)
