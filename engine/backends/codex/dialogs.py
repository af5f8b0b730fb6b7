"""Codex's numbered dialogs: approvals, folder trust, updates, login and pickers. All pure functions."""

import re

from rostra.engine.backends.values import Dialog
from rostra.engine.system.screen import Screen

_OPTION = re.compile(r" {0,2}([›> ]) (\d{1,2})\. (.+)")
_KEYS = re.compile(r"\b(enter|esc)\b", re.IGNORECASE)
_APPROVAL = re.compile(r"  (Would you like to|Do you want to) ")
_SHORTCUT = re.compile(r"\((\w|esc)\)$")
_REASONS = {
    "Trust this folder?": "folder trust dialog",
    "Update available": "update dialog",
    "Choose how you want to use Codex": "login dialog",
    "Would you like to": "approval dialog",
}


def find(screen: Screen) -> Dialog | None:
    """Return the dialog on the screen, if any.

    A dialog is a list numbered from 1, with one option highlighted and nothing below it but a few rows that name
    keys.
    """
    lines = screen.text.rstrip("\n").split("\n")
    first = next((y for y in reversed(range(len(lines))) if (m := _OPTION.match(lines[y])) and m[2] == "1"), None)
    if first is None:
        return None
    options: list[str] = []
    chosen: list[int] = []
    end = first
    for y, line in enumerate(lines[first:], first):
        if (option := _OPTION.match(line)) and int(option[2]) == len(options) + 1:
            options.append(option[3])
            chosen += [len(options)] if option[1] != " " else []
        elif line.startswith("    ") and y == end:
            options[-1] += " " + line
        elif line:
            break
        else:
            continue
        end = y + 1
    rest = [line for line in lines[end:] if line not in ("", "↓")]
    if len(chosen) != 1 or len(rest) > 4 or not _KEYS.search(" ".join(rest)) or any(row[0] != " " for row in rest):
        return None
    return Dialog(_question(lines[:first]), tuple(" ".join(option.split()) for option in options), chosen[0])


def _question(above: list[str]) -> str:
    """Extract the question from the rows above the options.

    The dialog's own rows are indented, and two blank rows separate them from the conversation.
    """
    start = next((y + 1 for y in reversed(range(len(above))) if above[y][:1].strip()), 0)
    heading = next((y for y in range(start, len(above)) if _APPROVAL.match(above[y])), None)
    text = "\n".join(line.strip() for line in above[start if heading is None else heading :]).strip()
    return re.sub("\n+", "\n", text.rsplit("\n\n\n", 1)[-1] if heading is None else text)


def waiting_reason(dialog: Dialog) -> str:
    """Name the kind of dialog in a few words."""
    question = " ".join(dialog.question.split())
    return next((words for sign, words in _REASONS.items() if sign in question), "dialog")


def answer_keys(dialog: Dialog, number: int) -> list[str]:
    """Return the keys that choose an option.

    A digit answers an approval at once, but in the trust dialog it only moves the highlight.
    """
    if dialog.selected is None or any(map(_SHORTCUT.search, dialog.options)):
        return [str(number)]
    steps = number - dialog.selected
    return [*["Down" if steps > 0 else "Up"] * abs(steps), "Enter"]
