"""The dialog that starts an agent on a prompt. The line under the prompt is the dry run, so Enter starts it."""

import asyncio
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.events import Key, Paste

from rostra.engine.backends import DEFAULT
from rostra.engine.system.text import format_count
from rostra.tui import receipt_lines, styled_text
from rostra.tui.dash.prompt_dialog import PromptDialog
from rostra.tui.dash.rows import Row
from rostra.tui.dash.start_options import StartOptions
from rostra.tui.dialogs.base import Hint
from rostra.tui.poller import Job
from rostra.tui.styled_text import Line
from rostra.tui.widgets import prompt_area
from rostra.tui.widgets.choice import Choice
from rostra.tui.widgets.combo import Combo
from rostra.tui.widgets.page import Page

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

REMEMBERED = ("coding_agent", "model", "preset", "permissions", "worktree", "account")
PAUSE_SECONDS = 0.25
"""How long typing must pause before the dry run is made again."""


class Starter(PromptDialog):
    """Its answer is the prompt, which may be empty. `read_arguments` then gives the rest."""

    def __init__(
        self, dash: "Dash", folder: str | None, host: str | None, *, in_place: bool, text: str, expanded: bool = False
    ) -> None:
        """`folder` is None for the current one. With `in_place`, it is a worktree to work in."""
        self._dash, self._given, self._in_place, self._expanded = dash, folder, in_place, expanded
        self._opened_in, self._selected = folder or dash.shell.project, dash.fleet.selected
        self.place = f"{self._opened_in} {host or ''}"
        super().__init__("new", text or dash.shell.drafts.get(f"new {self.place}", ""), self._opened_in, host)
        self._set_title(None)
        self.name_foreseen: str | None = None
        self._keeps_draft, self._tabbed_out = not text, False
        self._plan, self._fields = Page(id="about"), VerticalScroll(id="options", can_focus=False)
        self._plan.can_focus = self._fields.display = False
        self._options: dict[str, Any] = {}
        self._known: Mapping[str, Any] = {}
        self._form: StartOptions | None = None
        self._loading = dash.shell.spawn(self._load_choices())
        self._standby: str | None = None
        self.starting_ahead = dash.shell.spawn(self._start_ahead())
        self._checking = Job(dash.shell, "starter", self._try, draws=False)

    def _set_title(self, base: str | None) -> None:
        where = os.path.basename(self.folder.rstrip("/")) + (f" @ {self.host}" if self.host else "")
        base = base and re.sub(r"^([0-9a-f]{7})[0-9a-f]{33,}$", r"the remote's \1", base)
        styled_text.set_title(self.box, f"new · {where}" + (f" · from {base}" if base else ""), None)

    def body(self) -> ComposeResult:
        yield from (self.text, self.offers, self._fields, self._plan)

    def opened(self) -> None:
        self.text.move_cursor(self.text.document.end)
        self._checking.start()
        self._opening_options = self.shell.spawn(self._open_options()) if self._expanded else None

    async def _load_choices(self) -> None:
        """Begin with what the dash last used in this project; failing that, with a new worktree."""
        shell, installed = self._dash.shell, [] if self.host else self._dash.installed
        self._known = known = (await shell.gateway.verb("member choices", {"dir": self._given}, host=self.host)).receipt
        last = known.get("last") or {}
        prompt_area.add_older_prompts(shell, known.get("prompts", []))
        options = {"coding_agent": DEFAULT, "permissions": "own", "worktree": True}
        options |= {name: last[name] for name in ("coding_agent", "model") if name in last}
        with suppress(KeyError, ValueError):
            options |= json.loads(shell.drafts[f"choices {self.place}"])
        if installed and options["coding_agent"] not in installed:
            options |= {"coding_agent": installed[0], "model": None, "account": None}
        if known.get("presets", {}).get(options.get("preset")) != options["coding_agent"]:
            options["preset"] = None
        options["worktree"] = bool(options["worktree"] and known.get("is_repository") and not self._in_place)
        self._options = options

    async def _start_ahead(self) -> None:
        arguments = await self.read_arguments("")
        if not (self.host or arguments.get("on") or self.answer.done()):
            self._standby = await self._dash.shell.gateway.start_ahead(arguments)

    async def drop_standby(self) -> None:
        await asyncio.wait([self.starting_ahead])
        if self._standby:
            await self._dash.shell.gateway.drop_started_ahead(self._standby)

    async def read_arguments(self, prompt: str) -> dict[str, Any]:
        await asyncio.shield(self._loading)
        given = self._options | {"dir": self._given if self.folder == self._opened_in else self.folder}
        given |= self.build_prompt_arguments(prompt) if prompt.strip() else {}
        return {name: value for name, value in given.items() if value}

    async def _try(self) -> None:
        text = None
        while text != self.text.text:
            text = self.text.text
            await asyncio.sleep(PAUSE_SECONDS if self._plan.lines else 0)
        if self.answer.done():
            return
        arguments = await self.read_arguments(text)
        plan, code = await self.shell.gateway.verb("member create", arguments, host=self.host)
        if not self.answer.done():
            self.name_foreseen = plan.get("name")
            self._set_title(plan.get("base"))
            self._plan.show(
                lambda width: receipt_lines.format_message(plan, width) if code else _sum_up(plan, arguments, width)
            )

    def hints(self) -> Iterable[Hint]:
        key = self.shell.keymap.key
        yield key("send"), "start", self._start
        if self.text.has_focus or not self._form:
            yield from self.list_offer_hints() or [
                ("tab", "options", self._go_to_options),
                ("↑", "earlier prompts", None),
                (key("newline"), "new line", None),
                (key("paste_image"), "image", None),
            ]
        else:
            yield "tab", "next", self.focus_next
            if isinstance(self.focused, Choice) or (isinstance(self.focused, Combo) and self.focused.options):
                yield "←→", "choose", None
        yield "esc", "keep draft", self.close

    async def take(self, event: Key | Paste) -> None:
        await self._ready.wait()
        if self._opening_options:
            await asyncio.wait([self._opening_options])
        if isinstance(event, Key) and event.key in ("left", "right") and self._form and self.focused is not self.text:
            await self._offer_branches()
        await super().take(event)
        if self._tabbed_out:
            self._tabbed_out = False
            await self._go_to_options()

    def pressed(self, event: Key) -> bool:
        in_text = self.focused is self.text
        if self.shell.keymap.matches("send", event):
            self._start()
        elif event.key == "tab" and not self._form:
            self._tabbed_out = True
        elif event.key == "tab" or (event.key == "down" and not in_text):
            self.focus_next()
        elif event.key == "shift+tab" or (event.key == "up" and not in_text):
            self.focus_previous()
        elif event.key in ("left", "right") and isinstance(self.focused, Combo):
            return self.focused.step(1 if event.key == "right" else -1)
        else:
            return in_text and self.text.take(event)
        return True

    async def _open_options(self) -> StartOptions:
        await asyncio.shield(self._loading)
        if not self._form:
            form = StartOptions(self._options, self._known, self.shell.backends, self.folder)
            await self._fields.mount_all(form.build_rows())
            self._form, self._fields.display = form, True
            self._read_options()
            self.shell.spawn(self._offer_branches())
        return self._form

    async def _go_to_options(self) -> None:
        self.set_focus((await self._open_options()).editors["project"])

    async def _offer_branches(self) -> None:
        names, row = await self.read_names(), self._selected
        can_stack = row and row.worktree and row.project == names.get("project") and not self._in_place
        if self._form:
            self._form.offer_branches(names.get("branches", []), row.name if row and can_stack else None)

    def _read_options(self) -> None:
        if self._form:
            self._options, self.folder = self._form.read_arguments(), self._form.read_project() or self._opened_in

    def _changed(self) -> None:
        if not self.answer.done():
            self._keep()
            self.refresh_offers()
            self._checking.start()

    on_text_area_changed = on_input_changed = on_choice_changed = _changed

    def on_descendant_focus(self) -> None:
        for editor in self._form.editors.values() if self._form else ():
            editor.siblings[0].set_class(editor is self.focused, "-here")
        if self._form:
            self.shell.spawn(self._offer_branches())
        self.refresh_offers()
        self.show_hints()

    def _keep(self) -> None:
        self._read_options()
        if self._keeps_draft:
            self.shell.keep_draft(f"new {self.place}", self.text.draft)

    def close(self, answer: str | None = None) -> None:
        if not self.answer.done():
            self._keep()
        super().close(answer)

    def _start(self) -> None:
        self.close(self.text.text)


def _sum_up(plan: Mapping[str, Any], arguments: Mapping[str, Any], width: int) -> list[Line]:
    agent = " ".join(filter(None, (plan["backend"], arguments.get("preset"), arguments.get("model"))))
    rights = "your own permissions" if plan["permissions"] == "own" else plan["permissions"]
    where = f"new worktree {plan['name']}" if plan.get("worktree") else f"{plan['name']}, in {plan['cwd']}"
    where += f" on {arguments['on']}" if "on" in arguments else ""
    images = f" · {format_count(len(arguments['attach']), 'image')}" if "attach" in arguments else ""
    return [
        *styled_text.wrap(f"{agent} · {rights} · {where}{images}", width, "info"),
        *(styled_text.wrap(plan["notes"], width, "warn") if plan["notes"] else []),
    ]


async def start_member(dash: "Dash", inside: Row | None = None, text: str = "", *, expanded: bool = False) -> bool:
    """Ask for a prompt and start an agent on it, in the selected row's project or in the worktree `inside`.

    With `expanded`, the options are open from the start.
    """
    shell, row = dash.shell, dash.fleet.selected
    elsewhere = row.project if row and (row.host or row.project != shell.project) else None
    host = row.host if row else None
    dialog = Starter(
        dash, inside.folder if inside else elsewhere, host, in_place=bool(inside), text=text, expanded=expanded
    )
    prompt = await shell.ask(dialog)
    is_started = prompt is not None and await _create_member(dash, dialog, prompt, host, remember=not inside)
    shell.spawn(dialog.drop_standby())
    return is_started


async def _create_member(dash: "Dash", dialog: Starter, prompt: str, host: str | None, *, remember: bool) -> bool:
    shell = dash.shell
    draft = f"new {dialog.place}"
    # While it is on its way it is no draft, or a second Enter could start another agent on it.
    shell.keep_draft(draft, "")
    arguments = await dialog.read_arguments(prompt)
    await asyncio.wait([dialog.starting_ahead])
    dash.expect(dialog.name_foreseen)
    receipt, code = await shell.verbs.run("member create", arguments, host)
    dash.arrived(receipt.get("worktree") if code else receipt["member_id"])
    if prompt.strip():
        prompt_area.remember_prompt(shell, prompt)
        if receipt.get("reason_code") in ("setup_failed", "setup_timeout") and "worktree" in receipt:
            key = shell.keymap.key
            shell.keep_draft(f"new {receipt['worktree']} {host or ''}", prompt)
            way = f"On its row, {key('set_up')} runs it again, and {key('prompt')} starts an agent with your prompt."
            shell.say(f"Setup failed, so no agent was started. {way}", "blocked")
        elif code:
            shell.keep_draft(draft, "\n\n".join(filter(None, (prompt, shell.drafts.get(draft)))))
            shell.say(f"{receipt['message']} The prompt is kept as a draft.", "blocked")
    if remember and not code:
        shell.drafts[f"choices {dialog.folder} {host or ''}"] = json.dumps(
            {name: arguments.get(name) for name in REMEMBERED}
        )
    return not code
