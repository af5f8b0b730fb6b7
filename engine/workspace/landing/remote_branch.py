"""A branch on a remote, as the destination of a change. Only the change goes there, and nothing that lies below it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.system.git import Git
from rostra.engine.system.text import format_count
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import changes, landed, stacks
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import name_files, refuse_files
from rostra.engine.workspace.landing import attempts, combining, rewriting, withholding
from rostra.engine.workspace.landing.attempts import Integration
from rostra.engine.workspace.landing.pipeline import Built, Depth, Destination, Options, Prepared, T
from rostra.engine.workspace.landing.pushing import PUSHES, Push
from rostra.engine.workspace.landing.rewriting import Published

CheckFirst = Annotated[Depth | None, arg("First try the merge with the fetched base, or also run `validate` on it.")]


class RemoteDestination(Destination[T]):
    """Builds the commit for a remote branch, and hands it to `act`, which pushes, proposes or merges it."""

    strategy = "remote"

    def __init__(self, push: Push | None, act: Callable[[Prepared], T]) -> None:
        """`push` is None if the change is there already."""
        self._push, self._act = push, act

    def build(
        self, ctx: Context, git: Git, change: Change, withheld: withholding.Withheld, options: Options, sign: bool
    ) -> Built:
        before = combined = None
        if options.check:
            upstream = remotes.require_upstream(git, change.submission.target)
            before = remotes.read_tip(ctx, change.submission.project, upstream)
            combined = combining.build_commit(git, change, change.work, before)
        if self._push is None:
            return Built(change.head, before, combined)
        if not (change.commits or change.uncommitted or options.check or self._push.pushed or self._push.theirs):
            raise refuse_empty(ctx, change)
        published = _find_published(ctx, git, change, self._push)
        commit = rewriting.rewrite_commits(git, change, withheld, sign=sign, published=published)
        if commit != change.work:
            _require_only_the_change(git, change, commit)
        _warn_of_other_commits(ctx, git, change, self._push, published, commit)
        known = (f"^{each}" for each in (change.base, published.earlier.get(change.base, change.base)))
        messages = git.names("log", "-z", "--reverse", "--topo-order", "--no-merges", "--format=%s%n%b", commit, *known)
        if out := _list_pushed_before(git, change, commit, withheld.versions) if published.earlier else []:
            ctx.warnings["pushed_before"] = f"Commits that were pushed before still hold what was in {name_files(out)}."
        return Built(commit, before, combined, messages, pushed_before=out)

    def send(self, ctx: Context, prepared: Prepared, attempt: Integration) -> T:
        submission, built = prepared.change.submission, prepared.built
        if built.before and built.combined == built.before:
            if submission.worktree:
                worktrees.record_landed_elsewhere(ctx, submission.worktree, submission.result)
            raise Refused(
                "nothing_to_push", f"Its base already holds the work of {submission.name}.", next_action="none"
            )
        done = self._act(prepared)
        attempts.record_outcome(ctx, attempt, "proposed")
        return done


def refuse_empty(ctx: Context, change: Change) -> Refused:
    """Build the refusal of a change that has no commit."""
    worktree = change.submission.worktree
    dirty = worktree and worktrees.dirty_files(ctx, worktree.path)
    name = change.submission.name
    remedy = f"Its changes are not committed: run {worktrees.format_commit_command(name)}." if dirty else ""
    cause = f"{name} has no commit of its own to push."
    return Refused("nothing_to_push", cause, remedy=remedy, next_action="commit_first")


def _find_published(ctx: Context, git: Git, change: Change, push: Push) -> Published:
    """Return what the remote has of the commits below a change. If that is not all, ask the remote first."""
    upstream = remotes.find_upstream(git, change.submission.target)
    published = _read_published(git, change, push, upstream)
    if upstream and rewriting.list_private(git, published, change.base):
        # Going by an older fetch takes out more than it must, and never less.
        with suppress(Unavailable):
            remotes.read_tip(ctx, change.submission.project, upstream)
        published = _read_published(git, change, push, upstream)
    below, landings = _map_parent_commits(ctx, git, change), _map_landed_commits(ctx, git, change, published)
    # What it pushed before is rebuilt if the work below it has other commits by now.
    if push.pushed and not all(git.is_ancestor(each, push.pushed) for each in {*below.values(), *landings.values()}):
        published = _read_published(git, change, replace(push, source=None), upstream)
    published = _add_parent(ctx, git, change, published, below)
    return published._replace(earlier={**landings, **published.earlier})


def _warn_of_other_commits(
    ctx: Context, git: Git, change: Change, push: Push, published: Published, commit: str
) -> None:
    """Warn of the commits of others that `commit` would replace, and of the user's own that it goes without."""
    if ctx.dry_run and push.theirs and not git.is_ancestor(push.theirs, commit):
        way = "Unless they are gone, this is refused until `workspace sync --source pushed` has merged them."
        ctx.warnings["remote_has_other_commits"] = f"{push.destination} had commits of someone else. {way}"
    of_target = git.merge_base(change.base, change.tip) or change.base
    is_mapped = {change.base, of_target} & set(published.earlier)
    # A parent's landing may have come after the child's base, under other ids.
    worktree = change.submission.worktree
    last = change.tip if worktree and worktree.parent_commits else of_target
    if not is_mapped and (private := rewriting.list_private(git, published, last)):
        count = format_count(len(private), "commit")
        words = f"It goes without {count} that {published.name} lacks: {rewriting.name_commits(private)}."
        ctx.warnings["unpushed_target"] = words


def _list_pushed_before(git: Git, change: Change, commit: str, withheld: withholding.Versions) -> list[str]:
    """Return the files of which a withheld version is still in the history of `commit`."""

    def is_there(path: str, blob: str) -> bool:
        return bool(git.run("log", "-1", "--format=%h", f"--find-object={blob}", commit, f"^{change.base}", "--", path))

    return sorted(path for path in withheld if any(is_there(path, blob) for _, blob in filter(None, withheld[path])))


def _require_only_the_change(git: Git, change: Change, commit: str) -> None:
    """Refuse a rewritten commit that would change a file on the remote's base which the change leaves alone."""
    upstream = remotes.find_upstream(git, change.submission.target)
    if not (upstream and git.resolve(upstream.ref) and (fork := git.merge_base(upstream.ref, commit))):
        return
    # A file that was renamed in a commit which is left out has its old name there.
    own = {*git.changed(change.base, change.tree), *git.changed(fork, change.base, "--diff-filter=D")}
    if others := sorted(set(git.changed(fork, commit)) - own):
        cause = f"Rebuilt on {upstream}, the change would also alter {{files}}, so nothing was pushed."
        anew = f"`rostra workspace push {change.submission.name} --branch NEW -x`"
        remedy = f"If they come from an earlier push, start anew with {anew}. Or rebase its commits onto {upstream}."
        raise refuse_files("rebuild_differs", cause, others, "rewrite_commits", remedy)


def _map_parent_commits(ctx: Context, git: Git, change: Change) -> dict[str, str]:
    """Return the remote's commit for each of a parent's that a change builds on, as it was pushed or merged."""
    if (child := change.submission.worktree) is None:
        return {}
    found = (
        dict.fromkeys(child.parent_commits, merged) if (merged := child.parent_landed) and git.resolve(merged) else {}
    )
    push = (parent := stacks.find_parent(ctx, child)) and PUSHES.get(ctx.store, parent.id)
    if push and push.pushed and push.source:
        # After a sync, the base joins the parent's commits with their rebuilt copies on the remote.
        known = (f"^{each}" for each in (push.source, push.pushed, git.resolve(push.destination.ref)) if each)
        if not git.run("rev-list", "-1", "--no-merges", change.base, *known, "--"):
            found[push.source] = push.pushed
    return {own: theirs for own, theirs in found.items() if git.is_ancestor(own, change.base)}


def _map_landed_commits(ctx: Context, git: Git, change: Change, published: Published) -> dict[str, str]:
    """Return the remote's commit for each one below a change that landed here under another id and was then pushed."""
    if (worktree := change.submission.worktree) is None:
        return {}
    below = [
        commit
        for commit in filter(None, (*worktree.parent_commits, worktree.landed_result))
        if git.is_ancestor(commit, change.base) and rewriting.list_private(git, published, commit)
    ]
    where = "project = ? AND target = ? AND outcome = 'integrated' AND started_at > ? ORDER BY rowid"
    about, found = (worktree.project, change.submission.target, worktree.created_at), dict[str, str]()
    landings = attempts.INTEGRATIONS.select(ctx.store, where, *about) if below else []
    for commit in below:
        landing = next((each.commit for each in landings if git.is_ancestor(commit, each.result)), None)
        landing = landing and landed.find_copy(git, landing, change.tip)
        if landing and not rewriting.list_private(git, published, landing):
            # What was merged in later stands for the landing too, if the target has been rewritten since.
            later = git.run("rev-list", "--ancestry-path", f"{commit}..{change.base}", "--").split()
            found |= dict.fromkeys([commit, *(each for each in later if not git.is_ancestor(landing, each))], landing)
    return found


def _add_parent(ctx: Context, git: Git, change: Change, published: Published, below: dict[str, str]) -> Published:
    """Have a stacked change build on the remote's commits `below`. Refuses if the remote lacks the parent's work."""
    child = change.submission.worktree
    if not (
        child and (below or stacks.find_parent(ctx, child)) and rewriting.list_private(git, published, change.base)
    ):
        return published
    if below:
        return published._replace(tips=[*published.tips, *below.values()], earlier={**below, **published.earlier})
    parent = stacks.find_parent(ctx, child)
    assert parent
    if not changes.read_change(git, changes.submit_worktree(parent, change.base)).commits:
        return published
    cause = f"{child.name} is stacked on {parent.name}, whose commits the remote does not have as they are here."
    remedy = f"Run `rostra workspace push {parent.name} -x`, and sync {child.name} if it is behind that."
    raise Refused("needs_unpushed_commit", cause, remedy=remedy, next_action="push_target")


def _list_theirs(git: Git, change: Change, push: Push) -> list[str]:
    """Return the tips that others gave the remote branch: as the last push met it, and as it was since merged in."""
    found = [push.theirs] if push.theirs and git.resolve(push.theirs) else []
    fetched = git.resolve(push.destination.ref)
    if push.pushed and fetched and fetched not in (push.pushed, push.pushing) and git.is_ancestor(push.pushed, fetched):
        found += [fetched] if git.is_ancestor(fetched, change.work) else []
    return found


def _read_published(git: Git, change: Change, push: Push, upstream: remotes.RemoteBranch | None) -> Published:
    followed = upstream and git.resolve(upstream.ref)
    tips = [followed] if followed else git.run("rev-parse", "--remotes").split()
    earlier = {each: each for each in _list_theirs(git, change, push)}
    if push.source and push.pushed and git.is_ancestor(push.source, change.work) and git.resolve(push.pushed):
        # Once the commits that it went without have been pushed too, it is rebuilt on them.
        bases = {followed and git.merge_base(followed, commit) for commit in (push.source, push.pushed)}
        earlier |= {push.source: push.pushed} if len(bases) == 1 else {}
    return Published(str(upstream) if followed else push.remote, [*tips, *earlier.values()], earlier)
