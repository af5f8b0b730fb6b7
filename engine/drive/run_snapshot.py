"""A snapshot of a run's unfinished work, which both the autopilot and the advice rules read."""

from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.work.assignment import idle_workers, questions
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, OPEN, Assignment
from rostra.engine.work.assignment.questions import Question
from rostra.engine.work.result import holds
from rostra.engine.work.result.holds import Inspection
from rostra.engine.work.run import runs
from rostra.engine.work.run.runs import Run
from rostra.engine.work.spawn import spawn_limits
from rostra.engine.work.task import task_graph
from rostra.engine.work.task.tasks import UNFINISHED
from rostra.engine.workspace.landing.attempts import INTEGRATIONS, Integration

REMINDER = (
    "You ended your turn, but task {number} is not finished. Go on with it. When it is done, commit and call `finish` "
    "with `status: completed`; if you cannot do it, call `finish` with `status: failed` and say why. If "
    "you need a decision, call `task_ask`: no one reads what you write here."
)
REMINDER_KEY = "rostra:reminder"


class TaskSummary(NamedTuple):
    """A task without its description. The number 0 stands for a step that is about no task."""

    id: str
    number: int
    title: str
    state: str
    blockers: int
    parked: bool
    updated_at: float
    project: str
    evidence: str | None = None
    backend: str | None = None
    priority: int = 0

    @property
    def ready(self) -> bool:
        return self.state == "open" and not self.blockers and not self.parked


class ClaimedTask(Struct, kw_only=True):
    """A task with an open assignment and the member that holds it: its worker, or in `reviews` a reviewer."""

    task: TaskSummary
    assignment: Assignment
    member: Member
    idle_since: float | None = None
    """When the worker went idle in the middle of its task. None if it is not idle, or a prompt is on its way."""
    question: Question | None = None
    reviews: list["ClaimedTask"] = []
    """The open reviews of its result."""
    inspection: Inspection | None = None
    integration: Integration | None = None
    """The latest attempt to land its current submission."""
    conflict: Integration | None = None
    """The conflict that it was sent back for, until its next result has landed or been refused."""

    @property
    def in_review(self) -> bool:
        return any(not review.member.ended for review in self.reviews)

    @property
    def awaits_resume(self) -> bool:
        """Whether its member was cut off, and so keeps its slot."""
        return self.dead and self.member.reason_code == "server_ended" and not self.task.parked

    @property
    def dead(self) -> bool:
        return self.assignment.state == "working" and self.member.ended

    @property
    def closable(self) -> bool:
        """Whether the result has landed, or has no commits to land."""
        return self.assignment.integrated or self.assignment.result == self.assignment.base


class RunSnapshot(Struct, frozen=True, kw_only=True):
    """A run's unfinished tasks, their workers and its free slots at one moment."""

    tasks: dict[str, TaskSummary] = {}
    """The unfinished tasks, by id."""
    after: dict[str, list[str]] = {}
    """Each task's dependencies that are not closed, including canceled ones."""
    jobs: list[ClaimedTask] = []
    free_slots: int = 0
    roles: tuple[str, ...] = ()
    lead_id: str | None = None
    idle_seconds: float = 60
    awaits_approval: bool = False

    def with_reviews(self) -> list[ClaimedTask]:
        """Return the jobs of the workers and of the reviewers."""
        return [each for job in self.jobs for each in (job, *job.reviews)]

    def ready(self) -> list[TaskSummary]:
        """Return the ready tasks: by priority, which those that wait for one pass on, then by the longest chain."""
        if len(ready := [task for task in self.tasks.values() if task.ready]) < 2:
            return ready
        chain = task_graph.longest_chains(list(self.tasks), self.after)[0]
        rank = {task.id: task.priority for task in self.tasks.values()}
        for task_id in reversed(list(TopologicalSorter(self.after).static_order())) if any(rank.values()) else ():
            for earlier in self.after.get(task_id, ()) if rank.get(task_id, 0) > 0 else ():
                rank[earlier] = max(rank.get(earlier, 0), rank[task_id])
        return sorted(ready, key=lambda task: (-rank[task.id], -chain.get(task.id, 0), task.number))

    def held_up(self) -> dict[str, int]:
        """Count the tasks that wait for each task, directly or through others."""
        bit = {task_id: 1 << index for index, task_id in enumerate(self.after)}
        behind: dict[str, int] = {}
        for task_id in reversed(list(TopologicalSorter(self.after).static_order())):
            for earlier in self.after.get(task_id, ()):
                behind[earlier] = behind.get(earlier, 0) | behind.get(task_id, 0) | bit[task_id]
        return {task_id: waiting.bit_count() for task_id, waiting in behind.items()}

    def stranded(self) -> list[TaskSummary]:
        """Return the tasks that wait for a canceled task."""
        return [self.tasks[each] for each, before in self.after.items() if set(before) - self.tasks.keys()]


_EDGES = f"""SELECT task_id, after_id FROM task_edges JOIN tasks earlier ON earlier.id = after_id
    WHERE task_id IN (SELECT id FROM tasks WHERE run_id = ? AND {UNFINISHED}) AND earlier.state != 'closed'"""


def take_snapshot(ctx: Context, run: Run) -> RunSnapshot:
    store, policy = ctx.store, runs.policy(run)
    sql = f"SELECT {', '.join(TaskSummary._fields)} FROM tasks WHERE run_id = ? AND {UNFINISHED} ORDER BY number"
    tasks = {row["id"]: TaskSummary(*row) for row in store.rows(sql, run.id)}
    after: dict[str, list[str]] = {}
    for task_id, after_id in store.rows(_EDGES, run.id):
        if task_id in tasks:
            after.setdefault(task_id, []).append(after_id)
    held = ASSIGNMENTS.select(store, f"run_id = ? AND NOT released AND {OPEN} ORDER BY updated_at", run.id)
    claimed = [
        _read_claimed_task(ctx, tasks[each.task_id], each, member)
        for each in held
        if each.task_id in tasks and (member := MEMBERS.get(store, each.member_id))
    ]
    jobs = [each for each in claimed if each.assignment.kind == "work"]
    for job in jobs:
        job.reviews = [each for each in claimed if each.assignment.reviews == job.assignment.id]
    limits = policy.limits
    free = min(
        limits.concurrent - spawn_limits.slots_used(ctx, run.id) - sum(each.awaits_resume for each in claimed),
        limits.per_run - spawn_limits.count_spawns(ctx, run.id),
    )
    return RunSnapshot(
        tasks=tasks,
        after=after,
        jobs=jobs,
        free_slots=max(0, free),
        roles=tuple(policy.roles),
        lead_id=run.lead_id,
        idle_seconds=policy.drive.idle_seconds,
        awaits_approval=run.awaits_approval,
    )


def _read_claimed_task(ctx: Context, task: TaskSummary, assignment: Assignment, member: Member) -> ClaimedTask:
    job = ClaimedTask(task=task, assignment=assignment, member=member)
    if assignment.state != "submitted":
        # One that was stopped when its task was parked waits for nothing.
        job.question = None if task.parked and member.ended else questions.find_open(ctx, assignment.id)
        job.idle_since = None if job.question else idle_workers.idle_since(ctx, assignment, member)
    elif not assignment.integrated:
        where = "assignment_id = ? AND result = ? AND started_at >= ? ORDER BY rowid DESC"
        job.integration = INTEGRATIONS.first(ctx.store, where, assignment.id, assignment.result, assignment.updated_at)
        job.inspection = holds.find(ctx, assignment)
    if assignment.rounds:
        where = "assignment_id = ? AND stage = 'done' AND outcome != 'proposed' ORDER BY rowid DESC"
        last = INTEGRATIONS.first(ctx.store, where, assignment.id)
        if last and last.outcome == "integration_conflict" and last.started_at < assignment.updated_at:
            job.conflict = last
    return job


def recover_arguments(job: ClaimedTask, reason: str) -> dict[str, Any]:
    """Return the arguments of `task recover` for a task whose worker has died."""
    return {"assignment": job.assignment.id, "reason": reason, "acknowledge_lost": job.member.state == "lost"}
