"""The dialog in which a prompt is written. It shows the dry run under the text, so Enter confirms and sends."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.events import Key

from rostra.engine.verbs.dash import MemberView
from rostra.tui import receipt_lines
from rostra.tui.dash.prompt_dialog import PromptDialog
from rostra.tui.dialogs.base import Hint
from rostra.tui.dialogs.picker import Picker
from rostra.tui.poller import Job
from rostra.tui.verb_runner import Call
from rostra.tui.widgets import prompt_area
from rostra.tui.widgets.page import Page

if TYPE_CHECKING:
    from rostra.tui.app import Shell

MOST_DRY_RUNS = 3
"""With several members, the dry runs of this many are shown."""
_COMMAND = re.compile(r"/[A-Za-z][\w:-]*( [^\n]*)?")


class Composer(PromptDialog):
    def __init__(self, members: Sequence[MemberView], draft: str) -> None:
        title = f"prompt for {', '.join(member.name for member in members)}"
        super().__init__(title, draft, members[0].cwd, members[0].host)
        self._members, self._key = members, draft_key(members)
        self._plan = Page(id="about")
        self._plan.can_focus = False

    def body(self) -> ComposeResult:
        yield from (self.text, self.offers, self._plan)

    def opened(self) -> None:
        self.text.move_cursor(self.text.document.end)
        self._checking = Job(self.shell, "composer", self._try)
        self._checking.start()
        self.shell.spawn(self._load_prompts())
        self.set_interval(1, lambda: self._checking.every(2))

    async def _load_prompts(self) -> None:
        member = self._members[0]
        known = await self.shell.gateway.verb("member choices", {"dir": member.project}, host=member.host)
        prompt_area.add_older_prompts(self.shell, known.receipt.get("prompts", []))

    async def _try(self) -> None:
        plans = []
        for member in self._members[:MOST_DRY_RUNS]:
            arguments = {"target": member.id, **self.build_prompt_arguments(self.text.text.strip() or "…")}
            plans.append((await self.shell.gateway.verb("handoff", arguments, host=member.host)).receipt)
        if not self.answer.done():
            self._plan.show(lambda width: [row for plan in plans for row in receipt_lines.format_message(plan, width)])

    def hints(self) -> Iterable[Hint]:
        key, several = self.shell.keymap.key, len(self._members) > 1
        label = "run or send…" if _COMMAND.fullmatch(self.text.text.strip()) else "send"
        yield key("send"), f"{label} to {len(self._members)}" if several else label, self._send
        yield from self.list_offer_hints() or [
            (key("newline"), "new line", None),
            (key("editor"), "$EDITOR", self.text.open_editor),
            ("↑", "earlier prompts", None),
            (key("paste_image"), "image", None),
        ]
        yield "esc", "keep as draft", self.close

    def pressed(self, event: Key) -> bool:
        if self.shell.keymap.matches("send", event):
            self._send()
            return True
        return self.text.take(event)

    def on_text_area_changed(self) -> None:
        if not self.answer.done():
            self._keep()
            self.refresh_offers()
            self.show_hints()
            if "@" in self.text.text:
                self._checking.every(0.2)

    def _keep(self) -> None:
        self.shell.keep_draft(self._key, self.text.draft)

    def close(self, answer: str | None = None) -> None:
        if not self.answer.done():
            self._keep()
        super().close(answer)

    def _send(self) -> None:
        if self.text.text.strip():
            self.close(self.text.text)


def draft_key(members: Sequence[MemberView]) -> str:
    return members[0].id if len(members) == 1 else "several"


async def compose_prompt(shell: "Shell", members: Sequence[MemberView]) -> bool:
    """Let the user write a prompt and send it to the members. Return whether a send was tried."""
    prompt = await shell.ask(dialog := Composer(members, shell.drafts.get(draft_key(members), "")))
    verb = await _choose_verb(shell, prompt) if prompt else None
    if verb:
        # While it is on its way it is no draft, or a second Enter could send it again.
        shell.keep_draft(draft_key(members), "")
    shell.pane.fleet_changed()
    if not (prompt and verb):
        return False
    prompt_area.remember_prompt(shell, prompt)
    text = dialog.build_prompt_arguments(prompt) if verb == "handoff" else {"command": prompt.strip()}
    calls = [Call({"target": member.id, **text}, member.host) for member in members]
    for member, outcome in zip(members, await shell.verbs.run_each(verb, calls), strict=True):
        if outcome.exit_code:
            shell.drafts[member.id] = "\n\n".join(filter(None, (prompt, shell.drafts.get(member.id))))
            shell.say(f"{outcome.receipt['message']} The prompt is kept as {member.name}'s draft.", "blocked")
    return True


async def _choose_verb(shell: "Shell", prompt: str) -> str | None:
    """Return the verb that sends this text. If it looks like a slash command, the user says whether it is one."""
    if not _COMMAND.fullmatch(prompt.strip()):
        return "handoff"
    entries = {"member command": "Run it as the agent's own command", "handoff": "Send it as text"}
    return await shell.ask(Picker(prompt.strip(), {verb: [(words, "")] for verb, words in entries.items()}))
