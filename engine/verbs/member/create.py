import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import backends, limits
from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import NotFound
from rostra.engine.fleet import freshness
from rostra.engine.lifecycle import launch, member_worktree
from rostra.engine.system import checkout
from rostra.engine.system.text import format_count
from rostra.engine.work import spawn_limits
from rostra.engine.workspace import worktrees

PERMISSIONS = (
    "read-only cannot edit; workspace-write edits and runs commands unattended; interactive asks first; "
    "own is the agent as you have set it up."
)


class Request(Struct):
    name: Annotated[str, arg("The new member's name.", positional=True)]
    coding_agent: Annotated[str, arg("Its backend.", kind="backend", metavar="BACKEND")] = backends.DEFAULT
    model: Annotated[str | None, arg("The model, as that agent names it.")] = None
    prompt: Annotated[str | None, arg("Its first prompt.", file=True, kind="prose", most=limits.PROMPT_BYTES)] = None
    dir: Annotated[str | None, arg("Its folder; by default the current one.", kind="path")] = None
    worktree: Annotated[bool, arg("Give it a git worktree, a branch and a port of its own.")] = False
    permissions: Annotated[Permissions, arg(PERMISSIONS)] = "workspace-write"
    account: Annotated[str | None, arg("Its account's label; by default the chosen one.", kind="account")] = None
    wait: Annotated[float, arg("Seconds to wait for it to come up.", metavar="S")] = launch.WAIT_SECONDS


class Created(Result, kw_only=True):
    name: str
    backend: str
    cwd: str
    argv: list[str]
    permissions: str
    enforced_by: str
    account: str | None = None
    worktree: str | None = None
    branch: str | None = None
    member_id: str | None = None
    state: str | None = None
    pane_id: str | None = None
    session_id: str | None = None
    item_id: str | None = None
    """The id of the first prompt, which `inbox list --all` shows."""
    session_mutated: bool = False


@mutation(
    Request,
    Created,
    "member:create",
    examples=[
        "rostra member create billing -x",
        "rostra member create search --worktree -x",
        "rostra member create api --coding-agent codex --prompt-file task.md -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Created]:
    """Start an agent in a new tmux window, without switching to it."""
    cwd = request.dir or os.path.realpath(ctx.cwd)
    if not os.path.isdir(cwd):
        raise NotFound("folder_missing", f"The folder {cwd} does not exist.")
    backend = ctx.backend(request.coding_agent)
    prompt = None if request.prompt is None else prompt_queue.normalize_prompt(request.prompt)
    freshness.refresh(ctx)
    project = checkout.locate(cwd).project
    member = launch.new_member(
        ctx,
        name=request.name,
        backend=backend.name,
        cwd=cwd,
        project=project,
        permissions=request.permissions,
        account=request.account,
    )
    member, worktree = member_worktree.plan_own_worktree(ctx, member) if request.worktree else (member, None)
    member = spawn_limits.check_child(ctx, ctx.caller, member) if ctx.caller else member
    start = launch.prepare(ctx, member, model=request.model, prompt=prompt, admit=spawn_limits.record_spawn)
    left = len(worktrees.uncommitted_changes(ctx, top)) if worktree and (top := checkout.locate(cwd).top) else 0
    note = f"Its worktree lacks your uncommitted changes to {format_count(left, 'file')}." if left else ""
    preview = Created(
        message=note,
        name=member.name,
        backend=backend.name,
        cwd=member.cwd,
        worktree=worktree.path if worktree else None,
        branch=worktree.branch if worktree else None,
        argv=start.argv,
        permissions=request.permissions,
        enforced_by=backend.enforcement,
        account=member.account,
    )

    def execute() -> Created:
        if worktree:
            with member_worktree.hold_locks(ctx, member, worktree):
                placed, reserved = member_worktree.reserve_for_member(ctx, member, worktree)
                up, made = member_worktree.start_in_worktree(
                    ctx,
                    reserved,
                    lambda _: launch.prepare(
                        ctx, placed, model=request.model, prompt=prompt, admit=spawn_limits.record_spawn
                    ),
                    request.wait,
                )
            preview.cwd, preview.worktree, preview.branch = up.cwd, made.path, made.branch
        else:
            up = launch.start(ctx, start, request.wait)
        first = prompt_queue.ITEMS.first(ctx.store, "operation_id = ?", ctx.operation_id)
        needs = f" ({up.reason}); see `rostra attach {up.name}`" if up.state in ("waiting", "unknown") else ""
        return replace(
            preview,
            status="warning" if needs else "ok",
            reason_code="member_created",
            next_action="observe_target",
            message=f"Started {up.name} in pane {up.pane_id}. It is {up.state}{needs}. {note}".strip(),
            member_id=up.id,
            state=up.state,
            pane_id=up.pane_id,
            session_id=up.session_id,
            item_id=first and first.id,
            session_mutated=True,
        )

    return Plan(f"start {backend.name} as {member.name} in {member.cwd}", preview, execute)
