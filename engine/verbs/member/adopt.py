from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Target, mutation
from rostra.engine.fleet import results, targets
from rostra.engine.work.run import run_lead, run_opening
from rostra.engine.work.spawn import spawning


class Request(Struct):
    target: Target
    name: Annotated[str | None, arg("Its name; by default its current name.")] = None
    role: Annotated[str | None, arg("Its role; without one it may only write to the operator.", kind="role")] = None


class Adopted(results.MemberResult, kw_only=True):
    run_id: str | None
    role: str | None


@mutation(
    Request,
    Adopted,
    OPERATOR,
    settle=lambda ctx, request: None,
    examples=["rostra member adopt %3 --name billing -x", "rostra member adopt %5 --role lead -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Adopted]:
    """Add an agent that is already running to the run, under a name.

    The Rostra commands that it runs then act as that member. The agent's own permissions stay as they are.
    """
    member, within = targets.resolve(ctx, request.target), run_opening.plan_current_or_new_run(ctx)
    run_lead.require_adoptable(ctx, within.run, member)
    role = request.role or (member.role if member.run_id == within.run.id else None)
    if role:
        spawning.require_backend(role, spawning.get_role(within.run, role), member.backend)
    if role == run_lead.LEAD:
        run_lead.require_vacant(ctx, within.run, member)
    name = request.name or (
        member.name if member.named else targets.free_name(ctx, member.name, member.project, member.id)
    )
    targets.check_name(ctx, name, member.project, but=member.id)
    place = f"as {name}" + (f", with the role {role}" if role else "")

    def execute() -> Adopted:
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, within)
            adopted = run_lead.adopt_member(ctx, run, member, name, role)
        message = f"Pane {member.pane_id} is in the run {place}."
        return Adopted(
            **results.about(adopted), run_id=run.id, role=role, reason_code="member_adopted", message=message
        )

    preview = Adopted(**results.about(member), run_id=within.stored_id, role=role)
    return Plan(f"adopt the agent in pane {member.pane_id} {place}", preview, execute)
