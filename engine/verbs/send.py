from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.fleet import targets
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.mail import sending
from rostra.engine.work.run import run_opening
from rostra.engine.work.run.runs import Run

LEAD = "lead"


class Request(Struct):
    target: Annotated[str, arg("A member, `lead` or `operator`.", positional=True, kind="member")]
    message: Annotated[str, arg("The text, up to 64 KiB.", positional=True, kind="prose", private=True)]


class Sent(Result, kw_only=True):
    target: str
    member_id: str | None
    cursor: int | None = None
    """The message's place in the recipient's inbox."""


def _find_recipient(ctx: Context, target: str, run: Run) -> Member | None:
    """Return the member that the caller may write to under this name, or None for the operator."""
    if target == OPERATOR:
        return None
    try:
        lead = MEMBERS.get(ctx.store, run.lead_id) if target == LEAD else None
        member = lead or targets.resolve(ctx, target)
    except NotFound:
        if target == LEAD:
            raise NotFound("target_not_found", "This run has no lead. Write to `operator` instead.") from None
        raise
    ctx.require(f"send:{member.role or 'member'}")
    if ctx.caller and member.run_id != run.id and (member.run_id or member.project != run.project):
        raise Refused("other_run", f"{member.name} is not in your run. Write to `operator` instead.")
    if not (member.launch or member.adopted):
        ways = f"`rostra member adopt {member.id}` first, or `rostra handoff`"
        raise Refused("no_mailbox", f"{member.name} was found in tmux, so it has no inbox of its own. Use {ways}.")
    return member


def _settle(ctx: Context, request: Request) -> Sent | None:
    if (message := sending.MAIL.first(ctx.store, "operation_id = ?", ctx.operation_id)) is None:
        return None
    member = MEMBERS.get(ctx.store, message.recipient_id)
    name, member_id = (member.name, member.id) if member else (request.target, None)
    return Sent(
        reason_code="message_stored",
        message=f"Stored for {name}.",
        target=name,
        member_id=member_id,
        cursor=message.seq,
    )


@mutation(
    Request,
    Sent,
    "send:*",
    settle=_settle,
    examples=["rostra send billing 'The schema has landed.' -x", "rostra send operator 'I need a decision.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Sent]:
    """Send mail to a member or to the operator.

    The text is stored, never typed. Once idle, a member gets one fixed notice, and reads the mail with `inbox`.
    """
    if not request.message.strip():
        raise Usage("empty_message", "The message is empty.")
    planned = run_opening.plan_current_or_new_run(ctx)
    member = _find_recipient(ctx, request.target, planned.run)
    name, member_id = (member.name, member.id) if member else (OPERATOR, None)
    if member and member.ended:
        ctx.warnings["recipient_not_running"] = f"It is {member.state}, and is told after `rostra resume {name}`."
    preview = Sent(target=name, member_id=member_id)

    def execute() -> Sent:
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, planned)
            message = sending.send(ctx, member_id, request.message, sender_id=ctx.caller_id, run_id=run.id)
        return replace(preview, reason_code="message_stored", message=f"Stored for {name}.", cursor=message.seq)

    return Plan(f"store a message for {name}", preview, execute)
