"""A described agent whose keys the user can change in a file of its own."""

import os
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from rostra.engine.backends import key_bindings
from rostra.engine.backends.base import Sight
from rostra.engine.backends.described.agent import Described
from rostra.engine.backends.json_settings import read_settings
from rostra.engine.backends.values import Problem


class Rebindable(Described):
    keys_file: str
    """That file, in the agent's home."""
    submit_action: str
    interrupt_action: str

    @abstractmethod
    def list_bindings(self, content: Any, action: str, default: str) -> list[str]:
        """Return an action's keys, given what the file holds."""

    def _find_keys(self, home: str, action: str, usual: str) -> list[str]:
        bindings = self.list_bindings(read_settings(os.path.join(home, self.keys_file)), action, usual.lower())
        return (key_bindings.choose_chord(bindings, usual) or "").split()

    def find_submit_keys(self, sight: Sight) -> Sequence[str]:
        return self._find_keys(sight.conversation.home, self.submit_action, "Enter")

    def find_interrupt_keys(self, sight: Sight) -> Sequence[str]:
        return self._find_keys(sight.conversation.home, self.interrupt_action, "Escape")

    def typing_problems(self, env: Mapping[str, str], cwd: str, argv: Sequence[str] = ()) -> list[Problem]:
        path = os.path.join(self.home(env), self.keys_file)
        submit, interrupt = (
            (self._find_keys(self.home(env), action, usual), f"{action} in {path}")
            for action, usual in ((self.submit_action, "Enter"), (self.interrupt_action, "Escape"))
        )
        return key_bindings.report_unbound(self.name, submit, interrupt)
