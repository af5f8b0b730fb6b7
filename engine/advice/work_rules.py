"""Advice rules about tasks, their workers and their worktrees. A rule's function name is part of its advice ids."""

from collections.abc import Iterator
from typing import Any

from rostra.engine.advice.facts import Facts
from rostra.engine.advice.findings import Finding
from rostra.engine.drive import run_snapshot
from rostra.engine.drive.run_snapshot import ClaimedTask, TaskSummary
from rostra.engine.system.text import format_count, format_duration
from rostra.engine.workspace.file_lists import name_files

BLOCKS_MANY = 3
SLOW_SECONDS = 30 * 60
TOLD_ELSEWHERE = (
    "task_parked",
    "dependency_canceled",
    "worker_waiting",
    "worker_limited",
    "delivery_unknown",
    "worker_asking",
    "pull_request_halted",
    "pull_request_red",
    "pull_request_ready",
    "result_held",
)
"""The autopilot's obstacles that have a rule of their own."""


def _task_finding(task: TaskSummary, title: str, evidence: str, **more: Any) -> Finding:
    """Build a finding about a task. By default it lasts until the task changes, and suggests `task show`."""
    usual: dict[str, Any] = {
        "cause": f"{task.id} {task.updated_at}",
        "since": task.updated_at,
        "verb": "task show",
        "arguments": {"task": task.id},
    }
    return Finding(title=title, evidence=evidence, task_id=task.id, **usual | more)


def _suggest_spawn(task: TaskSummary) -> dict[str, Any]:
    return {"verb": "spawn", "arguments": {"role": "worker", "task": task.id}, "cause": task.id}


def _is_managed(facts: Facts) -> bool:
    """Return whether the autopilot is on or the run's lead is at work."""
    lead = facts.members.get(facts.work.lead_id or "")
    return facts.driven or (lead is not None and lead.state in ("starting", "busy"))


def _unmanaged_tasks(facts: Facts) -> list[ClaimedTask]:
    """Return the claimed tasks that are not parked, unless the autopilot or the lead is handling them."""
    return [] if _is_managed(facts) else [job for job in facts.work.jobs if not job.task.parked]


def _can_spawn(facts: Facts) -> bool:
    return (
        not _is_managed(facts)
        and not facts.work.awaits_approval
        and facts.work.free_slots > 0
        and "worker" in facts.work.roles
    )


def question(facts: Facts) -> Iterator[Finding]:
    """Find the members that wait for an answer."""
    for job in facts.work.with_reviews():
        if asked := job.question:
            yield _task_finding(
                job.task,
                f"{job.member.name} asks about task {job.task.number}: {job.task.title}",
                " ".join(asked.text.split())[:1000],
                cause=asked.id,
                since=asked.asked_at,
                member_id=job.member.id,
                verb="task answer",
                arguments={"task": job.task.id},
            )


def held(facts: Facts) -> Iterator[Finding]:
    """Find the results that the autopilot holds for the operator."""
    for each in facts.drive.obstacles if facts.drive else ():
        if each.reason_code == "result_held" and (task := facts.work.tasks.get(each.task_id or "")):
            evidence = f"{each.message} Read it with `rostra workspace diff --assignment {task.number}`."
            yield _task_finding(
                task, f"Task {task.number} is held: {task.title}", evidence, verb=each.verb, arguments=each.arguments
            )


def draft(facts: Facts) -> Iterator[Finding]:
    """Find a plan that its lead has drafted, and that waits for approval."""
    if facts.work.awaits_approval and facts.work.tasks and not _is_managed(facts):
        yield Finding(
            cause=f"{facts.run_id} draft",
            title=f"A plan of {format_count(len(facts.work.tasks), 'task')} waits for your approval",
            evidence="Read it in `rostra map`. Approve it for the lead, or start the autopilot: `rostra run drive -x`.",
            since=max(task.updated_at for task in facts.work.tasks.values()),
            verb="run start",
            arguments={"approve": True},
        )


def worker_died(facts: Facts) -> Iterator[Finding]:
    """Find the tasks whose worker ended without submitting."""
    for job in _unmanaged_tasks(facts):
        if job.dead:
            member, task = job.member, job.task
            yield _task_finding(
                task,
                f"{member.name} died on task {task.number}",
                f"It is {member.state} ({member.reason}) and submitted nothing. Its files stay for the next worker.",
                cause=f"{job.assignment.id} {member.launch}",
                since=member.state_since,
                member_id=member.id,
                verb="task recover",
                arguments=run_snapshot.recover_arguments(job, "Its worker died."),
            )


def worker_idle(facts: Facts) -> Iterator[Finding]:
    """Find the workers that have been idle too long without calling `finish`."""
    for job in _unmanaged_tasks(facts):
        if job.idle_since is not None and facts.now - job.idle_since >= facts.work.idle_seconds:
            member, prompt = job.member, run_snapshot.REMINDER.format(number=job.task.number)
            yield _task_finding(
                job.task,
                f"{member.name} went idle without finishing task {job.task.number}",
                f"It has been idle for {format_duration(facts.now - job.idle_since)} and has not called `finish`.",
                cause=f"{job.assignment.id} {job.idle_since}",
                since=job.idle_since,
                member_id=member.id,
                verb="handoff",
                arguments={"target": facts.target(member), "prompt": prompt, "supersede": run_snapshot.REMINDER_KEY},
            )


def submission(facts: Facts) -> Iterator[Finding]:
    """Find the submitted tasks that can be closed, failed to land, or wait for review."""
    for job in _unmanaged_tasks(facts):
        task, work, tried = job.task, job.assignment, job.integration
        if work.state != "submitted" or job.in_review or (tried and tried.stage != "done"):
            continue
        more: dict[str, Any] = {"member_id": job.member.id, "cause": f"{work.id} {work.rounds} {work.integrated}"}
        if job.closable:
            evidence = "Its result has landed." if work.integrated else f"{work.member_name} finished with no commits."
            arguments = {"task": task.id, "summary": f"Done by {work.member_name}."}
            yield _task_finding(
                task, f"Task {task.number} can be closed", evidence, verb="task close", arguments=arguments, **more
            )
        elif tried and tried.message:
            yield _task_finding(task, f"Task {task.number} did not land", tried.message, **more)
        else:
            land = f"`rostra workspace integrate --assignment {work.id} -x`"
            evidence = f"{work.member_name} submitted “{task.title}”. Read it, then land it with {land}, or reopen it."
            more |= {"verb": "workspace diff", "arguments": {"assignment": work.id}}
            yield _task_finding(task, f"Task {task.number} waits for review", evidence, **more)


def parked(facts: Facts) -> Iterator[Finding]:
    """Find the parked tasks."""
    for task in facts.work.tasks.values():
        if task.parked:
            why = (task.evidence or "").partition("\n")[0]
            title, unpark = f"Task {task.number} is parked: {task.title}", {"task": str(task.number), "unpark": True}
            yield _task_finding(
                task, title, why + ("." if why[-1:].isalnum() else ""), verb="task edit", arguments=unpark
            )


def stranded(facts: Facts) -> Iterator[Finding]:
    """Find the tasks that wait for a canceled task."""
    for task in facts.work.stranded():
        evidence = "It waits for a canceled task. Change that with `rostra task edit`, or cancel this one too."
        yield _task_finding(task, f"Task {task.number} can never start", evidence, cause=task.id)


def bottleneck(facts: Facts) -> Iterator[Finding]:
    """Find the task that blocks the most others.

    Every plan has one, so it is reported only while no one works on it, or once it is slow.
    """
    work, held_up = facts.work, facts.work.held_up()
    front = [task for task in work.tasks.values() if not task.blockers and not task.parked]
    task = max(front, key=lambda each: held_up.get(each.id, 0), default=None)
    if task and (waiting := held_up.get(task.id, 0)) >= BLOCKS_MANY:
        title, lasted = f"Task {task.number} blocks {format_count(waiting, 'task')}", facts.now - task.updated_at
        if task.ready and _can_spawn(facts):
            yield _task_finding(
                task, title, f"“{task.title}” is ready, and no one works on it.", **_suggest_spawn(task)
            )
        elif not task.ready and lasted >= SLOW_SECONDS:
            yield _task_finding(
                task, title, f"“{task.title}” has been {task.state.replace('_', ' ')} for {format_duration(lasted)}."
            )


def ready(facts: Facts) -> Iterator[Finding]:
    """Suggest spawning a worker for the next ready task, if a slot is free."""
    if _can_spawn(facts) and (found := facts.work.ready()):
        named_already = {finding.task_id for finding in bottleneck(facts)}
        if task := next((each for each in found if each.id not in named_already), None):
            title = f"{format_count(len(found), 'task')} ready, {format_count(facts.work.free_slots, 'slot')} free"
            evidence = f"Next is task {task.number}, “{task.title}”. `rostra run drive -x` would take them all."
            yield _task_finding(task, title, evidence, **_suggest_spawn(task))


def conflict(facts: Facts) -> Iterator[Finding]:
    """Find the worktrees whose trial merge failed."""
    for each in facts.collisions:
        member = facts.members.get(each.member_ids[0]) if each.member_ids else None
        whose = facts.target(member) if member else next(iter(each.member_ids), each.one)
        yield Finding(
            cause=f"{each.id} {each.since}",
            title=f"{each.one} will conflict with {each.other}",
            evidence=f"A trial merge, with uncommitted work, fails in {name_files(each.paths)}.",
            since=each.since,
            verb="workspace diff",
            arguments={"target": whose, "path": each.paths[:10]},
            member_id=next(iter(each.member_ids), None),
            task_id=next(iter(each.task_ids), None),
        )


def night(facts: Facts) -> Iterator[Finding]:
    """Suggest reading a night's branch that has not landed, once the autopilot adds no more to it."""
    for each in facts.nights:
        # While any process is in its folder, the verdict says only that.
        has_results = each.verdict == "not_landed" or each.touched
        if has_results and not (facts.drive and facts.drive.state == "driving"):
            yield Finding(
                cause=f"{each.id} {each.verdict_since}",
                title=f"{each.branch} has results that {each.target} lacks",
                evidence=f"`rostra workspace integrate {each.name} -x` lands them, and `pr create` proposes them.",
                since=each.verdict_since or each.created_at,
                verb="workspace diff",
                arguments={"target": each.name},
            )


def cleanable(facts: Facts) -> Iterator[Finding]:
    """Suggest `workspace clean` if any worktree can be removed."""
    if leftovers := facts.cleanable:
        yield Finding(
            cause=min(leftovers, key=lambda each: each.since).name,
            title=f"{format_count(len(leftovers), 'worktree')} can be removed",
            evidence=f"Unused, clean, and with nothing left to land: {name_files([each.name for each in leftovers])}.",
            since=min(each.since for each in leftovers),
            verb="workspace clean",
        )


def slow_setup(facts: Facts) -> Iterator[Finding]:
    if (worktree := facts.slow_setup) and worktree.ready_at:
        yield Finding(
            cause=worktree.project,
            title=f"Each agent and check waits {format_duration(worktree.ready_at - worktree.created_at)} for setup",
            evidence="If `setup` only installs dependencies, list the files that it reads in [workspace] setup_inputs.",
            since=worktree.ready_at,
            verb="init",
        )


def autopilot(facts: Facts) -> Iterator[Finding]:
    """Find what holds up the autopilot: a supervisor that has ended, or an obstacle with no rule of its own."""
    if not (drive := facts.drive) or not drive.is_set:
        return
    if not facts.supervised:
        yield Finding(
            cause=f"{drive.run_id} unsupervised",
            title="The autopilot is on, but its supervisor has ended",
            evidence="Nothing is spawned or landed until a command that changes something starts a new one.",
            since=max(drive.since, facts.last_round_at or 0),
            verb="run drive",
            arguments=drive.arguments,
        )
    # A dirty checkout holds up every result, and is still one thing to mend.
    for each in {(each.reason_code, each.member_id): each for each in reversed(drive.obstacles)}.values():
        if each.reason_code not in TOLD_ELSEWHERE:
            yield Finding(
                cause=f"{each.reason_code} {each.task_id} {each.since}",
                title=f"The autopilot is held up: {each.reason_code.replace('_', ' ')}",
                evidence=each.message,
                since=each.since,
                verb=each.verb,
                arguments=each.arguments,
                member_id=each.member_id,
                task_id=each.task_id,
            )
