"""What a worktree has landed before, and how later work in it is compared with the target."""

from rostra.engine.system.git import Git
from rostra.engine.workspace.worktrees import Worktree


def has_landed(git: Git, worktree: Worktree, commit: str, tip: str) -> bool:
    """Check whether Rostra landed `commit` of this worktree, and the target at `tip` still holds that landing."""
    result, landing = worktree.landed_result, worktree.landed_commit
    return bool(result and landing and git.is_ancestor(commit, result) and git.is_ancestor(landing, tip))


def join_landed(git: Git, worktree: Worktree, tip: str) -> str:
    """Return the target's tip as a commit that also descends from what the worktree landed before.

    Commits that land on a target which has moved get new ids, so git alone would not know that the target has them.
    Without this, later work on the same lines would seem to conflict with the worktree's own earlier work.
    """
    result = worktree.landed_result
    if not result or not has_landed(git, worktree, result, tip) or git.is_ancestor(result, tip):
        return tip
    return git.commit_tree(f"{tip}^{{tree}}", [tip, result], f"Merge the landed work of {worktree.name}")
