"""Reads the skills that come with Rostra, and installs copies of them in an agent's folder."""

import hashlib
import os
import time
from importlib import import_module
from pathlib import Path
from typing import Literal

from rostra.engine.system.files import read_usual_mode, write_private

State = Literal["missing", "current", "outdated", "edited"]
FILE = "SKILL.md"
STAMP = "\n<!-- Installed by `rostra skills install`, which leaves this file alone once it is edited. "


def read_shipped() -> dict[str, str]:
    """Return the text of each shipped skill by name. Claude Code and Codex read the same format."""
    # importlib.resources fails on the package of an editable install.
    folders = sorted(Path(import_module("rostra.skills").__path__[0]).iterdir())
    return {folder.name: (folder / FILE).read_text("utf-8") for folder in folders if (folder / FILE).is_file()}


def _add_stamp(text: str) -> str:
    """Append a digest, which tells an older release's copy, safe to replace, from one that was edited."""
    return f"{text}{STAMP}{hashlib.sha256(text.encode()).hexdigest()[:16]} -->\n"


def state_of(path: str, text: str) -> State:
    """Compare the installed copy at `path` with the shipped `text`."""
    if not os.path.lexists(path):
        return "missing"
    found = Path(path).read_text("utf-8-sig", "replace") if os.path.isfile(path) else ""
    if found == _add_stamp(text):
        return "current"
    return "outdated" if found == _add_stamp(found.rpartition(STAMP)[0]) else "edited"


def install(path: str, text: str) -> str | None:
    """Write a skill to `path`. If an edited copy was there, move it aside and return its new path."""
    backup = f"{path}.{time.time_ns()}.bak" if state_of(path, text) == "edited" else None
    if backup:
        os.rename(path, backup)
    write_private(os.path.realpath(path), _add_stamp(text), read_usual_mode())
    return backup
