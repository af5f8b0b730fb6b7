"""Start an ended member again in its own conversation."""

import signal
import time
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.delivery import guard
from rostra.engine.errors import Refused, RostraError, Unavailable
from rostra.engine.fleet import conversation_checks, members, observe, state_rules
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.lifecycle import launch, past_conversations, stopping
from rostra.engine.store import events
from rostra.engine.system import processes

DYING_SECONDS = 10
SHOWING_SECONDS = 10
"""How long an agent that is up may take to show its conversation."""
_OUTSIDE = (signal.SIGHUP, signal.SIGKILL, signal.SIGTERM, signal.SIGABRT, signal.SIGSEGV, signal.SIGBUS, signal.SIGILL)


class ResumeOptions(NamedTuple):
    model: str | None = None
    permissions: Permissions | None = None
    blank: bool = False
    """Whether to start with no history if none is stored."""
    assume_closed: bool = False
    wait: float = launch.WAIT_SECONDS
    folder: str | None = None
    """Where to go on if the member's own folder is gone."""
    new_endpoint: bool = False


DEFAULT_OPTIONS = ResumeOptions()


def resume(ctx: Context, member: Member, options: ResumeOptions = DEFAULT_OPTIONS) -> Member:
    """Start an ended member again, with its history. Raise if that cannot be done; the member then keeps its id."""
    with conversation_checks.lock_conversation(ctx, member):
        return confirm(ctx, begin(ctx, member, options), options.wait)


def check(ctx: Context, member: Member, options: ResumeOptions = DEFAULT_OPTIONS) -> launch.PreparedLaunch:
    """Check that the member can be resumed, going by the last observation, and prepare its launch.

    This changes nothing.
    """
    if not member.ended:
        message = f"{member.name} is running ({member.state}) {member.where}."
        raise Refused(
            "member_running",
            f"{message} See `rostra attach {member.id}`.",
            next_action="observe_target",
            state=member.state,
        )
    member = past_conversations.choose_folder(ctx, member, options.folder, "resume")
    session_id = None
    if not options.blank or conversation_checks.is_stored(ctx, member):
        session_id = conversation_checks.require_stored(ctx, member)
        conversation_checks.require_closed(ctx, member, trust_unknown=options.assume_closed)
    conversation_checks.require_known_limits(ctx, member, options.permissions)
    member = replace(member, permissions=options.permissions or member.permissions)
    member = replace(member, endpoint=None) if options.new_endpoint else member
    return launch.prepare(ctx, member, model=options.model, resume=session_id)


def begin(ctx: Context, member: Member, options: ResumeOptions) -> launch.PreparedLaunch:
    """Launch the member without waiting. Hold `conversation_checks.lock_conversation` until `confirm` has returned."""
    observe.fleet(ctx, in_full=True)
    start = check(ctx, members.get(ctx.store, member.id), options)
    # What was typed into the last agent is settled while that one still counts as ended.
    guard.settle_open_items(ctx, start.member)
    try:
        launch.start(ctx, start, 0)
    except RostraError:
        _restore_after_failure(ctx, start)
        raise
    return start


def confirm(ctx: Context, start: launch.PreparedLaunch, wait: float) -> Member:
    """Wait until the resumed agent is up.

    One that came up in another conversation is stopped before anything is typed.
    """
    before, wanted = start.member, start.launch.resume
    try:
        member = wait_for_conversation(ctx, before, wait) if wanted else launch.wait_until_up(ctx, before, wait)
        if wanted and member.session_sure and member.session_id != wanted and member.state != "starting":
            stopping.stop(ctx, [member], force=True)
            message = f"{member.name} came up in another conversation than its own, and was stopped."
            raise Unavailable("wrong_conversation", message, next_action="inspect_output", member_id=member.id)
    except RostraError as error:
        _restore_after_failure(ctx, start)
        error.fields |= {"session_id": before.session_id, "context_preserved": False}
        raise
    ids = {"run_id": member.run_id, "member_id": member.id, "task_id": member.task_id}
    events.record(ctx.store, "member.resumed", **ids, name=member.name, blank=wanted is None)
    return member


def wait_for_conversation(ctx: Context, member: Member, wait: float) -> Member:
    """Wait until the agent is up and, unless a dialog is in the way, shows a conversation."""
    member = launch.wait_until_up(ctx, member, wait)
    deadline = time.monotonic() + min(wait, SHOWING_SECONDS)
    while not member.session_sure and member.state != "waiting" and time.monotonic() < deadline:
        time.sleep(0.2)
        member = launch.wait_until_up(ctx, member, 0)
    return member


def _restore_after_failure(ctx: Context, start: launch.PreparedLaunch) -> None:
    """Give the member back its conversation after a failed resume.

    If `resume --all` covered it before, it still does.
    """
    before = start.member
    with ctx.store.transaction():
        if (now := members.get(ctx.store, before.id)).ended and now.launch != before.launch:
            members.undo_resume(ctx.store, now, before, lost=was_cut_off(before))


def was_cut_off(member: Member) -> bool:
    """Return whether the member ended without anyone asking for it.

    A wrapper reports its child's signal as 128 plus the number.
    """
    code = member.exit_code or 0
    signalled = member.state == "exited" and (-code in _OUTSIDE or code - 128 in _OUTSIDE)
    return not member.stopped and (member.state == "lost" or signalled)


def wait_for_dying_agents(ctx: Context) -> None:
    """Wait for agents that lost their panes to end.

    An agent outlives its pane by a moment, and a resume may follow a lost server at once.
    """
    observe.fleet(ctx)
    dying = []
    for member in MEMBERS.select(ctx.store, "state = 'unknown'"):
        with suppress(Unavailable):
            paneless = state_rules.own_pane(member, ctx.tmux(member.socket).panes()) is None
            if paneless and (process := processes.find(member.pid, member.started)):
                dying.append(process)
    if dying:
        ctx.progress("Waiting for agents that lost their panes to end")
        processes.wait_for_exit(dying, DYING_SECONDS)
    observe.fleet(ctx)
