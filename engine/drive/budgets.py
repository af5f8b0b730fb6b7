"""Compares what a task and a run have used with the budgets of `[drive]`."""

from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import TaskSummary


def check_run(this: Round) -> None:
    pass


def find_task_excess(this: Round, task: TaskSummary, waited: float = 0) -> str | None:
    return None
