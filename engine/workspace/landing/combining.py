"""Builds the commit that a target would advance to. It uses only git objects, and no checkout, index or ref."""

from typing import Literal

from rostra.engine.system.git import Git
from rostra.engine.workspace.file_lists import refuse_files

Strategy = Literal["rebase", "merge"]


def build_commit(
    git: Git, tip: str, joined: str, result: str, strategy: Strategy, message: str, *, sign: bool = False
) -> str:
    """Return a descendant of `tip` with the work of `result`, or `tip` itself if it has that work already.

    `joined` has the files of `tip`, and also descends from what must not land: see `landed.join_landed`.
    """
    if git.is_ancestor(result, joined):
        return tip
    tree, conflicts = git.merge_trees(joined, result)
    if conflicts:
        sentence = "The result conflicts with the target in {files}. Nothing was changed."
        raise refuse_files("integration_conflict", sentence, conflicts, "sync_worktree")
    if tree == git.resolve(tip, "tree"):
        return tip
    if strategy == "merge":
        # As a parent, the result itself would bring back into the history what must not land.
        side = result if joined == tip else _rebase_result(git, tip, joined, result, tree, message, sign)
        return git.commit_tree(tree, [tip, side], message, sign)
    return _rebase_result(git, tip, joined, result, tree, message, sign)


def _rebase_result(git: Git, tip: str, joined: str, result: str, tree: str, message: str, sign: bool) -> str:
    history = [
        line.split() for line in git.run("rev-list", "--reverse", "--parents", f"{joined}..{result}").splitlines()
    ]
    if all(len(commits) == 2 for commits in history):
        if history[0][1] == tip:
            return result
        if (replayed := _replay_commits(git, tip, history, sign)) and git.resolve(replayed, "tree") == tree:
            return replayed
    # How a merge was resolved is in no single commit, so the whole lands as one.
    subjects = git.run(
        "rev-list", "--reverse", "--no-merges", "--no-commit-header", "--format=- %s", f"{joined}..{result}"
    )
    return git.commit_tree(tree, [tip], f"{message}\n\n{subjects}", sign, **_read_author_and_message(git, result)[0])


def _replay_commits(git: Git, tip: str, history: list[list[str]], sign: bool) -> str | None:
    """Replay each commit on `tip`, dropping those that become empty. Return None if any of them conflicts."""
    tree = git.line("rev-parse", f"{tip}^{{tree}}")
    for commit, parent in history:
        # Giving our tree the commit's own parent makes that the base of the merge, as in a cherry-pick.
        merged, conflicts = git.merge_trees(git.commit_tree(tree, [parent], "Trial"), commit)
        if conflicts:
            return None
        if merged != tree:
            author, message = _read_author_and_message(git, commit)
            tip, tree = git.commit_tree(merged, [tip], message, sign, **author), merged
    return tip


def _read_author_and_message(git: Git, commit: str) -> tuple[dict[str, str], str]:
    """Return a commit's author, as environment variables for git, and its message."""
    layout = "--format=%an%x00%ae%x00%ad%x00%B"
    name, email, date, message = git.run("rev-list", "-1", "--no-commit-header", "--date=raw", layout, commit).split(
        "\0"
    )
    return {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": email, "GIT_AUTHOR_DATE": f"@{date}"}, message
