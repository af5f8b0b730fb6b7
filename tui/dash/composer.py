"""The dialog in which a prompt is written. It shows the dry run under the text, so Enter confirms and sends."""

import os
import shlex
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import TextArea

from rostra.engine.declaration.command_line import command_line
from rostra.engine.dispatch import catalog
from rostra.engine.system.text import escape_controls
from rostra.engine.verbs.dash import MemberView
from rostra.tui import receipt_lines
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.poller import Job
from rostra.tui.verb_runner import Call
from rostra.tui.widgets.page import Page

if TYPE_CHECKING:
    from rostra.tui.app import Shell

MOST_DRY_RUNS = 3
"""With several members, the dry runs of this many are shown."""


class Composer(Dialog[str]):
    def __init__(self, members: Sequence[MemberView], draft: str) -> None:
        super().__init__(f"prompt for {', '.join(member.name for member in members)}")
        self._members, self._key = members, draft_key(members)
        self._text = TextArea(draft, compact=True, highlight_cursor_line=False, placeholder="What should it do?")
        self._plan = Page(id="about")
        self._plan.can_focus = False

    def body(self) -> ComposeResult:
        yield from (self._text, self._plan)

    def opened(self) -> None:
        self._text.move_cursor(self._text.document.end)
        checking = Job(self.shell, "composer", self._try)
        checking.start()
        self.set_interval(1, lambda: checking.every(2))

    async def _try(self) -> None:
        plans = []
        for member in self._members[:MOST_DRY_RUNS]:
            arguments = {"target": member.id, "prompt": self._text.text.strip() or "…"}
            plans.append((await self.shell.gateway.verb("handoff", arguments, host=member.host)).receipt)
        line = command_line(catalog.load("handoff"), arguments, hide=True, host=member.host)
        if not self.answer.done():
            self._plan.show(
                lambda width: [
                    *(row for plan in plans for row in receipt_lines.format_message(plan, width)),
                    *receipt_lines.format_command(line, width),
                ]
            )

    def hints(self) -> Iterable[Hint]:
        key, several = self.shell.keymap.key, len(self._members) > 1
        yield key("send"), f"send to {len(self._members)}" if several else "send", self._send
        yield key("newline"), "new line", None
        yield key("editor"), "$EDITOR", self._edit
        yield "esc", "keep as draft", self.close

    def pressed(self, event: Key) -> bool:
        own: dict[str, Callable[[], object]] = {"send": self._send, "editor": self._edit}
        own["newline"] = lambda: self._text.insert("\n")
        if action := next((id for id in own if self.shell.keymap.matches(id, event)), None):
            own[action]()
        return action is not None

    def on_text_area_changed(self) -> None:
        if not self.answer.done():
            self._keep()

    def _keep(self) -> None:
        self.shell.drafts[self._key] = self._text.text
        if not self._text.text.strip():
            del self.shell.drafts[self._key]

    def close(self, answer: str | None = None) -> None:
        if not self.answer.done():
            self._keep()
        super().close(answer)

    def _send(self) -> None:
        if self._text.text.strip():
            self.close(self._text.text)

    def _edit(self) -> None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
            path = Path(folder, "prompt.md")
            path.write_text(self._text.text, encoding="utf-8")
            # As with git, the variable may hold arguments.
            if self.shell.verbs.hand_over(["sh", "-c", f"{editor} {shlex.quote(str(path))}"], {}):
                self.box.border_subtitle = "the editor failed; check $EDITOR"
            written = path.read_text(encoding="utf-8-sig", errors="replace")
        self._text.replace(escape_controls(written).rstrip("\n"), (0, 0), self._text.document.end)


def draft_key(members: Sequence[MemberView]) -> str:
    return members[0].id if len(members) == 1 else "several"


async def compose_prompt(shell: "Shell", members: Sequence[MemberView]) -> bool:
    """Let the user write a prompt and send it to the members. Return whether a send was tried."""
    prompt = await shell.ask(Composer(members, shell.drafts.get(draft_key(members), "")))
    if prompt is not None:
        # While it is on its way it is no draft, or a second Enter could send it again.
        del shell.drafts[draft_key(members)]
    shell.pane.fleet_changed()
    if prompt is None:
        return False
    calls = [Call({"target": member.id, "prompt": prompt}, member.host) for member in members]
    for member, outcome in zip(members, await shell.verbs.run_each("handoff", calls), strict=True):
        if outcome.exit_code:
            shell.drafts[member.id] = "\n\n".join(filter(None, (prompt, shell.drafts.get(member.id))))
            shell.say(f"{outcome.receipt['message']} The prompt is kept as {member.name}'s draft.", "blocked")
    return True
