"""The confirmation of a mutation: its dry run, and the command line that does the same."""

import asyncio
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.events import Key

from rostra.engine.declaration.command_line import command_line
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch.receipts import Outcome
from rostra.tui import receipt_lines
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.styled_text import Line
from rostra.tui.verb_runner import Call
from rostra.tui.widgets.page import Page


class Confirm(Dialog[list[Call]]):
    """Asks whether to execute. Its answer is the calls whose dry run passed."""

    def __init__(self, verb: Verb, calls: Sequence[Call], note: str = "") -> None:
        self._dangerous = verb.options.get("dangerous", False)
        title = verb.name + (f" × {len(calls)}" if len(calls) > 1 else "")
        super().__init__(f"⚠ {title}" if self._dangerous else title, classes="-dangerous" if self._dangerous else "")
        self._verb, self._calls, self._note = verb, calls, note
        self._outcomes: list[Outcome] = []
        self._page = Page(self._write, classes="body")
        self.command = "\n".join(command_line(verb, call.arguments, host=call.host) for call in calls)

    @property
    def _passed(self) -> list[Call]:
        return [call for call, outcome in zip(self._calls, self._outcomes, strict=False) if not outcome.exit_code]

    def body(self) -> ComposeResult:
        yield self._page

    def opened(self) -> None:
        self.shell.spawn(self._try())

    async def _try(self) -> None:
        gateway, few = self.shell.gateway, asyncio.Semaphore(4)

        async def one(call: Call) -> Outcome:
            async with few:
                return await gateway.verb(self._verb.name, call.arguments, host=call.host)

        self._outcomes = await asyncio.gather(*map(one, self._calls))
        if not self.answer.done():
            self._page.show(self._write)
            self.show_hints()

    def _write(self, width: int) -> list[Line]:
        lines = [line for outcome in self._outcomes for line in receipt_lines.format_message(outcome.receipt, width)]
        lines = lines or [[("◌ Checking; nothing is done yet…", "muted")]]
        lines += receipt_lines.format_message({"status": "warning", "message": self._note}, width)
        lines += [[], *(line for each in self._calls for line in receipt_lines.format_command(self._line(each), width))]
        if len(self._outcomes) == 1:
            details = receipt_lines.format_details(
                _fields_to_show(self._outcomes[0].receipt), self._verb.options.get("columns", {}), width - 2
            )
            lines += [[], *([("  ", ""), *line] for line in details)] if details else []
        return lines

    def _line(self, call: Call) -> str:
        return command_line(self._verb, call.arguments, host=call.host)

    def hints(self) -> Iterable[Hint]:
        if passed := self._passed:
            some = f" for {len(passed)} of {len(self._calls)}" if len(passed) < len(self._calls) else ""
            yield "y" if self._dangerous else "enter", f"do it{some}", lambda: self.close(passed)
        yield "c", "copy command", lambda: self.copy(self.command)
        yield "esc", "back", self.close

    def pressed(self, event: Key) -> bool:
        if self._passed and (event.key == "y" or (event.key == "enter" and not self._dangerous)):
            self.close(self._passed)
        elif event.key == "c":
            self.copy(self.command)
        elif event.key in ("n", "q"):
            self.close()
        elif way := self.way(event):
            self._page.move(way)
        return True


def _fields_to_show(plan: Mapping[str, Any]) -> dict[str, Any]:
    """Return a dry run's fields without ids and without what its message already says. Commits are shortened."""
    told = set(re.findall(r"[^\s,`]*[^\s,`.]", plan["message"]))
    return {
        name: value[:12] if isinstance(value, str) and re.fullmatch("[0-9a-f]{40,64}", value) else value
        for name, value in plan.items()
        if not name.endswith("_id") and name != "route" and str(value) not in told
    }
