from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.delivery import guard, handoff, prompt_queue
from rostra.engine.errors import Refused, Usage
from rostra.engine.fleet import members
from rostra.engine.forge import feedback as forge_feedback
from rostra.engine.forge import records, tending
from rostra.engine.forge.records import Pull
from rostra.engine.lifecycle import resume
from rostra.engine.system.ids import new_id
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import feedback, sending_back
from rostra.engine.work.spawn import spawn_limits
from rostra.engine.work.task import tasks
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import turns

PROOF_SECONDS = 10
_WHAT = {
    "check": "the failed check's output",
    "hook": "the hook's output",
    "comments": "the comments",
    "pull_request": "what is wrong with its pull request",
}


class Request(Struct):
    target: worktree_lookup.NamedWorktree
    comments: Annotated[
        str | None, arg("Send these line comments instead, each as `path:line: text`.", file=True, kind="prose")
    ] = None


class Returned(handoff.Handoff, kw_only=True):
    cause: feedback.Cause | None = None
    resumed: bool = False
    text: str | None = None
    """In a dry run, the prompt."""


@mutation(
    Request,
    Returned,
    "member:handoff",
    settle=handoff.settle_interrupted,
    examples=["rostra workspace return search -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Returned]:
    """Send work back to its agent: with its conflict, a failed check here or on the forge, or review comments.

    A member that has ended is resumed first, and a submitted task is reopened. Like any prompt, it is typed only when
    that is safe.
    """
    place = worktree_lookup.find_place(ctx, request.target)
    pull, keys = records.find_latest(ctx, place.worktree and place.worktree.id), list[str]()
    if request.comments is None:
        found, keys = _find_all_feedback(ctx, place, pull)
    elif comments := sending_back.parse_comments(request.comments):
        found = feedback.describe_comments(comments)
    else:
        raise Usage("invalid_arguments", "There are no comments to send. Write each as `path:line: text`.")
    member, work = place.member, None
    if place.worktree:
        worktree_lookup.require_in_charge(ctx, place.worktree)
        member = member if member and not member.ended else turns.find_worker(ctx, place.worktree)
    else:
        ctx.require(OPERATOR)
    if member is None:
        cause, way = (
            f"No member works in {place.path}.",
            f"Start one with `rostra member create --dir {place.path} -x`.",
        )
        raise Refused("no_member", cause, remedy=way, text=found.prompt)
    if place.assignment and place.assignment.state == "submitted":
        ctx.require("task:reopen")
        work = sending_back.require_returnable(ctx, tasks.get(ctx, place.assignment.task_id))
        member = members.get(ctx.store, work.member_id)
    if ended := member.ended:
        ctx.require("member:resume")
        resume.check(ctx, member)
        if ctx.caller:
            spawn_limits.check_child(ctx, ctx.caller, member)
    guard.require_typable(member)
    # A newer failure replaces an older one that still waits. Comments add up.
    # A later failure replaces one that waits, but comments all arrive.
    key = new_id("returned") if found.cause == "comments" or keys else "returned"
    prompt_queue.check_room(ctx, member, key)

    def execute() -> Returned:
        with sending_back.hold_task(ctx, work):
            up = resume.resume(ctx, member) if ended else member

            def enqueue() -> prompt_queue.QueueItem:
                with ctx.store.transaction():
                    item = sending_back.send_back(ctx, up.id, found.prompt, work, key, prompt_queue.TTL_SECONDS)
                    if pull and keys:
                        tending.note_sent(ctx, pull, keys, item.id, counted=False)
                    return item

            return Returned(
                **asdict(handoff.deliver(ctx, up, enqueue, PROOF_SECONDS)), cause=found.cause, resumed=ended
            )

    preview = Returned(target=member.name, member_id=member.id, route="tmux_idle", cause=found.cause, text=found.prompt)
    what = _WHAT.get(found.cause, f"the conflict with {place.target}") + (", which reopens its task" if work else "")
    return Plan(f"resume {member.name} and send it {what}" if ended else f"send {member.name} {what}", preview, execute)


def _find_all_feedback(ctx: Context, place: Place, pull: Pull | None) -> tuple[feedback.Feedback, list[str]]:
    """Return what is wrong here and on the forge, with the keys of the latter. With nothing new, that is sent again."""
    wrong = (forge_feedback.list_unsent(pull) or forge_feedback.list_all(pull)) if pull and pull.state == "open" else []
    try:
        here = feedback.find_feedback(ctx, place)
    except Refused as error:
        if error.reason_code != "nothing_to_return" or not wrong:
            raise
        here = feedback.Feedback("pull_request", "")
    if not (pull and wrong):
        return here, []
    prompt, keys = tending.write_prompt(ctx, pull, wrong)
    return here._replace(prompt=f"{here.prompt}\n\n{prompt}".strip()), keys
