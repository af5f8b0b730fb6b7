"""Takes committed lines back with a marked commit, by which they are later left out of the earlier commits too."""

from collections.abc import Iterator

from rostra.engine.system.git import Git
from rostra.engine.workspace.change.changes import Change

_MARK = "Rostra-Takes-Back: true"
Version = tuple[str, str] | None
"""A file's mode and object id, or None where it does not exist."""


def build_commit(git: Git, old: str, new: str, subject: str, *, sign: bool) -> str | None:
    """Return a commit on HEAD without what the step between two trees takes out. None if HEAD has none of that."""
    head, start = git.line("rev-parse", "HEAD"), git.commit_trial(old, [])
    tree, conflicts = git.merge_trees(git.commit_trial(f"{head}^{{tree}}", [start]), git.commit_trial(new, [start]))
    if conflicts:
        # Committed and uncommitted lines are mixed there, so the file is committed as it is left.
        now, paths = git.list_entries(new), git.changed(old, new)
        committed = git.list_entries(head, *paths)
        tree = git.edit_tree(f"{head}^{{tree}}", {path: now.get(path) for path in paths if path in committed})
    if git.resolve(tree, "tree") == git.resolve(head, "tree"):
        return None
    return git.commit_tree(tree, [head], f"{subject}\n\n{_MARK}", sign)


def list_versions(git: Git, change: Change) -> Iterator[tuple[str, Version, Version]]:
    """Yield the path of each file that had lines which were taken back, its version then, and that version less them.

    The last is None where the lines cannot be told apart from the rest.
    """
    options = ("--reverse", "--topo-order", "--no-merges", f"--grep=^{_MARK}$", "--basic-regexp")
    trees, mixed = dict[str, str](), set[tuple[str, str]]()
    for marked in git.run("rev-list", *options, change.work, f"^{change.base}", "--").split():
        for commit in git.run("rev-list", f"{marked}^", f"^{change.base}", "--").split():
            tree = trees.get(commit, f"{commit}^{{tree}}")
            merged, conflicts = git.merge_trees(git.commit_trial(tree, [f"{marked}^"]), marked)
            entries = git.list_entries(tree, *conflicts) if conflicts else {}
            trees[commit] = git.edit_tree(merged, {path: entries.get(path) for path in conflicts})
            mixed.update((commit, path) for path in entries)
    for commit, tree in trees.items():
        for each in git.compare(commit, tree):
            if int(each.old_mode) and (commit, each.path) not in mixed:
                yield (
                    each.path,
                    (each.old_mode, each.old_id),
                    (each.new_mode, each.new_id) if int(each.new_mode) else None,
                )
    for commit, path in mixed:
        yield path, git.list_entries(commit, path).get(path), None
