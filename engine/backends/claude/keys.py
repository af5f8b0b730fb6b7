"""The keys that submit and interrupt in Claude Code, and the settings that keep Rostra from typing there."""

import os
import re
from collections.abc import Mapping, Sequence

from rostra.engine.backends import key_bindings
from rostra.engine.backends.claude import home_paths
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.values import Problem

FILE = "keybindings.json"
_DEFAULTS = {"enter": "chat:submit", "ctrl+x enter": "chat:queueSubmit", "escape": "chat:cancel"}
_FUNCTION_KEY = re.compile(r"\bf\d", re.IGNORECASE)
"""Claude Code's bindings never match a function key."""
_SCREEN_READER = "CLAUDE_AX_SCREEN_READER"


def _read_actions(home: str) -> dict[str, object]:
    """Return the editor's action for each chord that can be pressed. Claude Code too reads the file as it changes."""
    blocks = dig(home_paths.read_json(os.path.join(home, FILE)), "bindings", kind=list) or []
    own = [dig(block, "bindings", kind=dict) or {} for block in blocks if dig(block, "context", kind=str) == "Chat"]
    pairs = (pair for bindings in (_DEFAULTS, *own) for pair in bindings.items() if not _FUNCTION_KEY.search(pair[0]))
    return {chord: action for binding, action in pairs if (chord := key_bindings.encode_chord(binding))}


def find_submit_keys(home: str) -> list[str]:
    actions = _read_actions(home)
    # An Enter that is bound to nothing reaches the text field, which submits.
    actions["Enter"] = actions["Enter"] or "chat:submit"
    chords = (chord for wanted in ("chat:submit", "chat:queueSubmit") for chord in actions if actions[chord] == wanted)
    return next(chords, "").split()


def find_interrupt_keys(home: str, *, inserting: bool = False) -> list[str]:
    """Return the keys that interrupt. In vim's insert mode, the first Escape only leaves that mode."""
    chords = [chord for chord, action in _read_actions(home).items() if action == "chat:cancel"][:1]
    return chords * 2 if inserting and chords == ["Escape"] else chords


def find_screen_reader_setting(env: Mapping[str, str], argv: Sequence[str]) -> str | None:
    """Return the name of the setting that turns on screen-reader mode, if one does."""
    if "--ax-screen-reader" in argv:
        return "--ax-screen-reader"
    path = os.path.join(home_paths.home(env), "settings.json")
    settings = home_paths.read_json(path)
    if value := dig(settings, "env", _SCREEN_READER, kind=str) or env.get(_SCREEN_READER):
        return _SCREEN_READER if value.lower() in ("1", "true", "yes", "on") else None
    return f"axScreenReader in {path}" if settings.get("axScreenReader") else None


def find_problems(env: Mapping[str, str], argv: Sequence[str]) -> list[Problem]:
    home = home_paths.home(env)
    path = os.path.join(home, FILE)
    submit = (find_submit_keys(home), f"chat:submit in {path}")
    problems = key_bindings.report_unbound("claude", submit, (find_interrupt_keys(home), f"chat:cancel in {path}"))
    if setting := find_screen_reader_setting(env, argv):
        message = f"Rostra cannot read Claude Code's editor in screen-reader mode, which {setting} turns on."
        remedy = "Turn it off for members, or stop the member and prompt it with `rostra handoff --headless`."
        problems.append(Problem("claude_screen_reader", "error", message, remedy))
    return problems
