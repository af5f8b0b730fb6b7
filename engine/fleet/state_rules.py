"""Turn what was observed of a member into changes to its stored row."""

import os
import time
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rostra.engine.backends.base import Sight
from rostra.engine.backends.values import Reading
from rostra.engine.context import Context, fault_log
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import discover, member_folders, members
from rostra.engine.fleet.members import Load, Member
from rostra.engine.hosts import leases, messages
from rostra.engine.system import checkout, launcher, processes
from rostra.engine.system.processes import Process, Tree
from rostra.engine.system.timestamp_files import seconds_since_touch
from rostra.engine.system.tmux import Pane

Changes = dict[str, Any]
TYPING_SECONDS = 3
"""How long after a key a person counts as typing. tmux gives the time in whole seconds."""
START_SECONDS = 120
PENDING_SECONDS = 30
"""How long a submitted prompt may go unanswered by an agent that looks idle, before its queue moves on."""
_STATE_BLOCKS = {"waiting": "dialog_open", "unknown": "state_unknown", "exited": "not_running", "lost": "not_running"}


def own_pane(member: Member, panes: dict[str, Pane]) -> Pane | None:
    """Return the member's pane, unless it is gone or its id now belongs to another server or process."""
    pane = panes.get(member.pane_id or "")
    return pane if pane and (pane.server, pane.pid) == (member.server, member.pane_pid) else None


def unknown_state(reason: str) -> Changes:
    """Return the changes that mark a member's state as unknown."""
    return {
        "state": "unknown",
        "reason": reason,
        "reason_code": None,
        "editor": "unknown",
        "dialog": None,
        "blocker": "state_unknown",
    }


def ended_state(state: str, reason: str | None, **more: Any) -> Changes:
    gone = {
        "reason_code": None,
        "dialog": None,
        "load": None,
        "token_hash": None,
        "watched": False,
        "limited_until": None,
    }
    return {"state": state, "reason": reason, "editor": "unknown", "blocker": "not_running", **gone, **more}


def changes_without_agent(ctx: Context, member: Member, panes: dict[str, Pane]) -> Changes:
    """Return the changes for a member whose agent is not seen in its pane: it has ended, or is yet to start."""
    if processes.find(member.pid, member.started):
        return unknown_state("it runs, but tmux does not show its pane")
    if member.asleep:
        return ended_state("exited", "the next prompt wakes it", blocker="asleep")
    pane, server_runs = own_pane(member, panes), any(each.server == member.server for each in panes.values())
    if member.launch:
        order = member_folders.launch_file_path(ctx, member)
        with suppress(FileNotFoundError), open(launcher.exit_path(order), encoding="ascii") as file:
            # A machine that shuts down may end an agent a moment before its tmux.
            code, cause = int(file.read()), {} if server_runs or member.stopped else {"reason_code": "server_ended"}
            return ended_state("exited", "stopped" if member.stopped else f"exit code {code}", exit_code=code, **cause)
        if pane and not pane.dead:
            if member.pid is None and time.time() - member.state_since < START_SECONDS:
                return {}
            return unknown_state("its program is not one that we recognise") if member.pid is None else {"pid": None}
    if member.pane_id is None:
        # The launcher gets a moment to show itself after whoever started it has died.
        if (
            ctx.locks.held(members.lock_name(member.id))
            or seconds_since_touch(member_folders.launch_file_path(ctx, member)) < 5
        ):
            return {}
        return {} if _is_launched(ctx, member) else ended_state("lost", "its launch was cut off")
    if member.stopped or (pane and not member.launch):
        return ended_state("exited", "stopped" if member.stopped else None)
    if server_runs:
        return ended_state("lost", "its pane was closed")
    return ended_state("lost", "its tmux server ended", reason_code="server_ended")


def changes_without_word(ctx: Context, member: Member) -> Changes:
    """Return the changes for a member on another machine, if that has long been silent or was never reached."""
    if seconds_since_touch(leases.locate_sign_of_life(ctx, member)) < messages.SILENT_SECONDS:
        return {}
    # Its lock is read first, because its lease is running before that is free.
    if ctx.locks.held(members.lock_name(member.id)):
        return {}
    if not leases.find_running(ctx, member):
        return ended_state("lost", "its launch was cut off", reason_code="server_ended")
    return {} if member.state == "unknown" else unknown_state(f"nothing is heard from {member.place}")


def _is_launched(ctx: Context, member: Member) -> bool:
    """Cancel the launch by deleting its launch file, or else return whether a launcher has it.

    If the file is already gone, a launcher may have taken it since the panes were listed.
    """
    order = member_folders.launch_file_path(ctx, member)
    with suppress(FileNotFoundError):
        os.unlink(order)
        return False
    with suppress(Unavailable):
        return any(discover.launch_file_in(ctx, pane) == order for pane in ctx.tmux(member.socket).panes().values())
    return True


def changes_from_snapshot(ctx: Context, member: Member, sight: Sight) -> Changes:
    """Return the changes that the member's backend reads from a snapshot of its pane."""
    if sight.process.suspended():
        return unknown_state("it is suspended")
    if editor := discover.find_enclosing_editor(member, sight.process):
        return unknown_state(f"it runs in a terminal inside {editor}, which would get the keys")
    backend = ctx.backend(member.backend)
    try:
        reading = backend.look(sight)
    except Exception as error:
        fault_log.record(error, f"reading the state of a {member.backend} member")
        # One odd screen or record must not blind us to the rest of the fleet.
        reading = Reading(state="unknown", reason=f"its state could not be read ({type(error).__name__})")
    if settling := reading.state == "idle" and not backend.reports_when_ready and _is_settling(member, sight):
        reading = replace(reading, state="starting", reason="almost ready")
    if pending := reading.state == "idle" and backend.idle_during_hooks and _has_pending_prompt(ctx, member):
        reading = replace(reading, state="busy")
    codes = {"settling": settling, "prompt_pending": pending, "provider_retry": reading.retrying}
    changes: Changes = {
        "state": reading.state,
        "reason": reading.reason,
        "reason_code": next((code for code, holds in codes.items() if holds), None),
        "editor": reading.editor,
        "dialog": reading.dialog,
        "limited_until": reading.limited_until,
        "session_id": reading.session_id or member.session_id,
        "session_sure": reading.session_id is not None,
    }
    if not member.named and reading.name:
        changes["name"] = reading.name
    return changes


def _has_pending_prompt(ctx: Context, member: Member) -> bool:
    """Return whether a prompt was just submitted to the member, and nothing has come of it yet."""
    sql = "SELECT 1 FROM open_prompts WHERE member_id = ? AND abs(? - unanswered_since) < ?"
    return bool(ctx.store.value(sql, member.id, time.time(), PENDING_SECONDS))


def _is_settling(member: Member, sight: Sight) -> bool:
    """Return whether an agent that we just started must be observed again before it counts as idle.

    It may look ready for a moment before it loads its tools.
    """
    now = time.time()
    young = member.launch and member.state == "starting" and sight.process.age < 30
    return bool(young) and (member.reason_code != "settling" or 0 <= now - member.looked_at < 0.4)


def changes_from_pane(state: str, editor: str, pane: Pane) -> Changes:
    """Return the changes that need no capture: whether someone watches the pane, and what blocks typing."""
    if state != "idle":
        blocker: str | None = _STATE_BLOCKS.get(state, state)
    elif pane.in_mode or pane.input_off:
        blocker = "tmux_mode"
    elif editor != "empty":
        blocker = "draft_in_editor" if editor == "draft" else "editor_not_ready"
    else:
        blocker = "person_typing" if pane.key_at and abs(time.time() - pane.key_at) < TYPING_SECONDS else None
    return {"blocker": blocker, "watched": pane.key_at is not None}


def changes_from_record(ctx: Context, member: Member, session_id: str | None) -> Changes:
    """Return the changes to the member's branch, tokens, context and quota."""
    changes: Changes = {"branch": checkout.read_branch(member.cwd)}
    if (records := ctx.backend(member.backend).records) and session_id:
        before = member.usage if session_id == member.session_id else None
        usage = records.usage(replace(member_folders.conversation(ctx, member), session_id=session_id), before)
        changes["usage"] = usage
        if before is None or (usage.tokens, usage.cursor) != (before.tokens, before.cursor):
            changes["progress_at"] = time.time()
    return changes


def measure_load(member: Member, process: Process, tree: Tree) -> Changes:
    """Measure the CPU and memory use of the agent's processes, unless that was just done."""
    now, before = time.time(), member.load
    if before and 0 <= now - before.at < 2:
        return {}
    family = [stat for each in tree.under(process.pid) if (stat := each.first_seen)]
    used = sum(each.cpu_seconds for each in family)
    since, earlier = (before.at, before.cpu_seconds) if before else (process.created_at, 0.0)
    share = max(0.0, used - earlier) / max(now - since, 1.0)
    return {"load": Load(now, used, round(100 * share, 1), sum(each.memory_bytes for each in family))}
