"""The keys that submit and interrupt in opencode, from `keybinds` in its tui.json files."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from rostra.engine.backends import key_bindings
from rostra.engine.backends.json_settings import read_settings
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode.launch import TUI
from rostra.engine.backends.values import Problem

Keybinds = dict[str, tuple[list[str], str]]
"""The bindings of each action, and the file that sets them."""

_DEFAULTS = {"leader": "ctrl+x", "input_submit": "return", "prompt_submit": "none", "session_interrupt": "escape"}


def _list_files(env: Mapping[str, str], cwd: str) -> Iterator[Path]:
    """Yield the files that opencode would read, the weakest first."""
    home = Path(env.get("HOME") or os.path.expanduser("~"))
    project = [] if env.get("OPENCODE_DISABLE_PROJECT_CONFIG") else [Path(cwd), *Path(cwd).parents]
    hidden = [folder / ".opencode" for folder in (*project, home)]
    chosen = [Path(cwd, env["OPENCODE_CONFIG_DIR"])] if env.get("OPENCODE_CONFIG_DIR") else []
    names = ("tui.json", "tui.jsonc")
    yield from (Path(env.get("XDG_CONFIG_HOME") or home / ".config", "opencode", name) for name in names)
    if env.get(TUI):
        yield Path(cwd, env[TUI])
    yield from (folder / name for folder in (*reversed(project), *hidden, *chosen) for name in names)


def _list_bindings(value: object) -> list[str]:
    """Return the bindings of a setting: names joined by commas, a table that describes a key, or a list of those."""
    if isinstance(value, list):
        return [binding for each in value for binding in _list_bindings(each)]
    if isinstance(value, dict) and "name" in value:
        return [
            "+".join([*(name for name in ("ctrl", "shift", "meta", "super") if value.get(name)), str(value["name"])])
        ]
    if isinstance(value, dict):
        return _list_bindings(value.get("key"))
    return value.split(",") if isinstance(value, str) else []


def read_keybinds(env: Mapping[str, str], cwd: str) -> Keybinds:
    keybinds = {action: ([binding], "its defaults") for action, binding in _DEFAULTS.items()}
    for path in _list_files(env, cwd):
        # opencode too skips a file that it cannot read.
        own = dig(read_settings(str(path)), "keybinds", kind=dict) or {}
        keybinds |= {action: (_list_bindings(value), str(path)) for action, value in own.items()}
    return keybinds


def _list_chords(keybinds: Keybinds, action: str) -> list[str]:
    leader = next(iter(keybinds["leader"][0]), "none")
    return [binding.replace("<leader>", f"{leader} ") for binding in keybinds.get(action, ([], ""))[0]]


def find_submit_keys(keybinds: Keybinds) -> list[str]:
    newlines = set(map(key_bindings.encode_chord, _list_chords(keybinds, "input_newline")))
    bindings = [*_list_chords(keybinds, "input_submit"), *_list_chords(keybinds, "prompt_submit")]
    # Prefer a key that does nothing else.
    sole = [binding for binding in bindings if key_bindings.encode_chord(binding) not in newlines]
    return (key_bindings.choose_chord(sole, "Enter") or key_bindings.choose_chord(bindings, "Enter") or "").split()


def find_interrupt_keys(keybinds: Keybinds) -> list[str]:
    """Return the keys that interrupt. opencode asks for its key a second time."""
    chord = key_bindings.choose_chord(_list_chords(keybinds, "session_interrupt"), "Escape")
    return [chord, chord] if chord else []


def find_problems(env: Mapping[str, str], cwd: str) -> list[Problem]:
    keybinds = read_keybinds(env, cwd)
    submit = (find_submit_keys(keybinds), f"keybinds.input_submit in {keybinds['input_submit'][1]}")
    interrupt = (find_interrupt_keys(keybinds), f"keybinds.session_interrupt in {keybinds['session_interrupt'][1]}")
    return key_bindings.report_unbound("opencode", submit, interrupt)
