"""Codex's editor: reading it from a screen, and getting text into it as text. All pure functions."""

import re
from typing import NamedTuple

from rostra.engine.backends.base import SlashState
from rostra.engine.backends.drawn_text import comparable_text
from rostra.engine.system.screen import Screen

FOOTER_ROWS = 5
# The footer's last row offers one of these only while the ordinary editor is empty and has the focus.
_AT_REST = re.compile(r"  [^·]+ (for agents|for shortcuts|again to edit previous message|to interrupt)( |$)")
# Placeholders of an editor that takes no input, or gives it to another thread.
_ELSEWHERE = re.compile(r"Viewing sub-?agent|input (is )?disabled|Ask a follow-up", re.IGNORECASE)
_SCROLLED = re.compile(r" *↑$")
_IMAGE = re.compile(r"\.(png|jpe?g|gif|webp|bmp|tiff?|ico)['\"]?$", re.IGNORECASE)


class Editor(NamedTuple):
    top: int
    shell: bool
    rows: list[str]
    """The text from its first visible row to the cursor's, without the prompt sign."""
    below: list[str]
    """The rest of the screen, without blank rows at its end."""

    @property
    def footer(self) -> list[str]:
        return self.below[1:]


def find(screen: Screen) -> Editor | None:
    """Return the editor, if the cursor is in it."""
    lines, y = screen.lines, screen.cursor_y
    if not screen.cursor_visible or not 0 <= y < len(lines) or screen.cursor_x < 2:
        return None
    top = next((row for row in range(y, -1, -1) if lines[row][:2].strip()), 0)
    if top == 0 or lines[top][:2].rstrip() not in ("›", "»", "!") or not _is_edge(lines[top - 1], screen):
        return None
    # Earlier prompts have a dim sign, and a menu's choice an inverse one.
    sign = screen.cells(top)[0].style
    if not sign.bold or sign.dim or sign.inverse:
        return None
    below = "\n".join(lines[y + 1 :]).rstrip("\n").split("\n")
    return Editor(top, lines[top][0] == "!", [line[2:] for line in lines[top : y + 1]], below)


def _is_edge(line: str, screen: Screen) -> bool:
    """Return whether the line is the editor's border: a rule, or a blank row where Codex draws without colours."""
    return line in ("", "─" * screen.width)


def shows_placeholder(screen: Screen, editor: Editor) -> bool:
    """Return whether the editor shows its placeholder.

    That is dim even under NO_COLOR, and disappears with the first character, even a space.
    """
    if editor.shell or (screen.cursor_x, screen.cursor_y) != (2, editor.top):
        return False
    text = [cell for cell in screen.cells(editor.top)[2:] if cell.char.strip()]
    return bool(text) and all(cell.style.dim for cell in text)


def is_empty(screen: Screen, editor: Editor) -> bool:
    footer = editor.footer
    return (
        shows_placeholder(screen, editor)
        and not _ELSEWHERE.search(editor.rows[0])
        and editor.below[0] == screen.lines[editor.top - 1]
        and 0 < len(footer) <= FOOTER_ROWS
        and all(row.startswith("  ") for row in footer)
        and bool(_AT_REST.match(footer[-1]))
        and not _menu_is_open(screen, editor)
    )


def _find_menu_choice(screen: Screen, editor: Editor) -> str | None:
    """Return the row that an open menu points at."""
    near = range(max(0, editor.top - 14), screen.height)
    rows = (screen.lines[y] for y in near if screen.lines[y].startswith("› ") and screen.cells(y)[0].style.inverse)
    return next(rows, None)


def _menu_is_open(screen: Screen, editor: Editor) -> bool:
    return _find_menu_choice(screen, editor) is not None


def read_slash_command(screen: Screen, text: str) -> SlashState:
    """Read whether the editor holds a slash command, and whether the menu points at that command."""
    editor = find(screen)
    if editor and not editor.shell and editor.rows == [text] and (choice := _find_menu_choice(screen, editor)):
        return "chosen" if choice.split()[1:2] == [text] else "shown"
    return "shown" if holds(screen, text) else "absent"


def holds(screen: Screen, text: str, *, shell: bool = False, images: int = 0) -> bool:
    """Return whether the editor shows that many images and then exactly `text`, with the cursor at its end."""
    editor = find(screen)
    if editor is None or editor.shell != shell or shows_placeholder(screen, editor) or _menu_is_open(screen, editor):
        return False
    if not _is_edge(editor.below[0], screen) or screen.has_text_from_cursor(skip=int(_in_normal_mode(editor))):
        return False
    first, scrolled = _SCROLLED.subn("", editor.rows[0])
    rows, labels = "\n".join(editor.rows), "".join(f"[Image #{number + 1}] " for number in range(images))
    if rows == f"{labels}[Pasted Content {len(text)} chars]":
        return screen.cursor_x <= 2 + len(rows)
    if comparable_text(rows) == comparable_text(labels + text):
        return True
    visible = comparable_text("".join([first, *editor.rows[1:]]))
    return bool(scrolled and visible) and comparable_text(text).endswith(visible)


def _in_normal_mode(editor: Editor) -> bool:
    """Return whether the editor is in vim's normal mode, where the cursor may rest on the last character."""
    return any("  NORMAL" in row for row in editor.footer[-1:])


def escape_prompt(prompt: str) -> str:
    """Adjust a prompt so that Enter submits it as plain text."""
    if prompt.lstrip().startswith(("!", "/")) and not prompt.startswith(" "):
        prompt = " " + prompt
    return avoid_mention_menu(prompt)


def avoid_mention_menu(text: str) -> str:
    """Add a space after a final mention. Otherwise it opens a menu, which would take Enter."""
    last_word = text.rsplit(None, 1)[-1] if text[-1:].strip() else ""
    return text + " " if last_word.startswith(("@", "$")) else text


def split_pastes(text: str) -> list[str]:
    """Split text so that no paste is an image's path, which would attach the image in place of the text."""
    cut = _IMAGE.search(text.rstrip()) if len(text) <= 1000 else None
    return [text[: cut.start()], text[cut.start() :]] if cut and cut.start() else [text]
