"""Rewrites a change's commits so that they hold nothing but the change. The worktree's own branch stays as it is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.system.redaction import hide_keys
from rostra.engine.workspace.change import landed, taken_back
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.landing import combining
from rostra.engine.workspace.landing.withholding import Withheld, replace_withheld


class Published(NamedTuple):
    """What a remote has already. Whatever else lies below a change must not go there with it."""

    name: str
    tips: Sequence[str]
    earlier: Mapping[str, str]
    """The commits that were pushed before, each with what it was pushed as. Their history is not rewritten."""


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
        replace_withheld(git, [ids for ids, _ in history], withheld.versions) if withheld.versions else {},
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
    return _copy_commit(git, next(iter(own)), change.tree, parents, combining.join_messages(list(own.values())))


def list_private(git: Git, published: Published, commit: str, *paths: str) -> list[str]:
    """Return the id and subject of each commit up to `commit` that the remote lacks, or of those that touch `paths`."""
    known = "".join(f"^{tip}\n" for tip in published.tips)
    return git.run("log", "--no-merges", "--format=%h (%s)", "--stdin", commit, "--", *paths, stdin=known).splitlines()


def name_commits(private: list[str]) -> str:
    return hide_keys(", ".join(private[:5])) + (", …" if private[5:] else "")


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
    where = " in {files}" if paths else ""
    cause = f"The change builds{where} on {name_commits(needed)}, which {published.name} does not have."
    return refuse_files(
        "needs_unpushed_commit",
        cause,
        paths,
        "push_target",
        "Push that first if it may be published, or make the change without it.",
    )
