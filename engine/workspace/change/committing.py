"""Commits and merges in a worktree, for an agent whose sandbox keeps it out of `.git`."""

import os
import re
import shlex
import tempfile
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git, signing_option
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import overwriting, submodules, worktrees
from rostra.engine.workspace.change import hooks, landed, open_operations, snapshots
from rostra.engine.workspace.change.hooks import CommitSettings
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.landing import local_branch
from rostra.engine.workspace.lifetime import setup
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

MARKER = re.compile(rb"^(?:<{7,}|>{7,}|\|{7,})(?: [^\r\n]*)?(?=\r?$)", re.MULTILINE)


def check_commit(ctx: Context, worktree: Worktree) -> list[str]:
    """Check that the worktree can be committed, and return the paths that the commit would include."""
    git, changes = worktrees.open_git(ctx, worktree.path), worktrees.uncommitted_changes(ctx, worktree.path)
    open_operations.require_none_but_merge(git)
    if nested := [change.path for change in changes if change.path.endswith("/")]:
        sentence = "A commit cannot hold a repository of its own: {files}. Remove the .git in it, or ignore the folder."
        raise refuse_files("nested_repository", sentence, nested, "fix_worktree")
    conflicted, sides = {change.path for change in changes if change.unmerged}, [worktrees.tip(ctx, worktree.path)]
    # These were in conflict until a `git add`, perhaps after a `git stash pop`, which leaves no other trace.
    conflicted.update(entry.partition("\t")[2] for entry in git.names("ls-files", "--resolve-undo", "-z"))
    if merging := git.resolve("MERGE_HEAD"):
        sides.append(merging)
        # `git add` makes git forget a conflict, resolved or not.
        with snapshots.scratch_git(git) as (aside, _):
            conflicted.update(aside.merge_trees(*sides)[1])
    if marked := sorted(path for path in conflicted if _has_conflict_markers(git, path, sides)):
        sentence = "Conflict markers are still in {files}. Resolve them, then commit again."
        raise refuse_files("conflict_markers", sentence, marked, "resolve_conflict")
    if not os.path.exists(os.path.join(git.folder, ".gitmodules")):
        return [change.path for change in changes]
    # A submodule counts only if it is on another commit.
    outside = {change.path for change in git.status(inside_submodules=False)}
    return [change.path for change in changes if change.path in outside]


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
        local_branch.wait_for_index(git)
        snapshots.stage_changes(git, git.status(), _list_private(git, worktree))
        staged = git.changed("HEAD", git.line("write-tree"))
        if not staged and git.resolve("MERGE_HEAD") is None:
            return None
        settings = hooks.read_settings(ctx, worktree.project)
        command = ["commit", "--quiet", "--cleanup=whitespace", signing_option(settings.sign)]
        if settings.hooks:
            _commit_with_hooks(ctx, git, worktree, command, message, settings)
        else:
            git.identified.run(*command, "--no-verify", "--file=-", stdin=message)
        hooks.warn_of_skipped_hooks(ctx, git, settings)
        hooks.warn_of_skipped_signing(ctx, git, settings)
        return staged


def _list_private(git: Git, worktree: Worktree) -> set[str]:
    """Return the copied files, less those that the target has begun to track."""
    if not worktree.copied:
        return set()
    tracked = git.attempt("ls-tree", "-r", "--name-only", "-z", f"refs/heads/{worktree.target}").out.split("\0")
    return set(worktree.copied).difference(tracked)


def _commit_with_hooks(
    ctx: Context, git: Git, worktree: Worktree, command: list[str], message: str, settings: CommitSettings
) -> None:
    """Commit as the user would. Hooks inherit git's settings and variables, so Rostra's own are left out."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="rostra-") as file:
        file.write(message)
        file.flush()
        line = shlex.join(["git", "-c", "gc.auto=0", "-c", "maintenance.auto=false", *command, f"--file={file.name}"])
        ran = setup.run_command(ctx, worktree, line, settings.timeout_seconds, **git.missing_identity)
    if ran.exit_code != 0:
        words = (
            f"`git commit`, with the repository's hooks, {ran.ending}. Mend what its output names, and commit again."
        )
        raise Refused("hook_failed", words, next_action="inspect_output", output=ran.output)


def check_sync(ctx: Context, worktree: Worktree, tip: str) -> tuple[list[str], list[str]] | None:
    """Check that `tip` can be merged in, and return None if the worktree already has it.

    Otherwise return the paths that would conflict, and the copied files that the target now tracks.
    """
    git = worktrees.open_git(ctx, worktree.path)
    open_operations.require_none_but_merge(git)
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
        tree, conflicts = aside.merge_trees(head, landed.join_landed(aside, worktree, tip, head))
        changes = aside.compare(head, tree)
        in_the_way = local_branch.find_overwritten_files(aside, head, tree)
    if hidden := overwriting.find_hidden_edits(git, changes):
        sentence = "The merge would overwrite changes that `git status` does not show: {files}. Move them away first."
        raise refuse_files("dirty_worktree", sentence, hidden, "move_files")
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
        local_branch.wait_for_index(git)
        if replaced := checked[1]:
            for path in replaced:
                os.unlink(os.path.join(worktree.path, path))
            WORKTREES.update(ctx.store, worktree, copied=sorted(set(worktree.copied) - set(replaced)))
        settings, head = hooks.read_settings(ctx, worktree.project), worktrees.tip(ctx, worktree.path)
        joined, copies = landed.join_landed(git, worktree, tip, head), overwriting.locate_copies(git, new_id("sync"))
        overwriting.copy_aside(ctx, git, changes := git.compare(head, git.merge_trees(head, joined)[0]), copies)
        options = ("--ff", "--no-edit", "--no-log", signing_option(settings.sign), "-m", f"Merge {target}")
        done = git.merge(git.branch(), joined, *options)
        if done.code and git.resolve("MERGE_HEAD") is None:
            overwriting.put_back(git, changes, copies)
            raise git.failure("merge", done)
        overwriting.keep_unique_copies(ctx, git, changes, copies)
        # Left on its old commit, a submodule would undo the target's change with the next commit.
        submodules.fill_in(ctx, worktree, {each.path for each in changes})
        if done.code and not any(change.unmerged for change in git.status(untracked=False)) and not checked[0]:
            raise git.failure("merge", done)
        if git.resolve("HEAD") not in (head, joined):
            hooks.warn_of_skipped_signing(ctx, git, settings)
            hooks.warn_of_skipped_merge_hook(ctx, git)
        return [change.path for change in git.status(untracked=False) if change.unmerged] or checked[0]
