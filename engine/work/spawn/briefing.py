"""Gathers what a worker or a reviewer is told besides its task."""

from typing import NamedTuple

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.work.assignment import assignments, questions
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, Assignment
from rostra.engine.work.assignment.questions import Question
from rostra.engine.work.result import holds
from rostra.engine.work.run import run_lead
from rostra.engine.work.run.runs import Run
from rostra.engine.work.task import task_graph
from rostra.engine.work.task.tasks import Task

PREDECESSORS = 10


class Predecessor(NamedTuple):
    task: Task
    summary: str
    files: list[str]


class Briefing(NamedTuple):
    goal: str | None
    predecessors: list[Predecessor]
    validate: str | None
    has_lead: bool
    earlier: list[Assignment]
    """The task's attempts that have ended, oldest first."""
    answered: list[Question]


def gather(ctx: Context, run: Run, task: Task) -> Briefing:
    settings, trusted = layers.workspace_settings(ctx.store, task.project)
    attempts = [each for each in assignments.of_task(ctx, task.id) if each.kind == "work" and not each.open]
    return Briefing(
        goal=run.goal,
        predecessors=[_describe(ctx, each) for each in task_graph.list_dependencies(ctx, task.id)[-PREDECESSORS:]],
        validate=settings.validate if trusted else None,
        has_lead=run_lead.has_live_lead(ctx, run),
        earlier=[each for each in attempts if each.state != "aborted"],
        answered=questions.list_answered(ctx, task.id),
    )


def _describe(ctx: Context, task: Task) -> Predecessor:
    work = ASSIGNMENTS.get(ctx.store, task.assignment_id)
    inspection = work and holds.find(ctx, work)
    return Predecessor(task, (work and work.summary) or task.summary or "", inspection.files if inspection else [])
