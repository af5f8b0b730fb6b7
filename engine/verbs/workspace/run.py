from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.lifecycle import launch
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import turns
from rostra.engine.workspace.lifetime import dev_servers, handmade, setup


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    stop: Annotated[bool, arg("End it, with all that it started.")] = False
    setup: Annotated[bool, arg("Run `copy` and `setup` again instead, as after a failure or a new lock file.")] = False


class Served(Result, kw_only=True):
    name: str
    worktree: str
    running: bool
    port: int | None
    command: str | None = None
    pane_id: str | None = None
    """The pane that shows its output, if it was started just now."""


@mutation(
    Request,
    Served,
    OPERATOR,
    settle=lambda ctx, request: None,
    examples=["rostra workspace run search -x", "rostra workspace run search --stop -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Served]:
    """Start or stop `[workspace] run`, such as a dev server, in a worktree.

    It gets the worktree's port as `$PORT` and `$ROSTRA_PORT`, and a tmux window. It ends when the worktree is removed.
    """
    worktree = worktree_lookup.require_worktree(worktree_lookup.find_place(ctx, request.target))
    name, running = worktree.name, dev_servers.is_running(ctx, worktree)
    preview = Served(name=name, worktree=worktree.path, running=running, port=worktree.port or None)

    def set_up() -> Served:
        setup.set_up_again(ctx, handmade.store_worktree(ctx, worktree))
        way = "" if turns.list_members(ctx, worktree) else f"It has no agent. {setup.describe_start(worktree)}"
        return replace(preview, reason_code="set_up", message=f"{name} is set up. {way}".strip())

    if request.setup:
        if request.stop:
            raise Usage("invalid_arguments", "Give --setup or --stop, not both.")
        setup.require_not_preparing(ctx, worktree)
        return Plan(f"run `copy` and `setup` again in {name}", preview, set_up)

    def stop() -> Served:
        if dev_servers.stop_server(ctx, worktree):
            return replace(preview, reason_code="run_stopped", message=f"Stopped the server of {name}.", running=False)
        return replace(preview, reason_code="not_running", message=f"No server runs in {name}.", running=False)

    if request.stop:
        return Plan(f"stop the server of {name}" if running else "change nothing, since no server runs", preview, stop)
    command = preview.command = dev_servers.find_command(ctx, worktree.project)

    def start() -> Served:
        stored = handmade.store_worktree(ctx, worktree)
        pane_id = dev_servers.start_server(ctx, stored, command, launch.session_name(stored.project))
        done = replace(preview, running=True, port=stored.port, pane_id=pane_id)
        if pane_id is None:
            return replace(done, reason_code="already_running", message=f"It runs already, with port {stored.port}.")
        message = f"Started `{command}` in {name} with port {stored.port}. Its output is in pane {pane_id}."
        return replace(done, reason_code="run_started", message=message)

    return Plan("change nothing, since it runs already" if running else f"run `{command}` in {name}", preview, start)
