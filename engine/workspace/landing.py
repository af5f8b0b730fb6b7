"""Advances a target branch together with the operator's checkout, either completely or not at all."""

import os
import time
from contextlib import suppress
from pathlib import Path, PurePath

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.workspace import snapshots, worktrees
from rostra.engine.workspace.file_lists import refuse_files

INDEX_SECONDS = 3.0
_UNFINISHED = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}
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
    if dirty := [change.path for change in git.status(untracked=False, inside_submodules=False)]:
        sentence = f"{git.folder} has uncommitted changes in {{files}}. Nothing was changed. Commit or stash them."
        raise refuse_files("dirty_checkout", sentence, dirty, "fix_checkout")
    own = git.line("rev-parse", "--absolute-git-dir")
    for name, doing in _UNFINISHED.items():
        if os.path.exists(os.path.join(own, name)):
            raise _busy_refusal(git, doing)
    if blocked := _untracked(
        git, _find_occupied_paths(git.folder, repository.changed(before, commit, "--diff-filter=A"))
    ):
        plain = _untracked(git, blocked, "--exclude-standard")
        reason, kind = ("dirty_checkout", "untracked") if plain else ("ignored_file_in_the_way", "ignored")
        sentence = f"The result would overwrite {kind} files in {git.folder}: {{files}}. Move them away first."
        raise refuse_files(reason, sentence, blocked, "move_files")
    return git.folder


def target_moved_refusal(target: str) -> Refused:
    message = f"{target} moved while the result was being checked. Nothing was changed. Integrate again."
    return Refused("target_moved", message, next_action="retry")


def _busy_refusal(git: Git, doing: str) -> Refused:
    message = f"A {doing} is under way in {git.folder}. Nothing was changed. Finish or abort it first."
    return Refused("dirty_checkout", message, next_action="fix_checkout", files=[])


def _check_not_held(git: Git, target: str) -> None:
    """Refuse if a rebase or a bisect will return to the target. Git shows no branch during either."""
    own = git.attempt("rev-parse", "--absolute-git-dir").out.removesuffix("\n")
    for name, doing in _HOLDERS.items():
        with suppress(OSError):
            if own and os.fsdecode(Path(own, name).read_bytes()).strip().removeprefix("refs/heads/") == target:
                raise _busy_refusal(git, doing)


def find_overwritten_files(git: Git, old: str, new: str) -> list[str]:
    """Return the untracked and ignored files that going from `old` to `new` would overwrite."""
    return _untracked(git, _find_occupied_paths(git.folder, git.changed(old, new, "--diff-filter=A")))


def _find_occupied_paths(folder: str, added: list[str]) -> list[str]:
    """Return those of the paths that exist, and any of their parents that exists but is not a folder."""
    above = {str(parent) for path in added for parent in PurePath(path).parents}
    no_folders = {path for path in above if (there := Path(folder, path)).is_symlink() or not there.is_dir()}
    return sorted(path for path in {*added, *no_folders} if os.path.lexists(os.path.join(folder, path)))


def _untracked(git: Git, paths: list[str], *options: str) -> list[str]:
    batches = (paths[start : start + 200] for start in range(0, len(paths), 200))
    return [name for batch in batches for name in git.names("ls-files", "--others", "-z", *options, "--", *batch)]


def wait_for_index(git: Git) -> None:
    """Wait for index.lock, which editors and shell prompts hold briefly. If it stays, refuse; never remove it."""
    lock, deadline = git.path("index") + ".lock", time.monotonic() + INDEX_SECONDS
    while os.path.exists(lock):
        if time.monotonic() > deadline:
            message = f"Another git holds {lock}. Try again; if no git is running, remove that file."
            raise Refused("checkout_locked", message, next_action="retry")
        time.sleep(0.05)


def advance_branch(git: Git, target: str, before: str, commit: str, *, checked_out: bool, lock: str) -> None:
    """Fast-forward the target to `commit`. `lock` stays held while git runs, even if this process dies."""
    if checked_out:
        wait_for_index(git)
        if git.branch() != target or git.resolve("HEAD") != before:
            raise target_moved_refusal(target)
        done = git.using(GIT_REFLOG_ACTION="rostra integrate").merge(target, commit, "--ff-only", lock=lock)
    else:
        done = git.attempt("update-ref", "-m", "rostra integrate", f"refs/heads/{target}", commit, before, lock=lock)
    if done.code:
        unmoved = git.resolve(f"refs/heads/{target}") == before
        raise git.failure("merge" if checked_out else "update-ref", done) if unmoved else target_moved_refusal(target)


def restore_checkout(git: Git, target: str, before: str, commit: str) -> list[str]:
    """Undo what a fast-forward wrote before it failed or was killed. Returns the paths that still differ.

    Only a file that is missing or exactly as in `commit` is touched: any other may be the operator's work.
    """
    if git.branch() != target or git.resolve("HEAD") != before:
        return []
    if git.attempt("diff-index", "--cached", "--quiet", commit, "--").code == 0:
        git.attempt("update-index", "-q", "--refresh")
        git.attempt("read-tree", "-m", "-u", commit, before)
    due, added = set(git.changed(before, commit)), set(git.changed(before, commit, "--diff-filter=A"))
    with snapshots.scratch_git(git) as (aside, index):
        now = snapshots.IndexMirror(aside, index, ()).tree()
        differing = due & set(aside.changed(before, now))
        foreign = differing & set(aside.changed(commit, now, "--diff-filter=d"))
        for path in (differing - foreign) & added:
            with suppress(OSError):
                os.unlink(os.path.join(git.folder, path))
                os.removedirs(os.path.dirname(os.path.join(git.folder, path)))
        # Without --force, so that nothing which stands in a file's place is lost.
        old = aside.using(GIT_INDEX_FILE=index)
        old.run("read-tree", before)
        for path in (restored := differing - foreign - added):
            with suppress(OSError):
                os.unlink(os.path.join(git.folder, path))
        old.attempt("checkout-index", "--quiet", "-z", "--stdin", stdin="".join(f"{path}\0" for path in restored))
    return [change.path for change in git.status() if change.path in due]
