"""Pushes a worktree and opens its pull request. The forge is asked before each attempt, so none is opened twice."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError
from rostra.engine.forge import addresses, forge_environment, polling, records
from rostra.engine.forge.base import Address, Forge, Head
from rostra.engine.forge.records import PULLS, Pull, Repository
from rostra.engine.work import worktree_lookup
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import stacks
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.landing import pushing
from rostra.engine.workspace.landing.pipeline import Prepared
from rostra.engine.workspace.landing.pushing import Push, PushOutcome
from rostra.engine.workspace.remotes import RemoteBranch
from rostra.engine.workspace.worktrees import Worktree

LOCK_SECONDS = 600


class Proposal(NamedTuple):
    """A worktree's commit, with where it is pushed and where it is meant to be merged."""

    worktree: Worktree
    push: Push
    head: Head
    address: Address
    base: RemoteBranch


class Wording(NamedTuple):
    title: str
    body: str
    draft: bool


def plan_push(ctx: Context, worktree: Worktree, remote: str | None = None, branch: str | None = None) -> Push:
    """Choose where a worktree is pushed. That of a pull request from a fork goes nowhere unless the user says so."""
    pull = records.find_latest(ctx, worktree.id)
    if pull and not remote and not pushing.PUSHES.get(ctx.store, worktree.id):
        way = f"`rostra workspace push {worktree.name} --remote NAME --branch NAME -x` pushes it where you say."
        raise Refused("fork_branch", f"#{pull.number} comes from a fork that is none of your remotes. {way}")
    return pushing.plan_push(ctx, worktree, remote, branch)


def find_bypassed_pull(ctx: Context, worktree: Worktree, planned: Push) -> Pull | None:
    """Return the worktree's open pull request, if this push goes somewhere else than to its branch."""
    pull, usual = records.find_latest(ctx, worktree.id), pushing.PUSHES.get(ctx.store, worktree.id)
    if not (pull and usual and pull.state in ("opening", "open")) or planned.destination == usual.destination:
        return None
    # A worktree of the user's own may have gone on to another branch, and left that pull request behind.
    return pull if plan_push(ctx, worktree).destination == usual.destination else None


def plan_proposal(ctx: Context, worktree: Worktree, commit: str) -> Proposal:
    base = remotes.require_upstream(worktrees.open_git(ctx, worktree.project), worktree.target)
    address, push = addresses.require_address(ctx, worktree.project, base.remote), plan_push(ctx, worktree)
    own = address if push.remote == base.remote else addresses.require_address(ctx, worktree.project, push.remote)
    return Proposal(worktree, push, Head(own, push.branch, commit), address, base)


def find_current_place(ctx: Context, target: str | None, assignment: str | None) -> Place:
    """Find a worktree, after reading the pull request that it is stacked on. A merge by hand changes its target."""
    place = worktree_lookup.find_place(ctx, target, assignment)
    parent = place.worktree and stacks.find_parent(ctx, place.worktree)
    if not (
        parent and (pull := records.find_latest(ctx, parent.id)) and pull.state == "open" and ctx.may("remote:push")
    ):
        return place
    lock = ctx.locks.hold(records.lock_name(parent.id), LOCK_SECONDS, f"#{pull.number}")
    with suppress(RostraError), lock, polling.use_forge(ctx, records.get_repository(ctx, pull)) as forge:
        polling.refresh_pull(ctx, forge, records.reload_pull(ctx, pull))
    return worktree_lookup.find_place(ctx, target, assignment)


def skip_merged_work(ctx: Context, submission: Submission) -> Submission:
    """Have work that goes on after its pull request was merged build on that merge, and not be proposed again."""
    worktree = submission.get_worktree()
    pull, merged = records.find_latest(ctx, worktree.id), worktree.landed_elsewhere
    if not (pull and pull.facts and pull.state == "merged" and merged) or merged in worktree.parent_commits:
        return submission
    if merged == submission.result and not submission.with_files:
        return submission
    return submission._replace(worktree=worktrees.build_on_merge(ctx, worktree, merged, pull.facts.merge_commit))


def find_base_commit(ctx: Context, proposal: Proposal) -> str:
    """Return the base's tip, as freshly as it can be had. No check depends on it."""
    project = proposal.worktree.project
    with suppress(RostraError):
        return remotes.read_tip(ctx, project, proposal.base)
    return worktrees.resolve_commit(ctx, project, proposal.base.ref) or proposal.worktree.base


def push_and_note(ctx: Context, planned: Push, prepared: Prepared) -> PushOutcome:
    worktree = prepared.change.submission.get_worktree()
    return push_commit(ctx, worktree, planned, prepared.built.commit, prepared.change.head)


def push_commit(ctx: Context, worktree: Worktree, planned: Push, commit: str, source: str) -> PushOutcome:
    """Push a commit, and make that the head that the worktree's pull request may be merged at."""
    outcome = pushing.push_commit(ctx, worktree, replace(planned, worktree_id=worktree.id), commit, source)
    sql = "UPDATE pull_requests SET known_head = ?1, replaced_head = nullif(head, ?1) WHERE worktree_id = ?2"
    of_branch = "coalesce(json_extract(facts, '$.head_branch'), ?3) = ?3"
    ctx.store.change(f"{sql} AND {of_branch} AND {records.WATCHED}", commit, worktree.id, planned.branch)
    return outcome


def open_pull(
    ctx: Context, proposal: Proposal, prepared: Prepared, wording: Wording, tend: bool | None
) -> tuple[Pull, bool]:
    """Push, then find or open the pull request. Return it, and whether it is new. `tend` None leaves that as it is."""
    worktree, head = prepared.change.submission.get_worktree(), proposal.head._replace(commit=prepared.built.commit)
    proposal = proposal._replace(head=head)
    repository = polling.identify_repository(ctx, worktree.project, proposal.address)
    lock = ctx.locks.hold(records.lock_name(worktree.id), LOCK_SECONDS, f"the pull request of {worktree.name}")
    with lock, polling.use_forge(ctx, repository) as forge:
        number = forge.find_pull(head)
        known = PULLS.first(ctx.store, "repository_id = ? AND number = ?", repository.id, number)
        if known and known.worktree_id == worktree.id:
            known = polling.refresh_pull(ctx, forge, known)
        # A push after the merge would bring back a branch that the forge has deleted.
        if not (known and known.state == "merged"):
            push_and_note(ctx, proposal.push, prepared)
        pull = (
            records.reload_pull(ctx, known)
            if known
            else _store_intent(ctx, repository, worktree, head.commit, bool(tend))
        )
        forge_environment.save(ctx, repository.id)
        if created := number is None:
            number = _create(ctx, forge, pull, proposal, wording)
        tending = {} if tend is None else {"tended": tend, "rounds": 0, "halt_code": None, "halt": None}
        pull = PULLS.update(ctx.store, pull, worktree_id=worktree.id, known_head=head.commit, **tending)
        return polling.refresh_pull(ctx, forge, PULLS.update(ctx.store, pull, number=number)), created


def _store_intent(ctx: Context, repository: Repository, worktree: Worktree, commit: str, tend: bool) -> Pull:
    pull = records.draft_pull(repository, worktree, commit, tended=tend)
    with ctx.store.transaction():
        PULLS.delete(ctx.store, "worktree_id = ? AND number IS NULL", worktree.id)
        PULLS.insert(ctx.store, pull)
    return pull


def _create(ctx: Context, forge: Forge, pull: Pull, proposal: Proposal, wording: Wording) -> int:
    ctx.progress("Opening the pull request")
    try:
        return forge.create_pull(proposal.head, proposal.base.branch, wording.title, wording.body, draft=wording.draft)
    except Refused:
        # The request of a command that was killed may have arrived just now.
        if number := forge.find_pull(proposal.head):
            return number
        PULLS.delete(ctx.store, "id = ?", pull.id)
        raise


def settle_intent(ctx: Context, pull: Pull) -> None:
    """Finish what a killed command began: take up its pull request if the forge has it, and else forget it."""
    with ctx.locks.attempt(records.lock_name(pull.worktree_id)) as orphaned:
        if not orphaned or not (stored := PULLS.get(ctx.store, pull.id)) or stored.state != "opening":
            return
        with polling.use_forge(ctx, records.get_repository(ctx, stored)) as forge:
            number = stored.number or forge.find_pull(
                plan_proposal(ctx, records.get_worktree(ctx, stored), stored.head).head
            )
            if number:
                polling.refresh_pull(ctx, forge, PULLS.update(ctx.store, stored, number=number))
            else:
                PULLS.delete(ctx.store, "id = ?", stored.id)
