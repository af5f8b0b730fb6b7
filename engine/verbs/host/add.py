import os
import re
import shlex
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused, Usage
from rostra.engine.fleet import remote_fleets
from rostra.engine.hosts import saved_hosts
from rostra.engine.hosts.saved_hosts import HOSTS, Host


class Request(Struct):
    name: Annotated[str, arg("What to call it in --host and --on.", positional=True)]
    ssh_target: Annotated[
        str | None, arg("As you give it to ssh: user@host, or an alias of your ssh config.", positional=True)
    ] = None
    via: Annotated[
        str | None, arg("In place of ssh, the command that runs another there with its input.", metavar="COMMAND")
    ] = None
    copy: Annotated[bool, arg("Give the members that run there the files of [workspace] copy.")] = False
    command: Annotated[str, arg("The command that runs Rostra there, such as ~/.local/bin/rostra.")] = "rostra"
    dir: Annotated[str | None, arg("The folder there in which verbs run; by default the home folder.")] = None


class Added(Result, kw_only=True):
    name: str
    ssh_target: str
    reachable: bool | None = None


def _split_command(via: str) -> list[str]:
    try:
        words = shlex.split(via)
    except ValueError as error:
        raise Usage("invalid_arguments", f"--via is no command: {error}.") from None
    if not words or {"-it", "-ti", "-t", "--tty"} & set(words[1:]):
        raise Usage("invalid_arguments", "--via needs a command that opens no terminal, such as `docker exec -i box`.")
    return [os.path.expanduser(words[0]), *words[1:]]


@mutation(
    Request,
    Added,
    OPERATOR,
    examples=[
        "rostra host add buildbox me@buildbox.local -x",
        "rostra host add gpu gpu --command '~/.local/bin/rostra' -x",
        "rostra host add box --via 'docker exec -i box' -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Added]:
    """Add a machine that runs Rostra.

    Your ssh, or the command of --via, must reach it without asking for anything, such as a password.
    """
    if not re.fullmatch(r"\w[\w.-]{0,63}", request.name):
        raise Usage("invalid_name", "A host's name has up to 64 letters, digits, `_`, `.` and `-`.")
    if (request.ssh_target is None) == (request.via is None):
        raise Usage("invalid_arguments", "Give either SSH_TARGET or --via.")
    if request.via is None and not re.fullmatch(r"[\w\[][\w.@:%/\[\]-]*", request.ssh_target or ""):
        raise Usage("invalid_ssh_target", "SSH_TARGET is user@host or an alias. Put ssh's options in ~/.ssh/config.")
    way = {"ssh_target": request.ssh_target} if request.via is None else {"via": _split_command(request.via)}
    host = Host(name=request.name, copy=request.copy, command=request.command, dir=request.dir, **way)

    def check() -> None:
        if host.name in ctx.config.clusters:
            raise Refused("name_taken", f"The config has a cluster `{host.name}`. Choose another name.")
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
    return Plan(
        f"add {host.ssh_target or shlex.join(host.via)} as {host.name}",
        Added(name=host.name, ssh_target=host.ssh_target),
        execute,
    )
