import time
from contextlib import nullcontext
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet import conversation_checks
from rostra.engine.lifecycle import launch, member_worktree, naming, past_conversations, recovery, resume, stopping
from rostra.engine.work.spawn import spawn_limits


class Request(Struct):
    target: Annotated[str, arg("A member, or the id of any conversation.", positional=True, kind="member")]
    name: Annotated[str | None, arg("The new member's name; by default its parent's with `-fork`.")] = None
    model: Annotated[str | None, arg("The model, for this launch only.")] = None
    permissions: Annotated[Permissions | None, arg("What it may do; by default the same as its parent.")] = None
    dir: past_conversations.Folder = None
    new_endpoint: recovery.NewEndpoint = False
    worktree: Annotated[bool, arg("Give it a worktree of its own, with a copy of its parent's files.")] = False
    wait: Annotated[float, arg("Seconds to wait for it to start.", metavar="S")] = launch.WAIT_SECONDS


class Forked(recovery.RecoveryResult, kw_only=True):
    name: str
    forked_from: str
    """The parent's member id. It is empty if the conversation belongs to no member."""
    parent_session_id: str
    worktree: str | None = None
    branch: str | None = None


@mutation(Request, Forked, "member:fork", examples=["rostra fork billing --name billing-idea -x"])
def verb(ctx: Context, request: Request) -> Plan[Forked]:
    """Start a new member on a copy of a member's conversation, or of any other.

    It has the parent's folder, account, role and permissions, but never its task. The parent sees none of its turns.
    """
    parent = past_conversations.resolve(ctx, request.target, OPERATOR)
    conversation_checks.require_here(parent, "be forked")
    # No member makes one that may do more than itself.
    wider = request.permissions or request.dir or request.new_endpoint
    for capability in (*parent.capabilities, *([OPERATOR] if wider else [])):
        ctx.require(capability)
    if not (parent.ended or parent.session_sure) and ctx.backend(parent.backend).records:
        message = f"{parent.name} does not show which conversation it is in. See `rostra attach {parent.id}`."
        raise Refused("conversation_unknown", message, context_preserved=False)
    session_id = conversation_checks.require_stored(ctx, parent)
    conversation_checks.require_known_limits(ctx, parent, request.permissions)
    parent = past_conversations.choose_folder(ctx, parent, request.dir, "fork")
    stem = f"{parent.name}-fork"
    child = launch.new_member(
        ctx,
        name=request.name or naming.choose_name(ctx, parent.project, stem),
        permissions=request.permissions or parent.permissions,
        home_since=time.time(),
        start_limits=parent.start_limits,
        endpoint=None if request.new_endpoint else parent.endpoint,
        named_after_prompt=not request.name and (parent.named_after_prompt or not parent.named),
        **{
            field: getattr(parent, field)
            for field in ("backend", "cwd", "project", "home", "account", "preset", "run_id", "role", "capabilities")
        },
    )
    worktree = None
    if request.worktree:
        ctx.require("member:create")
        child, worktree = member_worktree.plan_fork_worktree(ctx, child)
    child = spawn_limits.check_child(ctx, ctx.caller, child) if ctx.caller else child
    start = launch.prepare(ctx, child, model=request.model, resume=session_id, fork=True)
    recovery.warn_of_own_permissions(ctx, child)
    if parent.task_id and not worktree:
        ctx.warnings["shared_worktree"] = f"It shares the folder of {parent.name}, whose task stays with that member."
    preview = Forked(
        **recovery.result_fields(child),
        name=child.name,
        forked_from="" if past_conversations.is_stand_in(parent) else parent.id,
        parent_session_id=session_id,
        route="new_tab",
        argv=start.argv,
        worktree=worktree.path if worktree else None,
        branch=worktree.branch if worktree else None,
    )

    preview.member_id = preview.state = None

    def execute() -> Forked:
        named = nullcontext(child.name) if request.name else naming.reserve_name(ctx, child.project, stem)
        with named as preview.name, member_worktree.hold_locks(ctx, child, worktree):
            placed, ready = replace(child, name=preview.name), start
            if worktree:
                placed, made = member_worktree.create_fork_worktree(ctx, placed, worktree, parent)
                preview.worktree, preview.branch = made.path, made.branch
            if placed != child:
                ready = launch.prepare(ctx, placed, model=request.model, resume=session_id, fork=True)
            with ctx.store.transaction():
                if ctx.caller:
                    spawn_limits.record_spawn(ctx, placed)
                launch.store_member(ctx, placed)
                if worktree:
                    member_worktree.announce_fork_worktree(ctx, placed, parent)
            launch.start(ctx, ready, 0)
        up = resume.wait_for_conversation(ctx, placed, request.wait)
        if up.session_sure and up.session_id == session_id and up.state != "starting":
            stopping.stop(ctx, [up], force=True)
            message = f"{up.name} opened {parent.name}'s own conversation instead of a copy, and was stopped."
            raise Unavailable("wrong_conversation", message, next_action="inspect_output", member_id=up.id)
        kept = up.session_sure and up.session_id != session_id
        return replace(
            preview,
            **recovery.result_fields(up),
            status="ok" if kept else "warning",
            reason_code="forked_session" if kept else "fork_unconfirmed",
            next_action="observe_target",
            message=f"Forked {parent.name} as {up.name} in pane {up.pane_id}."
            if kept
            else recovery.unconfirmed_message(up),
            context_preserved=kept,
            session_mutated=True,
        )

    where = ", in a new worktree with a copy of its files" if worktree else ""
    return Plan(f"start {child.name} on a copy of {parent.name}'s conversation{where}", preview, execute)
