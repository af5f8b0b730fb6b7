"""Builds the commit that a target would advance to. It uses only git objects, and no checkout, index or ref."""

from collections.abc import Sequence
from typing import Literal

from rostra.engine.system.git import Git
from rostra.engine.workspace.change import landed
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import refuse_files

Strategy = Literal["rebase", "merge"]


def build_commit(
    git: Git, change: Change, work: str, tip: str, strategy: Strategy = "rebase", *, sign: bool = False
) -> str:
    """Return a descendant of `tip` with the change, or `tip` itself if it has that already. Refuses a conflict.

    `work` is the change's last commit, which may have been rewritten.
    """
    joined = landed.join_base(git, tip, change.base)
    if git.is_ancestor(work, joined):
        return tip
    tree, conflicts = landed.merge_work(git, joined, change.base, work)
    if conflicts:
        cause = "The result conflicts with the target in {files}."
        raise refuse_files("integration_conflict", cause, conflicts, "sync_worktree")
    if tree == git.resolve(tip, "tree"):
        return tip
    if strategy == "merge":
        # As a parent, the work itself would bring back into the history what must not land.
        side = work if joined == tip else _rebase_work(git, tip, joined, work, tree, sign)
        return git.commit_tree(tree, [tip, side], change.submission.title, sign)
    return _rebase_work(git, tip, joined, work, tree, sign)


def _rebase_work(git: Git, tip: str, joined: str, work: str, tree: str, sign: bool) -> str:
    history = [line.split() for line in git.run("rev-list", "--reverse", "--parents", f"{joined}..{work}").splitlines()]
    first = set(git.run("rev-list", "--first-parent", f"{joined}..{work}").split())
    steps = [commits for commits in history if len(commits) == 2]
    if steps == history and history[0][1] == tip:
        return work
    # Merges that only brought in the target are left out, if the other commits come to the same files without them.
    is_line = all(commits[0] in first and len(commits) > 1 for commits in history)
    if is_line and (replayed := _replay_commits(git, tip, steps, sign)) and git.resolve(replayed, "tree") == tree:
        return replayed
    # How a merge was resolved is in no single commit, so the whole lands as one, headed by the branch's own.
    plain = sorted((commits[0] for commits in history if len(commits) <= 2), key=lambda each: each not in first)
    own = list(map(git.read_commit, plain or [work]))
    merges = [git.read_commit(commits[0])[1] for commits in history if len(commits) > 2]
    return git.commit_tree(tree, [tip], join_messages([*(text for _, text in own), *merges]), sign, **own[0][0])


def join_messages(messages: Sequence[str]) -> str:
    """Return the message of a squash. Like git's own, it has no text that the user's `commit-msg` hook has not seen."""
    written = [text for text in messages if not text.startswith("Merge ")]
    return "\n\n".join(dict.fromkeys(text.strip() for text in written or messages))


def _replay_commits(git: Git, tip: str, history: list[list[str]], sign: bool) -> str | None:
    """Replay each commit on `tip`, dropping those that become empty. Return None if any of them conflicts."""
    tree = git.line("rev-parse", f"{tip}^{{tree}}")
    for commit, parent in history:
        # Giving our tree the commit's own parent makes that the base of the merge, as in a cherry-pick.
        merged, conflicts = git.merge_trees(git.commit_trial(tree, [parent]), commit)
        if conflicts:
            return None
        if merged != tree:
            author, message = git.read_commit(commit)
            tip, tree = git.commit_tree(merged, [tip], message, sign, **author), merged
    return tip
