"""Starts a member in a role. `plan_spawn` makes every check; `start_member` claims, makes the worktree and launches."""

import os
import time
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import backends
from rostra.engine.config.schema import Role
from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, RostraError
from rostra.engine.fleet import members, targets
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, member_worktree, stopping
from rostra.engine.system import checkout
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import escape_controls
from rostra.engine.work.assignment import assignments, claims
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import outgoing
from rostra.engine.work.run import projects, run_lead, run_opening, runs, target_branch
from rostra.engine.work.run.run_opening import PlannedRun
from rostra.engine.work.run.runs import Project, Run
from rostra.engine.work.spawn import briefing, prompts, push_ban, spawn_limits
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.lifetime import creation, setup
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class SpawnOptions(NamedTuple):
    role: str
    task: Task | None = None
    backend: str | None = None
    model: str | None = None
    account: str | None = None
    goal: str | None = None
    """The goal to put in the first prompt of a member without a task."""
    counted: bool = True
    """Whether the run's limits apply. They do not to the lead that `run start` starts."""
    take_over: bool = False
    """Whether to go on in the worktree of the task's last attempt, if that is still there."""
    drafts_plan: bool = False
    """Whether a lead only drafts a plan for its goal."""
    place: str | None = None


class SpawnPlan(NamedTuple):
    options: SpawnOptions
    opening: PlannedRun
    role: Role
    stem: str
    """The base of the member's name. A number is added if the name is taken."""
    member: Member
    worktree: Worktree | None
    assignment: Assignment | None

    @property
    def takes_over(self) -> bool:
        return self.worktree is not None and self.worktree.state == "ready"


def get_role(run: Run, name: str) -> Role:
    roles = runs.policy(run).roles
    if name not in roles:
        raise NotFound("role_not_found", f"This run has no role `{name[:80]}`, only: {', '.join(roles) or 'none'}.")
    return roles[name]


def require_backend(name: str, role: Role, backend: str) -> None:
    """Check that the role may use the backend."""
    if role.backends and backend not in role.backends:
        message = f"The role {name} may use only {', '.join(role.backends)}. Choose one with --coding-agent."
        raise Refused("backend_not_allowed", message, next_action="choose_backend")


def plan_spawn(ctx: Context, within: PlannedRun, options: SpawnOptions) -> SpawnPlan:
    """Make every check of a spawn, and draft its member, worktree and assignment without storing them."""
    run, task = within.run, options.task
    role = get_role(run, options.role)
    usual = role.backends[0] if role.backends else backends.DEFAULT
    chosen = task if task and role.permissions != "read-only" else None
    backend = ctx.backend(options.backend or (chosen and chosen.backend) or usual).name
    if chosen and chosen.model and backend == (chosen.backend or usual):
        options = options._replace(model=options.model or chosen.model)
    require_backend(options.role, role, backend)
    # A role's model is named as its usual backend names it.
    options = options._replace(model=options.model or (role.model if backend == usual else None))
    work = task and claims.require_claimable(ctx, task, review=role.permissions == "read-only")
    if options.counted:
        spawn_limits.require_room(ctx, run)

    project = projects.choose_project(ctx, within.projects, task and task.project)
    stem = f"{options.role}-{task.number}" if task else options.role
    name = targets.free_name(ctx, stem, project.root)
    inherited = _find_last_worktree(ctx, task) if task and options.take_over and not work else None
    place = spawn_limits.check_place(ctx, options.place)
    worktree = inherited or _plan_worktree(ctx, project, name, role, work, place)
    if place and not worktree:
        raise Refused("no_worktree", f"A member on {place} needs a worktree, and the role {options.role} has none.")
    if worktree and not (inherited or work):
        worktree = outgoing.choose_start(ctx, worktree, upstream=runs.policy(run).drive.land == "pr")
    member = launch.new_member(
        ctx,
        name=new_id("new"),
        backend=backend,
        cwd=worktree.path if worktree else checkout.find_main(project.root),
        project=project.root,
        permissions=role.permissions,
        account=options.account,
        place=place,
        preset=chosen.preset if chosen and chosen.backend == backend else None,
        env=worktree.env if worktree else {},
        run_id=run.id,
        role=options.role,
        task_id=task and task.id,
        capabilities=role.capabilities,
    )
    member = replace(member, name=name)
    assignment = task and _draft_assignment(ctx, task, member, worktree, work)
    return SpawnPlan(options, within, role, stem, member, worktree, assignment)


def _find_last_worktree(ctx: Context, task: Task) -> Worktree | None:
    """Return the worktree of the task's last attempt, if it is still usable."""
    tried = [each for each in assignments.of_task(ctx, task.id) if each.kind == "work" and each.state != "aborted"]
    if not tried or tried[-1].integrated or not (worktree := WORKTREES.get(ctx.store, tried[-1].worktree_id)):
        return None
    if earlier := members.MEMBERS.get(ctx.store, tried[-1].member_id):
        stopping.require_ended(earlier)
    usable = worktree.state == "ready" and worktree.project == task.project and os.path.isdir(worktree.path)
    return worktree if usable else None


def _plan_worktree(
    ctx: Context, project: Project, name: str, role: Role, work: Assignment | None, place: str | None
) -> Worktree | None:
    if work:
        if work.result is None:
            return None
        copy = creation.plan_worktree(ctx, project.root, name, work.result, detached=True, place=place)
        return replace(copy, result=work.result, target=work.target)
    if not role.worktree:
        return None
    target = project.target or projects.current_branch(ctx, project.root)
    if target:
        target_branch.require_exists(ctx, project.root, target)
        target_branch.warn_if_on_other_branch(ctx, [project])
    worktree = creation.plan_worktree(ctx, project.root, name, target or "HEAD", place=place)
    if target is None or worktree.target != target:
        message = f"{project.root} is on no branch, so results have nowhere to land. Switch to one with `git switch`."
        raise Refused("no_target_branch", message, next_action="switch_to_branch")
    return worktree


def _draft_assignment(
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


def prepare_start(ctx: Context, spawn: SpawnPlan) -> launch.PreparedLaunch:
    """Write the member's first prompt, and prepare its launch."""
    options, member, assignment = spawn.options, spawn.member, spawn.assignment
    if assignment is None or options.task is None:
        goal = options.goal and escape_controls(options.goal)
        prompt = prompts.for_taskless_member(
            member.name, options.role, spawn.role, member.cwd, goal, options.drafts_plan
        )
    elif assignment.reviews:
        work, known = assignments.get(ctx, assignment.reviews), briefing.gather(ctx, spawn.opening.run, options.task)
        prompt = prompts.for_reviewer(assignment, spawn.role, options.task, work, known, is_here=not member.place)
    else:
        known = briefing.gather(ctx, spawn.opening.run, options.task)
        prompt = prompts.for_worker(assignment, spawn.role, options.task, known, is_here=not member.place)
    return launch.prepare(ctx, member, model=options.model, prompt=prompt)


def start_member(ctx: Context, spawn: SpawnPlan, wait: float) -> tuple[Member, Assignment | None]:
    """Claim the task, create the worktree and launch the agent.

    If this fails before the agent is up, the task is released again.
    """
    with member_worktree.hold_locks(ctx, spawn.member, spawn.worktree):
        if spawn.assignment:
            marks = {assignments.ID_VARIABLE: spawn.assignment.id, **push_ban.write_ban(ctx, spawn.member)}
            spawn = spawn._replace(member=replace(spawn.member, env=spawn.member.env | marks))
        spawn = _store_claim(ctx, spawn)

        def prepare_launch() -> launch.PreparedLaunch:
            _require_not_canceled(ctx, spawn)
            return prepare_start(
                ctx, spawn._replace(assignment=spawn.assignment and assignments.get(ctx, spawn.assignment.id))
            )

        try:
            if spawn.worktree and not spawn.takes_over:
                member, _ = member_worktree.start_in_worktree(ctx, spawn.member, spawn.worktree, prepare_launch, wait)
            else:
                if spawn.worktree:
                    setup.move_to(ctx, spawn.worktree, spawn.member.place)
                member = launch.start(ctx, prepare_launch(), wait)
        except RostraError as error:
            claims.abandon_spawn(ctx, spawn.member.id, error.message)
            raise
        return member, spawn.assignment and claims.confirm_started(ctx, spawn.assignment.id)


def _store_claim(ctx: Context, spawn: SpawnPlan) -> SpawnPlan:
    with ctx.store.transaction():
        run = run_opening.commit_run(ctx, spawn.opening)
        member = replace(spawn.member, run_id=run.id, name=targets.free_name(ctx, spawn.stem, spawn.member.project))
        assignment = spawn.assignment and replace(spawn.assignment, member_name=member.name)
        task = assignment and claims.claim_task(ctx, assignment)
        if (worktree := spawn.worktree) and spawn.takes_over:
            worktree = worktrees.hand_over(ctx, worktree, member.id)
        elif worktree:
            worktree = replace(worktree, run_id=run.id, task_id=member.task_id, assigned=assignment is not None)
            member, worktree = member_worktree.reserve_for_member(ctx, member, worktree)
        if spawn.options.counted or member.parent_id:
            spawn_limits.record_spawn(ctx, member)
        launch.store_member(ctx, member)
        if member.role == run_lead.LEAD and not run_lead.has_live_lead(ctx, run):
            run_lead.appoint_lead(ctx, run.id, member)
        if worktree and worktree.kind == "work":
            sql = "UPDATE run_projects SET target = ? WHERE run_id = ? AND root = ? AND target IS NULL"
            ctx.store.change(sql, worktree.target, run.id, member.project)
    return spawn._replace(
        options=spawn.options._replace(task=task), member=member, worktree=worktree, assignment=assignment
    )


def _require_not_canceled(ctx: Context, spawn: SpawnPlan) -> None:
    """Check that the spawn was not canceled during the worktree's setup, which can take minutes."""
    member = members.get(ctx.store, spawn.member.id)
    runs.get_active(ctx, member.run_id or "")
    if member.stopped or (spawn.assignment and not assignments.get(ctx, spawn.assignment.id).open):
        raise Refused("spawn_canceled", f"{member.name} was stopped, or its task canceled, before it could start.")
