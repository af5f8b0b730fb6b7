from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Refused, RostraError, join_sentences
from rostra.engine.work.assignment import assignments
from rostra.engine.work.result import reverting
from rostra.engine.work.run import run_opening
from rostra.engine.work.run.drives import DRIVES
from rostra.engine.work.task import tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import Task, TaskRef
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import attempts, pipeline
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from rostra.engine.workspace.landing.local_branch import LocalBranch


class Request(Struct):
    task: TaskRef
    reason: Annotated[str, arg("What was wrong; its next worker is told.", kind="prose", metavar="TEXT")] = ""
    then: Annotated[
        reverting.Sequel | None, arg("Try the task again, or drop it. By default an autopilot's task is parked.")
    ] = None
    no_validate: Annotated[bool, arg("Skip [workspace] validate.")] = False


class Dependent(Struct):
    id: str
    number: int
    state: str
    title: str


class Reverted(TaskResult, kw_only=True):
    dependents: list[Dependent]
    """The tasks that depend on it, directly or through others. Those that have landed stay on the target."""
    commit: str | None = None
    files: list[str] = []


def _describe(ctx: Context, task: Task) -> Reverted:
    found = [
        Dependent(each.id, each.number, each.state, each.title) for each in reverting.list_all_dependents(ctx, task)
    ]
    named = ", ".join(f"task {each.number} ({each.state.replace('_', ' ')})" for each in found[:20])
    return Reverted(**task_fields(task), dependents=found, message=named and f"These depend on it: {named}.")


def _ask(task: Task) -> str:
    number = task.number
    return (
        f"Try it again with `rostra task edit {number} --unpark -x`, or drop it with `rostra task cancel {number} -x`."
    )


def _build_result(ctx: Context, task: Task) -> Reverted:
    landing = INTEGRATIONS.first(ctx.store, "operation_id = ? ORDER BY rowid DESC", ctx.operation_id)
    done = _describe(ctx, task)
    now = "is dropped." if task.finished else f"is parked. {_ask(task)}" if task.parked else "is open again."
    where = f" on {landing.target}" if landing else ""
    message = f"Reverted task {task.number}{where}. It {now} {done.message}".strip()
    commit, files = (landing.commit, landing.files) if landing else (None, [])
    return replace(done, reason_code="task_reverted", commit=commit, files=files, message=message)


def _settle(ctx: Context, request: Request) -> Reverted | None:
    task = tasks.get(ctx, request.task)
    sql = """SELECT 1 FROM events WHERE task_id = ? AND kind = 'task.reverted'
        AND at > (SELECT min(started_at) FROM integrations WHERE operation_id = ?)"""
    return _build_result(ctx, task) if ctx.store.rows(sql, task.id, ctx.operation_id) else None


@contextmanager
def _explain_refusal(ctx: Context, task: Task, preview: Reverted) -> Iterator[None]:
    try:
        yield
    except RostraError as error:
        if error.reason_code in ("integration_conflict", "validate_failed"):
            conflict = error.reason_code == "integration_conflict"
            why = f"conflicts in {name_files(error.fields['files'])}" if conflict else "fails `validate`"
            way = "Other work touches the same lines, so undo it by hand." if conflict else "Other work may need it."
            if conflict and (later := reverting.list_later_landings(ctx, task, error.fields["files"])):
                way = f"First revert what changed that since: {', '.join(f'task {each.number}' for each in later)}."
            remedy = join_sentences("Nothing was changed.", way, preview.message)
            raise error.restate(f"The revert {why}.", remedy=remedy, next_action="inspect_task") from None
        raise


@mutation(
    Request,
    Reverted,
    OPERATOR,
    columns={"dependents": ("number", "state", "title")},
    settle=_settle,
    examples=["rostra task revert 3 --reason 'It breaks the export.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Reverted]:
    """Land a commit that undoes a closed task, if that passes `validate`.

    In a run that the autopilot has driven, the task is then parked, unless --then says what is to become of it.
    The tasks that depend on it are named. They are not reverted, but those that have not begun wait for it again.
    """
    task, options = tasks.get(ctx, request.task), pipeline.Options(check="merge" if request.no_validate else "validate")
    run_opening.require_active_run(ctx, task.run_id)
    tasks.require_state(task, "closed", hint="Only a closed task can be reverted.")
    work, preview = assignments.get(ctx, task.assignment_id or ""), _describe(ctx, task)
    git, reason = worktrees.open_git(ctx, work.project), request.reason or "The operator gave no reason."
    then = request.then or (None if DRIVES.get(ctx.store, task.run_id) else "retry")
    with _explain_refusal(ctx, task, preview):
        planned = reverting.build_revert(ctx, git, task, work)
        built = pipeline.preview(ctx, planned, LocalBranch(), options)[0]
    if planned.target != work.target and not built.files:
        message = f"{planned.target} does not have the changes of task {task.number} here. It may need a pull."
        raise Refused("nothing_to_revert", message, next_action="inspect_repository")

    def execute() -> Reverted:
        with attempts.wait_for_turn(ctx, work.project), _explain_refusal(ctx, task, preview):
            tasks.require_state(tasks.get(ctx, task.id), "closed")
            revert = reverting.build_revert(ctx, git, task, work, sign=True)
            reverting.note_landed_night(ctx, revert, work)
            pipeline.run(ctx, revert, LocalBranch(), options)
            reopened = reverting.reopen_task(ctx, task, work, reason, then)
        return _build_result(ctx, reopened)

    undo = f"undo its changes to {name_files(built.files)} on {planned.target}" if built.files else "change no file"
    sequel = {"retry": "open task {} again", "drop": "drop task {}", None: "park task {}"}[then].format(task.number)
    way = "" if then else "Add `--then retry` to try it again, or `--then drop`."
    what = f"{sequel}, and {undo}" + (" if that passes `validate`" if built.validate else "")
    return Plan(
        what, replace(preview, files=list_files(built.files), message=join_sentences(way, preview.message)), execute
    )
