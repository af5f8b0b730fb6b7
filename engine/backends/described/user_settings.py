"""Keep a user's own rules for a described agent in force, and name the settings that limit its members."""

import filecmp
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from rostra.engine.backends.custom_settings import CustomBackend
from rostra.engine.backends.described import rows
from rostra.engine.backends.json_settings import read_settings
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.values import Problem
from rostra.engine.errors import Refused


def read_start_limits(settings: CustomBackend, argv: Sequence[str]) -> list[str]:
    """Return the options of a command line that `permissions.kept` matches, each as `--name` or `--name=value`."""
    words, options = list(takewhile(lambda word: word != "--", argv)), []
    for at, word in enumerate(words):
        if word.startswith("-"):
            name = word.partition("=")[0]
            values = takewhile(lambda each: not each.startswith("-"), words[at + 1 :])
            options += [word, *(f"{name}={value}" for value in values)]
    return [each for each in options if any(re.fullmatch(kept, each, re.DOTALL) for kept in settings.permissions.kept)]


def require_rule_files(name: str, settings: CustomBackend, cwd: str) -> None:
    """Refuse a worktree whose files of rules are not those of the main checkout, since those would not hold there."""
    if not (settings.permissions.rule_files and (main := find_counterpart(cwd))):
        return
    for theirs in (each for rule in settings.permissions.rule_files for each in _list_files(main.main_folder, rule)):
        ours = os.path.join(cwd, os.path.relpath(theirs, main.main_folder))
        if not (os.path.isfile(ours) and filecmp.cmp(theirs, ours, shallow=False)):
            fault = "has another version of" if os.path.exists(ours) else "lacks"
            raise Refused(
                "rules_missing",
                f"The worktree {fault} {theirs}, so {name} would not keep your rules. Copy it to {ours}. "
                "For new worktrees, commit it, or list it under `copy` in the [workspace] of rostra.toml.",
            )


def _list_files(folder: str, name: str) -> Iterator[str]:
    """Yield the file of that name, or the files in the folder of that name. Installed packages are left out."""
    if os.path.isfile(path := os.path.join(folder, name)):
        yield path
    for parent, folders, files in os.walk(path):
        folders[:] = [each for each in folders if each not in ("node_modules", "__pycache__", ".git")]
        yield from filter(os.path.isfile, (os.path.join(parent, file) for file in sorted(files)))


def _read_files(settings: CustomBackend, home: str, cwd: str) -> dict[str, Any]:
    of_project = (os.path.join(cwd, file) for file in settings.permissions.rule_files if file.endswith(".json"))
    paths = [*(os.path.join(home, file) for file in settings.settings.files), *of_project]
    return {path: read_settings(path) for path in paths}


def list_denials(settings: CustomBackend, home: str, cwd: str) -> list[object]:
    fields = [named] if isinstance(named := settings.permissions.denials, str) else named
    files = _read_files(settings, home, cwd).values()
    return [rule for content in files for field in fields for rule in rows.find_values(content, field)]


def find_limits(name: str, settings: CustomBackend, home: str, cwd: str, env: Mapping[str, str]) -> Iterator[Problem]:
    """Yield a problem for each entry of `settings.limits` that the user's variables or files have set."""
    if not settings.settings.limits:
        return
    files = _read_files(settings, home, cwd)
    for field, limit in settings.settings.limits.items():
        if field.startswith("$"):
            found = [("your environment", env.get(field[1:], ""))]
        else:
            found = [(path, rows.read_text(content, field)) for path, content in files.items()]
        source, value = next((each for each in reversed(found) if each[1]), ("", ""))
        if value and re.fullmatch(limit.value, value):
            label = f"{name}_{field.rpartition('.')[2].lstrip('$').lower().removeprefix(f'{name}_')}"
            yield Problem(label, "warning", f"`{field.lstrip('$')}` in {source}: {limit.effect}.", limit.remedy)
