"""Turn the key names in an agent's settings into keys that tmux can press."""

import re
from collections.abc import Iterable

from rostra.engine.backends.values import Problem

_MODIFIERS = {"shift": 1, "alt": 2, "meta": 2, "opt": 2, "option": 2, "ctrl": 4, "control": 4}
_MODIFIERS |= {"super": 8, "cmd": 8, "command": 8, "win": 8}
_NAMED = {"enter": "Enter", "return": "Enter", "esc": "Escape", "escape": "Escape", "tab": "Tab", "space": "Space"}
_CODES = {"Enter": 13, "Escape": 27, "Tab": 9, "Space": 32}
_FUNCTION_KEY = re.compile(r"f([1-9]|1[0-2])")


def encode_chord(binding: str) -> str | None:
    """Return the keys of a binding such as `ctrl+x enter`, joined by spaces. Return None if one cannot be pressed."""
    keys = [_encode_key(stroke) for stroke in binding.lower().split()]
    return " ".join(filter(None, keys)) if keys and all(keys) else None


def _encode_key(stroke: str) -> str | None:
    *modifiers, name = re.split(r"[+-](?=.)", stroke)
    if not set(modifiers) <= _MODIFIERS.keys():
        return None
    bits, key = sum({_MODIFIERS[each] for each in modifiers}), _NAMED.get(name, name)
    if _FUNCTION_KEY.fullmatch(key):
        return None if bits else key.upper()
    if len(key) > 1 and key not in _CODES:
        return None
    # The kitty keyboard protocol's form. The older bytes cannot tell Ctrl-J or Ctrl-Enter from Enter.
    return f"\x1b[{_CODES.get(key) or ord(key)};{bits + 1}u" if bits else key


def choose_chord(bindings: Iterable[str], usual: str) -> str | None:
    """Return the keys of the first binding that can be pressed, or the `usual` key if it is among them."""
    chords = [chord for binding in bindings if (chord := encode_chord(binding))]
    return usual if usual in chords else next(iter(chords), None)


def report_unbound(backend: str, submit: tuple[object, str], interrupt: tuple[object, str]) -> list[Problem]:
    """Return a problem for each of the two actions that has no keys. Each comes as its keys and its setting."""
    actions = ((submit, "submit a prompt", "enter"), (interrupt, "interrupt a turn", "escape"))
    return [
        Problem(
            f"{backend}_keys",
            "error" if key == "enter" else "warning",
            f"Rostra cannot {what} in {backend}: {setting} has no key that it can press.",
            f"Bind it to {key} too, or to a letter or enter with ctrl or alt.",
        )
        for (keys, setting), what, key in actions
        if not keys
    ]
