from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import observe
from rostra.engine.hosts import leases
from rostra.engine.lifecycle import stopping
from rostra.engine.store import events
from rostra.engine.system.text import format_count
from rostra.engine.work.run import run_changes, run_view, runs
from rostra.engine.work.run.runs import Run
from rostra.engine.workspace.lifetime import moved_projects


class Request(Struct):
    timeout: Annotated[float, arg("Seconds to wait for the members to end.", metavar="S")] = stopping.STOP_SECONDS
    force: Annotated[bool, arg("Kill members that have not ended by then.")] = False


class Stopped(Result, kw_only=True):
    run_id: str | None
    state: str | None
    stopped: list[str]
    session_mutated: bool = False


def _change_run_state(ctx: Context, run: Run | None, was: str, state: str) -> None:
    with ctx.store.transaction():
        if run and runs.get(ctx, run.id).state == was:
            run_changes.set_state(ctx, run, state)
            events.record(ctx.store, f"run.{state}", run_id=run.id)


@mutation(
    Request,
    Stopped,
    OPERATOR,
    dangerous=True,
    full_disk="run_unrecorded",
    settle=lambda ctx, request: None,
    examples=["rostra stop -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Stopped]:
    """Stop this project's run, and the members that Rostra started in it.

    Tasks, conversations and worktrees are kept for `run recover`. Agents that you started yourself keep running.
    """
    observe.fleet(ctx)
    run = runs.current(ctx)
    leases.warn_of_risks(ctx, ending := run_view.running_members(ctx, run))
    names = [member.name for member in ending]
    moved = moved_projects.warn_if_moved(ctx)
    preview = Stopped(run_id=run and run.id, state=run and run.state, stopped=names)

    def execute() -> Stopped:
        # First, so that nothing more is spawned.
        _change_run_state(ctx, run, "active", "stopping")
        running = run_view.running_members(ctx, run)
        if left := [each.name for each in stopping.stop(ctx, running, request.timeout, force=request.force)]:
            message = f"These were told to end and still run: {', '.join(left)}. Try again, or add --force."
            raise Unavailable("stop_timeout", message, run_id=run and run.id, running=left)
        _change_run_state(ctx, run, "stopping", "stopped")
        idle = not running and not moved and (run is None or run.state == "stopped")
        back = f" Go on later with `rostra run recover {run.id} --reason TEXT -x`." if run else ""
        return Stopped(
            run_id=run and run.id,
            state=run and "stopped",
            stopped=[member.name for member in running],
            reason_code="already_stopped" if idle else "run_stopped" if run or running else "project_moved",
            message=("Nothing was running." if idle else f"Stopped {format_count(len(running), 'member')}.") + back,
            session_mutated=bool(running),
        )

    who = f"{format_count(len(names), 'member')}{': ' if names else ''}{', '.join(names)}"
    return Plan(f"stop {f'the run {run.id} and ' if run else ''}{who}", preview, execute)
