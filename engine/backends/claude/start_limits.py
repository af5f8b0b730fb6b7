"""The options by which a user restricted a Claude Code that they started themselves."""

import os
import re
from collections.abc import Sequence

import msgspec

from rostra.engine.backends.claude import home_paths
from rostra.engine.backends.command_options import read_options
from rostra.engine.backends.jsonl import Record, dig

MODE = "--permission-mode"
_DENYING = ("--disallowedTools", "--disallowed-tools", "--tools")
_ALLOWING = ("--allowedTools", "--allowed-tools")


def read_start_limits(argv: Sequence[str], cwd: str) -> list[str]:
    """Return those options as `--name=value`. What is allowed is kept only where all else is refused."""
    mode = dict(read_options(argv, [MODE])).get(MODE)
    names = (*_DENYING, *(_ALLOWING if mode == "dontAsk" else ()))
    options = list(read_options(argv, names, greedy=names))
    for _, value in read_options(argv, ["--settings"]):
        rules = dig(_read_settings(value, cwd), "permissions", "deny", kind=list) or []
        options += [(_DENYING[0], str(rule)) for rule in rules]
    if mode and mode not in ("bypassPermissions", "acceptEdits", "auto"):
        options.append((MODE, mode))
    return [f"{name}={value}" for name, value in options] + [word for word in argv if word == "--strict-mcp-config"]


def list_denials(limits: Sequence[str]) -> list[str]:
    """Return the rules that those options deny. One value may list several."""
    values = (value for name, _, value in (each.partition("=") for each in limits) if name in _DENYING[:2])
    return [rule for value in values for rule in re.findall(r"\w+\([^)]*\)", value)]


def _read_settings(value: str, cwd: str) -> Record:
    """Return the settings that `--settings` gives as JSON or names as a file."""
    try:
        return msgspec.json.decode(value, type=dict)
    except (ValueError, RecursionError):
        return home_paths.read_json(os.path.join(cwd, value))
