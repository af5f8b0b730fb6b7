"""Tends a pull request: pushes its member's new commits, and prompts that member with what comes back."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused, RostraError, Unavailable
from rostra.engine.fleet.members import Member
from rostra.engine.forge import addresses, feedback, moving, opening, polling, readiness, records
from rostra.engine.forge.base import Check
from rostra.engine.forge.feedback import Feedback
from rostra.engine.forge.records import PULLS, Pull
from rostra.engine.lifecycle import resume
from rostra.engine.system import checkout
from rostra.engine.system.text import format_count
from rostra.engine.work.assignment import assignments
from rostra.engine.work.result import outgoing, sending_back
from rostra.engine.work.run.drives import DRIVES
from rostra.engine.workspace import turns, worktrees
from rostra.engine.workspace.change import changes
from rostra.engine.workspace.landing import pipeline, pushing
from rostra.engine.workspace.landing.pushing import Push
from rostra.engine.workspace.landing.remote_branch import RemoteDestination
from rostra.engine.workspace.worktrees import Worktree


def is_driven(ctx: Context, worktree: Worktree) -> bool:
    """Return whether the autopilot tends a worktree's pull request. Only results that it has checked then go out."""
    driven = worktree.assigned and DRIVES.get(ctx.store, worktree.run_id)
    return bool(driven) and outgoing.lands_by_pull_request(ctx, worktree.run_id)


def pass_feedback(ctx: Context, pull: Pull) -> Pull:
    """Give a pull request's member what has come back on it, while rounds are left. Return it as it then is."""
    with ctx.locks.hold(records.lock_name(pull.worktree_id), opening.LOCK_SECONDS, f"#{pull.number}"):
        pull, worktree = records.reload_pull(ctx, pull), records.get_worktree(ctx, pull)
        if pull.state == "open":
            _pass_on(ctx, pull, turns.find_worker(ctx, worktree), feedback.list_unsent(pull), stuck=False)
        return records.reload_pull(ctx, pull)


def stop_tending(ctx: Context, pull: Pull) -> None:
    with ctx.locks.hold(records.lock_name(pull.worktree_id), opening.LOCK_SECONDS, f"#{pull.number}"):
        PULLS.update(ctx.store, pull, tended=False, halt_code=None, halt=None)


def tend_pull(ctx: Context, pull: Pull) -> None:
    """Take the next step for a tended pull request, if there is one. What stands in its way is stored as `halt`."""
    with ctx.locks.attempt(records.lock_name(pull.worktree_id)) as free:
        pull, worktree = records.reload_pull(ctx, pull), records.get_worktree(ctx, pull)
        member = turns.find_worker(ctx, worktree)
        if (
            not (free and pull.tended and pull.state == "open")
            or turns.has_work_left(ctx, member)
            or is_driven(ctx, worktree)
        ):
            return
        try:
            tip = _read_tip(ctx, worktree)
            git, push = worktrees.open_git(ctx, worktree.project), pushing.PUSHES.get(ctx.store, worktree.id)
            if push and pull.facts and push.branch != pull.facts.head_branch:
                raise Refused("branch_changed", f"{worktree.name} is now pushed to {push.destination}.")
            ours = {pull.replaced_head, *((push.pushed, push.pushing) if push else ())}
            foreign = pull.head not in ours and not git.is_ancestor(pull.head, tip)
            if not foreign and (_push_new_commits(ctx, pull, worktree, tip, push) or _update_if_next(ctx, pull)):
                return
        except RostraError as error:
            records.set_halt(ctx, pull, "push_failed", f"Its commits were not pushed. {error.message}")
            return
        stuck = foreign and push is not None and tip not in (push.source, push.pushed, push.theirs)
        unsent = feedback.list_unsent(pull)
        # Commits that someone else pushed are no work in themselves, unless they keep the member's from going out.
        notice = feedback.describe_foreign_commits(pull)
        if foreign and push and (unsent or stuck) and notice.key not in pull.sent:
            unsent.insert(0, notice)
        if not unsent and feedback.format_prompted_key(pull) in pull.sent and os.path.isdir(worktree.path):
            dirty = worktrees.dirty_files(ctx, worktree.path)
            unsent = [
                each for each in [feedback.describe_uncommitted(pull, dirty)] if dirty and each.key not in pull.sent
            ]
        _pass_on(ctx, pull, member, unsent, stuck=stuck)
        if member and member.state_since > pull.tended_at:
            PULLS.update(ctx.store, pull, tended_at=member.state_since)


def _read_tip(ctx: Context, worktree: Worktree) -> str:
    """Return the tip of the worktree's branch, and not of whatever else was checked out there since."""
    if checkout.locate(worktree.path).branch not in (worktree.branch, None):
        raise Refused("branch_changed", f"{worktree.name} is no longer on {worktree.branch}.")
    return (
        worktrees.tip(ctx, worktree.project, worktree.branch) if worktree.branch else worktrees.tip(ctx, worktree.path)
    )


def _push_new_commits(ctx: Context, pull: Pull, worktree: Worktree, tip: str, push: Push | None) -> bool:
    """Push the tip unless the forge has it. Return whether the stored feedback is about an older commit."""
    sent = push.pushed if push and push.source == tip else tip
    if sent == pull.head:
        # A kill between a push and its record leaves this to do.
        if push and sent in (push.pushed, push.pushing) and sent != pull.known_head:
            PULLS.update(ctx.store, pull, known_head=sent)
        return False
    if not (push and push.pushed == sent and pull.head == pull.replaced_head):
        with polling.use_forge(ctx, records.get_repository(ctx, pull)) as forge:
            # It may have been merged or pushed to since the last poll.
            before, pull = pull.head, polling.refresh_pull(ctx, forge, pull)
            if pull.state == "open" and pull.head == before:
                planned = opening.plan_push(ctx, worktree)
                to = RemoteDestination(planned, partial(opening.push_and_note, ctx, planned))
                pipeline.run(ctx, changes.submit_worktree(worktree, tip), to, pipeline.Options(check=None))
                pull = records.set_halt(ctx, records.reload_pull(ctx, pull), None)
                with suppress(RostraError):
                    polling.refresh_pull(ctx, forge, pull)
    return True


def _update_if_next(ctx: Context, pull: Pull) -> bool:
    """Bring a pull request up to date if that is all that it lacks, and it is its turn. Return whether it was."""
    obstacle = readiness.find_obstacle(ctx, pull)
    if not (obstacle and obstacle.need == "behind") or feedback.list_unsent(pull):
        return False
    if not moving.is_next(ctx, pull, after_ready=True):
        return False
    with polling.use_forge(ctx, records.get_repository(ctx, pull)) as forge:
        records.set_halt(ctx, moving.update_pull(ctx, forge, pull), None)
    return True


def _pass_on(ctx: Context, pull: Pull, member: Member | None, unsent: list[Feedback], *, stuck: bool) -> None:
    if member and member.ended and _has_waiting_prompt(ctx, pull, member):
        resume_member(ctx, pull, member)
    elif not unsent:
        words = "Someone else pushed to its branch, and the worktree lacks those commits."
        records.set_halt(ctx, pull, "push_failed" if stuck else None, words if stuck else None)
    elif feedback.needs_round(pull, unsent) and pull.rounds >= ctx.config.forge.rounds:
        words = f"It still needs work after {format_count(pull.rounds, 'round')}, so its member is prompted no more."
        records.set_halt(ctx, pull, "rounds_used", words)
    elif member is None:
        records.set_halt(ctx, pull, "member_gone", "It needs work, but no member is left in its worktree.")
    else:
        try:
            send_feedback(ctx, pull, member, unsent, counted=feedback.needs_round(pull, unsent))
        except (Refused, Unavailable) as error:
            records.set_halt(ctx, pull, "not_prompted", error.message)
        else:
            resume_member(ctx, records.reload_pull(ctx, pull), member)


def _has_waiting_prompt(ctx: Context, pull: Pull, member: Member) -> bool:
    waiting = [item for item in prompt_queue.open_items(ctx, member.id) if item.stage == "waiting"]
    return any((item.key or "").startswith(f"rostra:{pull.id}") for item in waiting)


def write_prompt(ctx: Context, pull: Pull, found: Sequence[Feedback]) -> tuple[str, list[str]]:
    """Return a prompt with the logs of the failed checks, and the keys of the feedback that it holds."""

    def read_log(check: Check) -> str:
        assert pull.facts
        # A log that cannot be had holds nothing back, and says nothing of the forge's health.
        with suppress(RostraError):
            return addresses.connect(ctx, records.get_repository(ctx, pull).address).read_log(pull.facts, check)
        return ""

    return feedback.write_prompt(pull, found, read_log)


def note_sent(ctx: Context, pull: Pull, keys: list[str], item_id: str, *, counted: bool) -> None:
    pull = records.reload_pull(ctx, pull)
    sent, rounds = list(dict.fromkeys([*pull.sent, *keys, feedback.format_prompted_key(pull)])), pull.rounds + counted
    pull = PULLS.update(ctx.store, pull, sent=sent, rounds=rounds, halt_code=None, halt=None)
    records.record_event(ctx, pull, "prompted", item_id=item_id, round=rounds)


def send_feedback(ctx: Context, pull: Pull, member: Member, found: Sequence[Feedback], *, counted: bool) -> str:
    """Queue a prompt and mark its feedback as sent, in one transaction. Return the prompt's id. Hold the lock."""
    prompt, keys = write_prompt(ctx, pull, found)
    work = assignments.find_in_worktree(ctx, pull.worktree_id)
    if not (work and work.state == "submitted" and is_driven(ctx, records.get_worktree(ctx, pull))):
        work = None
    with sending_back.hold_task(ctx, work), ctx.store.transaction():
        item = sending_back.send_back(ctx, member.id, prompt, work, f"rostra:{pull.id}:{len(pull.sent)}")
        note_sent(ctx, pull, keys, item.id, counted=counted)
    return item.id


def resume_member(ctx: Context, pull: Pull, member: Member) -> None:
    """Resume a member that has ended, so that it gets its prompt. After a failure that is left to the operator."""
    if member.ended and pull.halt_code != "member_gone":
        ctx.socket = member.socket
        try:
            resume.resume(ctx, member)
        except RostraError as error:
            records.set_halt(ctx, pull, "member_gone", f"{member.name} could not be resumed: {error.message}")
