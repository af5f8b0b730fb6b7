"""Screen rules for the editor and its footer: pure functions of one capture.

┃
┃  the draft, on one row or more
┃
┃  Agent · model provider
╹▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀
 /the/folder             ctrl+p commands
"""

import re
from typing import Literal, NamedTuple

from rostra.engine.system.screen import Screen

BAR = "┃"
_SIDEBAR = 42
_SPINNER = re.compile(r"[■⬝]{3}|\[⋯\]")
_PLACEHOLDER = re.compile(r'(?:Ask anything|Run a command)… "[^"]*"?')
_SEND_FAILURE = re.compile(f"{BAR}  Failed to send prompt +{BAR}")
_NEEDS_PERSON = re.compile(r"\s(?:Connect a provider|Update [A-Z]\w+|\w+ limit reached) {2,}esc\b")


class Box(NamedTuple):
    """The lowest run of rows that have a bar on their left: the editor, or a dialog in its place."""

    x: int
    top: int
    right: int
    rows: list[str]
    """What is between the bar and the box's right edge."""
    below: list[str]


class EditorView(NamedTuple):
    """What the editor and its footer show."""

    status: Literal["idle", "busy", "retry"]
    footer: str
    shell: bool
    home: bool
    """Whether this is the home screen, with no conversation shown."""
    text: str | None
    """What the editor shows; None unless it has the focus and no menu is open."""
    empty: bool
    at_end: bool
    """Whether nothing follows the cursor."""
    scrolls: bool
    """Whether the editor is tall enough to be hiding rows."""


def find_box(screen: Screen) -> Box | None:
    lines = screen.lines
    bottom = next((y for y in reversed(range(screen.height)) if lines[y].lstrip(" ").startswith(BAR)), None)
    if bottom is None:
        return None
    x, top = lines[bottom].index(BAR), bottom
    while top and lines[top - 1].startswith(" " * x + BAR):
        top -= 1
    right = screen.width
    if rule := re.match(" *╹▀+", "".join(lines[bottom + 1 : bottom + 2])):
        right = rule.end()
    elif any("• OpenCode" in _slice_columns(line, right - _SIDEBAR, right) for line in lines[-4:]):
        right -= _SIDEBAR
    # We may count an emoji wider than tmux does, so a row is cut only where something else is drawn beside the box.
    end = right if screen.width - right >= _SIDEBAR else None
    rows = [_slice_columns(line, x + 1, end) for line in lines[top : bottom + 1]]
    return Box(x, top, right, rows, [_slice_columns(line, x, right) for line in lines[bottom + 1 :]])


def read_editor(screen: Screen, box: Box) -> EditorView | None:
    """Read the editor in the box, or return None unless every part of it is where it belongs."""
    gap = max((index for index, row in enumerate(box.rows) if not row), default=0)
    label = " ".join(box.rows[gap + 1 :]).strip()
    # A transparent theme draws no rule.
    if gap < 2 or len(box.below) < 3 or not re.fullmatch("(╹▀{20,})?", box.below[0]):
        return None
    if label != "Shell" and not re.match(r"[^·\s].*·.*\S", label):
        return None
    rows, line = box.rows[1:gap], screen.cursor_y - box.top - 1
    text = "\n".join(row[2:] for row in rows)
    focused = screen.cursor_visible and 0 <= line < len(rows) and screen.cursor_x >= box.x + 3
    # A menu sits right on top of the box, with a bar of its own.
    focused = focused and not box.rows[0] and not any(row[:2].strip() for row in rows)
    at_start = focused and line == 0 and screen.cursor_x == box.x + 3
    placeholder = (
        at_start and bool(_PLACEHOLDER.fullmatch(" ".join(text.split()))) and _has_placeholder_colour(screen, box, gap)
    )

    footer = " ".join(box.below[1:]).strip()
    # A long folder and branch, as in a worktree, wrap to the lines below the version.
    versions = (re.search(r" \d+\.\d+\.\d+\S*\s*$", line) for line in screen.lines[-len(box.below) :])
    home = box.below[1][:3].isspace() and any(versions)
    status: Literal["idle", "busy", "retry"]
    if _SPINNER.match(footer):
        status = "retry" if "[retry" in footer else "busy"
    elif (home or box.below[1].startswith(" /")) and re.search(r"ctrl|commands|esc", footer):
        status = "idle"
    else:
        return None
    return EditorView(
        status,
        footer,
        shell=label == "Shell",
        home=home,
        text=("" if placeholder else text) if focused else None,
        empty=placeholder or (at_start and rows == [""] and not home),
        at_end=focused and line == len(rows) - 1 and not screen.has_text_from_cursor(end=box.right),
        scrolls=len(rows) >= 6,
    )


def shows_send_failure(screen: Screen) -> bool:
    """Return whether a notice says that the last prompt was not sent, as when a plugin's hook throws."""
    return any(_SEND_FAILURE.search(line) for line in screen.lines[:6])


def needs_person(screen: Screen) -> bool:
    """Return whether opencode itself opened a window, such as its login. Menus that a person opened do not count."""
    return bool(_NEEDS_PERSON.search(screen.text))


def _has_placeholder_colour(screen: Screen, box: Box, gap: int) -> bool:
    """Return whether the text has the colour of the label's dot, as a placeholder does and a draft does not."""
    dots = [cell.style.fg for cell in screen.cells(box.top + gap + 1) if cell.char == "·"]
    return any(dots) and screen.cells(box.top + 1)[box.x + 3].style.fg == dots[0]


def _slice_columns(line: str, start: int, end: int | None) -> str:
    return "".join(cell.char for cell in Screen([line]).cells(0)[start:end]).rstrip(" ")
