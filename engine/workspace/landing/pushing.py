"""Pushes a worktree's branch. Rostra replaces only commits that it pushed itself."""

from itertools import count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Usage
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system.git import Git
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.remotes import RemoteBranch
from rostra.engine.workspace.worktrees import Worktree


class Push(Struct, kw_only=True):
    """Where a worktree's commits go, and what Rostra knows of that remote branch."""

    worktree_id: str
    project: str
    remote: str
    branch: str
    pushed: str | None = None
    """The last commit that Rostra pushed."""
    source: str | None = None
    """The worktree's commit that `pushed` was made from. The two differ if something had to be taken out."""
    pushing: str | None = None
    """The commit of a push that has begun, which may have arrived even if Rostra was killed."""
    theirs: str | None = None
    """The last tip that someone else pushed. Every later push must contain it."""

    @property
    def destination(self) -> RemoteBranch:
        return RemoteBranch(self.remote, self.branch)


PUSHES = Table("pushes", Push, key="worktree_id")


class PushOutcome(NamedTuple):
    push: Push
    before: str | None
    """The remote branch's tip before the push."""


def plan_push(ctx: Context, worktree: Worktree, remote: str | None = None, branch: str | None = None) -> Push:
    """Choose where a worktree goes: where it went before, or else to its branch's name on the usual remote."""
    git, stored = worktrees.open_git(ctx, worktree.project), PUSHES.get(ctx.store, worktree.id)
    upstream = remotes.find_upstream(git, worktree.target)
    # The user may have switched a worktree of their own to another branch.
    if stored and not (worktree.made_by_hand and worktree.branch != stored.branch and _has_branch(git, stored.branch)):
        remote, branch = remote or stored.remote, branch or stored.branch
    if not (name := branch or worktree.branch):
        raise Refused("no_branch", f"{worktree.name} is on no branch. Name one with `workspace push --branch`.")
    if git.attempt("check-ref-format", f"refs/heads/{name}").code:
        raise Usage("invalid_arguments", f"`{name[:80]}` cannot be the name of a branch.")
    remote = (
        remote
        or remotes.read_setting(git, f"branch.{name}.pushRemote")
        or remotes.find_fork(git)
        or remotes.read_setting(git, f"branch.{name}.remote").removeprefix(".")
        or remotes.require_upstream(git, worktree.target or name).remote
    )
    if remote not in (known := git.run("remote").split()):
        raise Usage("no_remote", f"{worktree.project} has no remote `{remote[:80]}`, only: {', '.join(known)}.")
    if (remote, name) == upstream:
        raise Refused("push_to_target", f"{upstream} is the target itself. Push another branch, with --branch.")
    if stored and stored.destination == (remote, name):
        return stored
    name = branch or _choose_unused(ctx, worktree, remote, name)
    return Push(worktree_id=worktree.id, project=worktree.project, remote=remote, branch=name)


def _has_branch(git: Git, name: str) -> bool:
    return git.resolve(f"refs/heads/{name}") is not None


def _choose_unused(ctx: Context, worktree: Worktree, remote: str, name: str) -> str:
    """Number the name of a new branch if an earlier worktree pushed other work under it, as in an earlier run."""
    git = worktrees.open_git(ctx, worktree.project)
    earlier = PUSHES.select(ctx.store, "project = ? AND remote = ?", worktree.project, remote)
    tip = worktrees.tip(ctx, worktree.path)
    taken = {each.branch for each in earlier if each.pushed and not git.is_ancestor(each.source or each.pushed, tip)}
    return next(each for each in (f"{name}-{n}" if n > 1 else name for n in count(1)) if each not in taken)


def find_source(ctx: Context, worktree: Worktree, head: str) -> str:
    """Return the worktree's own commit for the head of its remote branch, which may have been rewritten."""
    push = PUSHES.get(ctx.store, worktree.id)
    if not (push and push.pushed and push.source) or push.source == push.pushed:
        return head
    return push.source if worktrees.is_ancestor(ctx, worktree.project, push.pushed, head) else head


def save_push(ctx: Context, push: Push) -> Push:
    with ctx.store.transaction():
        PUSHES.delete(ctx.store, "worktree_id = ?", push.worktree_id)
        PUSHES.insert(ctx.store, push)
    return push


def push_commit(ctx: Context, worktree: Worktree, planned: Push, commit: str, source: str) -> PushOutcome:
    """Make the remote branch point at `commit`, unless that would drop a commit that someone else pushed.

    `source` is the worktree's commit that it was made from. It is safe to repeat after a kill at any point.
    """
    with ctx.locks.hold(f"push-{worktree.id}", 2 * ctx.config.forge.timeout_seconds, f"a push of {worktree.name}"):
        stored = PUSHES.get(ctx.store, worktree.id)
        push = stored if stored and stored.destination == planned.destination else planned
        git, before = worktrees.open_git(ctx, worktree.project), _read_remote_tip(ctx, push)
        if before is not None and before in (push.pushed, push.pushing):
            push = replace(push, pushed=before, source=push.source if before == push.pushed else None)
        else:
            push = replace(push, theirs=before)
        if push.theirs and not git.is_ancestor(push.theirs, commit):
            if stored is None or push.destination == stored.destination:
                save_push(ctx, push)
            way = f"`rostra workspace sync {worktree.name} --source pushed -x` merges them in"
            message = f"{push.destination} has commits that someone else pushed, so nothing was pushed. {way}."
            raise Refused("remote_has_other_commits", message, next_action="sync_first", remote_commit=before)
        if before != commit:
            save_push(ctx, replace(push, pushing=commit))
            send_commit(ctx, push.project, push.destination, commit, before)
        with ctx.store.transaction():
            if before != commit:
                _record_push(ctx, worktree, push, commit)
            return PushOutcome(save_push(ctx, replace(push, pushed=commit, source=source, pushing=None)), before)


def push_copy(ctx: Context, worktree: Worktree, planned: Push, commit: str) -> PushOutcome:
    """Push to a second place, which is not remembered. Nothing there is ever replaced."""
    git, before = worktrees.open_git(ctx, worktree.project), _read_remote_tip(ctx, planned)
    if before and not git.is_ancestor(before, commit):
        message = f"{planned.destination} has commits that {worktree.name} lacks. Choose another --branch."
        raise Refused("remote_has_other_commits", message, next_action="fix_arguments", remote_commit=before)
    if before != commit:
        send_commit(ctx, planned.project, planned.destination, commit, before)
        _record_push(ctx, worktree, planned, commit)
    return PushOutcome(planned, before)


def _record_push(ctx: Context, worktree: Worktree, push: Push, commit: str) -> None:
    facts = {"remote": push.remote, "branch": push.branch, "commit": commit}
    events.record(ctx.store, "worktree.pushed", member_id=worktree.member_id, **facts)


def _read_remote_tip(ctx: Context, push: Push) -> str | None:
    """Ask the address that pushes go to, which need not be the one that is fetched from."""
    url = remotes.run_remote(ctx, push.project, "remote", "get-url", "--push", "--", push.remote).out.strip()
    listed = remotes.run_remote(ctx, push.project, "ls-remote", "--", url, ref := f"refs/heads/{push.branch}")
    if listed.code:
        raise remotes.build_failure(f"reach {push.remote}", listed)
    return remotes.find_listed(listed, ref)


def send_commit(ctx: Context, project: str, to: RemoteBranch, commit: str, before: str | None) -> None:
    """Push with a lease, so that the remote refuses if its branch has moved since it was at `before`."""
    ctx.progress(f"Pushing to {to}")
    ref, options = f"refs/heads/{to.branch}", ("--porcelain", "--no-follow-tags", "--recurse-submodules=check")
    lease = f"--force-with-lease={ref}:{before or ''}"
    done = remotes.run_remote(ctx, project, "push", *options, lease, "--", to.remote, f"{commit}:{ref}")
    if done.code == 1:
        said = [line.rpartition("\t")[2] for line in done.out.splitlines() if line.startswith("!")]
        message = f"The push to {to} was refused by the remote or a hook: {' '.join(said)} {done.err[-600:]}"
        raise Refused("push_refused", message, next_action="inspect_repository")
    if done.code:
        raise remotes.build_failure(f"push to {to.remote}", done)
