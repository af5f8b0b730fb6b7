"""The skills that come with Rostra, and the copies of them in an agent's folder."""

import hashlib
import os
import time
from importlib import import_module
from pathlib import Path
from typing import Literal

from rostra.engine.system.files import write_private

State = Literal["missing", "current", "outdated", "edited"]
FILE = "SKILL.md"
STAMP = "\n<!-- Installed by `rostra skills install`, which leaves this file alone once it is edited. "


def shipped() -> dict[str, str]:
    """Their texts by name. Claude Code and Codex read the same format."""
    # importlib.resources fails on the package of an editable install.
    folders = sorted(Path(import_module("rostra.skills").__path__[0]).iterdir())
    return {folder.name: (folder / FILE).read_text("utf-8") for folder in folders if (folder / FILE).is_file()}


def _stamped(text: str) -> str:
    """The digest tells an older release's copy, which may be replaced, from one that was edited."""
    return f"{text}{STAMP}{hashlib.sha256(text.encode()).hexdigest()[:16]} -->\n"


def state_of(path: str, text: str) -> State:
    if not os.path.lexists(path):
        return "missing"
    found = Path(path).read_text("utf-8-sig", "replace") if os.path.isfile(path) else ""
    if found == _stamped(text):
        return "current"
    return "outdated" if found == _stamped(found.rpartition(STAMP)[0]) else "edited"


def install(path: str, text: str) -> str | None:
    """Returns where an edited copy was moved to."""
    backup = f"{path}.{time.time_ns()}.bak" if state_of(path, text) == "edited" else None
    if backup:
        os.rename(path, backup)
    write_private(os.path.realpath(path), _stamped(text), 0o644)
    return backup
