"""Draws a stand-in's screen and reads its keyboard."""

import codecs
import os
import re
import select
import textwrap
import time
import tty

from rostra.engine.backends.values import Dialog
from rostra.engine.system.text import escape_controls

SPINNER = "◐◓◑◒"
FRAME_SECONDS = 0.5
_KEY = re.compile(r"\x1b\[200~(.*?)\x1b\[201~|(?!\x1b\[200~)(?:\x1b[\[O][0-?]*[@-~]|.)", re.DOTALL)
_MARKS = {
    "prompt": ("❯", "1;35", "1"),
    "answer": ("●", "36", "0"),
    "tool_call": ("▸", "1;34", "0"),
    "tool_result": (" ", "0", "2"),
    "error": ("✗", "31", "31"),
}
"""For each kind of entry: its mark, the mark's colour and the text's colour."""
_SIGNS = {"+": "32", "-": "31", "✓": "32"}


def colourise(colour: str, text: str) -> str:
    return f"\x1b[{colour}m{text}\x1b[0m"


def _wrap_text(text: str, width: int) -> list[str]:
    return [row for line in escape_controls(text).split("\n") for row in textwrap.wrap(line, width) or [""]]


def _render_entry(kind: str, text: str, width: int) -> list[str]:
    mark, mark_colour, colour = _MARKS[kind]
    if kind == "tool_call":
        tool, _, subject = escape_controls(text).partition(" ")
        return ["", f" {colourise(mark_colour, f'{mark} {tool}')} {subject[: width - len(tool)]}"]
    if kind == "tool_result":
        signed = [(line[0], row) for line in text.split("\n") if line for row in _wrap_text(line, width - 2)]
        return [f"   {colourise('2', '│')} {colourise(_SIGNS.get(sign, colour), row)}" for sign, row in signed]
    # Of a worker's first prompt, the task is what matters.
    rows = _wrap_text(
        re.sub(r"(?s)\AYou are .*\n(Task \d+) \(tk-\w+\)|\AYou are .*Your goal:\n", r"\1", text)[:2000], width
    )
    rows = [colourise(colour, row) for row in rows if row]
    return ["", *(f" {' ' if at else colourise(mark_colour, mark)} {row}" for at, row in enumerate(rows))]


def _render_box(rows: list[tuple[str, str]], colour: str, width: int) -> list[str]:
    edge, rule = colourise(colour, "│"), "─" * (width + 2)
    inside = [f"{edge} {colourise(look, row.ljust(width))} {edge}" for look, row in rows]
    return [colourise(colour, f"╭{rule}╮"), *inside, colourise(colour, f"╰{rule}╯")]


class AgentScreen:
    def __init__(self, name: str, place: str) -> None:
        parts = (("1;30;45", " stand-in "), ("1", escape_controls(name)), ("2", f"· {place}"))
        self._title = " ".join(colourise(*part) for part in parts)
        self._pending, self._decoder, self._drawn = "", codecs.getincrementaldecoder("utf-8")("replace"), ""
        self.entries: list[tuple[str, str]] = []
        self.draft, self.footer = "", ""
        self.doing: str | None = None
        self.dialog: Dialog | None = None
        tty.setraw(0)
        os.write(1, b"\x1b[?2004h\x1b[?25l\x1b[?7l")

    def draw(self) -> None:
        columns, height = os.get_terminal_size(1)
        width, below = max(20, min(columns, 110) - 5), [""]
        if self.dialog:
            options = [("33", f"{at}. {option}") for at, option in enumerate(self.dialog.options, 1)]
            below += _render_box(
                [*(("1", row) for row in _wrap_text(self.dialog.question, width)), *options], "33", width
            )
        else:
            if self.doing:
                frame = SPINNER[int(time.time() / FRAME_SECONDS) % len(SPINNER)]
                below += [
                    f" {colourise('1;33', frame)} {colourise('33', f'{self.doing}…')} "
                    f"{colourise('2', 'esc interrupts')}"
                ]
            typed = [("0", row) for row in _wrap_text(f"❯ {self.draft[-400:]}▏", width)[-5:]]
            below += _render_box(
                typed if self.draft else [("2", "❯ Type a prompt")], "2" if self.doing else "35", width
            )
        below.append(colourise("2", f"  {self.footer}"))
        story = [row for kind, text in self.entries[-40:] for row in _render_entry(kind, text, width)]
        rows = [self._title, *story[-max(1, height - len(below) - 1) :], *below][-height:]
        if (screen := "\x1b[H" + "\x1b[K\r\n".join(rows) + "\x1b[J") != self._drawn:
            self._drawn = screen
            print(screen, end="", flush=True)

    def key(self, seconds: float) -> str | None:
        """Wait up to `seconds` for a key that does more than edit the draft. Return None if there was none."""
        if not _KEY.match(self._pending) and select.select([0], [], [], seconds)[0]:
            if not (data := os.read(0, 1 << 20)):
                raise SystemExit
            self._pending += self._decoder.decode(data)
        while found := _KEY.match(self._pending):
            self._pending, key = self._pending[found.end() :], found[0]
            if found[1] is not None:
                self.draft += found[1].replace("\r", "\n")
            elif key in ("\r", "\x1b", "\x03", "\x04") or self.dialog:
                return key
            elif key in ("\x7f", "\b", "\x15"):
                self.draft = "" if key == "\x15" else self.draft[:-1]
            elif key.isprintable():
                self.draft += key
        return None
