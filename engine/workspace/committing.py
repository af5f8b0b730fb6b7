"""Commits and merges in a worktree, for an agent whose sandbox keeps it out of `.git`."""

import os
import re
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.workspace import landed, landing, snapshots, worktrees
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

MARKER = re.compile(rb"^(?:<{7,}|>{7,}|\|{7,})(?: [^\r\n]*)?(?=\r?$)", re.MULTILINE)


def check_commit(ctx: Context, worktree: Worktree) -> list[str]:
    """Check that the worktree can be committed, and return the paths that the commit would include."""
    git, changes = worktrees.open_git(ctx, worktree.path), worktrees.uncommitted_changes(ctx, worktree.path)
    if nested := [change.path for change in changes if change.path.endswith("/")]:
        sentence = "A commit cannot hold a repository of its own: {files}. Remove the .git in it, or ignore the folder."
        raise refuse_files("nested_repository", sentence, nested, "fix_worktree")
    conflicted, sides = {change.path for change in changes if change.unmerged}, [worktrees.tip(ctx, worktree.path)]
    if merging := git.resolve("MERGE_HEAD"):
        sides.append(merging)
        # `git add` makes git forget a conflict, resolved or not.
        with snapshots.scratch_git(git) as (aside, _):
            conflicted.update(aside.merge_trees(*sides)[1])
    if marked := sorted(path for path in conflicted if _has_conflict_markers(git, path, sides)):
        sentence = "Conflict markers are still in {files}. Resolve them, then commit again."
        raise refuse_files("conflict_markers", sentence, marked, "resolve_conflict")
    return [change.path for change in changes]


def _has_conflict_markers(git: Git, path: str, sides: list[str]) -> bool:
    """Return whether the file has new conflict markers. Those that either side already had do not count."""
    file = Path(git.folder, path)
    if file.is_symlink() or not file.is_file() or not (found := MARKER.findall(file.read_bytes())):
        return False
    before = [MARKER.findall(os.fsencode(git.attempt("cat-file", "blob", f"{side}:{path}").out)) for side in sides]
    return any(found.count(line) > max(lines.count(line) for lines in before) for line in set(found))


def commit_all(ctx: Context, worktree: Worktree, message: str) -> list[str] | None:
    """Commit everything in the worktree. Return the committed paths, or None if there was nothing to commit."""
    with ctx.locks.hold(worktree.id, what=worktree.name):
        check_commit(ctx, worktree)
        git = worktrees.open_git(ctx, worktree.path)
        landing.wait_for_index(git)
        snapshots.stage_changes(git, git.status(), set(worktree.copied))
        staged = git.changed("HEAD", git.line("write-tree"))
        if not staged and git.resolve("MERGE_HEAD") is None:
            return None
        git.identified.run("commit", "--quiet", "--no-verify", "--cleanup=whitespace", "--file=-", stdin=message)
        return staged


def check_sync(ctx: Context, worktree: Worktree, tip: str) -> tuple[list[str], list[str]] | None:
    """Check that `tip` can be merged in, and return None if the worktree already has it.

    Otherwise return the paths that would conflict, and the copied files that the target now tracks.
    """
    git = worktrees.open_git(ctx, worktree.path)
    if git.resolve("MERGE_HEAD"):
        message = "A merge is open in this worktree. Resolve it, then run `rostra workspace commit --message TEXT -x`."
        raise Refused("merge_in_progress", message)
    head = worktrees.tip(ctx, worktree.path)
    if git.is_ancestor(tip, head):
        return None
    if dirty := worktrees.dirty_files(ctx, worktree.path):
        sentence = "Not committed yet: {files}. Run `rostra workspace commit --message TEXT -x` first."
        raise refuse_files("dirty_worktree", sentence, dirty, "commit_first")
    with snapshots.scratch_git(git) as (aside, _):
        tree, conflicts = aside.merge_trees(head, landed.join_landed(aside, worktree, tip))
        in_the_way = landing.find_overwritten_files(aside, head, tree)
    if own := [path for path in in_the_way if path not in worktree.copied or worktree.edited(path)]:
        sentence = "The merge would overwrite files that git does not track here: {files}. Move them away first."
        raise refuse_files("ignored_file_in_the_way", sentence, own, "move_files")
    return conflicts, in_the_way


def merge_target(ctx: Context, worktree: Worktree, target: str, tip: str) -> list[str] | None:
    """Merge the target into the worktree. Return the paths left in conflict, or None if it was up to date."""
    with ctx.locks.hold(worktree.id, what=worktree.name):
        if (checked := check_sync(ctx, worktree, tip)) is None:
            return None
        git = worktrees.open_git(ctx, worktree.path)
        landing.wait_for_index(git)
        if replaced := checked[1]:
            for path in replaced:
                os.unlink(os.path.join(worktree.path, path))
            WORKTREES.update(ctx.store, worktree, copied=sorted(set(worktree.copied) - set(replaced)))
        done = git.merge(
            git.branch(),
            landed.join_landed(git, worktree, tip),
            "--ff",
            "--no-edit",
            "--no-log",
            "-m",
            f"Merge {target}",
        )
        if done.code and git.resolve("MERGE_HEAD") is None:
            raise git.failure("merge", done)
        return [change.path for change in git.status(untracked=False) if change.unmerged] or checked[0]
