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
from rostra.engine.workspace.change import changes, stacks
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.landing import attempts, combining, rewriting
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
        self, ctx: Context, git: Git, change: Change, withheld: rewriting.Versions, options: Options, sign: bool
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
        below, push = _find_pushed_base(ctx, git, change), self._push
        # What it pushed before is rebuilt if the work below it has other commits by now.
        push = replace(push, source=None) if below and not git.is_ancestor(below, push.pushed or below) else push
        published = _add_parent(ctx, git, change, _find_published(ctx, git, change, push), below)
        commit = rewriting.rewrite_commits(git, change, withheld, sign=sign, published=published)
        of_target = git.merge_base(change.base, change.tip) or change.base
        if change.base not in published.earlier and (private := rewriting.list_private(git, published, of_target)):
            words = f"It goes without {format_count(len(private), 'commit')} of yours that {published.name} lacks."
            ctx.warnings["unpushed_target"] = words
        known = (f"^{each}" for each in (change.base, published.earlier.get(change.base, change.base)))
        messages = git.names("log", "-z", "--reverse", "--topo-order", "--no-merges", "--format=%s%n%b", commit, *known)
        return Built(commit, before, combined, messages)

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
    """Return what is known to be on a remote. If the change lies on something else, ask the remote first."""
    upstream = remotes.find_upstream(git, change.submission.target)
    published = _read_published(git, change, push, upstream)
    if upstream and rewriting.list_private(git, published, change.base):
        # Going by an older fetch takes out more than it must, and never less.
        with suppress(Unavailable):
            remotes.read_tip(ctx, change.submission.project, upstream)
        return _read_published(git, change, push, upstream)
    return published


def _find_pushed_base(ctx: Context, git: Git, change: Change) -> str | None:
    """Return the remote's commit for the work that a stacked change builds on, as that was pushed or merged."""
    if (child := change.submission.worktree) is None:
        return None
    if child.parent_landed and change.base in child.parent_commits:
        return git.resolve(child.parent_landed)
    push = (parent := stacks.find_parent(ctx, child)) and PUSHES.get(ctx.store, parent.id)
    return push.pushed if push and push.source == change.base else None


def _add_parent(ctx: Context, git: Git, change: Change, published: Published, below: str | None) -> Published:
    """Have a stacked change build on the remote's commit `below`. Refuses if the remote lacks the parent's work."""
    child = change.submission.worktree
    if not (
        child and (below or stacks.find_parent(ctx, child)) and rewriting.list_private(git, published, change.base)
    ):
        return published
    if below:
        return published._replace(tips=[*published.tips, below], earlier={change.base: below, **published.earlier})
    parent = stacks.find_parent(ctx, child)
    assert parent
    if not changes.read_change(git, changes.submit_worktree(parent, change.base)).commits:
        return published
    cause = f"{child.name} is stacked on {parent.name}, whose commits the remote does not have as they are here."
    remedy = f"Run `rostra workspace push {parent.name} -x`, and sync {child.name} if it is behind that."
    raise Refused("needs_unpushed_commit", cause, remedy=remedy, next_action="push_target")


def _read_published(git: Git, change: Change, push: Push, upstream: remotes.RemoteBranch | None) -> Published:
    followed = upstream and git.resolve(upstream.ref)
    tips = [followed] if followed else git.run("rev-parse", "--remotes").split()
    earlier = {push.theirs: push.theirs} if push.theirs and git.resolve(push.theirs) else {}
    if push.source and push.pushed and git.is_ancestor(push.source, change.work) and git.resolve(push.pushed):
        # Once the commits that it went without have been pushed too, it is rebuilt on them.
        bases = {followed and git.merge_base(followed, commit) for commit in (push.source, push.pushed)}
        earlier |= {push.source: push.pushed} if len(bases) == 1 else {}
    return Published(str(upstream) if followed else push.remote, [*tips, *earlier.values()], earlier)
