from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.forge import feedback, opening, quoting, records, tending
from rostra.engine.forge.base import Comment
from rostra.engine.forge.records import Pull
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import turns


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    comment: Annotated[list[str], arg("A comment's id, from `pr show`; by default all that wait.", metavar="ID")] = []
    dismiss: Annotated[bool, arg("Drop the comments instead, so that they wait no longer.")] = False
    feedback: Annotated[
        bool, arg("Pass on what tending would: failed checks, a conflict and writers' comments. It uses a round.")
    ] = False


class Forwarded(Result, kw_only=True):
    number: int | None
    comments: list[str]
    item_id: str | None = None
    text: str | None = None
    """In a dry run, the comments as they would be quoted."""


def _choose_comments(pull: Pull, ids: list[str]) -> list[Comment]:
    known = {each.id: each for each in (pull.facts.comments if pull.facts else ())}
    if unknown := [each for each in ids if each not in known]:
        raise NotFound("comment_not_found", f"#{pull.number} has no comment `{unknown[0][:80]}`. See `rostra pr show`.")
    named = [known[each] for each in dict.fromkeys(ids) if each not in pull.sent]
    if not (chosen := named if ids else pull.held_comments):
        raise Refused("nothing_to_forward", f"No such comment on #{pull.number} is waiting.", next_action="none")
    return chosen


def _plan_feedback(ctx: Context, request: Request, pull: Pull) -> Plan[Forwarded]:
    if request.comment or request.dismiss:
        raise Usage("invalid_arguments", "--feedback takes neither --comment nor --dismiss.")
    if not (found := feedback.list_unsent(pull)):
        raise Refused("nothing_to_forward", f"Nothing new has come back on #{pull.number}.", next_action="none")
    preview = Forwarded(number=pull.number, comments=[each.key for each in found])

    def execute() -> Forwarded:
        now = tending.pass_feedback(ctx, pull)
        if not (sent := [key for key in preview.comments if key in now.sent]):
            return replace(preview, status="warning", reason_code="not_forwarded", message=now.halt or "", comments=[])
        message = f"Sent the work of #{pull.number} back with {format_count(len(sent), 'piece')} of feedback."
        return replace(preview, reason_code="feedback_forwarded", message=message, comments=sent)

    text = "\n\n".join(f"{each.heading}\n{quoting.quote(each.quoted)}" for each in found)
    return Plan(f"send the work of #{pull.number} back with its feedback", replace(preview, text=text), execute)


@mutation(
    Request,
    Forwarded,
    OPERATOR,
    dangerous=True,
    settle=lambda ctx, request: None,
    examples=["rostra pr forward search", "rostra pr forward search --comment c12 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Forwarded]:
    """Pass comments that wait for you on to a pull request's member, as quoted text.

    These are the comments of people without write access. One made with your own login must be named.
    """
    worktree = worktree_lookup.require_worktree(worktree_lookup.find_place(ctx, request.target))
    pull, member = records.require_latest(ctx, worktree), turns.find_worker(ctx, worktree)
    if request.feedback:
        return _plan_feedback(ctx, request, pull)
    ids = [each.id for each in _choose_comments(pull, request.comment)]
    if member is None and not request.dismiss:
        raise NotFound("no_member", f"No member works in {worktree.name}. Start one there first.")
    preview, counted = Forwarded(number=pull.number, comments=ids), format_count(len(ids), "comment")

    def execute() -> Forwarded:
        with ctx.locks.hold(records.lock_name(worktree.id), opening.LOCK_SECONDS, f"#{pull.number}"):
            now = records.reload_pull(ctx, pull)
            found = [feedback.describe_comment(each) for each in _choose_comments(now, ids)]
            if request.dismiss or member is None:
                records.dismiss_comments(ctx, now, ids)
                return replace(preview, reason_code="comments_dismissed", message=f"Dropped {counted}.")
            item_id = tending.send_feedback(ctx, now, member, found, counted=False)
            now = records.reload_pull(ctx, now)
            tending.resume_member(ctx, now, member)
        sent = [each for each in ids if each in now.sent]
        message = f"Queued {format_count(len(sent), 'comment')} for {member.name}."
        return replace(preview, reason_code="comments_forwarded", message=message, comments=sent, item_id=item_id)

    text = "\n\n".join(quoting.quote(feedback.describe_comment(each).quoted) for each in _choose_comments(pull, ids))
    what = f"drop {counted}" if request.dismiss or member is None else f"pass {counted} on to {member.name}"
    return Plan(what, replace(preview, text=text), execute)
