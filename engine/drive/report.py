"""The report of a run: what became of each task, why, what it took, and what to do next."""

import os
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, get_args

from msgspec import Struct, json
from msgspec.structs import replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration.command_line import suggest_command
from rostra.engine.drive import branch_upkeep, failed_attempts, nights, run_snapshot, view
from rostra.engine.drive.run_snapshot import ClaimedTask
from rostra.engine.errors import RostraError
from rostra.engine.forge import records
from rostra.engine.history import spending
from rostra.engine.system.git import escape_undecodable
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, Assignment
from rostra.engine.work.result import holds
from rostra.engine.work.result.holds import Flag, Inspection
from rostra.engine.work.run import night_branch, pauses, runs, work_time
from rostra.engine.work.run.drives import DRIVES, Drive, DriveState, Obstacle
from rostra.engine.work.run.runs import Run
from rostra.engine.work.task import task_graph
from rostra.engine.work.task.tasks import TASKS, UNFINISHED, Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed
from rostra.engine.workspace.landing.attempts import INTEGRATIONS

Outcome = Literal[
    "asking",
    "held",
    "parked",
    "blocked",
    "missing",
    "working",
    "waiting",
    "reverted",
    "landed",
    "no_change",
    "closed",
    "canceled",
]
"""In the order of the report. `missing` had landed, but its target no longer has that commit."""
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_READY = "It is ready."
_READ_ANEW = ("task_parked", "result_held", "worker_asking")
"""The obstacles that a task itself shows. The autopilot's list has them for a moment after they are gone."""


class TaskReport(Struct, kw_only=True):
    id: str
    number: int
    title: str
    outcome: Outcome
    why: str = ""
    command: str | None = None
    """The next command, if there is anything to do or to look at."""
    commit: str | None = None
    held_paths: list[str] = []
    flags: list[Flag] = []
    attempts: int = 0
    busy_seconds: int = 0
    tokens: int = 0
    usd: float | None = None
    summary: str = ""
    """What its worker said of its result."""
    added: int | None = None
    removed: int | None = None
    """These two count the result's lines."""
    review: Literal["approved", "rejected"] | None = None
    """The last reviewer's verdict."""
    review_summary: str = ""
    reverted: str | None = None
    """The reason for which an earlier landing of it was reverted."""


class Report(Struct, kw_only=True):
    run_id: str
    goal: str | None
    autopilot: DriveState | Literal["stopped"] | None
    """`stopped` means that it is on, but that its supervisor has ended."""
    autopilot_at: float | None = None
    """When it stopped, or when a `scheduled` one starts."""
    night: int = 1
    branches: dict[str, str | None] = {}
    """The branches that results land on. A night's own has the one that it is meant for."""
    fates: dict[str, night_branch.Fate] | None = None
    """What has become of the nights' own branches. None in the report of an earlier night."""
    counts: dict[str, int]
    """The number of tasks with each outcome."""
    seconds: int
    """From the first task's start until now, or until the last one ended."""
    tokens: int
    usd: float | None
    partial: bool
    """Whether some calls have no price, so that `usd` is too low."""
    obstacles: list[view.ObstacleView]
    """What holds up the whole run."""
    tasks: list[TaskReport]


def build_report(ctx: Context, run: Run, until: float | None = None) -> Report:
    """Report on the tasks that are unfinished or have ended in this night, less those added after `until`."""
    (night, since), drive = nights.read_current(ctx, run.id), DRIVES.get(ctx.store, run.id)
    where, now = "run_id = ? AND coalesce(closed_at, ?2) >= ?2 AND coalesce(created_at <= ?3, 1)", until or time.time()
    tasks = TASKS.select(ctx.store, f"{where} ORDER BY number", run.id, since, until)
    jobs = {job.task.id: job for job in run_snapshot.take_snapshot(ctx, run).jobs}
    spent, busy = spending.split(ctx, ("run_id", run.id), "task", since), work_time.sum_busy_seconds(ctx, run.id, since)
    obstacles = {each.task_id: each for each in drive.obstacles if each.reason_code not in _READ_ANEW} if drive else {}
    attempts = {each.id: each for each in ASSIGNMENTS.select(ctx.store, "run_id = ? ORDER BY rowid", run.id)}
    verdicts = {each.reviews: each for each in attempts.values() if each.state in ("approved", "rejected")}
    current = {task.assignment_id for task in tasks}
    reverts = {each.task_id: each for each in attempts.values() if each.state == "closed" and each.id not in current}
    missing = _find_missing(ctx, [attempts[each.assignment_id] for each in tasks if each.assignment_id in attempts])
    fates = night_branch.read_fates(ctx, run.id)
    missing |= {commit for each, fate in fates if fate == "discarded" for commit in _list_discarded(ctx, each)}
    carried = {commit: landing for each, _ in fates for commit, landing in _map_landings(ctx, each, since).items()}
    of_run = "task_id IN (SELECT id FROM tasks WHERE run_id = ?)"
    inspections = {each.id: each for each in holds.INSPECTIONS.select(ctx.store, of_run, run.id)}
    failures = Counter(
        each.task_id
        for each in failed_attempts.FAILED_ATTEMPTS.select(ctx.store, f"counted AND {of_run} AND at > ?", run.id, since)
    )
    merged = {row[0] for row in ctx.store.rows("SELECT worktree_id FROM pull_requests WHERE state = 'merged'")}
    rows = []
    for task in tasks:
        row = TaskReport(id=task.id, number=task.number, title=task.title, outcome="waiting")
        work = attempts.get(task.assignment_id or "")
        inspection = inspections.get(holds.name_result(work)) if work else None
        if work and work.state != "working":
            shown = inspection or inspections.get(holds.name_landing(work)) or holds.inspect_landing(ctx, work)
            row.held_paths, row.flags = (shown.held, shown.flags) if shown else ([], [])
            row.added, row.removed = (shown.added, shown.removed) if shown else (None, None)
            row.summary = _tidy(work.summary or "")
        if verdict := verdicts.get(work.id if work else ""):
            row.review = "approved" if verdict.state == "approved" else "rejected"
            row.review_summary = _tidy(verdict.summary or "")
        row.reverted = _tidy(revert.report or "") if (revert := reverts.get(task.id)) else None
        if task.finished:
            pull = records.find_latest(ctx, work.worktree_id) if work and work.worktree_id in merged else None
            _describe_finished(ctx, row, task, work, inspection, pull, missing)
        else:
            _describe_unfinished(ctx, row, task, jobs.get(task.id), obstacles.get(task.id))
        if work and inspection and work.integrated_commit in carried:
            _check_carried(row, work, inspection, *carried[work.integrated_commit])
        if row.reverted is not None and row.outcome == "canceled":
            row.outcome, row.why = "reverted", ""
        row.why = _tidy(row.why)
        row.attempts = failures[task.id]
        row.busy_seconds = round(busy.get(task.id, 0))
        if used := spent.get(task.id):
            row.tokens, row.usd = used.tokens, used.usd
        rows.append(row)
    total = spending.add_up(spent)
    began = max(since, min((each.created_at for each in attempts.values()), default=now))
    ended = max((each.closed_at or run.stopped_at or now for each in tasks), default=now)
    stopped = drive is not None and drive.is_set and not supervisor_control.is_running_or_starting(ctx)
    starts_at = drive.started_at if drive and drive.state == "scheduled" else None
    stopped_at = max(drive.since, pauses.read_last_round(ctx, run.id) or 0) if drive and stopped else None
    holdups = _list_run_obstacles(ctx, drive, stopped=stopped) if drive else []
    return Report(
        run_id=run.id,
        goal=run.goal,
        autopilot="stopped" if stopped else _read_state(drive, rows, holdups) if drive else None,
        autopilot_at=stopped_at or starts_at,
        night=night,
        branches={each.target: each.based_on for each in runs.projects(ctx, run.id) if each.target},
        fates={night.branch or night.name: fate for night, fate in fates},
        counts=dict(Counter(row.outcome for row in rows)),
        seconds=round(pauses.count_awake(pauses.list_pauses(ctx, run.id), began, min(ended, stopped_at or ended))),
        tokens=total.tokens,
        usd=total.usd,
        partial=total.partial,
        obstacles=holdups,
        tasks=sorted(rows, key=lambda row: OUTCOMES.index(row.outcome)),
    )


def _read_state(drive: Drive, rows: list[TaskReport], holdups: Sequence[object]) -> DriveState:
    """Return the autopilot's state. It is not stuck if a task has become ready since its last round."""
    can_go_on = drive.state == "stuck" and not holdups and any(row.why == _READY for row in rows)
    return "driving" if can_go_on else drive.state


def _check_carried(row: TaskReport, work: Assignment, inspection: Inspection, target: str, changed: set[str]) -> None:
    """Mark a task as missing if its night has landed on `target` and changed none of its files there."""
    if row.outcome == "landed" and inspection.files and changed.isdisjoint(inspection.files):
        row.outcome, row.command = "missing", f"rostra task show {row.number}"
        row.why = f"It landed on {work.target}, but that changed none of its files when it landed on {target}."


def freeze_report(ctx: Context, run: Run) -> str | None:
    """Return the present night's report, to be kept when the next begins. None if nothing has been tried in it."""
    sql = "SELECT max(updated_at) FROM assignments WHERE run_id = ? AND updated_at > ?"
    if not (until := ctx.store.value(sql, run.id, nights.read_start(ctx, run.id))):
        return None
    ended = replace(build_report(ctx, run, until), autopilot=None, autopilot_at=None, obstacles=[], fates=None)
    return json.encode(ended).decode()


def _tidy(text: str) -> str:
    return redact(escape_controls(" ".join(text.split())))[:1000] if text else ""


def _list_run_obstacles(ctx: Context, drive: Drive, *, stopped: bool) -> list[view.ObstacleView]:
    if not drive.on:
        drive = replace(drive, obstacles=list(branch_upkeep.list_conflicts(ctx, drive.run_id)))
    found = [each for each in view.describe_drive(ctx, drive).obstacles if not each.task_id]
    if stopped:
        message = "No supervisor is running, so nothing advances."
        command = _format_command(ctx, "run drive", **drive.arguments)
        found.insert(0, view.ObstacleView(reason_code="no_supervisor", message=message, command=command))
    elif drive.state == "done" and TASKS.count(ctx.store, f"run_id = ? AND {UNFINISHED} AND NOT parked", drive.run_id):
        message = "The autopilot had ended before these tasks were ready, so it does not start them."
        command = _format_command(ctx, "run drive", **drive.arguments)
        found.insert(0, view.ObstacleView(reason_code="drive_off", message=message, command=command))
    return found


def _find_missing(ctx: Context, works: list[Assignment]) -> set[str]:
    """Return the commits that were landed, and that their target no longer has."""
    missing, integrated = set[str](), [each for each in works if each.integrated]
    for project, target in {(each.project, each.target) for each in integrated if os.path.isdir(each.project)}:
        git, tip = worktrees.open_git(ctx, project), f"refs/heads/{target}"
        commits = [
            each.integrated_commit or "" for each in integrated if (each.project, each.target) == (project, target)
        ]
        beyond = git.attempt("rev-list", "-1", "--stdin", stdin="".join(f"{each}\n" for each in [*commits, f"^{tip}"]))
        if (beyond.code or beyond.out) and git.resolve(tip):
            missing.update(each for each in commits if not landed.find_copy(git, each, tip))
    return missing


def _list_discarded(ctx: Context, night: worktrees.Worktree) -> list[str]:
    """Return the landings on a discarded night's branch that its target lacks."""
    where, git = "project = ? AND target = ? AND outcome = 'integrated'", worktrees.open_git(ctx, night.project)
    commits = {each.commit or "" for each in INTEGRATIONS.select(ctx.store, where, night.project, night.branch)}
    return [each for each in commits if git.resolve(each) and not landed.has_landed(git, night, each)]


def _map_landings(ctx: Context, night: worktrees.Worktree, since: float) -> dict[str, tuple[str, set[str]]]:
    """Return for each commit of a night's branch the target that it went to, and the files that this changed there."""
    where = "worktree_id = ? AND outcome = 'integrated' AND started_at > ? ORDER BY rowid DESC"
    git, found = worktrees.open_git(ctx, night.project), dict[str, tuple[str, set[str]]]()
    for each in INTEGRATIONS.select(ctx.store, where, night.id, since):
        # Git may have deleted these commits by now.
        with suppress(RostraError):
            changed = set(map(escape_undecodable, git.changed(each.before or "", each.commit or "")))
            found |= dict.fromkeys(git.run("rev-list", each.result, f"^{each.before}").split(), (each.target, changed))
    return found


def _format_command(ctx: Context, verb: str, **arguments: Any) -> str:
    return suggest_command(ctx.catalog.load(verb), arguments)


def _describe_finished(
    ctx: Context,
    row: TaskReport,
    task: Task,
    work: Assignment | None,
    inspection: holds.Inspection | None,
    pull: records.Pull | None,
    missing: set[str],
) -> None:
    show = f"rostra task show {task.number}"
    if task.state == "canceled" or work is None:
        row.outcome, row.why = "canceled", task.summary or ""
    elif work.result and (work.result == work.base or (inspection and not inspection.files)):
        row.outcome, row.why, row.command, row.summary = "no_change", work.summary or "", show, ""
    elif pull and pull.state == "merged" and pull.facts:
        row.outcome, row.commit, row.why, row.command = "landed", pull.facts.merge_commit, pull.facts.url, show
    elif not work.integrated:
        row.outcome, row.why, row.command = "closed", task.summary or "", show
    elif work.integrated_commit in missing:
        row.outcome, row.commit, row.command = "missing", work.integrated_commit, show
        row.why = f"It landed, but {work.target} no longer has that commit, or was discarded."
    else:
        row.outcome, row.commit = "landed", work.integrated_commit
        row.command = _format_command(ctx, "task revert", task=str(task.number)) if row.flags else show


def _describe_unfinished(
    ctx: Context, row: TaskReport, task: Task, job: ClaimedTask | None, obstacle: Obstacle | None
) -> None:
    number = str(task.number)
    if question := job and next((each.question for each in (job, *job.reviews) if each.question), None):
        row.outcome, row.why = "asking", question.text
        row.command = _format_command(ctx, "task answer", task=number)
    elif task.parked:
        row.outcome, row.why = "parked", (task.evidence or "").partition("\n")[0]
        row.command = _format_command(ctx, "task edit", task=number, unpark=True)
    elif job and job.inspection and job.inspection.holds:
        diff = _format_command(ctx, "workspace diff", assignment=number)
        row.outcome, row.why = "held", f"It touches {job.inspection.describe_held()}. Read it with `{diff}`."
        row.command = _format_command(ctx, "task edit", task=number, release=True)
    elif obstacle:
        row.outcome, row.why = "blocked", obstacle.cause or obstacle.message
        row.command = _format_command(ctx, obstacle.verb, **obstacle.arguments)
    elif job and job.dead and job.member.stopped:
        row.why = f"{job.member.name} was stopped before it finished, and no one works on it."
    elif job:
        row.outcome, row.why = "working", _describe_progress(job)
        row.command = _format_command(ctx, "task show", task=number)
    elif waits := [str(each.number) for each in task_graph.list_dependencies(ctx, task.id) if each.state != "closed"]:
        row.why = f"It waits for task {', '.join(waits)}."
    else:
        row.why = _READY


def _describe_progress(job: ClaimedTask) -> str:
    name, tried = job.member.name, job.integration
    if job.dead:
        cut_off = job.member.reason_code == "server_ended"
        return f"{name} was cut off when its tmux server ended." if cut_off else f"{name} ended before it finished."
    if job.task.state != "submitted":
        return f"{name} is {job.member.state}."
    if job.member.state == "busy":
        return f"{name} has submitted it, and is in a turn."
    if job.in_review:
        return f"{name} has submitted it, and {job.reviews[-1].member.name} reviews it."
    if tried and tried.refused:
        return f"{name} has submitted it, but it did not land: {tried.failure or tried.message or tried.outcome}"
    return f"{name} has submitted it."
