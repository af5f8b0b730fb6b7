from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import ANYONE, query
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.mail import sending
from rostra.engine.work import caller, run_opening, task_view, tasks
from rostra.engine.work.task_view import TaskView

BYTES = 15 * 1024
TASK_COUNT = 20
PEER_COUNT = 30


class Request(Struct):
    after_task: Annotated[str | None, arg("List the tasks after this one.", kind="task", metavar="ID")] = None
    limit: Annotated[
        int | None,
        arg(f"How many tasks; by default up to {TASK_COUNT}, within 16 KiB.", metavar="N", least=1, most=1000),
    ] = None


class Peer(Struct, kw_only=True):
    name: str
    role: str | None
    backend: str
    state: str
    task_id: str | None


class Line(Struct, kw_only=True):
    id: str
    number: int
    title: str
    state: str
    stage: str
    member: str | None
    assignment_id: str | None
    waits_for: str | None


class Primed(caller.Identity, kw_only=True):
    unread: int
    verbs: list[str]
    peers: list[Peer] = []
    """Living members of the run, as last observed."""
    task_counts: dict[str, int] = {}
    tasks: list[Line] = []
    """Those that are not closed or canceled."""
    has_more: bool = False
    next_cursor: str | None = None
    """For `after_task`."""


def _line(task: TaskView) -> Line:
    line = msgspec.convert(task, Line, from_attributes=True)
    return replace(line, title=line.title[:120], waits_for=line.waits_for and line.waits_for[:80].rstrip(","))


@query(
    Request,
    Primed,
    ANYONE,
    columns={
        "peers": ("name", "role", "backend", "state"),
        "tasks": ("number", "stage", "title", "member", "waits_for"),
    },
    examples=["rostra prime --json"],
)
def verb(ctx: Context, request: Request) -> Primed:
    """Give an agent its bearings: who it is, its peers, the unfinished tasks, and the verbs that it may use."""
    run = run_opening.reading(ctx)
    primed = Primed(**caller.facts(ctx, run), unread=sending.unread(ctx.store, ctx.caller_id), verbs=caller.verbs(ctx))
    if run and ctx.may("run:read"):
        where = f"run_id = ? AND id != ? AND {LIVE} ORDER BY id IS NOT ?, created_at LIMIT ?"
        peers = MEMBERS.select(ctx.store, where, run.id, ctx.caller_id, run.lead_id, PEER_COUNT)
        primed.peers = msgspec.convert(peers, list[Peer], from_attributes=True)
    if run and ctx.may("task:read"):
        limit = request.limit or TASK_COUNT
        page = task_view.page(
            ctx, run.id, tasks.UNFINISHED, after=request.after_task, limit=limit, index="tasks_unfinished"
        )
        primed.task_counts, primed.tasks = tasks.counts(ctx, run.id), [_line(task) for task in page.tasks]
        while request.limit is None and len(msgspec.json.encode(primed)) > BYTES and len(primed.tasks) > 1:
            (primed.peers if len(primed.peers) > len(primed.tasks) else primed.tasks).pop()
        primed.has_more = page.has_more or len(primed.tasks) < len(page.tasks)
        if primed.has_more:
            primed.next_cursor = primed.tasks[-1].id
            primed.message += f" There are more tasks: add `--after-task {primed.next_cursor}`."
    return primed
