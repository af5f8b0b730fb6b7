from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.drive import budgets
from rostra.engine.errors import Refused, Usage
from rostra.engine.work.assignment import assignments, questions
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import sending_back
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import Task, TaskRef


class Request(Struct):
    task: TaskRef
    answer: Annotated[str, arg("The answer.", kind="prose", private=True, metavar="TEXT")]


def _find_asker(ctx: Context, task: Task) -> Assignment:
    """Return the assignment with an open question, or else the one that is under way."""
    under_way = [each for each in assignments.of_task(ctx, task.id) if each.state in ("starting", "working")]
    if not under_way:
        ways = {
            "submitted": f" To tell its worker, send it back: `rostra task reopen {task.number} --reason TEXT -x`.",
            "open": " Put it in the description with `rostra task edit`.",
        }
        message = f"No one is at work on task {task.number}, which is {task.state}.{ways.get(task.state, '')}"
        raise Refused("no_one_to_answer", message, next_action="inspect_task", task_id=task.id)
    return next((each for each in under_way if questions.find_open(ctx, each.id)), under_way[-1])


def _build_result(task: Task, assignment: Assignment | None) -> TaskResult:
    message = f"The answer is queued for {assignment.member_name if assignment else 'its member'}."
    return TaskResult(**task_fields(task, assignment), reason_code="question_answered", message=message)


def _settle(ctx: Context, request: Request) -> TaskResult | None:
    item = ITEMS.first(ctx.store, "operation_id = ?", ctx.operation_id)
    return _build_result(tasks.get(ctx, request.task), assignments.of_member(ctx, item.member_id)) if item else None


@mutation(
    Request,
    TaskResult,
    "task:answer",
    settle=_settle,
    examples=["rostra task answer 3 --answer 'Yes, migrate them all.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Answer the question of a task's worker or reviewer, which gets the answer as a prompt.

    This also works if it only asked in the text of its turn. A parked task is unparked, and an ended member resumed.
    """
    if not (text := request.answer.replace("\r\n", "\n").strip()):
        raise Usage("invalid_arguments", "--answer is empty.")
    task = tasks.get(ctx, request.task)
    run_opening.require_active_run(ctx, task.run_id)
    assignment = _find_asker(ctx, task)
    budgets.require_task_within_budget(ctx, task.run_id, task.id)

    def execute() -> TaskResult:
        with assignments.hold_lock(ctx, assignment.id):
            questions.answer(ctx, task, assignment, text)
            sending_back.resume_worker(ctx, assignment)
        return _build_result(task, assignment)

    return Plan(f"send the answer to {assignment.member_name}", TaskResult(**task_fields(task, assignment)), execute)
