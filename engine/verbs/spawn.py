from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import OutcomeUnknown
from rostra.engine.fleet import freshness, members
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import places
from rostra.engine.lifecycle import launch
from rostra.engine.work.assignment import claims
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, Assignment
from rostra.engine.work.run import run_opening, runs
from rostra.engine.work.spawn import spawning
from rostra.engine.work.task import tasks
from rostra.engine.workspace import worktrees


class Request(Struct):
    role: Annotated[str, arg("Its role, such as worker or reviewer.", positional=True, kind="role")]
    task: Annotated[str | None, arg("The task to do, or to review.", kind="task", metavar="ID")] = None
    coding_agent: Annotated[str | None, arg("Its backend.", kind="backend", metavar="BACKEND")] = None
    model: Annotated[str | None, arg("The model, as that agent names it.")] = None
    account: Annotated[str | None, arg("Its account's label; by default the chosen one.", kind="account")] = None
    on: places.On = None
    take_over: Annotated[bool, arg("Go on in the worktree of the task's last attempt, if it is still there.")] = False
    wait: Annotated[float, arg("Seconds to wait for it to come up.", metavar="S")] = launch.WAIT_SECONDS


class Spawned(Result, kw_only=True):
    member: str
    role: str | None
    backend: str
    account: str | None
    permissions: str | None
    task_id: str | None
    worktree: str | None
    branch: str | None
    argv: list[str] = []
    run_id: str | None = None
    assignment_id: str | None = None
    member_id: str | None = None
    state: str | None = None
    pane_id: str | None = None
    session_mutated: bool = False


def _describe_member(member: Member, worktree: worktrees.Worktree | None) -> Spawned:
    return Spawned(
        member=member.name,
        role=member.role,
        backend=member.backend,
        account=member.account,
        permissions=member.permissions,
        task_id=member.task_id,
        worktree=worktree and worktree.path,
        branch=worktree and worktree.branch,
    )


def _build_result(ctx: Context, member: Member, assignment: Assignment | None, argv: list[str]) -> Spawned:
    needs = f" ({member.reason}); see `rostra attach {member.name}`" if member.state in ("waiting", "unknown") else ""
    task = f" on task {tasks.get(ctx, assignment.task_id).number}" if assignment else ""
    return replace(
        _describe_member(member, worktrees.find_by_path(ctx, member.cwd)),
        status="warning" if needs else "ok",
        reason_code="member_spawned",
        next_action="observe_target",
        message=f"Started {member.name}{task} {member.where}. It is {member.state}{needs}.",
        argv=argv,
        run_id=member.run_id,
        assignment_id=assignment and assignment.id,
        member_id=member.id,
        state=member.state,
        pane_id=member.pane_id,
        session_mutated=True,
    )


def _settle(ctx: Context, request: Request) -> Spawned | None:
    if request.task is None:
        raise OutcomeUnknown("operation_interrupted", "This spawn was cut off. See `rostra member list`.")
    assignment = ASSIGNMENTS.first(ctx.store, "operation_id = ? ORDER BY rowid DESC", ctx.operation_id)
    if assignment is None or (assignment := claims.resolve_interrupted_spawn(ctx, assignment)).state == "aborted":
        return None
    if assignment.state == "starting":
        message = f"This spawn was cut off, and {assignment.member_name} may yet come up. See `rostra task list`."
        raise OutcomeUnknown("operation_interrupted", message, assignment_id=assignment.id)
    return _build_result(ctx, members.get(ctx.store, assignment.member_id), assignment, [])


@mutation(
    Request,
    Spawned,
    "spawn:*",
    settle=_settle,
    examples=["rostra spawn worker --task 3 --coding-agent codex -x", "rostra spawn reviewer --task 3 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Spawned]:
    """Start a member in a role, and give it a ready task in a worktree of its own.

    A read-only role instead reviews the result of a submitted task, without claiming it. Whoever spawned the member
    gets mail when it finishes or dies.
    """
    ctx.require(f"spawn:{request.role}")
    within = run_opening.plan_current_or_new_run(ctx)
    if task := None if request.task is None else tasks.get(ctx, request.task):
        within = run_opening.plan_existing_run(ctx, runs.get(ctx, task.run_id))
    freshness.refresh(ctx)
    options = spawning.SpawnOptions(request.role, task, request.coding_agent, request.model, request.account)
    spawn = spawning.plan_spawn(ctx, within, options._replace(take_over=request.take_over, place=request.on))
    argv = spawning.prepare_start(ctx, spawn).argv
    what = f"start {spawn.member.backend} as {spawn.member.name}" + (f" on task {task.number}" if task else "")
    what += f" on {request.on}" if request.on else ""
    preview = replace(_describe_member(spawn.member, spawn.worktree), argv=argv, run_id=within.stored_id)
    return Plan(what, preview, lambda: _build_result(ctx, *spawning.start_member(ctx, spawn, request.wait), argv))
