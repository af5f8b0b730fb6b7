"""The text area in which a prompt is written, with $EDITOR and the earlier prompts behind Up."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, cast

from textual.events import Key
from textual.widgets import TextArea

from rostra.engine.system.text import escape_controls
from rostra.tui import own_tools

if TYPE_CHECKING:
    from rostra.tui.app import Shell


class PromptArea(TextArea):
    def __init__(self, draft: str, placeholder: str) -> None:
        super().__init__(draft, compact=True, highlight_cursor_line=False, placeholder=placeholder)
        self._recalled: str | None = None
        self._own = ""
        """What was typed before Up was pressed."""

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def draft(self) -> str:
        """The text to keep if nothing is sent. Looking at an earlier prompt does not replace what was typed."""
        return self._own if self.text == self._recalled else self.text

    def take(self, event: Key) -> bool:
        """Handle the keys for a new line, $EDITOR and earlier prompts. Return whether the key was one of them."""
        if self.shell.keymap.matches("newline", event):
            self.insert("\n")
        elif self.shell.keymap.matches("editor", event):
            self.open_editor()
        elif event.key == "up" and (
            self.text == self._recalled or self.navigator.is_first_wrapped_line(self.cursor_location)
        ):
            self._recall(1)
        elif event.key == "down" and self.text == self._recalled:
            self._recall(-1)
        else:
            return False
        return True

    def _recall(self, step: int) -> None:
        earlier, self._own = self.shell.prompts, self.draft
        at = (earlier.index(self.text) if self.text == self._recalled and self.text in earlier else -1) + step
        if at < len(earlier):
            self._recalled = earlier[at] if at >= 0 else None
            self.replace(self._own if self._recalled is None else self._recalled, (0, 0), self.document.end)
            self.move_cursor(self.document.end)

    def open_editor(self) -> None:
        with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
            path = Path(folder, "prompt.md")
            path.write_text(self.text, encoding="utf-8")
            if self.shell.verbs.hand_over(own_tools.build_editor_argv(str(path)), {}):
                self.screen.query_one("#box").border_subtitle = "the editor failed; check $EDITOR"
            written = path.read_text(encoding="utf-8-sig", errors="replace")
        self.replace(escape_controls(written).rstrip("\n"), (0, 0), self.document.end)


def remember_prompt(shell: "Shell", prompt: str) -> None:
    shell.prompts = list(dict.fromkeys([prompt, *shell.prompts]))


def add_older_prompts(shell: "Shell", prompts: list[str]) -> None:
    shell.prompts = list(dict.fromkeys([*shell.prompts, *prompts]))
