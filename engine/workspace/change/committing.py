"""Commits a worktree's files, for the operator or for an agent whose sandbox keeps it out of `.git`."""

import os
import tempfile
import time
from collections.abc import Collection

from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError, join_sentences
from rostra.engine.hosts import leases
from rostra.engine.system.git import Git, signing_option
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import (
    changes,
    conflict_markers,
    copied_files,
    expectations,
    hooks,
    inspection,
    open_operations,
    snapshots,
)
from rostra.engine.workspace.change.changes import Change, Submission
from rostra.engine.workspace.change.hooks import GitSettings
from rostra.engine.workspace.checks import verdicts
from rostra.engine.workspace.checks.verdicts import VERDICTS, Verdict
from rostra.engine.workspace.file_lists import name_files, refuse_files
from rostra.engine.workspace.worktrees import Worktree


def check_commit(ctx: Context, worktree: Worktree) -> list[str]:
    """Check that the worktree can be committed, and return the paths that the commit would include."""
    git, dirty = worktrees.open_git(ctx, worktree.path), worktrees.uncommitted_changes(ctx, worktree.path)
    open_operations.require_none_but_merge(git)
    leases.require_all_home(ctx, worktree.member_id)
    if nested := [change.path for change in dirty if change.path.endswith("/")]:
        sentence = "A commit cannot hold a repository of its own: {files}. Remove the .git in it, or ignore the folder."
        raise refuse_files("nested_repository", sentence, nested, "fix_worktree")
    conflicted = {change.path for change in dirty if change.unmerged}
    # These were in conflict until a `git add`, perhaps after a `git stash pop`, which leaves no other trace.
    conflicted.update(entry.partition("\t")[2] for entry in git.names("ls-files", "--resolve-undo", "-z"))
    if marked := conflict_markers.list_marked_files(git, conflicted):
        sentence = "Conflict markers are still in {files}. Resolve them, then commit again."
        raise refuse_files("conflict_markers", sentence, marked, "resolve_conflict")
    if not os.path.exists(os.path.join(git.folder, ".gitmodules")):
        return [change.path for change in dirty]
    # A submodule counts only if it is on another commit.
    outside = {change.path for change in git.status(inside_submodules=False)}
    return [change.path for change in dirty if change.path in outside]


def inspect_commit(ctx: Context, submission: Submission, expect: str | None, allow: Collection[str]) -> Change:
    """Refuse unless the worktree's change is the expected one, and nothing stops its uncommitted files."""
    with snapshots.scratch_git(worktrees.open_git(ctx, submission.get_worktree().path)) as (git, _):
        change = changes.read_change(git, submission._replace(with_files=True))
        expectations.require_expected(ctx, git, change, expect)
        found, own = list[inspection.Finding](), list[inspection.Finding]()
        if change.uncommitted:
            copied_files.require_none_committed(ctx, git, change._replace(base=change.head))
            found = inspection.inspect_hook_settings(ctx, git, change, hooks.COMMIT)
            own = inspection.inspect_files(git, change.head, change.tree)
        if own and (merging := git.resolve("MERGE_HEAD")):
            # What a merge brings in is not the worktree's own.
            own = [each for each in inspection.inspect_files(git, merging, change.tree) if each in own]
        inspection.require_clear(ctx, git, change, [*inspection.add_unread(change, own), *found], allow)
        expectations.show_change(ctx, git, change)
        return change


def commit_all(
    ctx: Context, submission: Submission, message: str, expect: str | None = None, allow: Collection[str] = ()
) -> list[str] | None:
    """Inspect and commit everything in a worktree. Return the committed paths, or None if there was nothing."""
    worktree = submission.get_worktree()
    with ctx.locks.hold(worktree.id, what=worktree.name):
        check_commit(ctx, worktree)
        git = worktrees.open_git(ctx, worktree.path)
        open_operations.wait_for_index(git)
        change = inspect_commit(ctx, submission, expect, allow)
        snapshots.stage_changes(git, git.status(), _list_private(git, worktree))
        if (tree := git.line("write-tree")) != change.tree:
            # A file was written just now.
            inspect_commit(ctx, submission, expect, allow)
        if not (staged := git.changed("HEAD", tree)) and git.resolve("MERGE_HEAD") is None:
            return None
        _commit_index(ctx, worktree, hooks.read_settings(ctx, worktree.project), message)
        if mended := git.changed(tree, "HEAD"):
            ctx.warnings["hook_changed_files"] = f"One of your git hooks changed {name_files(mended)}."
        return staged


def _list_private(git: Git, worktree: Worktree) -> Collection[str]:
    """Return the copied files, less those that the target has begun to track."""
    if not worktree.copied:
        return set()
    tracked = git.attempt("ls-tree", "-r", "--name-only", "-z", f"refs/heads/{worktree.target}").out.split("\0")
    return worktree.copied.difference(tracked)


def _commit_index(ctx: Context, worktree: Worktree, settings: GitSettings, message: str) -> None:
    """Commit what is staged, with the user's hooks. A refusal is kept as a verdict."""
    git = worktrees.open_git(ctx, worktree.path)
    command = ["commit", "--quiet", "--cleanup=whitespace", signing_option(settings.sign)]
    if not hooks.list_scripts(settings, hooks.COMMIT):
        git.identified.run(*command, "--no-verify", "--file=-", stdin=message)
    else:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="rostra-") as file:
            file.write(message)
            file.flush()
            try:
                hooks.require_success(ctx, worktree, settings, "git commit", [[*command, f"--file={file.name}"]])
            except Refused as error:
                raise _explain_refusal(ctx, git, worktree, settings, error) from None
    verdicts.forget_hook_failures(ctx, worktree.id)


def _explain_refusal(ctx: Context, git: Git, worktree: Worktree, settings: GitSettings, error: Refused) -> RostraError:
    """Store a hook's refusal as a verdict, and return it. A hook that has mended the files leaves no verdict."""
    with snapshots.scratch_git(git) as (aside, index):
        tree = snapshots.IndexMirror(aside, index, worktree.copied).tree()
        if mended := aside.changed(git.line("write-tree"), tree):
            return error.restate(remedy=f"A hook changed {name_files(mended)}. Look at that, and try again.")
    refusal = Verdict(
        id=new_id("vd"),
        project=worktree.project,
        kind="hook",
        command="git commit",
        passed=False,
        failure=error.cause,
        output=error.fields["output"],
        at=time.time(),
        worktree_id=worktree.id,
        work_tree=tree,
    )
    VERDICTS.insert(ctx.store, refusal)
    way = "If it is the message, give another with --message, or with m in the dash."
    return (
        error.restate(remedy=join_sentences(error.remedy, way))
        if hooks.list_scripts(settings, ["commit-msg"])
        else error
    )
