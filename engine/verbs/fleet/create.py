from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import ANYONE, OPERATOR, Plan, mutation
from rostra.engine.fleet import targets
from rostra.engine.work import leading, opening, runs, spawning, summary
from rostra.engine.work.runs import Overrides
from rostra.engine.work.summary import RunResult


class Request(Struct):
    coding_agent: Annotated[
        str | None,
        arg("The lead's backend; by default the pane's agent, else claude.", kind="backend", metavar="BACKEND"),
    ] = None


@mutation(
    Request, RunResult, ANYONE, terminal=True, settle=lambda ctx, request: None, examples=["rostra fleet create -x"]
)
def verb(ctx: Context, request: Request) -> Plan[RunResult]:
    """Open this project's run, with the calling pane as its lead. Nothing is spawned.

    From then on, what runs in that pane calls as the lead. Only the operator, or that lead again, may do this.
    """
    if not (ctx.caller and ctx.caller.adopted and ctx.caller.role == leading.LEAD):
        ctx.require(OPERATOR)
    within = opening.starting(ctx, Overrides())
    member, known = leading.calling_member(ctx, request.coding_agent)
    spawning.require_backend(leading.LEAD, spawning.role_of(within.run, leading.LEAD), member.backend)
    leading.require_adoptable(ctx, within.run, member)
    leading.require_vacant(ctx, within.run, member)
    name = member.name if member.named else targets.free_name(ctx, leading.LEAD, member.project)
    note = "" if known else "No agent runs there, so its shell is the lead: read its mail with `rostra inbox`."

    def execute() -> RunResult:
        with ctx.store.transaction():
            run = opening.commit(ctx, within)
            lead = member if run.lead_id == member.id else leading.adopt(ctx, run, member, name, leading.LEAD)
        return RunResult(
            **summary.about(run, runs.projects(ctx, run.id), lead),
            reason_code="run_started" if within.new else "run_reconnected",
            message=f"Pane {lead.pane_id} leads the run {run.id} as {lead.name}. {note}".strip(),
        )

    preview = summary.preview(within, replace(member, name=name), note)
    return Plan(f"make pane {member.pane_id} the lead of a run in {within.run.project}", preview, execute)
