"""Remembers each change that was shown, so that `--expect` can refuse another and say what differs."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import Refused, Usage
from rostra.engine.system.files import write_private
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.system.text import format_count
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.worktrees import format_commit_command

KEEP_SECONDS = 7 * 86400
Expect = Annotated[str | None, arg("A `change_id`: refuse if the change is another by now.", metavar="ID")]


class Outline(Struct):
    """Enough of a change to compare another with it. Its objects may be gone by then."""

    home: str | None
    base: str
    commits: tuple[str, ...]
    uncommitted: bool
    files: dict[str, str]
    """The mode and the object id of each changed path. A deleted one has zeros."""


def _outline(git: Git, change: Change) -> Outline:
    changed = git.compare(change.base, change.tree)
    files = {escape_undecodable(each.path): f"{each.new_mode} {each.new_id}" for each in changed}
    return Outline(change.home, change.base, change.commits, change.uncommitted, files)


def show_change(ctx: Context, git: Git, change: Change) -> str:
    """Return a change's id for a receipt, and remember what it stands for."""
    # A caller in a sandbox cannot write here. `--expect` then still refuses, but cannot name the difference.
    with suppress(OSError):
        if os.path.isdir(ctx.path()) and not os.path.exists(path := ctx.path("changes", change.id)):
            write_private(path, msgspec.json.encode(_outline(git, change)).decode())
    return change.id


def note_reviewed(ctx: Context, worktree_id: str, change: Change) -> None:
    """Remember which change of a worktree was last shown as a diff."""
    with suppress(OSError):
        if os.path.isdir(ctx.path()) and _find_reviewed(ctx, worktree_id) != change.id:
            write_private(ctx.path("changes", worktree_id), change.id)


def _find_reviewed(ctx: Context, worktree_id: str) -> str | None:
    with suppress(FileNotFoundError):
        return Path(ctx.path("changes", worktree_id)).read_text()
    return None


def require_file_as_shown(ctx: Context, git: Git, change: Change, path: str, expected: str | None) -> None:
    """Refuse if a file differs from what the change `expected` showed of it, or else the last diff."""
    shown = expected or _find_reviewed(ctx, change.submission.get_worktree().id)
    if shown is None or shown == change.id:
        return
    _check_id(shown, change)
    then, now, name = _read_outline(ctx, shown), _outline(git, change), escape_undecodable(path)
    same_base = then and git.resolve(then.base) and path not in git.changed(then.base, now.base)
    if not (then and (same_base or then.base == now.base) and then.files.get(name) == now.files.get(name)):
        remedy = f"Look at it again with `rostra workspace diff {change.submission.name}`."
        raise Refused(
            "file_changed", f"{name} has changed since it was shown.", remedy=remedy, next_action="review_change"
        )


def _check_id(expected: str, change: Change) -> None:
    if not (expected.startswith("ch-") and expected[3:].isalnum() and len(expected) == len(change.id)):
        raise Usage("invalid_arguments", "--expect takes the `change_id` of `workspace diff` or of a dry run.")


def _read_outline(ctx: Context, change_id: str) -> Outline | None:
    with suppress(FileNotFoundError):
        return msgspec.json.decode(Path(ctx.path("changes", change_id)).read_bytes(), type=Outline)
    return None


def require_expected(ctx: Context, git: Git, change: Change, expected: str | None) -> None:
    if expected is None or change.has_id(expected):
        return
    _check_id(expected, change)
    now, name = _outline(git, change), change.submission.name
    if then := _read_outline(ctx, expected):
        paths = sorted(path for path in now.files | then.files if now.files.get(path) != then.files.get(path))
        how = "; ".join(_list_differences(then, now, paths))
        left_out = then.uncommitted and not change.submission.with_files and then.commits == now.commits
    else:
        paths, left_out = sorted(now.files), False
        how = f"Rostra has no record of that one, and this one changes {name_files(paths) or 'no file'}"
    raise Refused(
        "change_differs",
        f"The change of {name} is no longer {expected}: {how}.",
        remedy=f"Commit its files first: {format_commit_command(name)}." if left_out else "Look at it again.",
        next_action="review_change",
        change_id=show_change(ctx, git, change),
        differences=how,
        files=list_files(paths),
    )


def _list_differences(then: Outline, now: Outline, paths: list[str]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for path in paths:
        if path not in now.files:
            words = "it no longer changes"
        elif not int(now.files[path].split()[0]):
            words = "it now deletes"
        else:
            words = "it has other content in" if path in then.files else "it now also changes"
        groups.setdefault(words, []).append(path)
    new, gone = set(now.commits) - set(then.commits), set(then.commits) - set(now.commits)
    others = {
        f"it is now meant for {now.home}": now.home != then.home,
        f"it is now based on {now.base[:12]}": now.base != then.base,
        f"it has {format_count(len(new), 'new commit')}": new,
        f"it has lost {format_count(len(gone), 'commit')}": gone,
        "its uncommitted files are no part of this": then.uncommitted and not now.uncommitted and not new,
        "some of it is not committed": now.uncommitted and not then.uncommitted and not paths,
    }
    return [*(f"{words} {name_files(found)}" for words, found in groups.items()), *filter(others.get, others)]


def prune(ctx: Context) -> None:
    for entry in os.scandir(folder) if os.path.isdir(folder := ctx.path("changes")) else ():
        with suppress(FileNotFoundError):
            if entry.stat().st_mtime < time.time() - KEEP_SECONDS:
                os.unlink(entry.path)
