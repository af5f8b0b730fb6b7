from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Unavailable, Usage
from rostra.engine.fleet import conversation_checks, state_rules
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, past_conversations, recovery, resume
from rostra.engine.system.text import format_count
from rostra.engine.work.assignment import member_work
from rostra.engine.work.spawn import spawn_limits


class Request(Struct):
    target: Annotated[
        str | None, arg("A member that has ended, or the id of any conversation.", positional=True, kind="member")
    ] = None
    all: Annotated[bool, arg("Every member that was lost or killed; not those that were stopped or quit.")] = False
    model: Annotated[str | None, arg("The model, for this launch only.")] = None
    permissions: Annotated[Permissions | None, arg("What it may do from now on; by default as before.")] = None
    blank: Annotated[bool, arg("Start with no history if there is no conversation to resume.")] = False
    assume_closed: Annotated[bool, arg("Assume that no pane with an unknown conversation has this one open.")] = False
    dir: past_conversations.Folder = None
    new_endpoint: recovery.NewEndpoint = False
    wait: Annotated[float, arg("Seconds to wait for it to come up.", metavar="S")] = launch.WAIT_SECONDS


class Resumed(recovery.RecoveryResult, kw_only=True):
    members: list[recovery.ResumeRow] = []
    """With --all, the outcome for each member."""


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
    """Restart an ended member in its own conversation, with its role, permissions, folder and account.

    Its waiting prompts are then delivered. This is refused if the conversation is missing or open elsewhere.
    A conversation that belongs to no member, such as one that `search` found, becomes a new member.
    """
    if request.all == (request.target is not None):
        raise Usage("invalid_arguments", "Name one member, or give --all.")
    if request.all and (request.model or request.permissions or request.dir):
        raise Usage("invalid_arguments", "--model, --permissions and --dir are for one member, not for --all.")
    if request.all or request.permissions or request.assume_closed or request.dir or request.new_endpoint:
        ctx.require(OPERATOR)
    options = resume.ResumeOptions(
        request.model,
        request.permissions,
        request.blank,
        request.assume_closed,
        request.wait,
        request.dir,
        request.new_endpoint,
    )
    resume.wait_for_dying_agents(ctx)
    return (
        _plan_all(ctx, options)
        if request.target is None
        else _plan_one(ctx, past_conversations.resolve(ctx, request.target, OPERATOR, observed="LIVE"), options)
    )


def _plan_one(ctx: Context, member: Member, options: resume.ResumeOptions) -> Plan[Resumed]:
    start = resume.check(ctx, member, options)
    if ctx.caller:
        spawn_limits.check_child(ctx, ctx.caller, member)
    if over := member_work.why_work_ended(ctx, member):
        ctx.warnings["work_ended"] = f"{member.name} can take prompts but finish no task, because {over}."
    recovery.warn_of_own_permissions(ctx, start.member)
    pane = state_rules.own_pane(member, ctx.tmux().panes())
    route: recovery.Route = "same_tab" if pane and pane.dead else "new_tab"
    preview = Resumed(**recovery.result_fields(start.member), route=route, argv=start.argv)
    if is_new := past_conversations.is_stand_in(member):
        preview.member_id = None

    def execute() -> Resumed:
        stored = past_conversations.store_as_member(ctx, member) if is_new else member
        with conversation_checks.lock_conversation(ctx, stored):
            begun = resume.begin(ctx, stored, options)
            up = resume.confirm(ctx, begun, options.wait)
        reason_code, message, kept = recovery.describe_resume(begun.member, up, blank=begun.launch.resume is None)
        return replace(
            preview,
            **recovery.result_fields(up),
            status="ok" if kept and up.state != "waiting" else "warning",
            reason_code=reason_code,
            next_action="observe_target",
            message=message,
            route=recovery.route_taken(member, up),
            context_preserved=kept,
            session_mutated=True,
        )

    how = f"in its conversation {member.session_id}" if start.launch.resume else "with no history"
    who = f"the new member {member.name}" if is_new else f"{member.name} again"
    return Plan(f"start {who} {f'{member.where}, ' if member.place else ''}{how}", preview, execute)


def _plan_all(ctx: Context, options: resume.ResumeOptions) -> Plan[Resumed]:
    lost = member_work.list_interrupted(ctx)
    foreseen = recovery.preview_resume_all(ctx, lost, options)
    ready = [member for member, row in zip(lost, foreseen, strict=True) if row.outcome == "planned"]

    def execute() -> Resumed:
        if not lost:
            return Resumed(reason_code="nothing_to_resume", message="No member was lost or killed.")
        rows = recovery.resume_all(ctx, ready, options) + [row for row in foreseen if row.outcome != "planned"]
        back, whole = sum(row.outcome == "resumed" for row in rows), all(row.context_preserved for row in rows)
        message = f"Resumed {back} of {format_count(len(rows), 'member')}."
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

    return Plan(f"resume {len(ready)} of {format_count(len(lost), 'lost member')}", Resumed(members=foreseen), execute)
