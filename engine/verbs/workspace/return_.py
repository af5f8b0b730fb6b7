from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import handoff, prompt_queue
from rostra.engine.errors import Refused
from rostra.engine.lifecycle import resume
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import feedback
from rostra.engine.work.spawn import spawn_limits
from rostra.engine.workspace import turns

PROOF_SECONDS = 10


class Request(Struct):
    target: worktree_lookup.NamedWorktree


class Returned(handoff.Handoff, kw_only=True):
    cause: Literal["check", "conflict"] | None = None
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
    """Send a worktree's conflict with its target, or the output of its failed check, to its agent as a prompt.

    A member that has ended is resumed first. Like any prompt, it is typed only when that is safe.
    """
    place = worktree_lookup.find_place(ctx, request.target)
    found, worktree = feedback.find_feedback(ctx, place), worktree_lookup.require_worktree(place)
    if (member := next(iter(turns.list_members(ctx, worktree)), None)) is None:
        way = f"Start one with `rostra member create --dir {worktree.path} -x`."
        raise Refused("no_member", f"No member works in {worktree.name}. {way}")
    if ended := member.ended:
        ctx.require("member:resume")
        resume.check(ctx, member)
        if ctx.caller:
            spawn_limits.check_child(ctx, ctx.caller, member)
    prompt_queue.check_room(ctx, member, "returned")

    def execute() -> Returned:
        up = resume.resume(ctx, member) if ended else member
        options = {"wait": PROOF_SECONDS, "ttl": prompt_queue.TTL_SECONDS}
        sent = handoff.plan(ctx, up, found.prompt, kind="prompt", key="returned", **options).execute()
        return Returned(**asdict(sent), cause=found.cause, resumed=ended)

    preview = Returned(target=member.name, member_id=member.id, route="tmux_idle", cause=found.cause, text=found.prompt)
    what = "the failed check's output" if found.cause == "check" else f"the conflict with {worktree.target}"
    return Plan(f"resume {member.name} and send it {what}" if ended else f"send {member.name} {what}", preview, execute)
