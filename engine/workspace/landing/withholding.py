"""Finds what only a change's earlier commits hold and must not leave, and takes it out of their trees."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rostra.engine.system.git import GITLINK, LINK, Git
from rostra.engine.workspace.change import inspection, taken_back
from rostra.engine.workspace.change.changes import Change

Version = tuple[str, str] | None
"""A file's mode and object id, or None where it does not exist."""
Versions = dict[str, dict[Version, Version]]


class Withheld(NamedTuple):
    """What a change's commits hold and must not leave."""

    versions: Versions
    """Those of each file, each with the one that takes its place if that is known."""
    squash: bool = False
    """Whether the commits must become one, since what was dropped or undone cannot be taken out of each."""


def find_withheld(git: Git, change: Change) -> Withheld:
    """Return the versions of files that only the change's commits hold, and that must not leave."""
    if len(change.commits) + change.uncommitted < 2:
        return Withheld({})
    found, trees = _find_versions(git, change), taken_back.clean_trees(git, change.base, change.work)
    if trees == {}:
        return Withheld(_add_versions(git, change, found, []))
    if trees:
        edits = (each for commit, tree in trees.items() for each in git.compare(commit, tree) if int(each.new_mode))
        steps = [(each.path, (each.old_mode, each.old_id), (each.new_mode, each.new_id)) for each in edits]
        versions = _add_versions(git, change, found, steps)
        listed = git.run("log", "--topo-order", "--reverse", "--format=%H %T %P", change.work, f"^{change.base}", "--")
        cleaned = replace_withheld(git, [line.split() for line in listed.splitlines()], versions)
        words = taken_back.list_dropped_words(git, change.base, change.work)
        if not taken_back.adds_words(git, change.base, cleaned.values(), words):
            return Withheld(versions)
    unshown = taken_back.list_unshown(git, change.base, change.work)
    held = [(each.path, (each.new_mode, each.new_id), None) for each in unshown]
    return Withheld(_add_versions(git, change, found, held), squash=True)


def _add_versions(
    git: Git, change: Change, found: Mapping[str, set[Version]], steps: Sequence[tuple[str, Version, Version]]
) -> Versions:
    """Join the versions that must stay with those that hold dropped lines. Each step also gives what is left of one."""
    versions = {path: dict[Version, Version].fromkeys(each) for path, each in found.items()}
    before, now = (git.list_entries(each) if steps else {} for each in (change.base, change.tree))
    for path, version, rest in steps:
        if version not in (before.get(path), now.get(path), *found.get(path, ())):
            # What is left of it may have taken lines from a version that must stay.
            versions.setdefault(path, {})[version] = None if path in found else rest
    return versions


def _list_old_names(git: Git, change: Change, paths: set[str]) -> Iterator[str]:
    """Yield the names that these files had before the renames which the change has merged in from its target."""
    listed = git.run("rev-list", "--boundary", change.work, f"^{change.base}", "--").split()
    for fork in (each[1:] for each in listed if each[0] == "-" and each[1:] != change.base):
        fields = git.names("diff-tree", "-r", "-z", "--name-status", "-M", "--diff-filter=R", fork, change.base)
        yield from (old for old, new in zip(fields[1::3], fields[2::3], strict=True) if new in paths)


def _find_versions(git: Git, change: Change) -> dict[str, set[Version]]:
    """Return each file's versions up to where it was put back as it had been, and any that the inspection stops."""
    options = ("--raw", "-z", "-c", "--no-abbrev", "--find-renames", "--topo-order", "--format=", "--root")
    fields = (field.lstrip("\n") for field in git.names("log", *options, change.work, f"^{change.base}", "--"))
    final = {each.path: each for each in git.compare(change.base, change.tree)}
    shown, seen = set(final), dict[str, set[Version]]()
    # Each path's versions from the newest to the oldest, and the one that it had before them.
    timelines, originals = dict[str, list[Version]](), dict[str, Version]()
    for facts in (field.split() for field in fields if field):
        path, sides = next(fields), facts[0].count(":") + 1
        before = (mode, facts[sides]) if int(mode := facts[0].lstrip(":")) else None
        if facts[-1][0] == "R" and sides == 2:
            old, path, before = path, next(fields), None
            if path in shown:
                shown.add(old)
            else:
                seen.setdefault(old, set()).add(None)
        version = (mode, facts[-2]) if int(mode := facts[sides - 1]) else None
        timelines.setdefault(path, []).append(version)
        originals[path] = before
        if version or path not in shown:
            seen.setdefault(path, set()).add(version)
    if set(seen) - shown:
        shown |= set(_list_old_names(git, change, shown))
    now = git.list_entries(change.tree) if timelines else {}
    earlier = {path: versions - {now.get(path)} for path, versions in seen.items()}
    blobs = [blob for versions in earlier.values() for mode, blob in filter(None, versions) if mode != GITLINK]
    sizes = git.measure_blobs(blobs)
    texts = git.read_blobs(blob for blob in blobs if sizes[blob] <= inspection.LARGE_BYTES)

    def must_stay(path: str, mode: str, blob: str) -> bool:
        if path not in shown or inspection.is_env_file(path) or mode == GITLINK:
            return path not in shown or mode != GITLINK
        if blob not in texts or (mode == LINK and inspection.leaves_repository(path, os.fsdecode(texts[blob]))):
            return True
        stopping = inspection.list_stopping_text(os.fsdecode(texts[blob]))
        known = git.read_file(change.base, path) + git.read_file(change.tree, path) if stopping else ""
        return any(each not in known for each in stopping)

    found = {
        path: {each for each in versions if not each or must_stay(path, *each)} for path, versions in earlier.items()
    }
    for path, timeline in timelines.items():
        if originals[path] in timeline:
            put_back = timeline[timeline.index(originals[path]) :]
            found.setdefault(path, set()).update(set(put_back) - {originals[path], now.get(path)})
    return {path: versions for path, versions in found.items() if versions}


def replace_withheld(git: Git, history: list[list[str]], withheld: Versions) -> dict[str, str]:
    """Return each commit's tree without withheld versions. `history` has the ids of each, its tree and its parents.

    Unless another is known, a file takes the version that the next commits mend it to, so that its other changes stay
    where they were made. Failing that, it stays as in the first parent.
    """

    @cache
    def read_files(tree: str) -> dict[str, Version]:
        entries = git.list_entries(tree)
        return {path: entries.get(path) for path in withheld}

    mended, cleaned = dict[str, dict[str, Version]](), dict[str, str]()
    for commit, tree, *parents in reversed(history):
        if len(parents) == 1:
            files = ((path, withheld[path].get(each) or each) for path, each in read_files(tree).items())
            good = {path: each for path, each in files if each not in withheld[path]}
            mended[parents[0]] = mended.get(commit, {}) | good
    for commit, tree, *parents in history:
        before, later = read_files(cleaned.get(parents[0], parents[0])) if parents else {}, mended.get(commit, {})
        due = ((path, each) for path, each in read_files(tree).items() if each in withheld[path])
        cleaned[commit] = git.edit_tree(
            tree, {path: withheld[path][each] or later.get(path) or before.get(path) for path, each in due}
        )
    return cleaned
