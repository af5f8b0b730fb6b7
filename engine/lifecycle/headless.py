"""Run one turn, without a pane, in the conversation of a member that has ended."""

from contextlib import nullcontext
from typing import Any

from msgspec.structs import replace

from rostra.engine.backends.values import Command, Headless, Launch
from rostra.engine.context import Context, fault_log, identity
from rostra.engine.declaration.verb import Plan
from rostra.engine.delivery import guard, prompt_queue, proof
from rostra.engine.delivery.handoff import Handoff
from rostra.engine.delivery.prompt_queue import ITEMS, QueueItem
from rostra.engine.errors import OutcomeUnknown, Refused
from rostra.engine.fleet import conversation_checks, members, observe
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, recovery
from rostra.engine.system import headless_turn, launcher, outside_calls
from rostra.engine.system.redaction import redact
from rostra.engine.workspace import worktrees


def plan(ctx: Context, member: Member, prompt: str, seconds: float) -> Plan[Handoff]:
    _check(ctx, member)
    recovery.warn_of_own_permissions(ctx, member)
    if any(item.stage == "waiting" for item in prompt_queue.open_items(ctx, member.id)):
        ctx.warnings["prompts_still_waiting"] = "This goes ahead of the prompts that wait for its resume."

    def execute() -> Handoff:
        with conversation_checks.lock_conversation(ctx, member):
            observe.fleet(ctx)
            now = members.get(ctx.store, member.id)
            guard.settle_open_items(ctx, now)
            return _run_turn(ctx, now, prompt, seconds, *_check(ctx, now))

    preview = Handoff(target=member.name, member_id=member.id, session_id=member.session_id, route="headless")
    return Plan(f"run one turn in {member.name}'s conversation, without a pane", preview, execute)


def _check(ctx: Context, member: Member) -> tuple[Launch, Command]:
    conversation_checks.require_here(member, "take a headless turn")
    if not member.ended:
        message = f"{member.name}'s conversation is open in pane {member.pane_id}. Hand off without --headless."
        raise Refused("conversation_open", message, next_action="use_open_member", open_in=member.id)
    worktrees.require_folder(ctx, member.cwd)
    session_id = conversation_checks.require_stored(ctx, member)
    conversation_checks.require_closed(ctx, member)
    if any(item.stage == "unknown" for item in prompt_queue.open_items(ctx, member.id)):
        message = f"Nothing was sent to {member.name}, because {prompt_queue.HELD['unknown_delivery']}."
        raise Refused("unknown_delivery", message, next_action="triage_inbox")
    prompt_queue.check_room(ctx, member)
    how = launch.prepare(ctx, member, resume=session_id).launch
    return how, ctx.backend(member.backend).headless(how)


def _run_turn(ctx: Context, member: Member, prompt: str, seconds: float, how: Launch, command: Command) -> Handoff:
    backend, token = ctx.backend(member.backend), launch.new_token()
    command, outside = launch.complete_command(ctx, member, how, command)
    # With no token its tools would count as the operator, and with our pane's variables it would claim that pane.
    env = {name: value for name, value in how.env.items() if name not in launcher.FROM_THE_PANE}
    env |= command.env | {identity.TOKEN_VARIABLE: token, "ROSTRA_MEMBER": member.name, "PWD": member.cwd}
    with ctx.store.transaction():
        item = prompt_queue.mark_typing(ctx, prompt_queue.enqueue(ctx, member, prompt), member, member.session_id)
        members.set_token_hash(ctx.store, member, identity.token_hash(token))
    try:
        ctx.progress(f"{member.name} is working, without a pane")
        card = conversation_checks.headless_path(ctx, member)
        with outside_calls.serve(outside, env) if outside else nullcontext():
            ran = headless_turn.run(command.argv, env, member.cwd, backend.as_text(prompt), seconds=seconds, card=card)
        end = (
            backend.headless_result(*ran)
            if ran
            else Headless(completed=False, error=f"it was ended after {seconds:g} s")
        )
    except OSError as error:
        end = Headless(completed=False, error=error.strerror)
    try:
        members.set_token_hash(ctx.store, member, None)
        if end.completed and end.session_id == member.session_id:
            return build_receipt(
                ctx, prompt_queue.finish(ctx, item, "accepted", delivery_state="completed_headless_turn")
            )
        item = proof.collect(ctx, prompt_queue.update_item(ctx, item, stage="unknown"), member)
        return build_receipt(ctx, item, end.error or "it ran in another conversation")
    except OutcomeUnknown:
        raise
    except Exception as error:
        # The agent has run, so this must not read as a refusal that is safe to send again.
        why = fault_log.explain(error, "headless turn").message
        message = f"The turn {item.id} has run, but then: {why} See `rostra logs {member.id} --tail`."
        raise OutcomeUnknown("handoff_interrupted", message, item_id=item.id) from error


def settle_interrupted(ctx: Context) -> Handoff | None:
    """Report how far an interrupted headless turn got. Its agent may have gone on after the command died."""
    if (item := ITEMS.first(ctx.store, "operation_id = ?", ctx.operation_id)) is None:
        return None
    with conversation_checks.lock_conversation(ctx, members.get(ctx.store, item.member_id)) as member:
        guard.settle_open_items(ctx, member)
    return build_receipt(ctx, prompt_queue.get(ctx, item.id), "the command that ran it was cut off")


def build_receipt(ctx: Context, item: QueueItem, trouble: str = "") -> Handoff:
    """Build the receipt for a headless turn. Raise if the delivery of its prompt is unknown."""
    member, trouble = members.get(ctx.store, item.member_id), redact(trouble)[:300].rstrip(".")
    fields: dict[str, Any] = {
        "target": member.name,
        "member_id": member.id,
        "session_id": item.session_id,
        "item_id": item.id,
        "route": "headless",
        "delivery_state": item.delivery_state,
        "session_mutated": True,
        "prompt_delivered": item.delivery_state in ("accepted_exact_turn", "completed_headless_turn"),
    }
    see = f"See `rostra logs {member.id} --tail`"
    if item.delivery_state == "delivery_unknown":
        raise OutcomeUnknown(
            "delivery_unknown",
            f"The prompt may or may not have reached {member.name}: {trouble}. It will not be sent again. {see}, then "
            f"settle it: `rostra inbox resolve {item.id} --as delivered|not-delivered -x`.",
            **fields,
        )
    done = Handoff(**fields, reason_code="headless_turn_completed", message=f"{member.name} finished the turn. {see}.")
    if item.delivery_state == "completed_headless_turn":
        return done
    return replace(
        done,
        status="warning",
        reason_code="provider_rejected" if item.outcome == "provider_rejected" else "headless_turn_incomplete",
        next_action="inspect_output",
        message=f"{member.name}'s record holds the prompt, but the turn was not seen to finish: {trouble}. {see}.",
    )
