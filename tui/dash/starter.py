"""The dialog that starts an agent on a prompt. The line under the prompt is the dry run, so Enter starts it."""

import asyncio
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.events import Key
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label

from rostra.engine.backends import DEFAULT
from rostra.engine.dispatch import catalog
from rostra.tui import receipt_lines, styled_text
from rostra.tui.dash.rows import Row
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.poller import Job
from rostra.tui.styled_text import Line
from rostra.tui.widgets import prompt_area
from rostra.tui.widgets.choice import Choice
from rostra.tui.widgets.page import Page

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

REMEMBERED = ("coding_agent", "model", "permissions", "worktree", "account")
_PLACEHOLDERS = {"model": "the agent's default", "name": "from the prompt", "base": "the branch that is checked out"}
_PLACEHOLDERS |= {"branch": "an existing one; by default a new one", "account": "the chosen one"}
PAUSE_SECONDS = 0.25
"""How long typing must pause before the dry run is made again."""


class Starter(Dialog[str]):
    """Its answer is the prompt, which may be empty. `read_arguments` then gives the rest."""

    acts = True

    def __init__(self, dash: "Dash", folder: str | None, host: str | None, *, in_place: bool, text: str) -> None:
        """`folder` is None for the current one. With `in_place`, it is a worktree to work in."""
        self._where = os.path.basename(folder or dash.shell.project) + (f" @ {host}" if host else "")
        super().__init__(f"new · {self._where}")
        self._dash, self._folder, self._host, self._in_place = dash, folder, host, in_place
        self.place = f"{folder or dash.shell.project} {host or ''}"
        self.name_foreseen: str | None = None
        draft = dash.shell.drafts.get(f"new {self.place}", "")
        self._text = prompt_area.PromptArea(text or draft, "What should it do?")
        self._keeps_draft = not text
        self._plan, self._fields = Page(id="about"), VerticalScroll(id="options", can_focus=False)
        self._plan.can_focus = self._fields.display = False
        self._options: dict[str, Any] = {}
        self._models: Mapping[str, list[str]] = {}
        self._editors: dict[str, Input | Choice] = {}
        self._loading = dash.shell.spawn(self._load_choices())
        self._standby: str | None = None
        self.starting_ahead = dash.shell.spawn(self._start_ahead())
        self._checking = Job(dash.shell, "starter", self._try, draws=False)

    def body(self) -> ComposeResult:
        yield from (self._text, self._fields, self._plan)

    def opened(self) -> None:
        self._text.move_cursor(self._text.document.end)
        self._checking.start()

    async def _load_choices(self) -> None:
        """Begin with what the dash last used in this project; failing that, with a new worktree."""
        shell, installed = self._dash.shell, [] if self._host else self._dash.installed
        known = (await shell.gateway.verb("member choices", {"dir": self._folder}, host=self._host)).receipt
        last, self._models = known.get("last") or {}, known.get("models", {})
        prompt_area.add_older_prompts(shell, known.get("prompts", []))
        options = {"coding_agent": DEFAULT, "permissions": "own", "worktree": True}
        options |= {name: last[name] for name in ("coding_agent", "model") if name in last}
        with suppress(KeyError, ValueError):
            options |= json.loads(shell.drafts[f"choices {self.place}"])
        if installed and options["coding_agent"] not in installed:
            options |= {"coding_agent": installed[0], "model": None, "account": None}
        options["worktree"] = bool(options["worktree"] and known.get("is_repository") and not self._in_place)
        self._options = options

    async def _start_ahead(self) -> None:
        arguments = await self.read_arguments("")
        if not (self._host or self.answer.done()):
            self._standby = await self._dash.shell.gateway.start_ahead(arguments)

    async def drop_standby(self) -> None:
        await asyncio.wait([self.starting_ahead])
        if self._standby:
            await self._dash.shell.gateway.drop_started_ahead(self._standby)

    async def read_arguments(self, prompt: str) -> dict[str, Any]:
        await asyncio.shield(self._loading)
        given = self._options | {"dir": self._folder, "prompt": prompt if prompt.strip() else None}
        return {name: value for name, value in given.items() if value}

    async def _try(self) -> None:
        text = None
        while text != self._text.text:
            text = self._text.text
            await asyncio.sleep(PAUSE_SECONDS if self._plan.lines else 0)
        if self.answer.done():
            return
        plan, code = await self.shell.gateway.verb("member create", await self.read_arguments(text), host=self._host)
        if not self.answer.done():
            self.name_foreseen = plan.get("name")
            base = f" · from {plan['base']}" if plan.get("base") else ""
            styled_text.set_title(self.box, f"new · {self._where}{base}", None)
            self._plan.show(
                lambda width: receipt_lines.format_message(plan, width) if code else self._sum_up(plan, width)
            )

    def _sum_up(self, plan: Mapping[str, Any], width: int) -> list[Line]:
        agent = " ".join(filter(None, (plan["backend"], self._options.get("model"))))
        rights = "your own permissions" if plan["permissions"] == "own" else plan["permissions"]
        where = f"new worktree {plan['name']}" if plan.get("worktree") else f"{plan['name']}, in {plan['cwd']}"
        # A dry run's message is its plan, and then any note.
        note = plan["message"].partition(f"{plan['cwd']}. ")[2]
        return [
            *styled_text.wrap(f"{agent} · {rights} · {where}", width, "info"),
            *(styled_text.wrap(note, width, "warn") if note else []),
        ]

    def hints(self) -> Iterable[Hint]:
        yield self.shell.keymap.key("send"), "start", self._start
        if self._text.has_focus or not self._editors:
            yield "tab", "options", self._go_to_options
            yield "↑", "earlier prompts", None
            yield self.shell.keymap.key("newline"), "new line", None
        else:
            yield "tab", "next", self.focus_next
            if isinstance(self.focused, Choice):
                yield "←→", "choose", None
            elif isinstance(self.focused, Input) and self.focused.suggester:
                yield "→", "complete", None
        yield "esc", "keep draft", self.close

    async def take(self, event: Any) -> None:
        if isinstance(event, Key) and event.key == "tab" and not self._editors:
            await self._ready.wait()
            return await self._go_to_options()
        return await super().take(event)

    def pressed(self, event: Key) -> bool:
        if self.shell.keymap.matches("send", event):
            self._start()
        elif event.key == "tab" or (event.key == "down" and self.focused is not self._text):
            self.focus_next()
        elif event.key == "shift+tab" or (event.key == "up" and self.focused is not self._text):
            self.focus_previous()
        else:
            return self.focused is self._text and self._text.take(event)
        return True

    async def _go_to_options(self) -> None:
        if not self._editors:
            await asyncio.shield(self._loading)
            given, fields = self._options, {field.name: field for field in catalog.load("member create").fields}
            self._editors = {
                "coding_agent": Choice(self.shell.backends, given["coding_agent"]),
                "model": Input(given.get("model"), compact=True),
                "permissions": Choice(fields["permissions"].choices, given["permissions"]),
                "worktree": Choice(["no", "yes"], "yes" if given["worktree"] else "no"),
                **{name: Input(given.get(name), compact=True) for name in ("name", "base", "branch", "account")},
            }
            rows = [
                Horizontal(Label(name.removeprefix("coding_")), each, classes="field")
                for name, each in self._editors.items()
            ]
            self._fields.display = True
            await self._fields.mount_all(rows)
            self._read_options()
        self.set_focus(self._editors["coding_agent"])

    def _read_options(self) -> None:
        """Take the options from their fields. A model and an account belong to one agent, and go with it."""
        if not self._editors:
            return
        agent = self._editors["coding_agent"].value
        models = [model for model in self._models.get(agent, []) if model.isprintable()]
        for name, editor in self._editors.items():
            if isinstance(editor, Input):
                editor.placeholder = _PLACEHOLDERS[name]
                if name in ("model", "account") and agent != self._options["coding_agent"]:
                    editor.value = ""
                if name == "model" and models:
                    editor.suggester, editor.placeholder = SuggestFromList(models), f"before: {', '.join(models)}"
        values: dict[str, Any] = {name: editor.value.strip() for name, editor in self._editors.items()}
        self._options = values | {"worktree": values["worktree"] == "yes"}

    def _changed(self) -> None:
        if not self.answer.done():
            self._keep()
            self._checking.start()

    on_text_area_changed = on_input_changed = on_choice_changed = _changed

    def on_descendant_focus(self) -> None:
        for editor in self._editors.values():
            editor.siblings[0].set_class(editor is self.focused, "-here")
        self.show_hints()

    def _keep(self) -> None:
        self._read_options()
        if self._keeps_draft:
            self.shell.keep_draft(f"new {self.place}", self._text.draft)

    def close(self, answer: str | None = None) -> None:
        if not self.answer.done():
            self._keep()
        super().close(answer)

    def _start(self) -> None:
        self.close(self._text.text)


async def start_member(dash: "Dash", inside: Row | None = None, text: str = "") -> bool:
    """Ask for a prompt and start an agent on it, in the selected row's project or in the worktree `inside`."""
    shell, row = dash.shell, dash.fleet.selected
    elsewhere = row.project if row and (row.host or row.project != shell.project) else None
    host = row.host if row else None
    dialog = Starter(dash, inside.folder if inside else elsewhere, host, in_place=bool(inside), text=text)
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
    dash.arrived(None if code else receipt["member_id"])
    if prompt.strip():
        prompt_area.remember_prompt(shell, prompt)
        if code:
            shell.keep_draft(draft, "\n\n".join(filter(None, (prompt, shell.drafts.get(draft)))))
            shell.say(f"{receipt['message']} The prompt is kept as a draft.", "blocked")
    if remember and not code:
        shell.drafts[f"choices {dialog.place}"] = json.dumps({name: arguments.get(name) for name in REMEMBERED})
    return not code
