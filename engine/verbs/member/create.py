import os
from contextlib import suppress
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import backends, limits
from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.delivery import attachments, guard, prompt_queue
from rostra.engine.errors import RostraError, Usage
from rostra.engine.fleet import freshness
from rostra.engine.forge import starting
from rostra.engine.forge.starting import Origin
from rostra.engine.hosts import places
from rostra.engine.lifecycle import choices, launch, presets, sandboxing
from rostra.engine.work.spawn import member_creation, standby
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import Worktree


class Request(Struct):
    name: Annotated[str | None, arg("The new member's name; by default from its prompt.", positional=True)] = None
    coding_agent: Annotated[
        str | None,
        arg(f"Its backend; by default the preset's, or {backends.DEFAULT}.", kind="backend", metavar="BACKEND"),
    ] = None
    model: Annotated[str | None, arg("The model, as that agent names it.")] = None
    preset: presets.PresetName = None
    prompt: Annotated[str | None, arg("Its first prompt.", file=True, kind="prose", most=limits.PROMPT_BYTES)] = None
    attach: attachments.Attach = []
    dir: Annotated[str | None, arg("Its folder; by default the current one.", kind="path")] = None
    worktree: Annotated[bool, arg("Give it a git worktree, a branch and a port of its own.")] = False
    branch: Annotated[str | None, arg("An existing branch, local or remote, to work on in a new worktree.")] = None
    base: Annotated[
        str | None,
        arg("Start a new worktree from this branch, commit or worktree. With --branch, its target.", metavar="REV"),
    ] = None
    upstream: Annotated[bool, arg("Start a new worktree from the fetched upstream of its target.")] = False
    issue: Annotated[int | None, arg("Work on this issue of the forge, in a new worktree.", metavar="N")] = None
    pr: Annotated[int | None, arg("Work on this pull request, in a new worktree.", metavar="N")] = None
    trust: Annotated[
        str | None, arg("With --pr from a fork: its head, which you have read and trust.", metavar="COMMIT")
    ] = None
    permissions: Annotated[Permissions, arg(member_creation.PERMISSIONS)] = "workspace-write"
    account: Annotated[str | None, arg("Its account's label; by default the chosen one.", kind="account")] = None
    on: places.On = None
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
    base: str | None = None
    """The branch or commit that its worktree is based on."""
    member_id: str | None = None
    state: str | None = None
    pane_id: str | None = None
    session_id: str | None = None
    item_id: str | None = None
    """The id of the first prompt, which `inbox list --all` shows."""
    session_mutated: bool = False


def _name_base(ctx: Context, request: Request, worktree: Worktree) -> str:
    """Name what a worktree starts from: a commit, if that came from the remote and is not the local target's tip."""
    fetched = request.upstream or request.pr or (ctx.config.forge.start_from == "upstream" and not request.branch)
    if fetched and worktree.base != worktrees.resolve_commit(ctx, worktree.project, f"refs/heads/{worktree.target}"):
        return worktree.base if request.upstream else request.base or worktree.base
    return request.base or worktree.target or worktree.base


def _read_origin(ctx: Context, request: Request, folder: str) -> Origin | None:
    """Read the issue or the pull request that the member starts from, if any."""
    if request.trust is not None and request.pr is None:
        raise Usage("invalid_arguments", "--trust goes with --pr.")
    if request.upstream and request.branch:
        raise Usage("invalid_arguments", "Give --upstream or --branch, not both.")
    if any(number is not None and not 0 < number < 2**31 for number in (request.issue, request.pr)):
        raise Usage("invalid_arguments", "--issue and --pr take the number that the forge shows, such as 41.")
    if request.pr is None and request.issue is None:
        return None
    if request.pr is None:
        return starting.read_issue(ctx, folder, request.issue or 0, request.prompt)
    if request.issue or request.branch or request.base or request.upstream:
        raise Usage("invalid_arguments", "--pr takes none of --issue, --branch, --base and --upstream.")
    return starting.read_pull(ctx, folder, request.pr, request.prompt, request.trust)


@mutation(
    Request,
    Created,
    "member:create",
    examples=[
        "rostra member create billing -x",
        "rostra member create search --worktree -x",
        "rostra member create --worktree --prompt-file idea.md -x",
        "rostra member create --branch origin/fix-login -x",
        "rostra member create search --on night -x",
        "rostra member create --issue 41 --upstream -x",
        "rostra member create api --coding-agent codex --prompt-file task.md -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Created]:
    """Start an agent in a new tmux window, without switching to it."""
    freshness.refresh(ctx)
    folder = request.dir or os.path.realpath(ctx.cwd)
    origin = _read_origin(ctx, request, folder)
    options = member_creation.MemberOptions(
        backend=request.coding_agent,
        cwd=folder,
        upstream=request.upstream,
        permissions=request.permissions,
        name=request.name,
        model=request.model,
        preset=request.preset,
        prompt=request.prompt,
        images=request.attach,
        account=request.account,
        worktree=request.worktree,
        branch=request.branch,
        base=request.base,
        place=request.on,
    )
    planned = starting.plan_member(ctx, options, origin) if origin else member_creation.plan_member(ctx, options)
    member, worktree, note = planned.start.member, planned.worktree, planned.note
    preview = Created(
        message=note,
        name=member.name,
        backend=member.backend,
        cwd=member.cwd,
        worktree=worktree.path if worktree else None,
        branch=worktree.branch if worktree else None,
        base=_name_base(ctx, request, worktree) if worktree else None,
        argv=planned.start.argv,
        permissions=planned.start.launch.permissions or "own",
        enforced_by=places.describe_enforcement(ctx, member.place)
        if member.place
        else sandboxing.describe_enforcement(ctx.backend(member.backend), planned.start.launch),
        account=member.account,
    )

    def execute() -> Created:
        if origin and worktree:
            origin.link(worktree)
        taken = None if origin else standby.take_standby(ctx, planned)
        up, made = taken or member_creation.start_member(ctx, planned, request.wait)
        if taken and up.state == "starting":
            up = launch.wait_until_up(ctx, up, request.wait)
        if request.prompt and up.blocker is None:
            # If this fails, the supervisor types it.
            with suppress(RostraError):
                guard.advance_queue(ctx, up.id, fresh=False)
        if made:
            preview.cwd, preview.worktree, preview.branch = up.cwd, made.path, made.branch
        if ctx.caller is None:
            choices.remember_choice(
                ctx,
                up.project,
                coding_agent=up.backend,
                model=request.model,
                permissions=request.permissions,
                worktree=made is not None,
                account=request.account,
            )
        first = prompt_queue.ITEMS.first(ctx.store, "operation_id = ?", ctx.operation_id)
        needs = f" ({up.reason}); see `rostra attach {up.name}`" if up.state in ("waiting", "unknown") else ""
        return replace(
            preview,
            status="warning" if needs else "ok",
            reason_code="member_created",
            next_action="observe_target",
            message=f"Started {up.name} {up.where}. It is {up.state}{needs}. {note}".strip(),
            name=up.name,
            member_id=up.id,
            state=up.state,
            pane_id=up.pane_id,
            session_id=up.session_id,
            item_id=first and first.id,
            session_mutated=True,
        )

    where = f"on {member.place}, and keep a copy of its files in" if member.place else "in"
    return Plan(f"start {member.backend} as {member.name} {where} {member.cwd}", preview, execute)
