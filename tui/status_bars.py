"""The bars around every pane: the header, the trouble line, the notice and the footer."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.timer import Timer

from rostra.engine.backends import IN_DEMO
from rostra.engine.system.text import format_duration
from rostra.engine.verbs.dash import GLYPHS, Capacity
from rostra.tui import cost_lines, styled_text
from rostra.tui.actions import Action
from rostra.tui.pane import PANES
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.page import Page

if TYPE_CHECKING:
    from rostra.tui.app import Shell

OLD_FIGURE_SECONDS = 900
FIGURES: list[Callable[["Shell"], Line]] = [lambda shell: cost_lines.format_today(shell.poller.today)]
"""More figures for the right of the header. They give way before any account does."""


class HeaderBar(Bar):
    def on_resize(self) -> None:
        cast("Shell", self.app).redraw()

    def redraw(self, shell: "Shell") -> None:
        parts = [] if shell.tiny else [Part([(" rostra ", "accent bold"), (" ", "")])]
        parts += [Part([(" DEMO ", "special bold reverse"), (" ", "")])] if IN_DEMO else []
        for name in PANES:
            on = "on_selection bold" if name == shell.pane_name else "muted"
            badge = f"({number})" if (number := shell.poller.badges.get(name)) else ""
            word = "" if shell.tiny and name != shell.pane_name else f" {name}"
            label: Line = [(f" {shell.keymap.key(f'show_{name}')}{word}", on), (badge, f"{on} warn"), (" ", on)]
            parts.append(Part(label, partial(shell.show_pane, name)))
        room = self.size.width - sum(styled_text.width(part.line) for part in parts) - 3
        accounts = shell.poller.capacity
        choices = [(True, True, accounts), (True, False, accounts), (False, False, accounts)]
        # Short of room, those with the most left give way.
        lowest = sorted(accounts, key=lambda account: account.left_pct or 0)
        choices += [(False, False, lowest[:kept]) for kept in reversed(range(len(accounts)))]
        figures = [span for figure in FIGURES for span in figure(shell)]
        for words, gauges, shown in choices:
            left, right = _format_counts(shell, words), _format_capacity(shown, accounts, gauges)
            right = [*figures, *right] if shown == accounts and not shell.tiny else right
            if styled_text.width(left) + styled_text.width(right) < room:
                break
        self.show([*parts, Part([("   ", ""), *styled_text.justify(left, right, room)])])


def _format_counts(shell: "Shell", words: bool) -> Line:
    found = Counter[str](member.state for member in shell.poller.members)
    line: Line = []
    for state, glyph in GLYPHS.items():
        if found[state] and state != "exited":
            look = styled_text.STATE_STYLES[state] + (" bold" if state == "waiting" else "")
            line += [
                (f"{glyph} {found[state]}", look),
                (f" {state}  " if words else " " if shell.tiny else "  ", "muted"),
            ]
    if unseen := sum(member.unseen for member in shell.poller.members):
        line += [(f"★ {unseen}", "good"), (" to review  " if words else "  ", "muted")]
    if unread := shell.poller.board.mail.get("operator"):
        line += [(f"✉ {unread}  ", "accent bold")]
    return line + ([("STALE  ", "bad bold")] if shell.poller.stale else [])


def _format_capacity(shown: "list[Capacity]", accounts: "list[Capacity]", gauges: bool) -> Line:
    line: Line = []
    for account in shown:
        left, look = account.left_pct or 0, {"HIGH": "good", "MED": "warn"}.get(account.capacity or "", "bad")
        several = sum(each.backend == account.backend for each in accounts) > 1
        line += [(f" {account.backend}{f':{account.label}' if several else ''} ", "muted")]
        line += [*styled_text.draw_gauge(left, look), (" ", "")] if gauges else []
        age = account.age_seconds or 0
        line += [
            (f"{left:.0f}% ", look),
            (f"({format_duration(age)} ago) " if age >= OLD_FIGURE_SECONDS else "", "muted"),
        ]
    return [*line, ("left ", "muted")] if line else []


class TroubleLine(Page):
    """Shows, under the header, a problem that lasts, such as a store that cannot be read."""

    can_focus = False
    _shown = ""

    def redraw(self, shell: "Shell") -> None:
        message = next(iter(shell.troubles.values()), "")
        if message != self._shown:
            self._shown, self.display = message, bool(message)
            self.show(lambda width: _format_message(message, "blocked", width))


class Notice(Page):
    """Shows a passing message above the footer."""

    can_focus = False
    _timer: Timer | None = None
    message = ""

    def say(self, message: str, status: str) -> None:
        self.clear()
        self.message, self.display = message, bool(message)
        self.show(lambda width: _format_message(message, status, width))
        self._timer = self.set_timer(4 if status == "ok" else 15, self.clear)

    def clear(self) -> None:
        if self._timer:
            self._timer.stop()
            self.message, self.display, self._timer = "", False, None

    def on_click(self) -> None:
        self.clear()


def _format_message(message: str, status: str, width: int) -> list[Line]:
    glyph, look = styled_text.STATUS_STYLES[status]
    first, *rest = styled_text.wrap(message[:2000], width - 1, "" if status == "ok" else look, "   ")
    return [[(f" {glyph} ", f"{look} bold"), *first[1:]], *rest]


class FooterBar(Bar):
    def redraw(self, shell: "Shell") -> None:
        owners: dict[str, Action] = {}
        for action in shell.actions:
            for key in shell.keymap.all(action.id)[:1]:
                owners.setdefault(key, action)
        shown = [action for action in owners.values() if action.in_footer]
        parts = {
            action.id: Part(
                styled_text.format_hints([(shell.keymap.key(action.id), action.words)]), partial(shell.perform, action)
            )
            for action in shown
        }
        doing = next(iter(list(shell.gateway.running.values())), "")
        status: Line = [(f"◌ {doing[:30]}… ", "info")] if doing else []
        room = self.size.width - styled_text.width(status) + 1
        # The palette and the help lead to all the rest, so they go last.
        room -= sum(styled_text.width(part.line) for part in parts.values())
        kept = ("help",) if shell.tiny else ("palette", "help", "back")
        for spare in ["quit", *(id for id in reversed(parts) if id not in kept)]:
            if room < 0 and spare in parts:
                room += styled_text.width(parts.pop(spare).line)
        self.show([Part([(" ", "")]), *parts.values(), Part(status)])
