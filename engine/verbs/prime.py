from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import ANYONE, query
from rostra.engine.errors import join_sentences
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.mail import sending
from rostra.engine.work.run import caller, run_opening, runs
from rostra.engine.work.task import task_view, tasks
from rostra.engine.work.task.task_view import TaskView

BYTES = 15 * 1024
TASK_COUNT = 20
PEER_COUNT = 30
READY_COUNT = 20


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


class TaskLine(Struct, kw_only=True):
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
    """The run's live members, as last observed."""
    projects: list[runs.Project] = []
    ready: list[int] = []
    """The numbers of the first tasks that can be spawned now."""
    task_counts: dict[str, int] = {}
    tasks: list[TaskLine] = []
    """The tasks that are not closed or canceled."""
    has_more: bool = False
    next_cursor: str | None = None
    """The value to pass as `after_task` for the next page."""


def _task_line(task: TaskView) -> TaskLine:
    line = msgspec.convert(task, TaskLine, from_attributes=True)
    return replace(line, title=line.title[:120], waits_for=line.waits_for and line.waits_for[:80].rstrip(","))


@query(
    Request,
    Primed,
    ANYONE,
    columns={
        "peers": ("name", "role", "backend", "state"),
        "projects": ("alias", "target", "root"),
        "tasks": ("number", "stage", "title", "member", "waits_for"),
    },
    examples=["rostra prime --json"],
)
def verb(ctx: Context, request: Request) -> Primed:
    """Tell an agent who it is, its peers and projects, the ready and unfinished tasks, and the verbs it may use."""
    run = run_opening.find_current_run(ctx)
    primed = Primed(
        **caller.identity_fields(ctx, run),
        unread=sending.count_unread(ctx.store, ctx.caller_id),
        verbs=caller.allowed_verbs(ctx),
    )
    told = [primed.message]
    if run and ctx.may("run:read"):
        where = f"run_id = ? AND id != ? AND {LIVE} ORDER BY id IS NOT ?, created_at LIMIT ?"
        peers = MEMBERS.select(ctx.store, where, run.id, ctx.caller_id, run.lead_id, PEER_COUNT)
        primed.peers = msgspec.convert(peers, list[Peer], from_attributes=True)
        primed.projects = runs.projects(ctx, run.id)
    if run and ctx.may("task:read"):
        ready = task_view.read_page(ctx, run.id, tasks.READY, after=None, limit=READY_COUNT, index="tasks_ready")
        primed.ready = [task.number for task in ready.tasks]
        if primed.ready:
            told.append(f"Ready tasks: {', '.join(map(str, primed.ready))}{', and more' if ready.has_more else ''}.")
            primed.message = join_sentences(*told)
        limit = request.limit or TASK_COUNT
        page = task_view.read_page(
            ctx, run.id, tasks.UNFINISHED, after=request.after_task, limit=limit, index="tasks_unfinished"
        )
        primed.task_counts, primed.tasks = tasks.count_by_state(ctx, run.id), [_task_line(task) for task in page.tasks]
        while request.limit is None and len(msgspec.json.encode(primed)) > BYTES and len(primed.tasks) > 1:
            (primed.peers if len(primed.peers) > len(primed.tasks) else primed.tasks).pop()
        primed.has_more = page.has_more or len(primed.tasks) < len(page.tasks)
        if primed.has_more:
            primed.next_cursor = primed.tasks[-1].id
            primed.message = join_sentences(*told, f"There are more tasks: add `--after-task {primed.next_cursor}`.")
    return primed
