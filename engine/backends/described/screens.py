"""Read a described agent's state, editor and dialog from its screen."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rostra.engine.backends.custom_settings import CustomBackend
from rostra.engine.backends.drawn_text import comparable_text
from rostra.engine.backends.values import Dialog, Reading
from rostra.engine.system.screen import Screen

_OPTION = re.compile(r"^(\W*?)(\d)[.)] +(.+)$")
_FRAME = " │┃█"
_SCROLLED_LINES = 3
"""An editor of fewer lines is taken to show all its text."""


class Box(NamedTuple):
    """The editor that has the cursor."""

    top: int
    lines: list[str]
    """Its lines, without the prompt."""
    before_cursor: str
    """What is left of the cursor on its line, without the prompt."""


def _matches(pattern: str | None, text: str) -> bool:
    return bool(pattern and re.search(pattern, text, re.MULTILINE))


def _is_frame(pattern: str | None, lines: Sequence[str], at: int) -> bool:
    """A blank line is known only by what follows it."""
    if lines[at].strip():
        return _matches(pattern, lines[at])
    return bool(pattern and re.match(pattern, "\n".join(["", *lines[at + 1 :]]).rstrip()))


def _find_box(settings: CustomBackend, screen: Screen) -> Box | None:
    lines, y, editor = screen.lines, screen.cursor_y, settings.editor
    if y >= len(lines):
        return None
    first, end = y, y + 1
    if editor.top:
        above = next((at for at in range(y, -1, -1) if _is_frame(editor.top, lines, at)), y)
        below = next((at for at in range(y, len(lines)) if _is_frame(editor.bottom, lines, at)), y)
        if y in (above, below):
            return None
        first, end = above + 1, below
    # tmux drops the spaces at the end of a line.
    shown = [lines[at].ljust(screen.cursor_x if at == y else screen.width) for at in range(first, end)]
    prompt = re.match(settings.idle, shown[0], re.MULTILINE)
    if prompt is None:
        return None
    before = shown[y - first][prompt.end() if y == first else 0 : screen.cursor_x]
    return Box(first, [shown[0][prompt.end() :], *shown[1:]], before)


def _is_empty(settings: CustomBackend, box: Box) -> bool:
    if len(box.lines) > 1 or (settings.editor.top and box.before_cursor):
        return False
    text, hint = box.lines[0].rstrip(), settings.editor.placeholder
    return not text or bool(hint and not box.before_cursor and re.fullmatch(hint, text))


def _is_asking(settings: CustomBackend, screen: Screen, box: Box | None) -> bool:
    # Above a framed editor that has the cursor is the conversation, which may quote any dialog.
    text = "\n".join(screen.lines[box.top :]) if box and settings.editor.top else screen.text
    return _matches(settings.waiting, text) or _matches(settings.title.waiting, screen.title)


def _is_busy(settings: CustomBackend, screen: Screen) -> bool:
    return _matches(settings.busy, screen.text) or _matches(settings.title.busy, screen.title)


def read_state(name: str, settings: CustomBackend, screen: Screen) -> Reading:
    box = _find_box(settings, screen)
    if _is_asking(settings, screen, box):
        return Reading(state="waiting", reason="a dialog is open", dialog=find_dialog(screen))
    if _matches(settings.limited, screen.text):
        return Reading(state="limited", reason="usage limit")
    if _is_busy(settings, screen):
        return Reading(state="busy")
    if _matches(settings.starting, screen.text):
        return Reading(state="starting", reason="it is loading")
    if box is None:
        where = (
            "the cursor is not in an editor that matches" if settings.editor.top else "the cursor's line does not match"
        )
        return Reading(state="unknown", reason=f"{where} backends.{name}.idle")
    return Reading(state="idle", editor="empty" if _is_empty(settings, box) else "draft")


def editor_holds(settings: CustomBackend, screen: Screen, text: str) -> bool:
    """Return whether the editor shows this text, or the label of a long paste, and nothing else."""
    box = _find_box(settings, screen)
    if _is_asking(settings, screen, box) or _is_busy(settings, screen):
        return False
    if not settings.editor.top:
        shown = "".join("".join(screen.lines[: screen.cursor_y + 1]).split())
        return shown.endswith("".join(text.split())[-20:]) or bool(box and _is_folded(settings, box, text))
    if box is None or _is_empty(settings, box):
        return False
    shown, wanted = comparable_text("".join(box.lines)), comparable_text(text)
    scrolled = len(box.lines) >= _SCROLLED_LINES and shown and wanted.endswith(shown)
    return shown == wanted or bool(scrolled) or _is_folded(settings, box, text)


def split_paste(settings: CustomBackend, text: str) -> list[str]:
    """Split a text into pastes. An editor may drop a newline at the end of one, so that starts the next."""
    size = settings.editor.paste_chars
    return re.findall(rf"(?s).{{1,{size}}}(?<!\n)|.{{1,{size}}}", text) if size and len(text) > size else [text]


def shows_rejection(settings: CustomBackend, screen: Screen, text: str) -> bool:
    """Return whether the conversation above an empty editor shows the end of this text, and a hook's rejection."""
    box = _find_box(settings, screen)
    if box is None or not _is_empty(settings, box):
        return False
    above = "\n".join(screen.lines[: box.top])
    return _matches(settings.rejected, above) and comparable_text(text)[-20:] in comparable_text(above)


def _is_folded(settings: CustomBackend, box: Box, text: str) -> bool:
    """Return whether the editor shows a label or the text for each paste, as far up as it can be seen."""
    # An agent may draw its cursor with a zero-width space.
    shown = " ".join(" ".join(box.lines).replace("\u200b", "").split())
    if not (settings.editor.folded and re.search(settings.editor.folded, shown)):
        return False
    rest = "\0".join(map(comparable_text, re.sub(settings.editor.folded, "\0", shown).split("\0")))
    for piece in map(comparable_text, reversed(split_paste(settings, text))):
        if not rest.endswith(end := "\0" if rest.endswith("\0") else piece):
            return len(box.lines) >= _SCROLLED_LINES and piece.endswith(rest)
        rest = rest.removesuffix(end)
    return not rest


def find_dialog(screen: Screen) -> Dialog | None:
    """Read a dialog from the last list that is numbered from 1, and the lines above it."""
    lines = [line.strip(_FRAME) for line in screen.lines]
    options = [(at, found) for at, line in enumerate(lines) if (found := _OPTION.match(line))]
    starts = [index for index, (_, found) in enumerate(options) if found[2] == "1"]
    if not starts:
        return None
    options = options[starts[-1] :]
    above = lines[: options[0][0]]
    # A dialog in a frame starts at the frame's corner. What is above it may still move.
    corner = max((at for at in range(len(above)) if screen.lines[at].startswith(("╭", " ╭"))), default=None)
    framed = corner is not None and screen.lines[options[0][0]].startswith(("│", " │"))
    words = [line for line in above[corner if framed else 0 :] if re.search(r"\w", line)]
    marked = [number for number, (_, found) in enumerate(options, 1) if found[1].strip()]
    return Dialog(
        "\n".join(words if framed else words[-5:]),
        tuple(found[3] for _, found in options),
        marked[0] if len(marked) == 1 else None,
    )
