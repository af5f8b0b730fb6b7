import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.system import user_service


class Request(Struct):
    remove: Annotated[bool, arg("Stop the service and delete its file.")] = False


class Service(Result, kw_only=True):
    path: str
    argv: list[str]
    """What the service runs."""
    text: str = ""
    """In a dry run, the file that it would write."""


@mutation(
    Request,
    Service,
    OPERATOR,
    supervised=False,
    settle=lambda ctx, request: None,
    examples=["rostra service install -x", "rostra service install --remove -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Service]:
    """Install a service that brings the autopilot back after a crash or a reboot.

    It is a systemd user unit, or on macOS a launchd agent. It does nothing while no autopilot is on.
    """
    path = user_service.locate_file(ctx.env)
    preview = Service(path=path, argv=list(user_service.ARGV))

    def remove() -> Service:
        user_service.remove(ctx.env)
        return replace(preview, reason_code="service_removed", message="The service is not installed any more.")

    def install() -> Service:
        when = "when the machine starts" if user_service.install(ctx.env) else "when you log in"
        return replace(
            preview, reason_code="service_installed", text="", message=f"The service runs, and starts again {when}."
        )

    if request.remove:
        return Plan(
            f"stop the service and delete {path}" if os.path.exists(path) else "change nothing", preview, remove
        )
    preview.text = user_service.write_text(ctx.env)
    linger = "" if user_service.IS_MACOS else ", and let your services run while you are logged out"
    return Plan(f"write {path}, start that service{linger}", preview, install)
