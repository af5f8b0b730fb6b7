"""Takes committed lines back with a marked commit, by which they are later left out of the earlier commits too."""

import os
from collections.abc import Iterator

from rostra.engine.system.git import Git, TreeChange
from rostra.engine.workspace.change import hunks
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.change.inspection import LARGE_BYTES

_MARK = "Rostra-Takes-Back: true"
Version = tuple[str, str] | None
"""A file's mode and object id, or None where it does not exist."""


def build_commit(git: Git, base: str, old: str, new: str, subject: str, *, sign: bool) -> str | None:
    """Return a commit on HEAD without what the step from tree `old` to `new` takes out, or None if HEAD has none of it.

    `base` is the commit that the work is compared with.
    """
    head, start = git.line("rev-parse", "HEAD"), git.commit_trial(old, [])
    tree, conflicts = git.merge_trees(git.commit_trial(f"{head}^{{tree}}", [start]), git.commit_trial(new, [start]))
    if conflicts:
        # Committed and uncommitted lines are mixed there, so the file is committed as it is left.
        now, paths = git.list_entries(new), git.changed(old, new)
        committed = git.list_entries(head, *paths)
        tree = git.edit_tree(f"{head}^{{tree}}", {path: now.get(path) for path in paths if path in committed})
    tree = _remove_lines(git, base, tree, _list_added(git, new, old) - _list_added(git, base, new))
    if git.resolve(tree, "tree") == git.resolve(head, "tree"):
        return None
    return git.commit_tree(tree, [head], f"{subject}\n\n{_MARK}", sign)


def list_versions(git: Git, change: Change) -> Iterator[tuple[str, Version, Version]]:
    """Yield the path of each file that had lines which were taken back, its version then, and that version less them.

    The last is None where the lines cannot be told apart from the rest.
    """
    options = ("--reverse", "--topo-order", "--no-merges", f"--grep=^{_MARK}$", "--basic-regexp")
    trees, mixed, lines = dict[str, str](), set[tuple[str, str]](), set[bytes]()
    for marked in git.run("rev-list", *options, change.work, f"^{change.base}", "--").split():
        lines |= _list_added(git, marked, f"{marked}^")
        for commit in git.run("rev-list", f"{marked}^", f"^{change.base}", "--").split():
            tree = trees.get(commit, f"{commit}^{{tree}}")
            merged, conflicts = git.merge_trees(git.commit_trial(tree, [f"{marked}^"]), marked)
            entries = git.list_entries(tree, *conflicts) if conflicts else {}
            trees[commit] = git.edit_tree(merged, {path: entries.get(path) for path in conflicts})
            mixed.update((commit, path) for path in entries)
    lines -= _list_added(git, change.base, change.tree) if lines else set()
    for commit, tree in trees.items():
        for each in git.compare(commit, _remove_lines(git, change.base, tree, lines)):
            if int(each.old_mode) and (commit, each.path) not in mixed:
                rest = (each.new_mode, each.new_id) if int(each.new_mode) else None
                yield each.path, (each.old_mode, each.old_id), rest
    for commit, path in mixed:
        yield path, git.list_entries(commit, path).get(path), None


def _read_changed(git: Git, old: str, new: str) -> Iterator[tuple[TreeChange, list[bytes], set[bytes]]]:
    """Yield each changed file of `new` with its lines, and those of them that `old` lacks, less their indents."""
    files = [each for each in git.compare(old, new) if each.new_mode.startswith("100")]
    ids = [*(each.new_id for each in files), *(each.old_id for each in files if each.old_mode.startswith("100"))]
    blobs = git.read_blobs(blob for blob, size in git.measure_blobs(ids).items() if size <= LARGE_BYTES)
    for each in files:
        before, rows = (hunks.split_lines(blobs.get(blob, b"")) for blob in (each.old_id, each.new_id))
        yield each, rows, set(map(bytes.strip, rows)).difference(map(bytes.strip, before), [b""])


def _list_added(git: Git, old: str, new: str) -> set[bytes]:
    return {line for _, _, added in _read_changed(git, old, new) for line in added}


def _remove_lines(git: Git, base: str, tree: str, lines: set[bytes]) -> str:
    """Return `tree` without these lines wherever it adds them to `base`. They may have stood elsewhere before."""
    entries = dict[str, Version]()
    for each, rows, added in _read_changed(git, base, tree) if lines else ():
        if found := added & lines:
            rest = os.fsdecode(b"".join(row for row in rows if row.strip() not in found))
            blob = git.line("hash-object", "-w", "--stdin", stdin=rest)
            entries[each.path] = (each.new_mode, blob) if rest or int(each.old_mode) else None
    return git.edit_tree(tree, entries)
