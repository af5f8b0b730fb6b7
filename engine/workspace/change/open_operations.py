"""Finds a git operation that has stopped halfway in a checkout, such as a rebase."""

import os
import time
from pathlib import Path

from rostra.engine.errors import Refused
from rostra.engine.system.git import Git

INDEX_SECONDS = 3.0
# In order, since a rebase may have a merge or a cherry-pick open inside it.
_MARKS = {
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "rebase-merge": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "sequencer": "cherry-pick",
    "BISECT_START": "bisect",
    "MERGE_HEAD": "merge",
}


def find_open(git: Git) -> str | None:
    """Return the git command that is under way in a checkout, if one is."""
    own = git.line("rev-parse", "--absolute-git-dir")
    found = {mark for mark in _MARKS if os.path.exists(os.path.join(own, mark))}
    if os.path.isdir(os.path.join(own, "reftable")):
        found.update(filter(git.resolve, ("CHERRY_PICK_HEAD", "REVERT_HEAD")))
    return next((name for mark, name in _MARKS.items() if mark in found), None)


def require_none_but_merge(git: Git) -> None:
    """Refuse while HEAD may hold only a part of the work. A merge is left to the caller, since a commit ends it."""
    if (name := find_open(git)) in (None, "merge"):
        return
    way = "`git bisect reset`" if name == "bisect" else f"`git {name} --continue` or `git {name} --abort`"
    message = f"A {'`git am`' if name == 'am' else name} is open in {git.folder}. End it first, with {way}."
    raise Refused("operation_in_progress", message, next_action="finish_git_operation", operation=name)


def mark_merge_open(git: Git, merging: str) -> None:
    """Make the next commit a merge with `merging`. The index and the files are the caller's to set."""
    Path(git.path("MERGE_MSG")).write_text(f"Merge commit '{merging[:12]}'\n")
    Path(git.path("MERGE_HEAD")).write_text(f"{merging}\n")


def wait_for_index(git: Git) -> None:
    """Wait for index.lock, which editors and shell prompts hold briefly. If it stays, refuse; never remove it."""
    lock, deadline = git.path("index") + ".lock", time.monotonic() + INDEX_SECONDS
    while os.path.exists(lock):
        if time.monotonic() > deadline:
            message = f"Another git holds {lock}. Try again; if no git is running, remove that file."
            raise Refused("checkout_locked", message, next_action="retry")
        time.sleep(0.05)
