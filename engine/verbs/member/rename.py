from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.fleet import members, state_rules, targets
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.store import events
from rostra.engine.system.tmux import escape_formats


class Request(Struct):
    target: Target
    name: Annotated[str, arg("Its new name.", positional=True)]


@mutation(Request, MemberResult, "member:rename", examples=["rostra member rename %3 billing -x"])
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """Give a member another name."""
    member = targets.resolve(ctx, request.target)
    targets.check_name(ctx, request.name, member.project, but=member.id)

    def execute() -> MemberResult:
        tmux = ctx.tmux(member.socket)
        if member.launch and (pane := state_rules.own_pane(member, tmux.panes())):
            tmux.run(["rename-window", "-t", pane.id, "--", escape_formats(request.name)])
        with ctx.store.transaction():
            targets.check_name(ctx, request.name, member.project, but=member.id)
            renamed = members.rename(ctx.store, member, request.name)
            events.record(ctx.store, "member.renamed", run_id=member.run_id, member_id=member.id, name=request.name)
        return MemberResult(
            **about(renamed), reason_code="member_renamed", message=f"{member.name} is now {request.name}."
        )

    return Plan(f"rename {member.name} to {request.name}", MemberResult(**about(member)), execute)
