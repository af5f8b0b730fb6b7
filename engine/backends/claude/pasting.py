"""Bringing a prompt into Claude Code's editor unchanged, and seeing that it is there."""

import re
import unicodedata
from typing import TYPE_CHECKING

from rostra.engine.backends.claude import screens

if TYPE_CHECKING:
    from rostra.engine.system.screen import Screen

# A space in front is not enough: Claude Code trims before it looks for a command.
PREFIX = "Message: "
_COMMAND = re.compile(r"\s*([!/]|(exit|quit|:w?q!?)\s*\Z)", re.IGNORECASE)
# What opens a menu or continues the line while the cursor is right behind it.
_EATS_ENTER = re.compile(r"(\\|[@:/#$]\S*)\Z")
# A larger paste is folded, and reaches the model marked as material that the user did not write.
_PIECE_UNITS = 700
_PIECE_NEWLINES = 2
_RESERVED_ROWS = 10
# A whole path of a picture is swapped for the picture, and a final `[I` or `[O` passes for a focus event.
_CUT_AFTER = re.compile(r"\.(?=(?i:png|jpe?g|gif|webp)\b)|\[(?=[IO])")


def as_text(prompt: str) -> str:
    prefix = PREFIX if _COMMAND.match(prompt) else ""
    return prefix + prompt + (" " if _EATS_ENTER.search(prompt[-1000:]) else "")


def pieces(text: str, height: int) -> list[str]:
    most_newlines = max(1, min(_PIECE_NEWLINES, height - _RESERVED_ROWS))
    cuts = {found.end() for found in _CUT_AFTER.finditer(text)}
    result, start, units, newlines = [], 0, 0, 0
    for index, char in enumerate(text):
        size = 4 if char == "\t" else 2 if char > "\uffff" else 1
        if index in cuts or units + size > _PIECE_UNITS or (char == "\n" and newlines == most_newlines):
            result.append(text[start:index])
            start, units, newlines = index, 0, 0
        units += size
        newlines += char == "\n"
    return [*result, text[start:]]


def as_recorded(text: str) -> str:
    """The form in which a prompt and its record are compared."""
    return unicodedata.normalize("NFC", text).replace("\t", "    ").strip()


def _ink(text: str) -> str:
    """What must show of a text, however it is wrapped."""
    unseen = ("Mn", "Me", "Cf")
    return "".join(
        c for c in "".join(unicodedata.normalize("NFC", text).split()) if unicodedata.category(c) not in unseen
    )


def holds(screen: "Screen", text: str, *, shell: bool = False) -> bool:
    box = screens.editor(screen)
    if not box or box.shell != shell or screens.is_working(box) or screens.is_empty(screen, box):
        return False
    if not screens.at_end(screen, box) or screens.has_menu(screen, box):
        return False
    shown, wanted = _ink("".join(box.rows)), _ink(text)
    # The end of a text that repeats itself shows early, so the rows are counted too.
    rows = sum(max(1, -(-len(_ink(line)) // (screen.width - screens.MARGIN))) for line in text.split("\n"))
    return box.above + len(box.rows) >= rows and (wanted.endswith(shown) if box.above else shown == wanted)
