import re
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused, Usage
from rostra.engine.hosts import remote_fleets, saved_hosts
from rostra.engine.hosts.saved_hosts import HOSTS, Host


class Request(Struct):
    name: Annotated[str, arg("What to call it in --host.", positional=True)]
    ssh_target: Annotated[
        str, arg("As you give it to ssh: user@host, or an alias of your ssh config.", positional=True)
    ]
    command: Annotated[str, arg("The command that runs Rostra there, such as ~/.local/bin/rostra.")] = "rostra"
    dir: Annotated[str | None, arg("The folder there in which verbs run; by default the home folder.")] = None


class Added(Result, kw_only=True):
    name: str
    ssh_target: str
    reachable: bool | None = None


@mutation(
    Request,
    Added,
    OPERATOR,
    examples=[
        "rostra host add buildbox me@buildbox.local -x",
        "rostra host add gpu gpu --command '~/.local/bin/rostra' -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Added]:
    """Add a machine that runs Rostra.

    Your ssh must reach it without asking for anything, such as a password.
    """
    if not re.fullmatch(r"\w[\w.-]{0,63}", request.name):
        raise Usage("invalid_name", "A host's name has up to 64 letters, digits, `_`, `.` and `-`.")
    if not re.fullmatch(r"[\w\[][\w.@:%/\[\]-]*", request.ssh_target):
        raise Usage("invalid_ssh_target", "SSH_TARGET is user@host or an alias. Put ssh's options in ~/.ssh/config.")
    host = Host(name=request.name, ssh_target=request.ssh_target, command=request.command, dir=request.dir)

    def check() -> None:
        if HOSTS.get(ctx.store, host.name):
            raise Refused("name_taken", f"There is a host `{host.name}` already. `rostra host remove` forgets it.")

    def execute() -> Added:
        with ctx.store.transaction():
            check()
            saved_hosts.add(ctx, host)
        ctx.progress(f"Asking {host.name}")
        remote_fleets.fetch(ctx, host)
        error = saved_hosts.get(ctx, host.name).error
        return Added(
            status="warning" if error else "ok",
            reason_code="host_added",
            message=f"Added {host.name}. {error or 'It answers.'}",
            name=host.name,
            ssh_target=host.ssh_target,
            reachable=error is None,
        )

    check()
    return Plan(f"add {host.ssh_target} as {host.name}", Added(name=host.name, ssh_target=host.ssh_target), execute)
