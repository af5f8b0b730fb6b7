"""Finds out beforehand which limits and tasks are certain to stop the autopilot short."""

from collections.abc import Iterator

from rostra.engine.context import Context
from rostra.engine.drive import branch_upkeep, budgets, nights
from rostra.engine.drive.preflight import Check
from rostra.engine.drive.run_snapshot import RunSnapshot, TaskSummary
from rostra.engine.history import spending
from rostra.engine.system import user_service
from rostra.engine.system.text import format_count
from rostra.engine.work.run import runs
from rostra.engine.work.run.runs import Run
from rostra.engine.work.spawn import spawn_limits

MOST_NAMED = 10


def find_stalls(ctx: Context, run: Run, work: RunSnapshot, *, is_new_night: bool) -> Iterator[Check]:
    policy = runs.policy(run)
    if budgets.list_budgets(policy.drive) and not is_new_night:
        yield from _check_budgets(ctx, run, work)
    yield from _check_limits(ctx, run, work)
    yield from (Check("target", "warning", each.message) for each in branch_upkeep.list_conflicts(ctx, run.id))
    if parked := [task for task in work.tasks.values() if task.parked]:
        yield Check("tasks", "warning", f"Parked, and so left alone: {_name_tasks(work, parked)}.")
    if stranded := work.stranded():
        yield Check("tasks", "warning", f"Waiting for a canceled task: {_name_tasks(work, stranded)}.")
    if asking := [job.task for job in work.with_reviews() if job.question]:
        yield Check("tasks", "warning", f"Waiting for your answer: {_name_tasks(work, asking)}.")
    if held := [job.task for job in work.jobs if job.inspection and job.inspection.holds]:
        yield Check("tasks", "warning", f"Held until you release it: {_name_tasks(work, held)}.")
    if policy.drive.land == "pr" and not policy.drive.merge and work.after:
        words = f"{format_count(len(work.after), 'task')} cannot start until you merge the pull requests before."
        yield Check("tasks", "warning", words)
    if user_service.is_installed(ctx.env):
        yield Check("service", "ok", "A service brings the autopilot back after a crash or a reboot.")
    else:
        yield Check("service", "warning", "After a crash or a reboot nothing goes on. See `rostra service install`.")


def _name_tasks(work: RunSnapshot, tasks: list[TaskSummary]) -> str:
    held_up = work.held_up()
    names = [
        f"task {task.number}" + (f" (it blocks {count})" if (count := held_up.get(task.id)) else "")
        for task in tasks[:MOST_NAMED]
    ]
    return ", ".join(names) + (f" and {len(tasks) - MOST_NAMED} more" if tasks[MOST_NAMED:] else "")


def _check_budgets(ctx: Context, run: Run, work: RunSnapshot) -> Iterator[Check]:
    settings = runs.policy(run).drive
    spent = spending.add_up(spending.split(ctx, ("run_id", run.id), "task", nights.read_start(ctx, run.id)))
    if message := budgets.describe_run_excess(settings, spent, 0):
        yield Check("budget", "warning", message)
    over = budgets.list_task_excesses(ctx, run.id, settings)
    if tasks := [task for task in work.tasks.values() if task.id in over and not task.parked]:
        yield Check("budget", "warning", f"At their budget, and so to be parked: {_name_tasks(work, tasks)}.")


def _check_limits(ctx: Context, run: Run, work: RunSnapshot) -> Iterator[Check]:
    limits, review = (policy := runs.policy(run)).limits, policy.drive.review
    due = [task for task in work.tasks.values() if not task.parked]
    needed = sum((task.state == "open") + (review and task.state != "submitted") for task in due)
    left = max(0, limits.per_run - spawn_limits.count_spawns(ctx, run.id))
    if needed > left:
        words = f"The tasks need at least {format_count(needed, 'spawn')}, and the limit `per_run` leaves {left}."
        yield Check("limit", "warning", f"{words} Raise it in [limits], then run `rostra run reload -x`.")
    if closed := [name for name in ("concurrent", "spawns_per_minute") if not getattr(limits, name)]:
        yield Check("limit", "warning", f"The limit `{closed[0]}` is 0, so no worker can start.")
    else:
        yield Check("limit", "ok", f"At most {format_count(limits.concurrent, 'member')} will work at once.")
    yield Check("review", "ok", "A reviewer must approve each result." if review else "Results land with no review.")
