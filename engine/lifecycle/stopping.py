"""Stop members, and delete those that have ended."""

import glob
import os
import shutil
import signal
import time
from contextlib import suppress

from rostra.engine.context import Context, environment, supervisor_control
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused, RostraError, join_sentences
from rostra.engine.fleet import (
    background_sessions,
    member_folders,
    members,
    observe,
    observed_changes,
    preview,
    state_rules,
)
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.hosts import leases
from rostra.engine.store import events
from rostra.engine.system import processes
from rostra.engine.system.files import DRAFT, write_private
from rostra.engine.system.warm import caller

STOP_SECONDS = 15.0
HELPER_SECONDS = 2.0
FOUND_EXITED_SECONDS = 600
FOUND_LOST_SECONDS = 7 * 86400


def stop(
    ctx: Context, stopping: list[Member], seconds: float = STOP_SECONDS, *, force: bool = False, asleep: bool = False
) -> list[Member]:
    """Ask agents to end, wait, and return those that still run. With `force`, those are killed first.

    The helpers that an agent leaves behind, such as MCP servers, are ended too.
    """
    for member in stopping:
        _keep_draft(ctx, member)
    tree = processes.Tree()
    helpers = {member.id: _find_helpers(tree, member) for member in stopping}
    with ctx.store.transaction():
        for member in stopping:
            members.mark_stopped(ctx.store, member, asleep=asleep)
    running = _stop_agents(ctx, stopping, seconds, force=force)
    for member in running:
        del helpers[member.id]
    processes.end_all([process for found in helpers.values() for process in found], HELPER_SECONDS)
    for member_id in helpers:
        _drop_if_ended(ctx, member_id, environment.saved_path(ctx, member_id))
    return running


def _keep_draft(ctx: Context, member: Member) -> None:
    """Save the screen of a member whose editor holds text, since that text ends with the agent."""
    if member.editor != "draft" or member.ended:
        return
    path = ctx.path("unsent", f"{member.id}-{int(time.time())}.txt")
    try:
        screen = preview.capture(ctx, member)
        write_private(path, "\n".join(screen.lines if screen else ()).rstrip() + "\n")
        words = f"The screen with {member.name}'s draft is in {path}."
    except (OSError, RostraError) as error:
        words = f"{member.name}'s draft could not be kept: {error}"
    ctx.warnings["draft_kept"] = join_sentences(ctx.warnings.get("draft_kept"), words)


def _find_helpers(tree: processes.Tree, member: Member) -> list[processes.Process]:
    """Return the agent's descendants in its own terminal session. A daemon has left that session, and stays."""
    if (agent := processes.find(member.pid, member.started)) is None:
        return []
    session = agent.find_session()
    below = (process for process in tree.under(agent.pid) if process.pid != agent.pid and not caller.is_us(process.pid))
    return [process for process in below if session and process.find_session() == session]


def _stop_agents(ctx: Context, stopping: list[Member], seconds: float, *, force: bool) -> list[Member]:
    deadline, told = time.monotonic() + seconds, set()
    while left := [look for member in stopping if not (look := observe.look_at_member(ctx, member.id)).member.ended]:
        stopping = [look.member for look in left]
        late = time.monotonic() - deadline
        if late > (5 if force else 0):
            return stopping
        for member in stopping:
            if member.place:
                _stop_guest(ctx, member, give_up=late > 0)
            elif process := processes.find(member.pid, member.started):
                if member.background_id and process.pid not in told:
                    background_sessions.stop_session(ctx, member)
                elif late > 0 or process.pid not in told:
                    process.send(signal.SIGKILL if late > 0 else signal.SIGTERM)
                    process.send(signal.SIGCONT)
                told.add(process.pid)
            elif member.launch and member.state == "unknown":
                _close(ctx, member)
        ctx.progress(f"Waiting for {', '.join(member.name for member in stopping)} to end")
        time.sleep(0.1)
    return []


def _stop_guest(ctx: Context, member: Member, *, give_up: bool) -> None:
    """The supervisor passes a stop on, and takes the last changes home. To `give_up` is to do without those."""
    supervisor_control.ensure(ctx)
    if give_up and (lease := leases.find_running(ctx, member)):
        with suppress(RostraError):
            leases.release(ctx, lease)
        observed_changes.save(ctx, time.time(), [(member, state_rules.ended_state("exited", "stopped"))], [])


def close_pane(ctx: Context, member: Member) -> None:
    """Remove the dead pane that our launcher left. A pane of the operator's is never closed."""
    if member.launch and member.ended and not member.place:
        _close(ctx, member)


def _close(ctx: Context, member: Member) -> None:
    tmux = ctx.tmux(member.socket)
    if pane := state_rules.own_pane(member, tmux.panes()):
        tmux.close(pane)


def require_ended(member: Member) -> None:
    if not member.ended:
        message = f"{member.name} is still running. Stop it first: `rostra member stop {member.id} -x`."
        raise Refused("member_running", message, next_action="stop_member")


def delete_member(ctx: Context, member: Member) -> None:
    """Delete an ended member with its dead pane and its private folder. Its conversation and its worktree stay."""
    with ctx.locks.hold(members.lock_name(member.id), what=member.name):
        with ctx.store.transaction():
            require_ended(member := members.get(ctx.store, member.id))
            for item in prompt_queue.open_items(ctx, member.id):
                prompt_queue.finish(ctx, item, "canceled" if item.stage == "waiting" else "unproven")
            prompt_queue.erase_texts(ctx, member.id)
            members.delete(ctx.store, member)
            events.record(ctx.store, "member.deleted", run_id=member.run_id, member_id=member.id, name=member.name)
        close_pane(ctx, member)
        shutil.rmtree(member_folders.folder(ctx, member), ignore_errors=True)


def prune_ended(ctx: Context) -> None:
    """Delete found members that ended a while ago, and the saved environments of ended members that we started."""
    for member in MEMBERS.select(ctx.store, "state IN ('exited', 'lost') AND NOT (named OR launch)"):
        resumable = member.reason_code == "server_ended" and member.session_id
        old = time.time() - member.state_since > (FOUND_LOST_SECONDS if resumable else FOUND_EXITED_SECONDS)
        if old and not prompt_queue.has_text_for(ctx, member.id):
            delete_member(ctx, member)
    # A launch that was cut off leaves it in an order or a draft too, perhaps before its member was stored.
    for pattern in (environment.SAVED, "launch-*[0-9]", f"{DRAFT}*"):
        for name in glob.glob(os.path.join("*", pattern), root_dir=ctx.path("members")):
            _drop_if_ended(ctx, os.path.dirname(name), ctx.path("members", name))


def _drop_if_ended(ctx: Context, member_id: str, path: str) -> None:
    alive = f"id = ? AND (asleep OR {members.LIVE})"
    if not MEMBERS.count(ctx.store, alive, member_id):
        with ctx.locks.attempt(members.lock_name(member_id)) as got, suppress(FileNotFoundError):
            if got and not MEMBERS.count(ctx.store, alive, member_id):
                os.unlink(path)
