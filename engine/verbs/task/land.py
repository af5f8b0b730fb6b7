from contextlib import ExitStack
from typing import Annotated

from msgspec import Struct, to_builtins

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.system.text import format_count
from rostra.engine.work.assignment import assignments
from rostra.engine.work.result import submissions
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.landing import attempts, batches


class Request(Struct):
    task: Annotated[list[str], arg("A submitted task.", kind="task", metavar="ID")]
    again: Annotated[bool, arg("Run `validate` even on files that have passed it.")] = False


class Landing(Struct):
    task_id: str
    number: int
    outcome: str
    """`integrated`, or the reason code of its refusal. In a dry run, `planned`."""
    message: str = ""


class Landed(Result, kw_only=True):
    tasks: list[Landing]


def _read_result(ctx: Context, task: Task) -> Submission:
    tasks.require_state(task, "submitted", hint="Only a submitted result can land.")
    return submissions.read_task_result(ctx, assignments.get(ctx, task.assignment_id or ""))


@mutation(
    Request,
    Landed,
    "workspace:integrate",
    columns={"tasks": ("number", "outcome", "message")},
    settle=lambda ctx, request: None,
    examples=["rostra task land --task 3 --task 4 --task 5 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Landed]:
    """Land the results of several tasks with one run of `validate`.

    If that fails, the batch is split, and the results that pass still land. The target moves only to a state that
    passed. If any result does not land, the exit code is that of its refusal.
    """
    chosen = list({task.id: task for task in (tasks.get(ctx, ref) for ref in request.task)}.values())
    asked = [_read_result(ctx, task) for task in chosen]
    if len({(each.project, each.target) for each in asked}) != 1:
        raise Usage("invalid_arguments", "Name tasks of one project and one target branch, each with --task.")

    def execute() -> Landed:
        with attempts.wait_for_turn(ctx, asked[0].project), ExitStack() as locks:
            for each in asked:
                locks.enter_context(assignments.hold_lock(ctx, each.assignment_id or ""))
            current = [submissions.reread_task_result(ctx, each) for each in asked]
            due = [each for each in current if not submissions.is_repeat(ctx, each)]
            refused = batches.land_together(ctx, due, again=request.again)
        rows = [
            Landing(task.id, task.number, error.reason_code, error.message)
            if (error := refused.get(each.assignment_id))
            else Landing(task.id, task.number, "integrated")
            for task, each in zip(chosen, asked, strict=True)
        ]
        message = f"Landed {len(rows) - len(refused)} of {format_count(len(rows), 'result')} on {asked[0].target}."
        if failed := next((row for row in rows if row.outcome != "integrated"), None):
            error = refused[asked[rows.index(failed)].assignment_id]
            raise error.restate(f"{message} Task {failed.number}: {error.cause}", tasks=to_builtins(rows))
        return Landed(tasks=rows, reason_code="integrated", next_action="close_task", message=message)

    what = f"validate {format_count(len(asked), 'result')} together, and land those that pass on {asked[0].target}"
    return Plan(what, Landed(tasks=[Landing(task.id, task.number, "planned") for task in chosen]), execute)
