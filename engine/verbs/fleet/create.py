from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import ANYONE, OPERATOR, Plan, mutation
from rostra.engine.fleet import targets
from rostra.engine.work.run import run_lead, run_opening, run_view, runs
from rostra.engine.work.run.run_view import RunResult
from rostra.engine.work.run.runs import Overrides
from rostra.engine.work.spawn import spawning


class Request(Struct):
    coding_agent: Annotated[
        str | None,
        arg("The lead's backend; by default the pane's agent, else claude.", kind="backend", metavar="BACKEND"),
    ] = None


@mutation(
    Request, RunResult, ANYONE, terminal=True, settle=lambda ctx, request: None, examples=["rostra fleet create -x"]
)
def verb(ctx: Context, request: Request) -> Plan[RunResult]:
    """Open this project's run, with the calling pane as its lead.

    No agent is started. From then on, commands in that pane act as the lead. Only the operator or that same lead may
    run this.
    """
    if not (ctx.caller and ctx.caller.adopted and ctx.caller.role == run_lead.LEAD):
        ctx.require(OPERATOR)
    within = run_opening.plan_run_start(ctx, Overrides())
    member, known = run_lead.calling_member(ctx, request.coding_agent)
    spawning.require_backend(run_lead.LEAD, spawning.get_role(within.run, run_lead.LEAD), member.backend)
    run_lead.require_adoptable(ctx, within.run, member)
    run_lead.require_vacant(ctx, within.run, member)
    name = member.name if member.named else targets.free_name(ctx, run_lead.LEAD, member.project)
    note = "" if known else "No agent runs there, so its shell is the lead: read its mail with `rostra inbox`."

    def execute() -> RunResult:
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, within)
            lead = member if run.lead_id == member.id else run_lead.adopt_member(ctx, run, member, name, run_lead.LEAD)
        return RunResult(
            **run_view.result_fields(run, runs.projects(ctx, run.id), lead),
            reason_code="run_started" if within.new else "run_reconnected",
            message=f"Pane {lead.pane_id} leads the run {run.id} as {lead.name}. {note}".strip(),
        )

    preview = run_view.preview_result(within, replace(member, name=name), note)
    return Plan(f"make pane {member.pane_id} the lead of a run in {within.run.project}", preview, execute)
