from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Refused, RostraError, Usage
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, resume
from rostra.engine.mail import sending
from rostra.engine.system.text import format_count
from rostra.engine.work.run import run_changes, run_lead, run_opening, run_view, runs
from rostra.engine.work.run.run_view import RunResult
from rostra.engine.work.run.runs import Run
from rostra.engine.work.spawn import spawning
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import TASKS


class Request(Struct):
    lead: Annotated[bool, arg("Also start the run's lead, unless it is running.")] = False
    coding_agent: Annotated[str | None, arg("The lead's backend.", kind="backend", metavar="BACKEND")] = None
    model: Annotated[str | None, arg("The lead's model, as that agent names it.")] = None
    prompt: Annotated[str | None, arg("A goal for a new lead.", file=True, kind="prose")] = None
    draft: Annotated[bool, arg("The lead only drafts the tasks for its goal, and then waits for your approval.")] = (
        False
    )
    approve: Annotated[bool, arg("Approve the drafted plan, and tell the lead to carry it out.")] = False
    archetype: run_opening.Archetype = None
    limit: run_opening.LimitFlags = []
    without_role: run_opening.WithoutRoles = []
    wait: Annotated[float, arg("Seconds to wait for the lead to start.", metavar="S")] = launch.WAIT_SECONDS


def _can_resume(ctx: Context, lead: Member, request: Request) -> bool:
    if request.prompt or request.coding_agent not in (None, lead.backend):
        return False
    try:
        resume.check(ctx, lead)
    except RostraError:
        return False
    return True


def _ensure_lead(ctx: Context, run: Run, request: Request, options: spawning.SpawnOptions) -> tuple[Member, str]:
    """Resume or start the run's lead unless it is running. Return it, and words for what was done."""
    with ctx.locks.hold(f"{run.id}.lead", 600, "the lead"):
        old = run_lead.observe_lead(ctx, run := runs.get_active(ctx, run.id))
        if old and not old.ended:
            return old, "running"
        if old and _can_resume(ctx, old, request):
            return resume.resume(ctx, old, resume.ResumeOptions(model=request.model, wait=request.wait)), "resumed"
        lead, _ = spawning.start_member(
            ctx, spawning.plan_spawn(ctx, run_opening.plan_existing_run(ctx, run), options), request.wait
        )
        return lead, "started with a new conversation" if old else "started"


@mutation(
    Request,
    RunResult,
    OPERATOR,
    settle=lambda ctx, request: None,
    examples=[
        "rostra run start --limit concurrent=4 -x",
        "rostra run start --lead --prompt-file goal.md -x",
        "rostra run start --lead --draft --prompt-file goal.md -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[RunResult]:
    """Open this project's run, or reconnect to it.

    The run takes the current branch as its target, and freezes its roles and limits. With --lead, a lead that has
    ended is resumed if possible.
    """
    if not request.lead and (request.model or request.prompt):
        raise Usage("invalid_arguments", "--model and --prompt-file are for the lead. Add --lead.")
    if request.draft and (request.approve or not request.prompt):
        raise Usage("invalid_arguments", "--draft needs --lead and a goal in --prompt-file, and not --approve.")
    if request.coding_agent:
        ctx.backend(request.coding_agent)
    within = run_opening.plan_run_start(
        ctx, run_opening.parse_overrides(request.archetype, request.limit, request.without_role)
    )
    options = spawning.SpawnOptions(
        run_lead.LEAD,
        None,
        request.coding_agent,
        request.model,
        goal=request.prompt,
        counted=False,
        drafts_plan=request.draft,
    )
    lead = run_lead.observe_lead(ctx, within.run)
    what = f"open a run in {within.run.project}" if within.new else f"reconnect to the run {within.run.id}"
    if request.lead and (lead is None or lead.ended):
        spawning.prepare_start(ctx, spawning.plan_spawn(ctx, within, options))
        what += " and start its lead"
    elif lead and request.prompt:
        message = f"{lead.name} is running. Give it the goal with `rostra handoff {lead.name} --prompt-file FILE -x`."
        raise Refused("lead_exists", message, next_action="hand_off", member_id=lead.id)
    if request.approve and not within.run.awaits_approval:
        raise Refused("no_draft", "No drafted plan waits for approval. See `rostra run start --help`.")
    what += ", and approve the drafted plan" if request.approve else ""
    earlier = runs.of_project(ctx, ctx.project) if within.new else None
    left = TASKS.count(ctx.store, f"run_id = ? AND {tasks.UNFINISHED}", earlier.id) if earlier else 0
    note = f"The stopped run {earlier.id} keeps {format_count(left, 'unfinished task')}." if earlier and left else ""

    def execute() -> RunResult:
        run = run_opening.commit_run(ctx, within)
        new = within.new and run.id == within.run.id
        with ctx.store.transaction():
            run = run_changes.set_goal(ctx, run, request.prompt) if request.prompt else run
            if request.draft or request.approve:
                run = run_changes.set_awaits_approval(ctx, run, request.draft)
            if request.approve and lead:
                sending.send(ctx, lead.id, "Your plan is approved. Carry it out.", sender_id=None, run_id=run.id)
        member, how = _ensure_lead(ctx, run, request, options) if request.lead else (lead, "running")
        led = f"Its lead, {member.name}, is {member.state} in pane {member.pane_id}." if member else ""
        led += "" if how == "running" else f" It was {how}."
        return RunResult(
            **run_view.result_fields(run, runs.projects(ctx, run.id), member),
            status="warning" if how != "running" and member and member.state in ("waiting", "unknown") else "ok",
            reason_code="run_started" if new else "run_reconnected",
            message=" ".join(filter(None, [f"{'Opened' if new else 'Reconnected to'} the run {run.id}.", led, note])),
            session_mutated=how != "running",
        )

    return Plan(what, run_view.preview_result(within, lead, note), execute)
