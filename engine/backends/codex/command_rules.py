"""The user's `.rules` files. A member that would not read them gets copies, since Codex takes no rules as options."""

import glob
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from rostra.engine.backends.codex.user_settings import SYSTEM_FOLDER, find_home
from rostra.engine.backends.main_checkout import find_counterpart, list_folders_down_to
from rostra.engine.backends.values import Launch
from rostra.engine.errors import BadConfig
from rostra.engine.system.files import write_private
from rostra.engine.system.programs import ask_program

_PREFIX = "rostra-copy-"
_RESTRICTS = re.compile(r"""["'](forbidden|prompt)["']""")


def copy_missing_rules(launch: Launch) -> None:
    """Copy the files that forbid commands from the usual home and the main checkout, and remove outdated copies."""
    try:
        if launch.usual_home:
            _copy_rules(Path(launch.usual_home, "rules"), Path(find_home(launch.env), "rules"))
        if main := find_counterpart(launch.cwd):
            for folder in list_folders_down_to(launch.cwd):
                source = Path(main.main_top, os.path.relpath(folder, main.top), ".codex/rules")
                _copy_rules(source, Path(folder, ".codex/rules"), hide_from_git=True)
    except OSError as error:
        message = f"Cannot copy your Codex rules for this member: {error.strerror}. Without them it was not started."
        raise BadConfig("bad_agent_settings", message) from error


def list_restricting_files(launch: Launch) -> Iterator[tuple[Path, str]]:
    """Yield the path and the text of each of the user's `.rules` files that forbids a command or asks first."""
    main = find_counterpart(launch.cwd)
    projects = (each for top in (launch.cwd, main and main.main_folder) if top for each in list_folders_down_to(top))
    homes = (SYSTEM_FOLDER, find_home(launch.env), launch.usual_home, *(f"{each}/.codex" for each in projects))
    for folder in (Path(home, "rules") for home in homes if home):
        yield from ((folder / name, text) for name, text in _read_rules(folder) if _RESTRICTS.search(text))


def find_rule_against(launch: Launch, command: str) -> str | None:
    """Ask Codex whether one of the user's `.rules` files forbids a command or asks first, and return its path."""
    for path, _ in list_restricting_files(launch):
        argv = ["codex", "execpolicy", "check", "--rules", str(path), *command.split()]
        answer = ask_program(argv, launch.env, launch.cwd, 60)
        if answer.exit_code or json.loads(answer.output).get("decision") in ("forbidden", "prompt"):
            return str(path)
    return None


def _read_rules(folder: Path) -> Iterator[tuple[str, str]]:
    for name in glob.glob("*.rules", root_dir=folder):
        yield name, (folder / name).read_text(encoding="utf-8", errors="replace")


def _copy_rules(source: Path, target: Path, *, hide_from_git: bool = False) -> None:
    present = dict(_read_rules(target))
    wanted = {
        _PREFIX + name: text
        for name, text in _read_rules(source)
        if _RESTRICTS.search(text) and present.get(name) != text and not name.startswith(_PREFIX)
    }
    if wanted and hide_from_git:
        ignore = target / ".gitignore"
        if not ignore.exists():
            write_private(str(ignore), f"/.gitignore\n/{_PREFIX}*\n")
        elif _PREFIX not in ignore.read_text(errors="replace"):
            message = f"Rostra must copy your untracked Codex rules to the worktree. Add `{_PREFIX}*` to {source}"
            raise BadConfig("bad_agent_settings", f"{message}/.gitignore and commit that, or commit the rules.")
    for name, text in wanted.items():
        if present.get(name) != text:
            write_private(str(target / name), text)
    for name in present.keys() - wanted.keys():
        if name.startswith(_PREFIX):
            (target / name).unlink(missing_ok=True)
