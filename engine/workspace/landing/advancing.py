"""Advances a target branch together with the operator's checkout, either completely or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.file_trees import delete_path
from rostra.engine.system.git import GITLINK, Git, GitResult
from rostra.engine.workspace import overwriting, worktrees
from rostra.engine.workspace.change import open_operations
from rostra.engine.workspace.file_lists import name_files, refuse_files

_HOLDERS = {"rebase-merge/head-name": "rebase", "rebase-apply/head-name": "rebase", "BISECT_START": "bisect"}


def require_can_advance(ctx: Context, repository: Git, target: str, before: str, commit: str) -> str | None:
    """Check that `target` can move from `before` to `commit`. Return the folder where it is checked out, if any."""
    if repository.resolve(f"refs/heads/{target}") != before:
        raise target_moved_refusal(target)
    checkouts = {folder: branch for folder, branch in repository.checkouts().items() if os.path.isdir(folder)}
    for folder in (folder for folder, branch in checkouts.items() if branch is None):
        _check_not_held(worktrees.open_git(ctx, folder), target)
    folders = [folder for folder, branch in checkouts.items() if branch == target]
    if len(folders) > 1:
        message = f"{target} is checked out in {' and '.join(folders)}. Leave it in one of them only."
        raise Refused("ambiguous_checkout", message, next_action="fix_checkout", checkouts=folders)
    if not folders:
        return None
    git = worktrees.open_git(ctx, folders[0])
    if doing := open_operations.find_open(git):
        raise _busy_refusal(git, doing)
    if dirty := _list_edits(git) or overwriting.find_hidden_edits(git, repository.compare(before, commit)):
        cause = f"{git.folder} has uncommitted changes in {{files}}."
        raise refuse_files("dirty_checkout", cause, dirty, "fix_checkout", "Commit or stash them.").restate(
            checkout=git.folder
        )
    added = repository.changed(before, commit, "--diff-filter=A")
    if blocked := overwriting.list_untracked(git, overwriting.find_occupied_paths(git.folder, added)):
        plain = overwriting.list_untracked(git, blocked, "--exclude-standard")
        reason, kind = ("dirty_checkout", "untracked") if plain else ("ignored_file_in_the_way", "ignored")
        sentence = f"The result would overwrite {kind} files in {git.folder}: {{files}}. Move them away first."
        raise refuse_files(reason, sentence, blocked, "move_files").restate(checkout=git.folder)
    return git.folder


def _list_edits(git: Git) -> list[str]:
    """Return the tracked files that have changes. A submodule on another commit is none, since git leaves it so."""
    changes = git.status(untracked=False, inside_submodules=False)
    return [each.path for each in changes if each.code != " M" or not Path(git.folder, each.path, ".git").exists()]


def target_moved_refusal(target: str) -> Refused:
    cause = f"{target} moved while the result was being checked."
    return Refused("target_moved", cause, remedy="Integrate again.", next_action="retry")


def _busy_refusal(git: Git, doing: str) -> Refused:
    cause = f"A {doing} is under way in {git.folder}."
    remedy = "Finish or abort it first."
    return Refused("dirty_checkout", cause, remedy=remedy, next_action="fix_checkout", files=[], checkout=git.folder)


def _check_not_held(git: Git, target: str) -> None:
    """Refuse if a rebase or a bisect will return to the target. Git shows no branch during either."""
    own = git.attempt("rev-parse", "--absolute-git-dir").out.removesuffix("\n")
    for name, doing in _HOLDERS.items():
        with suppress(OSError):
            if own and os.fsdecode(Path(own, name).read_bytes()).strip().removeprefix("refs/heads/") == target:
                raise _busy_refusal(git, doing)


def advance_branch(
    ctx: Context, git: Git, target: str, before: str, commit: str, *, copies: str | None, lock: str
) -> None:
    """Fast-forward the target to `commit`. `lock` stays held while git runs, even if this process dies.

    `copies` is None unless the target is checked out. Then the files that change are copied there first.
    """
    if copies is None:
        done = git.attempt("update-ref", "-m", "rostra integrate", f"refs/heads/{target}", commit, before, lock=lock)
        _require_advanced(git, target, before, "update-ref", done)
        return
    open_operations.wait_for_index(git)
    if git.branch() != target or git.resolve("HEAD") != before:
        raise target_moved_refusal(target)
    overwriting.copy_aside(git, changes := git.compare(before, commit), copies)
    done = git.using(GIT_REFLOG_ACTION="rostra integrate").merge(target, commit, "--ff-only", lock=lock)
    _require_advanced(git, target, before, "merge", done)
    overwriting.keep_unique_copies(ctx, git, changes, copies)
    if moved := [each.path for each in changes if each.new_mode == GITLINK]:
        way = "Run `git submodule update --init --recursive` in your checkout."
        ctx.warnings["submodule_moved"] = f"These submodules have a new commit: {name_files(moved)}. {way}"


def _require_advanced(git: Git, target: str, before: str, command: str, done: GitResult) -> None:
    if done.code:
        unmoved = git.resolve(f"refs/heads/{target}") == before
        raise git.failure(command, done) if unmoved else target_moved_refusal(target)


def restore_checkout(git: Git, target: str, before: str, commit: str, copies: str) -> list[str]:
    """Undo what a fast-forward wrote before it failed or was killed. Returns the paths that still differ."""
    if git.branch() != target or git.resolve("HEAD") != before:
        return []
    changes = git.compare(before, commit)
    # Git is started only once the copies are whole.
    if not os.path.isdir(copies):
        return sorted({each.path for each in changes}.intersection(each.path for each in git.status()))
    if git.attempt("diff-index", "--cached", "--quiet", commit, "--").code == 0:
        git.attempt("read-tree", "-m", "-i", commit, before)
    if not (left := overwriting.put_back(git, changes, copies)):
        delete_path(copies)
    git.attempt("update-index", "-q", "--refresh")
    return left
