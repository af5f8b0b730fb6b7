"""Merges a branch into a worktree."""

import os
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git, signing_option
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import overwriting, submodules, worktrees
from rostra.engine.workspace.change import changes, hooks, inspection, landed, open_operations, snapshots
from rostra.engine.workspace.change.hooks import GitSettings
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import Worktree


class Source(NamedTuple):
    """The branch that is merged in."""

    name: str
    tip: str
    is_own: bool = False
    """Whether it is the worktree's own remote branch, and not its target."""
    original: str | None = None
    """The worktree's commit of which that remote branch holds a rebuilt copy."""


def _join_source(git: Git, worktree: Worktree, source: Source, head: str, *, sign: bool = False) -> str:
    """Return the commit to merge. It descends from the worktree's commits that the source has under other ids."""
    tip = source.tip
    if not source.is_own:
        merged, below = worktree.parent_landed, worktree.parent_commits
        # The merge would take the parent's commits for dropped, and remove their work.
        if merged and not git.is_ancestor(merged, tip) and not all(git.is_ancestor(each, tip) for each in below):
            cause = f"The parent of {worktree.name} was merged as {merged[:12]}, and {source.name} lacks that."
            remedy = "Run `rostra project sync -x` first, or add `--source upstream`."
            raise Refused("target_behind", cause, remedy=remedy, next_action="sync_first")
        return landed.join_landed(git, worktree, tip, head, sign=sign)
    if not source.original or not git.is_ancestor(source.original, head) or git.is_ancestor(tip, head):
        return tip
    # What lies below its own work was left out of the copy, and must stay here.
    home = git.resolve(f"refs/heads/{worktree.target}") or worktree.base
    tree, conflicts = git.merge_trees(
        tip, landed.find_own_work(git, worktree, worktree.target, home, source.original).base
    )
    return tip if conflicts else git.commit_tree(tree, [tip, source.original], f"Merge {source.name}", sign)


def check_sync(ctx: Context, worktree: Worktree, source: Source) -> tuple[list[str], list[str]] | None:
    """Check that `source` can be merged in, and return None if that would change nothing.

    Otherwise return the paths that would conflict, and the copied files that the target now tracks.
    """
    git = worktrees.open_git(ctx, worktree.path)
    open_operations.require_none_but_merge(git)
    if git.resolve("MERGE_HEAD"):
        commit = worktrees.format_commit_command(worktree.name)
        raise Refused("merge_in_progress", f"A merge is open in this worktree. Resolve it, then run {commit}.")
    head = worktrees.tip(ctx, worktree.path)
    with snapshots.scratch_git(git) as (aside, _):
        tree, conflicts = aside.merge_trees(head, _join_source(aside, worktree, source, head))
        if not conflicts and git.is_ancestor(source.tip, head) and tree == git.resolve(head, "tree"):
            return None
        in_the_way = check_overwriting(ctx, aside, worktree, head, tree)
        change = changes.read_change(aside, changes.submit_worktree(worktree, head))
        inspection.require_clear(ctx, aside, change, inspection.inspect_hook_settings(ctx, aside, change, hooks.MERGE))
    return conflicts, in_the_way


def check_overwriting(ctx: Context, git: Git, worktree: Worktree, head: str, tree: str) -> list[str]:
    """Refuse if going from `head` to `tree` would lose a file or an edit. Return the copied files that it replaces."""
    if dirty := worktrees.dirty_files(ctx, worktree.path):
        sentence = f"Not committed yet: {{files}}. Run {worktrees.format_commit_command(worktree.name)} first."
        raise refuse_files("dirty_worktree", sentence, dirty, "commit_first")
    if hidden := overwriting.find_hidden_edits(git.at(git.folder), git.compare(head, tree)):
        sentence = "The merge would overwrite changes that `git status` does not show: {files}. Move them away first."
        raise refuse_files("dirty_worktree", sentence, hidden, "move_files")
    in_the_way = overwriting.find_overwritten_files(git, head, tree)
    if own := [path for path in in_the_way if path not in worktree.copied or worktree.edited(path)]:
        sentence = "The merge would overwrite files that git does not track here: {files}. Move them away first."
        raise refuse_files("ignored_file_in_the_way", sentence, own, "move_files")
    return in_the_way


def merge_source(ctx: Context, worktree: Worktree, source: Source) -> list[str] | None:
    """Merge a branch into the worktree. Return the paths left in conflict, or None if it was up to date."""
    with ctx.locks.hold(worktree.id, what=worktree.name):
        if (checked := check_sync(ctx, worktree, source)) is None:
            return None
        git = worktrees.open_git(ctx, worktree.path)
        open_operations.wait_for_index(git)
        if replaced := checked[1]:
            for path in replaced:
                os.unlink(os.path.join(worktree.path, path))
            worktrees.set_copied(ctx, worktree, worktree.copied.difference(replaced))
        settings, head = hooks.read_settings(ctx, worktree.project), worktrees.tip(ctx, worktree.path)
        joined = _join_source(git, worktree, source, head, sign=settings.sign)
        copies, due = (
            overwriting.locate_copies(ctx, new_id("sync")),
            git.compare(head, git.merge_trees(head, joined)[0]),
        )
        overwriting.copy_aside(git, due, copies)
        hooked = hooks.list_scripts(settings, hooks.BEFORE_MERGE)
        options = (
            "--ff",
            "--no-edit",
            "--no-log",
            "--no-commit" if hooked else "--commit",
            "-m",
            f"Merge branch '{source.name}'",
        )
        done = git.merge(git.branch(), joined, *options, signing_option(settings.sign))
        if done.code and git.resolve("MERGE_HEAD") is None:
            overwriting.put_back(git, due, copies)
            raise git.failure("merge", done)
        overwriting.keep_unique_copies(ctx, git, due, copies)
        # Left on its old commit, a submodule would undo the target's change with the next commit.
        submodules.fill_in(ctx, worktree, {each.path for each in due})
        if conflicts := [each.path for each in git.status(untracked=False) if each.unmerged] or checked[0]:
            return conflicts
        if done.code:
            raise git.failure("merge", done)
        if git.resolve("MERGE_HEAD"):
            _conclude_with_hooks(ctx, git, worktree, settings)
        hooks.notify(ctx, settings, worktree.path, "post-merge", "0")
        return []


def _conclude_with_hooks(ctx: Context, git: Git, worktree: Worktree, settings: GitSettings) -> None:
    """Commit an open merge as `git merge` would have. If a hook refuses, the merge stays open, as it does there."""
    try:
        hooks.require_success(ctx, worktree, settings, "git merge", hooks.list_merge_hooks(git))
    except Refused as error:
        commit = worktrees.format_commit_command(worktree.name)
        remedy = f"The merge stays open. Mend what the output names, then run {commit}."
        raise error.restate(remedy=remedy) from None
    git.identified.run("commit", "--quiet", "--no-edit", "--cleanup=strip", signing_option(settings.sign))
