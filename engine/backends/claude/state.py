"""A member's state, from the file that Claude Code keeps for each process and from the screen. Both must agree."""

import os
import time

from msgspec.structs import replace

from rostra.engine.backends.base import Sight
from rostra.engine.backends.claude import home_paths, keys, pasting, screens, tool_wait, transcript
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import BackgroundSession, Reading
from rostra.engine.system.processes import Process
from rostra.engine.system.screen import Screen

STARTING_SECONDS = 60
SETTLING_SECONDS = 0.7
_STARTING = "Claude Code is starting"
_LIMITED = "usage limit reached"
# `shell` is idle with a command left running in the background.
IDLE = ("idle", "shell")
_WAITING_FOR = {"permission prompt": "asks for permission", "input needed": "asks a question"}


def read_pid_file(home: str, process: Process) -> Record:
    """Return what Claude Code recorded about this process.

    The result is empty if there is no file, or if a killed agent with the same pid left it.
    """
    facts = home_paths.read_json(os.path.join(home, "sessions", f"{process.pid}.json"))
    if (ticks := dig(facts, "procStart", kind=str) or "").isdecimal():
        return facts if abs(int(ticks) - process.started) <= 1 else {}
    return facts if home_paths.pid_file_time(facts, "startedAt") >= process.created_at - 1 else {}


def _shown_job(home: str, job_id: str, screen: Screen) -> Record:
    """Return the pid file of a background job if the pane shows that job, else an empty record.

    After `←` the conversation runs in a daemon, and the pane may show any of its jobs.
    """
    job = next((facts for facts in home_paths.read_pid_files(home) if facts.get("jobId") == job_id), {})
    return job if screens.shows_session_name(screen, dig(job, "name", kind=str) or "") else {}


def list_background_sessions(home: str) -> list[BackgroundSession]:
    """Return what `claude agents --json` lists as `background`, from the files that it reads.

    One that an agent in a pane has sent there with `←` is left out, since that agent stands for it.
    """
    files = [each for each in home_paths.read_pid_files(home) if each.get("kind") == "bg" or each.get("parkedJobId")]
    live = [
        facts
        for facts in files
        if (pid := dig(facts, "pid", kind=int) or 0) > 0
        and Process(pid).running()
        and read_pid_file(home, Process(pid))
    ]
    parked = [facts.get("parkedJobId") for facts in live]
    return [
        _describe_job(home, job_id, facts)
        for facts in live
        if facts.get("kind") == "bg" and (job_id := dig(facts, "jobId", kind=str)) and job_id not in parked
    ]


def _describe_job(home: str, job_id: str, facts: Record) -> BackgroundSession:
    status, job = facts.get("status"), home_paths.read_json(os.path.join(home, "jobs", job_id, "state.json"))
    known = Reading(state="unknown", session_id=dig(facts, "sessionId", kind=str), name=dig(facts, "name", kind=str))
    if status == "waiting":
        reason = _WAITING_FOR.get(dig(facts, "waitingFor", kind=str), "a dialog is open")
        reading = replace(known, state="waiting", reason=reason)
    elif status == "busy" or status in IDLE:
        reading = replace(known, state="busy" if status == "busy" else "idle")
    else:
        reading = replace(known, reason="Claude Code reports a status that Rostra does not know")
    argv = ["claude", *map(str, dig(job, "respawnFlags", kind=list) or ())]
    return BackgroundSession(
        id=job_id, pid=facts["pid"], argv=argv, reading=reading, watched=not facts.get("unwatched")
    )


def _is_still_starting(facts: Record, process: Process, now: float) -> bool:
    """Return whether an agent that reports idle is in fact still starting.

    It draws its editor and reports idle before a start-up dialog opens or a prompt in its arguments is sent.
    """
    started, prompted, changed = (
        home_paths.pid_file_time(facts, key) for key in ("startedAt", "promptedAt", "statusUpdatedAt")
    )
    if process.argv[-2:-1] == ["--"]:
        return not 0 < prompted <= changed and 0 <= now - started < STARTING_SECONDS
    return not prompted and (0 <= now - started < SETTLING_SECONDS or tool_wait.is_waiting(process, now))


def read_state(sight: Sight) -> Reading:
    """Read the agent's state from its screen, its pid file and its transcript."""
    home = sight.conversation.home
    facts, now = read_pid_file(home, sight.process), time.time()
    if (job_id := dig(facts, "parkedJobId", kind=str)) and not (facts := _shown_job(home, job_id, sight.screen)):
        return Reading(state="unknown", reason="its conversation was sent to the background")
    reading = read_screen_state(sight.screen, facts, young=now - sight.process.created_at < STARTING_SECONDS)
    if reading.state == "unknown" and keys.find_screen_reader_setting(sight.process.env, sight.process.argv):
        return replace(reading, reason="Claude Code is in screen-reader mode, whose editor Rostra cannot read")
    if reading.state == "idle" and _is_still_starting(facts, sight.process, now):
        return replace(reading, state="starting", reason=_STARTING)
    if reading.state in ("idle", "limited"):
        path = home_paths.find_transcript(replace(sight.conversation, session_id=reading.session_id))
        # A limit from before this start may have been another account's.
        if (
            until := transcript.limited_until(path, since=home_paths.pid_file_time(facts, "startedAt"))
        ) and until > now:
            return replace(reading, state="limited", reason=_LIMITED, limited_until=until)
    return reading


def read_screen_state(screen: Screen, facts: Record, *, young: bool) -> Reading:
    """Read the state from a screen and a pid file alone. `young` means that the process has just started."""
    status, box = dig(facts, "status", kind=str), screens.find_editor(screen)
    known = Reading(
        state="unknown",
        session_id=dig(facts, "sessionId", kind=str),
        name=dig(facts, "name", kind=str) if facts.get("nameSource") == "user" else None,
    )
    dialog = None if box else screens.find_dialog(screen)
    if status == "waiting" or dialog:
        reason = _WAITING_FOR.get(dig(facts, "waitingFor", kind=str), "a dialog is open")
        return replace(known, state="waiting", reason=reason, dialog=dialog)
    if box and not box.shell:
        known = replace(known, editor="empty" if screens.is_empty(screen, box) else "draft")
    if status == "busy" or (status and box and screens.is_working(box)):
        return replace(known, state="busy")
    if status in IDLE and box and screens.awaits_limit_reset(box):
        return replace(known, state="limited", reason=_LIMITED)
    if status in IDLE and screen.height <= pasting.RESERVED_ROWS:
        return replace(known, editor="unknown", reason="the pane has too few rows to take a prompt")
    if status in IDLE and box:
        return replace(known, state="idle")
    if status in IDLE:
        return replace(known, reason="the editor is not in view: a menu, or a screen that Rostra does not know")
    known = replace(known, editor="unknown")
    if status:
        return replace(known, reason="Claude Code reports a status that Rostra does not know")
    if young:
        return replace(known, state="starting", reason=_STARTING)
    return replace(known, reason="Claude Code reports no status for this process")
