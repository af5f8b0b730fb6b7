"""Reading Claude Code's editor and dialogs from a screen.

These pure functions return None for what they do not recognise.
"""

import re
from typing import NamedTuple

from rostra.engine.backends.values import Dialog
from rostra.engine.system.screen import Screen

PROMPT, SHELL = "❯\xa0", "!\xa0"
MARGIN = 2
# A rule may carry the session's name and the number of rows scrolled out of sight.
_RULE = re.compile(r"─+( [^─]+ ─+)*")
_HIDDEN = re.compile(r"─ [↑↓] (\d{1,9}) more")
_MODE = re.compile(r"  (-- INSERT -- +)?(⏸|⏵⏵) [a-z' ]+ on\b.*|  (\? for shortcuts|paste again to expand).*")
_SHELL_MODE = re.compile(r"  .*! for shell mode.*")
_AFTER_AN_ERROR = "Send a message to try again"
_ONLY_WHILE_EMPTY = re.compile(r"\? for shortcuts|← for agents")
# In the list of subagents, the one that the editor writes to has a full circle.
_OTHER_AGENT = re.compile(r"  ◯ main\b")
_SHORT_PANE_ROWS = 20
_BORDER = re.compile(r"[─▔]{10}")
_NUMBERED = re.compile(r"( *(❯)? *[↑↓]? *)(\d{1,2})\. +(\S.*)")
_POINTED = re.compile(r"( +❯ )\S")
_KEYS = re.compile(r"\b(esc|enter|tab) to \w", re.IGNORECASE)


class Editor(NamedTuple):
    """The box between two rules that has the cursor."""

    shell: bool
    rows: list[str]
    top: int
    """The screen row of the first of `rows`."""
    above: int
    """The number of rows scrolled out of sight above."""
    below: int
    """The number of rows scrolled out of sight below."""
    footer: str
    """The row that names the mode."""
    under: list[str]
    """All rows below the box."""


class UnnumberedDialog(Dialog, frozen=True):
    """A dialog whose options cannot be chosen by a digit."""


def _is_rule(screen: Screen, y: int) -> bool:
    line = screen.lines[y]
    return bool(_RULE.fullmatch(line)) and (len(line) == screen.width or len(screen.cells(y)) == screen.width)


def find_editor(screen: Screen) -> Editor | None:
    """Return the main conversation's editor, if the cursor is in it and its own footer is under it."""
    lines, y = screen.lines, screen.cursor_y
    if not 0 < y < screen.height or screen.cursor_x < MARGIN:
        return None
    upper = next((row for row in range(y, -1, -1) if lines[row].startswith("─")), y)
    lower = next((row for row in range(y, screen.height) if lines[row].startswith("─")), screen.height)
    if not (upper < y < lower and _is_rule(screen, upper) and (lower == screen.height or _is_rule(screen, lower))):
        return None
    inside, under = lines[upper + 1 : lower], lines[lower + 1 :]
    above, below = _hidden_row_count(lines[upper]), _hidden_row_count("".join(lines[lower : lower + 1]))
    first = inside[0][:MARGIN]
    if not (first in (PROMPT, SHELL) or (above and not first.strip())):
        return None
    if any(line[:MARGIN].strip(" ") or _OTHER_AGENT.match(line) for line in inside[1:] + under):
        return None
    footer = next((line for line in under if _MODE.fullmatch(line) or _SHELL_MODE.fullmatch(line)), "")
    # In a short pane, several rows of text push the footer out of sight.
    if not footer and not (len(inside) > 1 and screen.height <= _SHORT_PANE_ROWS):
        return None
    shell = first == SHELL or bool(_SHELL_MODE.fullmatch(footer))
    return Editor(shell, [line[MARGIN:] for line in inside], upper + 1, above, below, footer, under)


def _hidden_row_count(rule: str) -> int:
    return int(found[1]) if (found := _HIDDEN.search(rule)) else 0


def is_empty(screen: Screen, box: Editor) -> bool:
    """Return whether the editor holds nothing, or only a placeholder or suggestion."""
    if box.shell or box.above or box.below or len(box.rows) > 1 or screen.cursor_x != MARGIN:
        return False
    if not box.rows[0]:
        return True
    first, *rest = screen.cells(box.top)[MARGIN:]
    rest = [cell for cell in rest if cell.char.strip()]
    if rest and all(cell.style.dim for cell in rest):
        return first.style.inverse or first.style.dim
    # Under NO_COLOR or CI ghost text is not dim, and only its words or the footer tell it from a draft.
    colourless = not screen.cells(box.top - 1)[0].style.fg
    is_ghost = box.rows[0] == _AFTER_AN_ERROR or bool(_ONLY_WHILE_EMPTY.search(box.footer))
    return colourless and first.style.inverse and is_ghost


def cursor_at_end(screen: Screen, box: Editor, *, after_space: bool) -> bool:
    """Return whether the cursor follows all of the text, and a space too if `after_space` is set."""
    if box.below or screen.cursor_y != box.top + len(box.rows) - 1:
        return False
    if last := box.rows[-1]:
        if not last.isascii():
            # Claude Code, tmux and Python disagree on the width of some characters, so columns prove nothing here.
            return not any(cell.style.inverse and cell.char.strip() for cell in screen.cells(screen.cursor_y))
        return screen.cursor_x >= min(MARGIN + len(last) + after_space, screen.width - 1)
    return True


def shows_session_name(screen: Screen, name: str) -> bool:
    """Return whether a horizontal rule on the screen carries that session name."""
    return any(line.startswith("─") and line.endswith(f"─ {name} ─") for line in screen.lines)


def awaits_limit_reset(box: Editor) -> bool:
    return any(line.startswith("    Continuing automatically") for line in box.under)


def is_working(box: Editor) -> bool:
    return " to interrupt" in box.footer


def is_inserting(box: Editor) -> bool:
    """Return whether the editor is in vim's insert mode."""
    return "-- INSERT --" in box.footer


def find_dialog(screen: Screen) -> Dialog | None:
    """Return the dialog whose options have the cursor. Its question is the text between them and the border above."""
    lines, y = screen.lines, screen.cursor_y
    if not 0 <= y < screen.height or not (pointed := _POINTED.match(lines[y])):
        return None
    # With the cursor anywhere else, someone is typing into the option.
    if screen.cursor_x != pointed.end(1) - 2:
        return None
    numbered = _NUMBERED.fullmatch(lines[y])
    starts = _numbered_rows(lines, y, int(numbered[3])) if numbered else _plain_rows(lines, y, pointed.end(1))
    if len(starts) < 2 or not (numbered or any(_KEYS.search(line) for line in lines[starts[-1] + 1 :])):
        return None
    options = []
    for start, end in zip(starts, [*starts[1:], screen.height], strict=True):
        found = _NUMBERED.fullmatch(lines[start])
        column = found.start(4) if found else pointed.end(1)
        parts = [lines[start][column:]]
        for line in lines[start + 1 : end]:
            if not line or line[:column].strip():
                break
            parts.append(line)
        options.append(" ".join(" ".join(parts).split()))
    border = next((row for row in range(starts[0], -1, -1) if _BORDER.match(lines[row])), -1)
    question = [text for line in lines[border + 1 : starts[0]] if (text := line.strip(" ╌│"))]
    return (Dialog if numbered else UnnumberedDialog)("\n".join(question), tuple(options), starts.index(y) + 1)


def _numbered_rows(lines: list[str], y: int, number: int) -> list[int]:
    """Return the rows of options 1, 2, 3 and so on around the one in row `y`; none if the first is out of sight."""
    found = {row: match for row, line in enumerate(lines) if (match := _NUMBERED.fullmatch(line))}
    numbers = {row: int(match[3]) for row, match in found.items() if match.end(3) == found[y].end(3)}
    rows = [y]
    for row in sorted((row for row in numbers if row < y), reverse=True):
        if numbers[row] == numbers[rows[0]] - 1:
            rows.insert(0, row)
    for row in (row for row in numbers if row > y):
        if numbers[row] == numbers[rows[-1]] + 1:
            rows.append(row)
    return rows if rows.index(y) + 1 == number else []


def _plain_rows(lines: list[str], y: int, column: int) -> list[int]:
    def is_option(row: int) -> bool:
        return 0 <= row < len(lines) and len(lines[row]) - len(lines[row].lstrip(" ")) == column

    first = last = y
    while is_option(first - 1):
        first -= 1
    while is_option(last + 1):
        last += 1
    return list(range(first, last + 1))
