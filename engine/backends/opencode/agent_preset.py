"""The opencode agent `rostra`: the one file that Rostra adds to the user's settings."""

import os
import re
import shlex
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from rostra.engine.backends.values import Problem
from rostra.engine.errors import BadConfig

Rules = dict[str, Any]
"""Each tool's action, or its table from pattern to action."""

NAME = "rostra"
SHIPPED = Path(__file__).with_name("rostra.md")
_ACTIONS = ("allow", "ask", "deny")
_VERSION = re.compile(r"^# Rostra preset (\d+)", re.MULTILINE)
_FRONT = re.compile(r"---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)", re.DOTALL)
_PAIR = re.compile(r"""( *)(?:"([^"]*)"|'([^']*)'|([\w/~.$][^:#]*?)) *:(?: +(.*?))??(?: +#.*)? *""")


def path(env: Mapping[str, str]) -> Path:
    return Path(env.get("HOME") or Path.home(), ".opencode/agents", f"{NAME}.md")


def install(env: Mapping[str, str]) -> None:
    """Write the preset file, unless the user has one already."""
    target = path(env)
    if os.path.lexists(target):
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # A link is whole at once and replaces nothing, even when launches race.
        with tempfile.NamedTemporaryFile(dir=target.parent, buffering=0) as file, suppress(FileExistsError):
            file.write(SHIPPED.read_bytes())
            os.link(file.name, target)
    except OSError as error:
        message = f"Cannot write the opencode preset {target}: {error.strerror}. Make that folder writable."
        raise BadConfig("preset_unwritable", message) from error


def read_rules(env: Mapping[str, str]) -> Rules:
    """Return the rules of the user's preset, or of the one that would be written."""
    try:
        return parse_rules(_read_preset(env))
    except (OSError, ValueError) as error:
        raise BadConfig("preset_broken", f"{_broken_message(env, error)} {_remedy(env)}") from error


def find_problems(env: Mapping[str, str]) -> list[Problem]:
    try:
        parse_rules(text := _read_preset(env))
    except (OSError, ValueError) as error:
        return [Problem("opencode preset", "error", _broken_message(env, error), _remedy(env))]
    if _version(text) < _version(SHIPPED.read_text()):
        return [Problem("opencode preset", "warning", f"The opencode preset {path(env)} is outdated.", _remedy(env))]
    return []


def parse_rules(text: str) -> Rules:
    """Parse a preset's rules, which use only the plain `key: value` part of YAML.

    Raise ValueError on any doubt about them.
    """
    if not (front := _FRONT.match(text.lstrip())):
        raise ValueError("it has no settings between two `---` lines")
    settings: Rules = {}
    tables = [(0, settings)]
    section = last = ""
    for number, line in enumerate(front[1].splitlines(), 2):
        if line.strip()[:1] in ("", "#") or (line[0] in " -" and section not in ("", "permission")):
            continue
        if not (pair := _PAIR.fullmatch(line)):
            raise ValueError(f"line {number} is not `key: value`")
        depth, key, value = len(pair[1]), pair[2] or pair[3] or pair[4] or "", (pair[5] or "").strip("\"'")
        if depth > tables[-1][0] and tables[-1][1].get(last) == {}:
            tables.append((depth, tables[-1][1][last]))
        while depth < tables[-1][0]:
            tables.pop()
        if depth != tables[-1][0] or len(tables) > 3 or key in tables[-1][1]:
            raise ValueError(f"line {number} is wrongly indented or repeats a key")
        if depth and value not in ("", *_ACTIONS):
            raise ValueError(f"line {number} must say allow, ask or deny")
        tables[-1][1][key] = value or {}
        section, last = section if depth else key, key
    if settings.get("mode", "all") not in ("primary", "all") or "true" in map(settings.get, ("disable", "hidden")):
        raise ValueError("it is disabled, hidden or only a subagent")
    if settings.get("name", NAME) != NAME:
        raise ValueError("it gives the agent another name")
    found = settings.get("permission")
    if not found or not isinstance(found, dict):
        raise ValueError("it has no rules under `permission:`, one to a line")
    if any(rule == {} or (isinstance(rule, dict) and {} in rule.values()) for rule in found.values()):
        raise ValueError("a rule has no action")
    return found


def _read_preset(env: Mapping[str, str]) -> str:
    return (path(env) if os.path.lexists(path(env)) else SHIPPED).read_text(encoding="utf-8-sig")


def _version(text: str) -> int:
    found = _VERSION.search(text)
    return int(found[1]) if found else 0


def _broken_message(env: Mapping[str, str], error: Exception) -> str:
    return f"The opencode preset {path(env)} is broken: {error}."


def _remedy(env: Mapping[str, str]) -> str:
    return f"Run `mv {shlex.join([str(path(env)), f'{path(env)}.old'])}`; the next launch writes the current one."
