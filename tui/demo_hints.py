"""The demo's hint line under the header, which suggests what to try next."""

import re
import time
from typing import TYPE_CHECKING, cast

from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part

if TYPE_CHECKING:
    from rostra.tui.app import Shell

TURN_SECONDS = 9
_KEY = re.compile(r"\{([a-z_]+)\}")
FIND = "A member asks for permission. {next_waiting} goes to whoever needs you."
ANSWER = "This member asks for permission. {answer} answers it from here."
REVIEW = "{comment} comments on a line, {reopen} sends the comments, and {land} lands the change."
HINTS = {
    "dash": (
        "{open_review} reviews the selected agent's change, and {land} checks and lands it.",
        "{new_member} starts an agent on an idea of yours, in a worktree of its own.",
        "{prompt} asks for more, {undo} undoes a turn, and {discard} discards the worktree.",
        "{open} goes into a member's own pane.",
        "{show_map} shows a plan of many tasks, and what waits for your review.",
        "{show_brain} says what needs you, and why.",
        "{palette} finds any command, and {theme} tries a theme.",
    ),
    "map": (
        "{next_needy} goes to the next task that needs you.",
        "{review} shows the selected task's diff, to review it.",
        "{comment} comments on a line of the diff, and {reopen} sends the task back.",
        "{integrate} lands a submitted task, and {close_task} closes it.",
        "{toggle_files} shows who touches what. Tasks 1 and 2 collide in cart.py.",
        "{autopilot} lets the autopilot land the rest, conflicts and all.",
    ),
    "brain": (
        "{follow_advice} follows the selected advice, and {snooze} snoozes it.",
        "One account runs low. The advice about it switches to the spare one.",
    ),
}
"""The hints of each pane.

An action's id in braces stands for its key. A hint shows only while its first action applies.
"""


class DemoHints(Bar):
    _pane, _since, _visited = "", 0.0, frozenset[str]()

    def on_mount(self) -> None:
        self.set_interval(0.5, self.redraw)

    def redraw(self) -> None:
        shell = cast("Shell", self.app)
        if not shell.has_pane:
            return
        if shell.pane_name != self._pane:
            self._pane, self._since = shell.pane_name, time.monotonic()
        self._visited |= {f"show_{self._pane}"}
        useless = self._visited | {action.id for action in shell.actions if action.why_not()}
        hints = [hint for hint in HINTS.get(self._pane, ()) if useless.isdisjoint(_KEY.findall(hint)[:1])] or [""]
        asking = [each.id for each in shell.poller.members if each.state == "waiting"]
        if self._pane == "dash" and shell.pane.open_review:
            hints = [REVIEW]
        elif asking and self._pane == "dash":
            ask = ANSWER if shell.pane.selection().get("member") in asking else FIND
            hints = [each for hint in hints for each in (hint, ask)]
        hint = hints[int((time.monotonic() - self._since) / TURN_SECONDS) % len(hints)]
        line: Line = [(" hint  ", "muted")]
        for at, words in enumerate(_KEY.split(hint)):
            line.append((shell.keymap.key(words), "accent bold") if at % 2 else (words, "special"))
        self.show([Part(line)])
