"""Copies of the user's `.rules` files, for a member that would not read them. Codex takes no rules as options."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from rostra.engine.backends.codex.user_settings import find_home
from rostra.engine.backends.main_checkout import find_counterpart, list_folders_down_to
from rostra.engine.backends.values import Launch
from rostra.engine.errors import BadConfig
from rostra.engine.system.files import write_private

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
