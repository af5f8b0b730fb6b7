"""Starting a member in a role: `plan` makes every check, and `start` claims, makes the worktree and launches."""

import time
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import backends
from rostra.engine.config.schema import Role
from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, RostraError
from rostra.engine.fleet import members, targets
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, member_worktree
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import visible
from rostra.engine.work import (
    assignments,
    claims,
    projects,
    prompts,
    run_lead,
    run_opening,
    runs,
    spawn_limits,
    target_branch,
)
from rostra.engine.work.assignments import Assignment
from rostra.engine.work.run_opening import Opening
from rostra.engine.work.runs import Project, Run
from rostra.engine.work.tasks import Task
from rostra.engine.workspace import creation
from rostra.engine.workspace.worktrees import Worktree


class Wish(NamedTuple):
    role: str
    task: Task | None = None
    backend: str | None = None
    model: str | None = None
    account: str | None = None
    goal: str | None = None
    """For the first prompt of a member without a task."""
    counted: bool = True
    """False for the lead that `run start` starts, which the ceilings do not bound."""


class Spawn(NamedTuple):
    wish: Wish
    opening: Opening
    role: Role
    stem: str
    """Of its name, to which a number is added if a racer has taken it."""
    member: Member
    worktree: Worktree | None
    assignment: Assignment | None


def role_of(run: Run, name: str) -> Role:
    roles = runs.policy(run).roles
    if name not in roles:
        raise NotFound("role_not_found", f"This run has no role `{name[:80]}`, only: {', '.join(roles) or 'none'}.")
    return roles[name]


def require_backend(name: str, role: Role, backend: str) -> None:
    if role.backends and backend not in role.backends:
        message = f"The role {name} may use only {', '.join(role.backends)}. Choose one with --coding-agent."
        raise Refused("backend_not_allowed", message, next_action="choose_backend")


def plan(ctx: Context, within: Opening, wish: Wish) -> Spawn:
    run, task = within.run, wish.task
    role = role_of(run, wish.role)
    usual = role.backends[0] if role.backends else backends.DEFAULT
    backend = ctx.backend(wish.backend or usual).name
    require_backend(wish.role, role, backend)
    # A role's model is named as its usual backend names it.
    wish = wish._replace(model=wish.model or (role.model if backend == usual else None))
    work = task and claims.check(ctx, task, review=role.permissions == "read-only")
    if wish.counted:
        spawn_limits.check(ctx, run)

    project = projects.choose(ctx, within.projects, task and task.project)
    stem = f"{wish.role}-{task.number}" if task else wish.role
    name = targets.free_name(ctx, stem, project.root)
    worktree = _plan_worktree(ctx, project, name, role, work)
    member = launch.new_member(
        ctx,
        name=new_id("new"),
        backend=backend,
        cwd=worktree.path if worktree else project.root,
        project=project.root,
        permissions=role.permissions,
        account=wish.account,
        env=worktree.env if worktree else {},
        run_id=run.id,
        role=wish.role,
        task_id=task and task.id,
        capabilities=role.capabilities,
    )
    member = replace(member, name=name)
    assignment = task and _assignment(ctx, task, member, worktree, work)
    return Spawn(wish, within, role, stem, member, worktree, assignment)


def _plan_worktree(ctx: Context, project: Project, name: str, role: Role, work: Assignment | None) -> Worktree | None:
    if work:
        if work.result is None:
            return None
        copy = creation.plan_worktree(ctx, project.root, name, work.result, detached=True)
        return replace(copy, result=work.result, target=work.target)
    if not role.worktree:
        return None
    target = project.target or projects.present_branch(ctx, project.root)
    if target:
        target_branch.require(ctx, project.root, target)
        target_branch.notice(ctx, [project])
    worktree = creation.plan_worktree(ctx, project.root, name, target or "HEAD")
    if target is None or worktree.target != target:
        message = f"{project.root} is on no branch, so results have nowhere to land. Switch to one with `git switch`."
        raise Refused("no_target_branch", message, next_action="switch_to_branch")
    return worktree


def _assignment(
    ctx: Context, task: Task, member: Member, worktree: Worktree | None, work: Assignment | None
) -> Assignment:
    now = time.time()
    new = Assignment(
        id=new_id("as"),
        run_id=task.run_id,
        task_id=task.id,
        member_id=member.id,
        member_name=member.name,
        role=member.role or "",
        spawner_id=member.parent_id,
        operation_id=ctx.operation_id,
        project=member.project,
        created_at=now,
        updated_at=now,
    )
    if worktree:
        new = replace(
            new,
            worktree_id=worktree.id,
            worktree=worktree.path,
            branch=worktree.branch,
            base=worktree.base,
            target=worktree.target,
        )
    if work:
        judged = {"reviews": work.id, "result": work.result, "rounds": work.rounds}
        new = replace(new, kind="review", base=work.base, target=work.target, **judged)
    return new


def prepare(ctx: Context, spawn: Spawn) -> launch.Start:
    wish, member, assignment = spawn.wish, spawn.member, spawn.assignment
    if assignment is None or wish.task is None:
        prompt = prompts.standing(member.name, wish.role, spawn.role, member.cwd, wish.goal and visible(wish.goal))
    elif assignment.reviews:
        prompt = prompts.reviewing(assignment, spawn.role, wish.task, assignments.get(ctx, assignment.reviews))
    else:
        earlier = [each for each in assignments.of_task(ctx, wish.task.id) if each.kind == "work" and not each.open]
        prompt = prompts.working(
            assignment, spawn.role, wish.task, [each for each in earlier if each.state != "aborted"]
        )
    return launch.prepare(ctx, member, model=wish.model, prompt=prompt)


def start(ctx: Context, spawn: Spawn, wait: float) -> tuple[Member, Assignment | None]:
    """If it fails before the agent is up, the task is as free as it was."""
    with member_worktree.hold_locks(ctx, spawn.member, spawn.worktree):
        spawn = _claim(ctx, spawn)

        def prepare_launch(_: Worktree | None = None) -> launch.Start:
            _require_wanted(ctx, spawn)
            return prepare(
                ctx, spawn._replace(assignment=spawn.assignment and assignments.get(ctx, spawn.assignment.id))
            )

        try:
            if spawn.worktree:
                member, _ = member_worktree.start_in_worktree(ctx, spawn.worktree, prepare_launch, wait)
            else:
                member = launch.start(ctx, prepare_launch(), wait)
        except RostraError as error:
            claims.abandon(ctx, spawn.member.id, error.message)
            raise
        return member, spawn.assignment and claims.confirm(ctx, spawn.assignment.id)


def _claim(ctx: Context, spawn: Spawn) -> Spawn:
    with ctx.store.transaction():
        run = run_opening.commit(ctx, spawn.opening)
        member = replace(spawn.member, run_id=run.id, name=targets.free_name(ctx, spawn.stem, spawn.member.project))
        assignment = spawn.assignment and replace(spawn.assignment, member_name=member.name)
        task = assignment and claims.take(ctx, assignment)
        if worktree := spawn.worktree:
            worktree = replace(worktree, run_id=run.id, task_id=member.task_id, assigned=assignment is not None)
            member, worktree = member_worktree.reserve_for_member(ctx, member, worktree)
        if spawn.wish.counted or member.parent_id:
            spawn_limits.admit(ctx, member)
        launch.add(ctx, member)
        if member.role == run_lead.LEAD and not run_lead.is_led(ctx, run):
            run_lead.appoint(ctx, run.id, member)
        if worktree and worktree.kind == "work":
            sql = "UPDATE run_projects SET target = ? WHERE run_id = ? AND root = ? AND target IS NULL"
            ctx.store.change(sql, worktree.target, run.id, member.project)
    return spawn._replace(wish=spawn.wish._replace(task=task), member=member, worktree=worktree, assignment=assignment)


def _require_wanted(ctx: Context, spawn: Spawn) -> None:
    """A worktree's setup can take minutes."""
    member = members.get(ctx.store, spawn.member.id)
    runs.active(ctx, member.run_id or "")
    if member.stopped or (spawn.assignment and not assignments.get(ctx, spawn.assignment.id).open):
        raise Refused("spawn_canceled", f"{member.name} was stopped, or its task canceled, before it could start.")
