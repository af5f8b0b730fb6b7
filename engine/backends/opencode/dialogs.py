"""Screen rules for the dialogs that take the editor's place, and the keys that answer them."""

import re

from rostra.engine.backends.opencode.screen import Box
from rostra.engine.backends.values import Dialog
from rostra.engine.errors import Refused
from rostra.engine.system.screen import Screen

_BUTTONS = (("Allow once", "Allow always", "Reject"), ("Confirm", "Cancel"))
_KEYS = {("Confirm the rejection", "Go back"): ("Enter", "Escape"), ("Submit", "Dismiss"): ("Enter", "Escape")}
_REJECT, _REVIEW = _KEYS
_OPTION = re.compile(r"  (\d+)\. (?:\[.\] )?(.*?)(?: ✓)?")


def read(screen: Screen, box: Box) -> tuple[str, Dialog | None] | None:
    """Return why the agent waits, and the dialog if it can be answered by number.

    Return None if the box is not a dialog.
    """
    if any(row.startswith("╹") for row in box.below):
        return None
    rows = [row.strip() for row in box.rows]
    title, hints = next(filter(None, rows), ""), " ".join(rows[-4:])
    if title.startswith("△ ") and "confirm" in hints:
        if title == "△ Reject permission":
            return "a permission dialog", Dialog(title[2:], _REJECT)
        return "a permission dialog", _read_permission_dialog(screen, box, rows)
    if "enter " in hints and "dismiss" in hints:
        # With the cursor showing, a person is typing an answer, and a number would join it.
        return "a question", None if screen.cursor_visible else _read_question_dialog(screen, box, rows)
    return None


def answer_keys(dialog: Dialog, number: int) -> list[str]:
    if dialog.options in _KEYS:
        return [_KEYS[dialog.options][number - 1]]
    if dialog.options not in _BUTTONS and number <= 9:
        return [str(number)]
    if dialog.selected is None:
        raise Refused("dialog_unreadable", "The highlighted option cannot be seen. Answer it with `rostra attach`.")
    step = "Right" if dialog.options in _BUTTONS else "Down"
    return [*[step] * ((number - dialog.selected) % len(dialog.options)), "Enter"]


def _read_permission_dialog(screen: Screen, box: Box, rows: list[str]) -> Dialog | None:
    for index in reversed(range(len(rows))):
        for options in _BUTTONS:
            if rows[index].startswith("   ".join(options)):
                cells = screen.cells(box.top + index)
                # The highlight has the bar's colour.
                bar = cells[box.x].style.fg[1:]
                lit = [cells[box.x + 1 + box.rows[index].index(option)].style.bg[1:] == bar for option in options]
                return Dialog(_join_rows(rows[:index]).removeprefix("△ "), options, _highlighted_option(lit))
    return None


def _read_question_dialog(screen: Screen, box: Box, rows: list[str]) -> Dialog | None:
    found: list[tuple[int, str]] = []
    for index, row in enumerate(box.rows):
        option = _OPTION.fullmatch(row)
        # The question may hold a numbered list too; the options are the last one.
        if option and int(option[1]) in (1, len(found) + 1):
            found[int(option[1]) - 1 :] = [(index, option[2])]
    if not found:
        hints = max(index for index, row in enumerate(rows) if "dismiss" in row)
        return Dialog(_join_rows(rows[:hints]), _REVIEW) if "Review" in rows else None
    cells = [screen.cells(box.top + index) for index, _ in found]
    lit = [row[box.x + 3].style.bg != row[box.x + 1].style.bg for row in cells]
    return Dialog(_join_rows(rows[: found[0][0]]), tuple(label for _, label in found), _highlighted_option(lit))


def _join_rows(rows: list[str]) -> str:
    return "\n".join(filter(None, rows))


def _highlighted_option(lit: list[bool]) -> int | None:
    return lit.index(True) + 1 if lit.count(True) == 1 else None
