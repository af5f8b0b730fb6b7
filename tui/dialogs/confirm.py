"""The confirmation of a mutation: what its dry run says. The command line and the other fields are a key away."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.events import Key

from rostra.engine.declaration.command_line import command_line
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.errors import join_sentences
from rostra.tui import receipt_lines
from rostra.tui.dialogs.agreement import Agreement
from rostra.tui.dialogs.base import Hint
from rostra.tui.dialogs.picker import Question
from rostra.tui.styled_text import Line
from rostra.tui.verb_runner import Call
from rostra.tui.widgets.page import Page

_BOUND = {"expect": "change_id", "turn": "turn"}
"""The arguments that hold a call to what its dry run showed, each with its field in that receipt."""


class Confirm(Agreement[list[Call]]):
    """Asks whether to execute. Its answer is the calls whose dry run passed, each bound to the change shown."""

    def __init__(self, verb: Verb, calls: Sequence[Call], note: str = "") -> None:
        self._dangerous = verb.options.get("dangerous", False)
        title = verb.name + (f" × {len(calls)}" if len(calls) > 1 else "")
        super().__init__(f"⚠ {title}" if self._dangerous else title, classes="-dangerous" if self._dangerous else "")
        self._verb, self._calls, self._note = verb, calls, note
        self._outcomes: list[Outcome] = []
        self._read: list[Outcome] = []
        self._detailed = False
        self._page = Page(self._write, classes="body")

    @property
    def command(self) -> str:
        return "\n".join(self._lines)

    @property
    def _lines(self) -> list[str]:
        return [command_line(self._verb, call.arguments, host=call.host) for call in self._passed or self._calls]

    @property
    def _commit_message(self) -> str | None:
        """The message of the commit that it would make, if that is one line."""
        message = self._outcomes[0].receipt.get("commit_message") if len(self._outcomes) == 1 else None
        return message if message and "\n" not in message else None

    @property
    def _passed(self) -> list[Call]:
        tried = zip(self._calls, self._outcomes, strict=False)
        return [self._bind(call, outcome.receipt) for call, outcome in tried if not outcome.exit_code]

    def _bind(self, call: Call, receipt: Mapping[str, Any]) -> Call:
        names = (field.name for field in self._verb.fields if field.name in _BOUND)
        return Call(
            {**call.arguments, **{name: got for name in names if (got := receipt.get(_BOUND[name]))}}, call.host
        )

    @property
    def _whole_undo(self) -> int | None:
        """The checkpoint that an undo offers to go back to, where it cannot take back one turn alone."""
        refusal = self.refusal or {}
        return refusal["to"] if refusal.get("reason_code") in ("undo_overlaps", "undo_crosses_gap") else None

    @property
    def _stopped_files(self) -> list[str]:
        """The files at which the inspection has stopped the only call."""
        receipt = self._outcomes[0].receipt if len(self._outcomes) == 1 else {}
        allows = any(field.name == "allow" for field in self._verb.fields)
        return receipt["files"] if allows and receipt.get("reason_code") == "inspection_stopped" else []

    @property
    def _can_send_back(self) -> bool:
        """Whether the only call names a worktree, and is refused for a conflict that its agent could resolve."""
        is_conflict = len(self._calls) == 1 and (self.refusal or {}).get("reason_code") == "integration_conflict"
        return is_conflict and bool(self._calls[0].arguments.get("target"))

    @property
    def refusal(self) -> Mapping[str, Any] | None:
        """The receipt of the first dry run that failed."""
        return next((outcome.receipt for outcome in self._outcomes if outcome.exit_code), None)

    def body(self) -> ComposeResult:
        yield self._page

    async def read(self) -> None:
        gateway, few = self.shell.gateway, asyncio.Semaphore(4)

        async def one(call: Call) -> Outcome:
            async with few:
                return await gateway.verb(self._verb.name, call.arguments, host=call.host)

        self._read = await asyncio.gather(*map(one, self._calls))
        if len(self._read) == 1 and (refusal := self._read[0].receipt)["reason_code"] == "change_differs":
            # The change is not the one that was seen. Say how, and take more than the usual Enter for the new one.
            arguments = {
                name: each for name, each in self._calls[0].arguments.items() if name not in ("expect", "allow")
            }
            self._calls, self._dangerous = [Call(arguments, self._calls[0].host)], True
            self._note = join_sentences(f"It has changed since you saw it: {refusal['differences']}.", self._note)
            self._read = [await one(self._calls[0])]

    def show(self) -> None:
        self._outcomes = self._read
        self._page.show(self._write)

    def _write(self, width: int) -> list[Line]:
        lines = [line for outcome in self._outcomes for line in receipt_lines.format_message(outcome.receipt, width)]
        lines = lines or [[("◌ Checking; nothing is done yet…", "muted")]]
        lines += receipt_lines.format_message({"status": "warning", "message": self._note}, width)
        if self._detailed:
            lines += [[], *(row for each in self._lines for row in receipt_lines.format_command(each, width))]
        if len(self._outcomes) == 1:
            fields = self._outcomes[0].receipt if self._detailed else _select_main_fields(self._outcomes[0].receipt)
            details = receipt_lines.format_details(fields, self._verb.options.get("columns", {}), width - 2)
            lines += [[], *([("  ", ""), *line] for line in details)] if details else []
        return lines

    def hints(self) -> Iterable[Hint]:
        if passed := self._passed:
            some = f" for {len(passed)} of {len(self._calls)}" if len(passed) < len(self._calls) else ""
            yield "y" if self._dangerous else "enter", f"do it{some}", lambda: self.close(passed)
        if self._stopped_files:
            yield "!", "let it through", self._allow
        if self._whole_undo is not None:
            yield "!", f"go back to checkpoint {self._whole_undo}", self._undo_whole
        if self._can_send_back:
            yield "b", "send back", self._send_back
        if self._commit_message:
            yield "m", "edit message", self._edit_message
        yield "tab", "less" if self._detailed else "details", self._toggle_details
        yield "c", "copy command", lambda: self.copy(self.command)
        yield "esc", "back", self.close

    def _edit_message(self) -> None:
        asked = self.shell.ask(Question("commit message", self._commit_message or "", does="keep"))

        async def take_message() -> None:
            if message := (await asked or "").strip():
                call = (self._passed or self._calls)[0]
                # Only a commit's message changes, so the dry run stands and the next key may confirm it at once.
                self._calls = [Call({**call.arguments, "message": message}, call.host)]
                await self.reload()

        self.shell.spawn(take_message())

    def _allow(self) -> None:
        """Try again with the stopped files allowed. That is remembered only if the call is then confirmed."""
        call = self._bind(self._calls[0], self._outcomes[0].receipt)
        allowed = [*call.arguments.get("allow", ()), *self._stopped_files]
        self._calls, self._outcomes, self.shown = [Call({**call.arguments, "allow": allowed}, call.host)], [], False
        self.shell.spawn(self.reload())

    def _undo_whole(self) -> None:
        call, self._dangerous = Call({**self._calls[0].arguments, "to": self._whole_undo}, self._calls[0].host), True
        self._calls, self._outcomes, self.shown = [call], [], False
        self.shell.spawn(self.reload())

    def _send_back(self) -> None:
        shell, (arguments, host) = self.shell, self._calls[0]
        self.close()
        shell.spawn(shell.verbs.confirm("workspace return", {"target": arguments["target"]}, host))

    def _toggle_details(self) -> None:
        self._detailed = not self._detailed
        self._page.show(self._write)
        self.show_hints()

    def pressed(self, event: Key) -> bool:
        if self._passed and (event.key == "y" or (event.key == "enter" and not self._dangerous)):
            self.agree(self._passed, event)
        elif self.shell.typing.in_word:
            self.cancel()
        elif event.key == "tab":
            self._toggle_details()
        elif event.key == "enter" and not self._passed:
            self.close()
        elif event.key == "m" and self._commit_message:
            self._edit_message()
        elif event.character == "!" and self._stopped_files:
            self._allow()
        elif event.character == "!" and self._whole_undo is not None:
            self._undo_whole()
        elif event.key == "b" and self._can_send_back:
            self._send_back()
        elif event.key == "c":
            self.copy(self.command)
        elif event.key in ("n", "q"):
            self.cancel("")
        elif (way := self.way(event)) and (way in ("up", "down") or not event.is_printable):
            self._page.move(way)
        elif event.is_printable:
            self.cancel()
        return True


def _select_main_fields(plan: Mapping[str, Any]) -> dict[str, Any]:
    """Return what one sentence of a dry run cannot hold: its tables, its text, and a commit message that it cuts.

    The sentence names the first ten findings.
    """
    return {
        name: value
        for name, value in plan.items()
        if name in ("text", "output")
        or (name == "commit_message" and value and value not in plan["message"])
        or (isinstance(value, list) and len(value) > (10 if name == "findings" else 0) and isinstance(value[0], dict))
    }
