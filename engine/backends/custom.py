"""The backend for an agent that a `[backends.NAME]` table describes.

It has no record, so no prompt can be proven accepted.
"""

import os
import re
from typing import TYPE_CHECKING

from rostra.engine.backends.base import Backend, Sight
from rostra.engine.backends.custom_settings import CustomBackend
from rostra.engine.backends.values import Command, Dialog, Launch, Reading
from rostra.engine.errors import BadConfig, Refused, Usage

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process
    from rostra.engine.system.screen import Screen

_OPTION = re.compile(r"^\W*(\d)[.)] +(.+)$", re.MULTILINE)


class Custom(Backend):
    enforcement = "nothing: Rostra cannot limit this agent"

    def __init__(self, name: str, settings: CustomBackend) -> None:
        self.name, self.program, self._settings = name, settings.command[0], settings
        self._patterns: dict[str, re.Pattern[str]] = {}
        for key in ("idle", "busy", "waiting", "limited", "process"):
            try:
                if pattern := getattr(settings, key):
                    self._patterns[key] = re.compile(pattern, re.MULTILINE)
            except re.error as error:
                raise BadConfig("invalid_config", f"backends.{name}.{key} is no regular expression: {error}.") from None

    def command(self, launch: Launch) -> Command:
        if launch.resume:
            raise Refused("resume_unsupported", f"Rostra cannot resume a conversation of {self.name}.")
        if launch.permissions == "read-only":
            raise Refused("permissions_unsupported", f"Rostra cannot make {self.name} read-only.")
        if launch.model and not self._settings.model_flag:
            raise Usage("model_unsupported", f"Set backends.{self.name}.model_flag to use --model.")
        model = [self._settings.model_flag or "", launch.model] if launch.model else []
        return Command(argv=[*self._settings.command, *model])

    def recognises(self, process: "Process") -> bool:
        if "process" in self._patterns:
            return bool(self._patterns["process"].search(" ".join(process.argv)))
        program, *arguments = self._settings.command
        # A script's interpreter comes first.
        return any(
            os.path.basename(word) == os.path.basename(program)
            and process.argv[at + 1 :][: len(arguments)] == arguments
            for at, word in enumerate(process.argv[:2])
        )

    def look(self, sight: Sight) -> Reading:
        screen = sight.screen
        if self._shows("waiting", screen):
            return Reading(state="waiting", reason="a dialog is open", dialog=_find_dialog(screen))
        if self._shows("limited", screen):
            return Reading(state="limited", reason="usage limit")
        if self._shows("busy", screen):
            return Reading(state="busy")
        line = self._cursor_line(screen)
        if (prompt := self._patterns["idle"].match(line)) is None:
            return Reading(state="unknown", reason=f"the cursor's line does not match backends.{self.name}.idle")
        return Reading(state="idle", editor="draft" if line[prompt.end() :].strip() else "empty")

    def as_text(self, prompt: str) -> str:
        risky = prompt.lstrip()[:1] in ("!", "/") or prompt.strip().lower() in ("exit", "quit")
        return self._settings.text_prefix + prompt if risky else prompt

    def holds(self, sight: Sight, text: str) -> bool:
        screen = sight.screen
        if self._shows("waiting", screen) or self._shows("busy", screen):
            return False
        shown = "".join("".join(screen.lines[: screen.cursor_y + 1]).split())
        return shown.endswith("".join(text.split())[-20:])

    def _shows(self, key: str, screen: "Screen") -> bool:
        return key in self._patterns and bool(self._patterns[key].search(screen.text))

    @staticmethod
    def _cursor_line(screen: "Screen") -> str:
        """Return the cursor's line, with the trailing spaces before the cursor that tmux drops."""
        return "".join(screen.lines[screen.cursor_y : screen.cursor_y + 1]).ljust(screen.cursor_x)


def _find_dialog(screen: "Screen") -> Dialog | None:
    """Read a dialog from the last list that is numbered from 1, and the lines above it."""
    options = list(_OPTION.finditer(screen.text))
    starts = [index for index, option in enumerate(options) if option[1] == "1"]
    if not starts:
        return None
    above = screen.text[: options[starts[-1]].start()].strip().splitlines()[-5:]
    return Dialog("\n".join(above), tuple(option[2] for option in options[starts[-1] :]))
