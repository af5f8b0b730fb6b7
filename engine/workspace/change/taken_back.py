"""Takes committed lines back with a marked commit, by which they are later left out of the earlier commits too.

Where the earlier commits cannot simply do without those lines, the mark says that all must be squashed.
"""

import re
from collections.abc import Iterable, Iterator

from rostra.engine.system.git import Git, TreeChange
from rostra.engine.workspace.change.inspection import LARGE_BYTES

MARK = "Rostra-Takes-Back: "
_WORD = re.compile(rb"[\w\x80-\xff]+")


def build_commit(git: Git, base: str, old: str, new: str, subject: str, *, sign: bool) -> str | None:
    """Return a commit on HEAD without what the step from tree `old` to `new` takes out. None if no commit has that.

    `base` is the commit that the work is compared with.
    """
    head, start = git.line("rev-parse", "HEAD"), git.commit_trial(old, [])
    tree, conflicts = git.merge_trees(git.commit_trial(f"{head}^{{tree}}", [start]), git.commit_trial(new, [start]))
    if conflicts:
        # Committed and uncommitted lines are mixed there, so the file is committed as it is left.
        now, paths = git.list_entries(new), git.changed(old, new)
        committed = git.list_entries(head, *paths)
        tree = git.edit_tree(f"{head}^{{tree}}", {path: now.get(path) for path in paths if path in committed})
    trees = clean_trees(git, base, git.commit_tree(tree, [head], f"{subject}\n\n{MARK}lines"))
    # The lines may have stood elsewhere before, and in another form.
    words = _list_added_words(git, new, old) - _list_added_words(git, base, new) if trees else set()
    is_left = adds_words(git, base, (trees or {}).values(), words)
    if git.resolve(tree, "tree") == git.resolve(head, "tree") and not is_left:
        return None
    return git.commit_tree(tree, [head], f"{subject}\n\n{MARK}{'squash' if is_left or not trees else 'lines'}", sign)


def list_marked(git: Git, base: str, work: str) -> dict[str, str]:
    """Return the commits between two that take something back, with their messages. The oldest come first."""
    options = ("--reverse", "--topo-order", "--no-merges", "--basic-regexp", f"--grep=^{MARK}", "-z", "--format=%H %B")
    return dict(each.partition(" ")[::2] for each in git.names("log", *options, work, f"^{base}", "--"))


def clean_trees(git: Git, base: str, work: str) -> dict[str, str] | None:
    """Return the tree of each commit up to the last marked one, less what was taken back. None if that cannot be."""
    trees = dict[str, str]()
    for marked, message in list_marked(git, base, work).items():
        if f"{MARK}squash" in message:
            return None
        for commit in git.run("rev-list", f"{marked}^", f"^{base}", "--").split():
            tree = trees.get(commit, f"{commit}^{{tree}}")
            merged, conflicts = git.merge_trees(git.commit_trial(tree, [f"{marked}^"]), marked)
            if conflicts:
                # That is no matter for a file which this commit has not changed, or which was taken back whole.
                fork = git.merge_base(commit, base) or base
                whole = set(git.changed(f"{marked}^", marked)).difference(git.changed(base, marked))
                if set(conflicts).intersection(git.changed(fork, tree)) - whole:
                    return None
                originals = git.list_entries(fork, *conflicts)
                merged = git.edit_tree(merged, {path: originals.get(path) for path in conflicts})
            trees[commit] = merged
        trees[marked] = f"{marked}^{{tree}}"
    return trees


def list_dropped_words(git: Git, base: str, work: str) -> set[bytes]:
    """Return the words that the marked commits take out, and that `work` does not add anywhere."""
    words = {word for each in list_marked(git, base, work) for word in _list_added_words(git, each, f"{each}^")}
    return words - _list_added_words(git, base, work)


def adds_words(git: Git, base: str, trees: Iterable[str], words: set[bytes]) -> bool:
    return bool(words) and any(words & _list_added_words(git, base, tree) for tree in set(trees))


def list_unshown(git: Git, base: str, work: str) -> Iterator[TreeChange]:
    """Yield each version of a file in the commits below `work` that adds words to `base` which `work` does not."""
    shown = _list_added_words(git, base, work)
    for commit in git.run("rev-list", work, f"^{base}", "--").split():
        yield from (each for each, words in _read_added_words(git, base, commit) if words - shown)


def _read_added_words(git: Git, old: str, new: str) -> Iterator[tuple[TreeChange, set[bytes]]]:
    """Yield each changed file of `new`, with the words that it does not have in `old`."""
    files = [each for each in git.compare(old, new) if each.new_mode.startswith("100")]
    ids = [*(each.new_id for each in files), *(each.old_id for each in files if each.old_mode.startswith("100"))]
    blobs = git.read_blobs(blob for blob, size in git.measure_blobs(ids).items() if size <= LARGE_BYTES)
    for each in files:
        before, after = (set(_WORD.findall(blobs.get(blob, b""))) for blob in (each.old_id, each.new_id))
        yield each, after - before


def _list_added_words(git: Git, old: str, new: str) -> set[bytes]:
    return {word for _, words in _read_added_words(git, old, new) for word in words}
