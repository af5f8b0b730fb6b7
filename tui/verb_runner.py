"""Runs a verb on screen: asks for its arguments, confirms its dry run, executes it and shows the result."""

import asyncio
import json
import signal
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rostra.engine.declaration.command_line import command_line
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import catalog
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.system import terminal
from rostra.tui.dialogs.form import Form
from rostra.tui.dialogs.text_page import make_result_page

if TYPE_CHECKING:
    from rostra.tui.app import Shell


class Call(NamedTuple):
    arguments: Mapping[str, Any]
    host: str | None = None


OnConfirm = Callable[[Mapping[str, Any]], None] | None
"""A callback that receives the arguments when the operator confirms."""


class VerbRunner:
    """Runs verbs and shows their outcomes. A method returns None if the operator backed out."""

    def __init__(self, shell: "Shell") -> None:
        self._shell = shell

    async def form(
        self,
        name: str,
        given: Mapping[str, Any] | None = None,
        host: str | None = None,
        *,
        agreed: OnConfirm = None,
        focus: str | None = None,
        only: Sequence[str] = (),
        about: str = "",
    ) -> Outcome | None:
        """Ask for a verb's arguments, or `only` some, then confirm it. What was typed is kept until it succeeds.

        `about` is shown above the fields, in place of the verb's summary.
        """
        from rostra.tui.dialogs.confirm import Confirm

        shell, verb, key = self._shell, catalog.load(name), f"{name} {given} {host}"
        if not verb.fields:
            return await self.confirm(name, {}, host)
        refusal = None
        while True:
            dialog = Form(
                verb, json.loads(shell.drafts[key]) if key in shell.drafts else given or {}, host, focus, refusal
            )
            dialog.summary = about or verb.summary
            if only:
                dialog.ask_only(only)
            elif not (shell.poller.board.tasks or "assignment" in dialog.values):
                # Someone who never plans has none.
                dialog.fields = [each for each in verb.fields if each.required or each.name != "assignment"]
            dialog.keep = lambda values: shell.keep_draft(key, json.dumps(values))
            arguments = await shell.ask(dialog)
            if arguments is None:
                return None
            confirmation = Confirm(verb, [Call(arguments, host)], "")
            if passed := await shell.ask(confirmation) if verb.mutates else [Call(arguments, host)]:
                if agreed:
                    agreed(arguments)
                outcome = await self.run(name, *passed[0])
                if not outcome.exit_code:
                    shell.drafts.pop(key, None)
                return outcome
            focus, refusal = dialog.field_in_focus, confirmation.refusal

    async def confirm(
        self,
        name: str,
        arguments: Mapping[str, Any],
        host: str | None = None,
        *,
        note: str = "",
        quiet: bool = False,
    ) -> Outcome | None:
        """Show the dry run and execute once confirmed; a query runs at once. `note` adds a warning to the dialog.

        If the change has become another by then, this says how and asks again, unless the user has gone on.
        """
        from rostra.tui.dialogs.confirm import Confirm

        shell, verb, call = self._shell, catalog.load(name), Call(arguments, host)
        while passed := await shell.ask(Confirm(verb, [call], note)) if verb.mutates else [call]:
            agreed_at, outcome = shell.typing.last_at, await self.run(name, *passed[0], quiet=quiet)
            receipt = outcome.receipt
            if (
                receipt["reason_code"] != "change_differs"
                or shell.typing.last_at != agreed_at
                or shell.screen_stack[1:]
            ):
                return outcome
            shell.notice.clear()
            call = passed[0]
        return None

    async def confirm_each(
        self, name: str, calls: Sequence[Call], note: str = "", *, quiet: bool = False
    ) -> list[Outcome]:
        """Ask for one confirmation of several calls of a verb, and run those whose dry run passed."""
        from rostra.tui.dialogs.confirm import Confirm

        verb = catalog.load(name)
        passed = await self._shell.ask(Confirm(verb, calls, note)) if verb.mutates else calls
        return await self.run_each(name, passed or (), quiet=quiet)

    async def run_each(self, name: str, calls: Sequence[Call], *, quiet: bool = False) -> list[Outcome]:
        """Run several calls of a verb. All start at once, so neither a quit nor a hanging host drops one."""
        outcomes = await asyncio.gather(*(self.run(name, *call, quiet=quiet) for call in calls))
        if len(outcomes) > 1:
            failed = [each.receipt["message"] for each in outcomes if each.exit_code]
            done = f"{name}: {len(outcomes) - len(failed)} of {len(outcomes)} done."
            self._shell.say(" ".join([done, *failed]), "blocked" if failed else "ok")
        return outcomes

    async def run(
        self, name: str, arguments: Mapping[str, Any], host: str | None = None, *, quiet: bool = False
    ) -> Outcome:
        """Execute a verb without asking, as when another dialog has confirmed. `quiet` shows only its message."""
        shell, verb = self._shell, catalog.load(name)
        outcome = await shell.gateway.verb(name, arguments, execute=verb.mutates, host=host)
        shell.poller.refresh()
        if argv := outcome.receipt.get("terminal_argv"):
            if self.hand_over(argv, outcome.receipt.get("terminal_env", {})):
                shell.say(f"`{argv[0]}` ended with an error. Try `rostra {name}` in a shell.", "blocked")
        elif not quiet and _needs_result_page(verb, outcome) and len(shell.screen_stack) == 1:
            line = command_line(verb, arguments, host=host)
            shell.ask(make_result_page(name, outcome.receipt, verb.options.get("columns", {}), line))
        else:
            shell.say(outcome.receipt["message"], outcome.receipt["status"])
        return outcome

    def hand_over(self, argv: Sequence[str], env: Mapping[str, str], cwd: str | None = None) -> int:
        """Lend the terminal to a program, and return its exit code."""
        with self._shell.suspend():
            # Ctrl-C is meant for the program. It would inherit `SIG_IGN`, but does not inherit a handler.
            before = signal.signal(signal.SIGINT, lambda *_: None)
            # An exception that left this block would wreck the screen.
            try:
                code = terminal.run_interactive(argv, env, cwd)
            except OSError:
                code = 127
            signal.signal(signal.SIGINT, before)
        self._shell.refresh(layout=True)
        return code

    async def copy(self, text: str) -> None:
        self._shell.copy_to_clipboard(text)
        await self._shell.gateway.copy(text)


def _needs_result_page(verb: Verb, outcome: Outcome) -> bool:
    if outcome.receipt.get("output"):
        return True
    return not (outcome.exit_code or verb.mutates or verb.options.get("terminal"))
