"""Describes all of a project's worktrees. A stopped one that is as it was last read costs one `git status` at most."""

import hashlib
import os
from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system import checkout
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.radar import summaries
from rostra.engine.workspace.radar.conflict_radar import Radar
from rostra.engine.workspace.radar.conflicts import Conflict, LiveWorktree
from rostra.engine.workspace.radar.summaries import Summary
from rostra.engine.workspace.worktrees import Worktree

MOST_PAIRED = 8
"""How many stopped worktrees are compared with other worktrees, the newest first. The pairs grow by the square."""
_FIELDS_BEFORE_PATH = {"1": 8, "u": 10, "?": 1}


def _digest(facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def _stamp_files(ctx: Context, worktree: Worktree) -> str | None:
    """Return a digest that changes with the worktree's commit and files, or None if that cannot be told cheaply."""
    own = checkout.find_git_folder(worktree.path)
    if not own or any(map(os.path.exists, (f"{own}/MERGE_HEAD", f"{worktree.path}/.gitmodules"))):
        return None
    options = ("--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all")
    try:
        entries, times = worktrees.open_git(ctx, worktree.path).names("status", *options), []
    except RostraError:
        return None
    for entry in (each for each in entries if each[0] in _FIELDS_BEFORE_PATH):
        with suppress(OSError):
            facts = os.lstat(os.path.join(worktree.path, entry.split(" ", _FIELDS_BEFORE_PATH[entry[0]])[-1]))
            times.append((facts.st_size, facts.st_ctime_ns))
    return _digest((entries, times, worktree.target, worktree.landed_result, worktree.parent_commits))


def survey_project(
    ctx: Context, radar: Radar, every: list[LiveWorktree], tips: dict[str, str], due: Collection[str] | None = None
) -> tuple[list[Summary], list[Conflict]]:
    """Return a summary of each worktree, and the conflicts of those that were read. See `Radar.sweep` for `due`."""
    stored = summaries.read_all(ctx)
    stopped = [each for each in every if each.is_stopped]
    with_work = [each.id for each in stopped if each.id not in stored or stored[each.id].has_changes]
    alone = {each.id for each in stopped}.difference(with_work[-MOST_PAIRED:])
    pairing = _digest([each.id for each in every if each.id not in alone])
    stamps, kept = dict[str, str | None](), dict[str, Summary]()
    for each in stopped:
        summary, tip = stored.get(each.id), tips.get(each.target or "")
        known = summary.stamp.partition(" ")[0] if summary and summary.stamp else None
        files = _stamp_files(ctx, each.worktree) if due is None or each.id in due else known
        stamps[each.id] = files and f"{files} {'' if each.id in alone else pairing}"
        if not (summary and summary.target_tip and tip and files and summary.stamp == stamps[each.id]):
            continue
        if summary.target_tip == tip or (not summary.has_changes and radar.has_grown(summary.target_tip, tip)):
            kept[each.id] = replace(summary, target_tip=tip)
    if any(each.id not in kept and each.id not in alone for each in every):
        kept = {key: summary for key, summary in kept.items() if key in alone}
    unread = [each for each in every if each.id not in kept]
    found = radar.sweep(unread, tips, due, alone)
    read = [replace(each, stamp=stamps.get(each.worktree_id)) for each in radar.summarize(unread, tips, found)]
    return [*kept.values(), *read], found
