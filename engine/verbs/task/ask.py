from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.errors import NotPermitted, Usage
from rostra.engine.work.assignment import assignments, questions
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields


class Request(Struct):
    question: Annotated[str, arg("What you need to know.", kind="prose", private=True, metavar="TEXT")]


@mutation(
    Request,
    TaskResult,
    "assignment:finish",
    settle=lambda ctx, request: None,
    examples=["rostra task ask --question 'Should old invoices be migrated too?' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Ask a question about your own task, then end your turn. The answer comes as a prompt.

    It goes to whoever spawned you. While you wait, you use no attempt and no slot.
    """
    if not (assignment := ctx.caller and assignments.of_member(ctx, ctx.caller.id)):
        raise NotPermitted("not_assignee", "Only a member with an assignment can ask about it. See `rostra send`.")
    if not (text := request.question.strip()):
        raise Usage("invalid_arguments", "--question is empty. Say what you need to know.")
    run_opening.require_active_run(ctx, assignment.run_id)
    assignments.require_state(assignment, "starting", "working")
    task = tasks.get(ctx, assignment.task_id)
    preview = TaskResult(**task_fields(task, assignment))

    def execute() -> TaskResult:
        questions.ask(ctx, assignment, text)
        message = "Your question is passed on. End your turn; the answer comes as a prompt."
        return replace(preview, reason_code="question_asked", message=message)

    return Plan(f"ask a question about task {task.number}", preview, execute)
