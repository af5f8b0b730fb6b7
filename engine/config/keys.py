"""The TUI's keymap: the default keys of each action id, and `[keys]` over them."""

import difflib
import re
from collections.abc import Mapping

EVERYWHERE = "everywhere"
DEFAULTS: dict[str, dict[str, str]] = {
    EVERYWHERE: {
        "down": "j down",
        "up": "k up",
        "left": "h left",
        "right": "l right",
        "page_down": "pagedown ctrl+d",
        "page_up": "pageup ctrl+u",
        "top": "g home",
        "bottom": "G end",
        "focus_next": "tab",
        "focus_previous": "shift+tab",
        "back": "escape",
        "filter": "/",
        "palette": ": ctrl+p",
        "theme": "T",
        "help": "?",
        "quit": "q ctrl+c",
        "show_dash": "1",
        "show_map": "2",
        "show_brain": "3",
    },
    "dash": {
        "open": "enter",
        "prompt": "p",
        "answer": "a",
        "new_member": "n",
        "fork": "f",
        "resume": "r",
        "resume_all": "R",
        "interrupt": "i",
        "stop": "x",
        "delete": "D",
        "rename": "e",
        "seen": "m",
        "exec": "!",
        "next_waiting": "w",
        "mark": "space",
        "mark_all": "*",
        "sort": "s",
        "next_tab": "]",
        "previous_tab": "[",
        "zoom": "z",
        "mail": "M",
        "deliver": "d",
        "cancel_prompt": "c",
        "resolve_prompt": "v",
        "tour": "t",
        "search_history": "F ctrl+f",
        "open_review": "d",
        "next_review": ">",
        "check_work": "V",
        "land": "L",
        "send_back": "b",
        "pull_request": "O",
        "sync_target": "P",
        "discard": "X",
        "restore": "U",
        "undo": "u",
        "open_history": "H",
        "compare": "C",
        "new_by_form": "N",
        "open_shell": "o",
        "open_editor": "E",
        "copy_path": "y",
        "serve": "S",
        "set_up": "I",
    },
    "review": {
        "next_match": "n",
        "previous_match": "N",
        "next_unread": ".",
        "select_lines": "v",
        "fold_file": "space",
        "side_by_side": "|",
        "drop": "x",
        "drop_file": "D",
        "more_context": "+",
        "less_context": "-",
        "last_turn": "t",
    },
    "pull_request": {"tend": "t"},
    "map": {
        "review": "enter",
        "comment": "c",
        "next_file": "]",
        "previous_file": "[",
        "spawn": "s",
        "reopen": "r",
        "integrate": "i",
        "close_task": "C",
        "unpark": "u",
        "answer_task": "a",
        "prioritize": "p",
        "revert_task": "X",
        "next_result": ">",
        "recover": "R",
        "sync": "S",
        "spawn_reviewer": "v",
        "resubmit": "U",
        "edit_task": "e",
        "cancel_task": "x",
        "go_to_member": "m",
        "new_task": "n",
        "next_task": "N",
        "import_plan": "I",
        "autopilot": "A",
        "clean": "W",
        "recover_run": "O",
        "toggle_diff": "d",
        "toggle_files": "f",
        "next_needy": "w",
        "fold": "space",
        "fold_all": "z",
    },
    "brain": {
        "follow_advice": "enter",
        "snooze": "z",
        "show_snoozed": "Z",
        "copy_advice": "c",
        "advice_member": "m",
        "advice_task": "t",
    },
    "composer": {
        "send": "enter ctrl+s",
        "newline": "ctrl+j shift+enter alt+enter",
        "editor": "ctrl+o",
        "paste_image": "ctrl+v",
    },
}
"""The default keys, by where they apply and then by action id.

An id is unique across all places; keys are separated by spaces. The keys of `review` go before a pane's while
they apply, and the dash's review also has the map's `comment`, `reopen`, `next_file` and `previous_file`.
"""
_TAKE_TURNS = {"deliver", "open_review"}
"""Two actions that may share a key, because the first applies only in the inbox tab."""
COMMAND = "commands."
"""What the action id of one of the user's `[commands]` begins with."""
PLACEHOLDER = r"\{\{ *(\w+) *\}\}"
PLACEHOLDERS = ("name", "path", "project", "branch", "target", "port", "file", "line", "input")
_NAMED = "enter|escape|tab|space|backspace|delete|insert|home|end|pageup|pagedown|up|down|left|right|f[1-9]|f1[0-2]"
_KEY = rf"\S|((ctrl|alt|shift)\+)*({_NAMED})|((ctrl|alt)\+)+[a-z0-9]"


def resolve(remapped: Mapping[str, str], commands: Mapping[str, str] | None = None) -> dict[str, tuple[str, ...]]:
    """Return the keys of every action, with `remapped` over the defaults. `commands` has the keys of the user's own.

    Raise ValueError for an unknown id or key, or a clash.
    """
    own = {COMMAND + name: keys for name, keys in (commands or {}).items()}
    places, remapped = DEFAULTS | {"dash": DEFAULTS["dash"] | own}, {**remapped, **own}
    given = {action: keys for place in places.values() for action, keys in place.items()}
    for action, keys in remapped.items():
        if action not in given:
            near = "".join(f" Did you mean `{each}`?" for each in difflib.get_close_matches(action, given, n=1))
            raise ValueError(f"[keys] has no action `{action}`.{near} The TUI's help (?) lists the ids.")
        for key in keys.split():
            if not re.fullmatch(_KEY, key):
                raise ValueError(f"[keys] {action}: `{key}` is no key. Write one such as `x`, `ctrl+x` or `f5`.")
            if action in DEFAULTS["composer"] and (len(key) == 1 or key in ("space", "escape")):
                raise ValueError(f"[keys] {action}: the composer needs `{key}` itself. Choose one such as `ctrl+g`.")
    keymap = {action: tuple(keys.split()) for action, keys in (given | dict(remapped)).items()}
    for place, actions in places.items():
        together = actions if place == "composer" else DEFAULTS[EVERYWHERE] | actions
        taken = {key for action in together if action in remapped for key in keymap[action]}
        owners: dict[str, str] = {}
        for action in together:
            if action not in remapped:
                keymap[action] = tuple(k for k in keymap[action] if k not in taken)
            for key in keymap[action]:
                if owners.setdefault(key, action) != action and {owners[key], action} != _TAKE_TURNS:
                    both = f"`{owners[key]}` and `{action}`"
                    raise ValueError(f'[keys] gives `{key}` to both {both}. Give one of them another key, or "".')
    return keymap
