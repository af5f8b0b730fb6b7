from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.hosts import saved_hosts


class Request(Struct):
    name: Annotated[str, arg("The host.", positional=True, kind="host")]


class Removed(Result, kw_only=True):
    name: str


@mutation(Request, Removed, OPERATOR, supervised=False, examples=["rostra host remove buildbox -x"])
def verb(ctx: Context, request: Request) -> Plan[Removed]:
    """Forget a host. Nothing changes on that machine."""
    name = saved_hosts.get(ctx, request.name).name
    if running := MEMBERS.select(ctx.store, f"place = ? AND {LIVE}", name):
        cause = f"These run on {name}: {', '.join(each.name for each in running)}."
        raise Refused("member_running", cause, remedy="Stop them first.", next_action="stop_member")

    def execute() -> Removed:
        saved_hosts.remove(ctx, name)
        return Removed(name=name, reason_code="host_removed", message=f"Forgot {name}.")

    return Plan(f"forget the host {name}", Removed(name=name), execute)
