"""What a description cannot say of pi: the keys that the user has bound."""

from typing import Any

from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.shipped.rebindable import Rebindable


class Pi(Rebindable):
    keys_file, submit_action, interrupt_action = "keybindings.json", "tui.input.submit", "app.interrupt"

    def list_bindings(self, content: Any, action: str, default: str) -> list[str]:
        keys = dig(content, action, kind=(str, list))
        return [default] if keys is None else [keys] if isinstance(keys, str) else list(map(str, keys))
