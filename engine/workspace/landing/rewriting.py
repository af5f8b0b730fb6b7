"""Rewrites a change's commits so that they hold nothing but the change. The worktree's own branch stays as it is."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rostra.engine.errors import Refused
from rostra.engine.system.git import GITLINK, LINK, Git
from rostra.engine.system.redaction import hide_keys
from rostra.engine.workspace.change import inspection, landed, taken_back
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import refuse_files

Version = tuple[str, str] | None
"""A file's mode and object id, or None where it does not exist."""
Versions = dict[str, dict[Version, Version]]


class Withheld(NamedTuple):
    """What a change's commits hold and must not leave."""

    versions: Versions
    """Those of each file, each with the one that takes its place if that is known."""
    squash: bool = False
    """Whether the commits must become one, since what was dropped or undone cannot be taken out of each."""


class Published(NamedTuple):
    """What a remote has already. Whatever else lies below a change must not go there with it."""

    name: str
    tips: Sequence[str]
    earlier: Mapping[str, str]
    """The commits that were pushed before, each with what it was pushed as. Their history is not rewritten."""


def find_withheld(git: Git, change: Change) -> Withheld:
    """Return the versions of files that only the change's commits hold, and that must not leave.

    Those are all versions of a file up to where it was put back as it had been, any that the inspection would stop,
    and any with lines that were dropped or undone.
    """
    if len(change.commits) + change.uncommitted < 2:
        return Withheld({})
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
    withheld = {path: dict[Version, Version].fromkeys(versions) for path, versions in found.items() if versions}
    if (trees := taken_back.clean_trees(git, change.base, change.work)) is None:
        unshown = taken_back.list_unshown(git, change.base, change.work)
        steps: list[tuple[str, Version, Version]] = [
            (each.path, (each.new_mode, each.new_id), None) for each in unshown
        ]
    else:
        edits = (each for commit, tree in trees.items() for each in git.compare(commit, tree) if int(each.new_mode))
        steps = [(each.path, (each.old_mode, each.old_id), (each.new_mode, each.new_id)) for each in edits]
    for path, version, rest in steps:
        if version in earlier.get(path, ()) and version not in (originals[path], *found[path]):
            # What is left of it may have taken lines from a version that must stay.
            withheld.setdefault(path, {})[version] = None if found[path] else rest
    return Withheld(withheld, squash=trees is None)


def rewrite_commits(
    git: Git, change: Change, withheld: Withheld, *, sign: bool, published: Published | None = None
) -> str:
    """Return the change's last commit, in a history without the withheld files and with no key in a message.

    With `published`, the history also lacks what the remote does not have. A commit that needs no change keeps its id.
    """
    became = dict(published.earlier if published else {})
    kept = [f"^{each}" for each in (change.base, *became)]
    change = change._replace(work=_squash_commits(git, change, kept)) if withheld.squash else change
    listed = git.names("log", "-z", "--topo-order", "--reverse", "--format=%H %T %P%n%B", change.work, *kept, "--")
    private = published if published and list_private(git, published, change.base) else None

    def follow(commit: str) -> str:
        return became.get(commit) or (_find_published(git, private, commit) if private else commit)

    history = [(ids.split(), message) for ids, _, message in (each.partition("\n") for each in listed)]
    carried, cleaned = (
        "",
        _replace_withheld(git, [ids for ids, _ in history], withheld.versions) if withheld.versions else {},
    )
    for (commit, old_tree, *old_parents), message in history:
        tree = cleaned.get(commit, old_tree)
        parents = list(dict.fromkeys(map(follow, old_parents)))
        if parents[1:] and parents != old_parents:
            # A merge of what its other parent now holds is no merge any more.
            needed = git.run("merge-base", "--independent", *parents).split()
            parents = [each for each in parents if each in needed]
        try:
            tree = _take_out_private(git, change, private, commit, tree) if private else tree
        except Refused:
            if commit == change.work:
                raise
            # A later commit may do without them. It then brings this one's work and message along.
            became[commit], carried = parents[0], f"{carried}{message}\n"
            continue
        message, carried = carried + message, ""
        unsigned = sign and commit == change.work != change.head
        if (tree, parents, hide_keys(message)) == (old_tree, old_parents, message) and not unsigned:
            became[commit] = commit
        elif len(parents) == 1 and tree == git.resolve(parents[0], "tree"):
            became[commit] = parents[0]
        else:
            became[commit] = _copy_commit(git, commit, tree, parents, hide_keys(message), sign=sign)
    return follow(change.work)


def _copy_commit(git: Git, commit: str, tree: str, parents: list[str], message: str, *, sign: bool = False) -> str:
    """Create a commit with the author of another. Its date is fixed, so a dry run names what the real run makes."""
    author = git.read_commit(commit)[0]
    return git.commit_tree(tree, parents, message, sign, **author, GIT_COMMITTER_DATE=author["GIT_AUTHOR_DATE"])


def _squash_commits(git: Git, change: Change, kept: list[str]) -> str:
    """Return one commit for all of the change's but those in `kept`, unless none of them takes anything back."""
    listed = git.run("rev-list", "--boundary", "--topo-order", "--reverse", change.work, *kept, "--").split()
    messages = {commit: git.read_commit(commit)[1].strip() for commit in listed if commit[0] != "-"}
    if not (marked := [commit for commit, text in messages.items() if taken_back.MARK in text]):
        return change.work
    parents = git.run("merge-base", "--independent", *(each[1:] for each in listed if each[0] == "-")).split()
    if not parents[1:] and not git.changed(parents[0], change.work):
        return parents[0]
    own = {commit: text for commit, text in messages.items() if commit not in marked and not text.startswith("Merge ")}
    own = own or {commit: messages[commit].partition("\n")[0] for commit in marked}
    parents.sort(key=lambda parent: git.is_ancestor(parent, change.tip))
    return _copy_commit(git, next(iter(own)), change.tree, parents, "\n\n".join(dict.fromkeys(own.values())))


def _replace_withheld(git: Git, history: list[list[str]], withheld: Versions) -> dict[str, str]:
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


def list_private(git: Git, published: Published, commit: str, *paths: str) -> list[str]:
    """Return the id and subject of each commit up to `commit` that the remote lacks, or of those that touch `paths`."""
    known = "".join(f"^{tip}\n" for tip in published.tips)
    return git.run("log", "--no-merges", "--format=%h (%s)", "--stdin", commit, "--", *paths, stdin=known).splitlines()


def _find_published(git: Git, published: Published, commit: str) -> str:
    """Return the last commit up to `commit` that the remote has."""
    known = "".join(f"^{tip}\n" for tip in published.tips)
    if not (listed := git.run("rev-list", "--boundary", "--stdin", commit, "--", stdin=known).split()):
        return commit
    if not (edge := [each[1:] for each in listed if each[0] == "-"]):
        raise _refuse_private(git, published, commit, [])
    return git.run("merge-base", "--independent", *edge).split()[0]


def _take_out_private(git: Git, change: Change, published: Published, commit: str, tree: str) -> str:
    """Return a commit's tree without the work of the commits below the change that the remote lacks."""
    for below in git.run("merge-base", "--all", commit, change.base).split():
        without = landed.join_base(git, published.earlier.get(below) or _find_published(git, published, below), below)
        if not git.is_ancestor(without, below):
            tree, conflicts = git.merge_trees(without, git.commit_trial(tree, [below]))
            if conflicts:
                # A renamed file has another name in those commits.
                renamed = git.changed(change.base, change.tree, "--diff-filter=D")
                raise _refuse_private(git, published, below, [*conflicts, *set(renamed).difference(conflicts)])
    return tree


def _refuse_private(git: Git, published: Published, commit: str, paths: list[str]) -> Refused:
    needed = list_private(git, published, commit, *paths) or list_private(git, published, commit)
    where, named = " in {files}" if paths else "", ", ".join(needed[:5]) + (", …" if len(needed) > 5 else "")
    cause = f"The change builds{where} on {hide_keys(named)}, which {published.name} does not have."
    return refuse_files(
        "needs_unpushed_commit",
        cause,
        paths,
        "push_target",
        "Push that first if it may be published, or make the change without it.",
    )
