from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Unavailable, Usage
from rostra.engine.fleet import conversation_checks, state_rules, targets
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, recovery, resume
from rostra.engine.system.text import count
from rostra.engine.work import member_work, spawn_limits


class Request(Struct):
    target: Annotated[str | None, arg("A member that has ended.", positional=True, kind="member")] = None
    all: Annotated[bool, arg("Every member that was lost or killed; not those that were stopped or quit.")] = False
    model: Annotated[str | None, arg("The model, for this launch only.")] = None
    permissions: Annotated[Permissions | None, arg("What it may do from now on; by default as before.")] = None
    blank: Annotated[bool, arg("Start with no history if there is no conversation to resume.")] = False
    assume_closed: Annotated[bool, arg("Assume that no pane with an unknown conversation has this one open.")] = False
    wait: Annotated[float, arg("Seconds to wait for it to come up.", metavar="S")] = launch.WAIT_SECONDS


class Resumed(recovery.Recovery, kw_only=True):
    members: list[recovery.Row] = []
    """With --all, what became of each."""


@mutation(
    Request,
    Resumed,
    "member:resume",
    schema="session-recovery",
    columns={"members": ("name", "backend", "outcome", "message")},
    settle=lambda ctx, request: None,
    examples=["rostra resume billing -x", "rostra resume --all -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Resumed]:
    """Bring a member back in its own conversation, with its role, permissions, folder and account.

    Prompts that were waiting for it go out afterwards. A conversation that is missing, or open elsewhere, is refused.
    """
    if request.all == (request.target is not None):
        raise Usage("invalid_arguments", "Name one member, or give --all.")
    if request.all and (request.model or request.permissions):
        raise Usage("invalid_arguments", "--model and --permissions are for one member, not for --all.")
    if request.all or request.permissions or request.assume_closed:
        ctx.require(OPERATOR)
    wish = resume.Wish(request.model, request.permissions, request.blank, request.assume_closed, request.wait)
    resume.await_dying(ctx)
    return (
        _all(ctx, wish)
        if request.target is None
        else _one(ctx, targets.resolve(ctx, request.target, observed="LIVE"), wish)
    )


def _one(ctx: Context, member: Member, wish: resume.Wish) -> Plan[Resumed]:
    start = resume.check(ctx, member, wish)
    if ctx.caller:
        spawn_limits.child(ctx, ctx.caller, member)
    if over := member_work.retired(ctx, member):
        ctx.warnings["work_ended"] = f"{member.name} can take prompts but finish no task, because {over}."
    recovery.say_what_holds(ctx, start.member)
    pane = state_rules.own_pane(member, ctx.tmux().panes())
    route: recovery.Route = "same_tab" if pane and pane.dead else "new_tab"
    preview = Resumed(**recovery.facts(start.member), route=route, argv=start.argv)

    def execute() -> Resumed:
        with conversation_checks.claim(ctx, member):
            begun = resume.begin(ctx, member, wish)
            up = resume.confirm(ctx, begun, wish.wait)
        reason_code, message, kept = recovery.outcome(begun.member, up, blank=begun.launch.resume is None)
        return replace(
            preview,
            **recovery.facts(up),
            status="ok" if kept and up.state != "waiting" else "warning",
            reason_code=reason_code,
            next_action="observe_target",
            message=message,
            route=recovery.route(member, up),
            context_preserved=kept,
            session_mutated=True,
        )

    how = f"in its conversation {member.session_id}" if start.launch.resume else "with no history"
    return Plan(f"start {member.name} again {how}", preview, execute)


def _all(ctx: Context, wish: resume.Wish) -> Plan[Resumed]:
    lost = member_work.cut_off(ctx)
    foreseen = recovery.foresee(ctx, lost, wish)
    ready = [member for member, row in zip(lost, foreseen, strict=True) if row.outcome == "planned"]

    def execute() -> Resumed:
        if not lost:
            return Resumed(reason_code="nothing_to_resume", message="No member was lost or killed.")
        rows = recovery.bring_back(ctx, ready, wish) + [row for row in foreseen if row.outcome != "planned"]
        back, whole = sum(row.outcome == "resumed" for row in rows), all(row.context_preserved for row in rows)
        message = f"Resumed {back} of {count(len(rows), 'member')}."
        if not back and any(row.outcome == "failed" for row in rows):
            raise Unavailable("resume_failed", message, next_action="inspect_output", members=rows)
        return Resumed(
            status="ok" if whole else "warning",
            reason_code="resumed_exact_session" if whole else "resumed_in_part" if back else "nothing_resumed",
            next_action="observe_target",
            message=message,
            context_preserved=whole,
            session_mutated=back > 0,
            members=rows,
        )

    return Plan(f"resume {len(ready)} of {count(len(lost), 'lost member')}", Resumed(members=foreseen), execute)
