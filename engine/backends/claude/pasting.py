"""Pasting a prompt into Claude Code's editor unchanged, and checking that it arrived."""

import re
import unicodedata

from rostra.engine.backends.base import SlashState
from rostra.engine.backends.claude import screens
from rostra.engine.backends.claude.invisible_characters import without_invisible
from rostra.engine.backends.drawn_text import comparable_text
from rostra.engine.backends.image_labels import remove_labels
from rostra.engine.system.screen import Screen

# A space in front is not enough: Claude Code trims before it looks for a command.
PREFIX = "Message: "
_COMMAND = re.compile(r"\s*([!/]|(exit|quit|:w?q!?)\s*\Z)", re.IGNORECASE)
# What opens a menu or continues the line while the cursor is right behind it.
_EATS_ENTER = re.compile(r"(\\|[@:/#$]\S*)\Z")
# A larger paste is folded, and reaches the model marked as material that the user did not write.
_PIECE_UNITS = 700
_PIECE_NEWLINES = 2
RESERVED_ROWS = 10
"""A paste may have only as many newlines as the pane has rows beyond these."""
# A whole path of a picture is swapped for the picture, and a final `[I` or `[O` passes for a focus event.
_CUT_AFTER = re.compile(r"\.(?=(?i:png|jpe?g|gif|webp)\b)|\[(?=[IO])")
# Typed, this word sends the prompt to the vendor's cloud. Pasted whole it is text, but its piece is marked as pasted.
_KEYWORD = re.compile(r"\bultraplan\b", re.IGNORECASE)
_PASTED = re.compile(r'\n*</?pasted_content id="\w+">\n*')


def escape_prompt(prompt: str) -> str:
    """Adjust a prompt so that Enter submits it as plain text."""
    prompt = without_invisible(prompt)
    prefix = PREFIX if _COMMAND.match(prompt) else ""
    return prefix + prompt + (" " if _would_swallow_enter(prompt) else "")


def escape_shell_command(command: str) -> str:
    return without_invisible(command) + (" " if _would_swallow_enter(command) else "")


def _would_swallow_enter(text: str) -> bool:
    return bool(_EATS_ENTER.search(text[-300:]))


def split_pastes(text: str, height: int) -> list[str]:
    """Split text into pastes that Claude Code neither folds nor interprets."""
    most_newlines = max(1, min(_PIECE_NEWLINES, height - RESERVED_ROWS))
    cuts = {found.end() for found in _CUT_AFTER.finditer(text)}
    keywords = [found.span() for found in _KEYWORD.finditer(text)]
    cuts |= {edge for span in keywords for edge in span} - {0}
    result, start, units, newlines = [], 0, 0, 0
    for index, char in enumerate(text):
        size = 4 if char == "\t" else 2 if char > "\uffff" else 1
        if index in cuts or units + size > _PIECE_UNITS or (char == "\n" and newlines == most_newlines):
            result.append(text[start:index])
            start, units, newlines = index, 0, 0
        units += size
        newlines += char == "\n"
    return [*result, text[start:]]


def is_same_prompt(recorded: str, text: str) -> bool:
    """Return whether a recorded prompt is `text`, ignoring the changes that Claude Code is known to make."""

    def plain(prompt: str) -> str:
        prompt = re.sub(r"<\\(?=/?pasted_content)", "<", prompt)
        return unicodedata.normalize("NFC", prompt).replace("\t", "    ").strip()

    if _PASTED.search(recorded):
        return plain(_PASTED.sub("", recorded)).replace("\n", "") == plain(text).replace("\n", "")
    return plain(recorded) == plain(text)


def editor_holds(screen: Screen, text: str, *, shell: bool = False, images: int = 0) -> bool:
    """Return whether the editor shows that many images and then exactly `text`, with the cursor at its end."""
    box = screens.find_editor(screen)
    if not box or box.shell != shell or screens.is_working(box) or screens.is_empty(screen, box):
        return False
    if _would_swallow_enter(text) or not screens.cursor_at_end(screen, box, after_space=text.endswith(" ")):
        return False
    shown, wanted = comparable_text("".join(box.rows)), comparable_text(text)
    # The end of a text that repeats itself shows early, so the rows are counted too.
    letters = (len(unicodedata.normalize("NFC", comparable_text(line))) for line in text.split("\n"))
    rows = sum(max(1, -(-count // (screen.width - screens.MARGIN))) for count in letters)
    same = wanted.endswith(shown) if box.above else remove_labels(shown, images) == wanted
    return box.above + len(box.rows) >= rows and same


def read_slash_command(screen: Screen, text: str) -> SlashState:
    """Read whether the editor holds a slash command, and whether the menu above it points at that command."""
    box = screens.find_editor(screen)
    if not box or box.shell or box.rows != [text] or not screens.cursor_at_end(screen, box, after_space=False):
        return "absent"
    pointed = [line.split()[1] for line in screen.lines[: box.top] if line.startswith("  ❯ /")]
    return "chosen" if pointed[-1:] == [text] else "shown"
