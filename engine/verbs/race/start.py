import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import limits
from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused, RostraError, Usage
from rostra.engine.fleet import freshness, prompt_titles, targets
from rostra.engine.lifecycle import launch, naming
from rostra.engine.system import checkout
from rostra.engine.work.result import races
from rostra.engine.work.spawn import member_creation
from rostra.engine.work.spawn.member_creation import MemberOptions, PlannedMember
from rostra.engine.workspace import race_entries
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.race_entries import RaceEntry

MOST_ENTRIES = 12


class Request(Struct):
    name: Annotated[str, arg("The race's name. Its members' names begin with it.", positional=True)]
    prompt: Annotated[str, arg("The prompt that each gets.", file=True, kind="prose", most=limits.PROMPT_BYTES)]
    coding_agent: Annotated[
        list[str], arg("An entry: a backend, perhaps with a model. Give two or more.", metavar="BACKEND[:MODEL]")
    ] = []
    preset: Annotated[list[str], arg("An entry: a preset of the config.", kind="preset", metavar="NAME")] = []
    dir: Annotated[str | None, arg("A folder of the project; by default the current one.", kind="path")] = None
    base: Annotated[str | None, arg("The branch or commit to start from.", metavar="REV")] = None
    permissions: Annotated[Permissions, arg(member_creation.PERMISSIONS)] = "workspace-write"
    wait: Annotated[float, arg("Seconds to wait for each to come up.", metavar="S")] = launch.WAIT_SECONDS


class StartedEntry(Struct, kw_only=True):
    name: str
    backend: str
    model: str | None
    worktree: str
    state: str | None = None
    problem: str | None = None
    """Why it did not start."""


class Started(Result, kw_only=True):
    name: str
    entries: list[StartedEntry]
    session_mutated: bool = False


def _plan_entries(ctx: Context, request: Request) -> list[PlannedMember]:
    planned: list[PlannedMember] = []
    named = [(*each.partition(":")[::2], "") for each in request.coding_agent]
    for backend, model, preset in [*named, *(("", "", each) for each in request.preset)]:
        options = MemberOptions(
            backend=None if preset else backend,
            preset=preset,
            cwd=request.dir or os.path.realpath(ctx.cwd),
            permissions=request.permissions,
            name=naming.choose_name(
                ctx,
                ctx.project,
                f"{request.name[:32]}-{preset or model.rpartition('/')[2] or backend}",
                [other.start.member.name for other in planned],
            ),
            model=model or None,
            prompt=request.prompt,
            worktree=True,
            base=request.base,
        )
        planned.append(member_creation.plan_member(ctx, options))
    return planned


@mutation(
    Request,
    Started,
    OPERATOR,
    columns={"entries": ("name", "backend", "model", "state", "problem")},
    examples=["rostra race start cache --prompt-file idea.md --coding-agent claude --coding-agent codex -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Started]:
    """Give one prompt to several agents or models, each in a worktree of its own.

    Each is checked with `validate` whenever its turn ends, uncommitted files included.
    """
    if not 2 <= len(request.coding_agent) + len(request.preset) <= MOST_ENTRIES:
        raise Usage("invalid_arguments", f"A race needs --coding-agent or --preset from 2 to {MOST_ENTRIES} times.")
    targets.check_name(ctx, request.name, "")
    if request.dir:
        ctx.project = checkout.locate(request.dir).project
    if request.name in races.list_names(ctx):
        message = f"This project already has a race `{request.name}`. See `rostra race show {request.name}`."
        raise Refused("name_taken", message)
    freshness.refresh(ctx)
    planned = _plan_entries(ctx, request)
    if checking.find_validate(ctx, ctx.project) is None:
        ctx.warnings["no_validate"] = "With no `validate`, the entries are ranked by size alone. See `rostra init`."
    rows, entries = [], []
    for start, worktree, *_ in planned:
        assert worktree
        backend, model = start.member.backend, start.launch.model
        rows.append(StartedEntry(name=start.member.name, worktree=worktree.path, backend=backend, model=model))
        title = prompt_titles.make_title(start.prompt or "")
        entries.append(
            RaceEntry(
                worktree_id=worktree.id,
                project=ctx.project,
                race=request.name,
                prompt=title,
                backend=backend,
                model=model,
            )
        )
    preview = Started(message=planned[0].note, name=request.name, entries=rows)

    def execute() -> Started:
        race_entries.add(ctx, entries)
        launched = []
        for each, row in zip(planned, rows, strict=True):
            try:
                member, made = member_creation.start_member(ctx, each, 0)
                row.worktree = made.path if made else row.worktree
                launched.append((member, row))
            except RostraError as error:
                if not launched:
                    raise
                row.problem = error.message
        for member, row in launched:
            try:
                row.state = launch.wait_until_up(ctx, member, request.wait).state
            except RostraError as error:
                row.problem = error.message
        if failures := [row.name for row in rows if row.problem]:
            ctx.warnings["entry_failed"] = f"These did not start: {', '.join(failures)}."
        started = f"Started {len(rows) - len(failures)} of {len(rows)} entries. See `rostra race show {request.name}`."
        message = f"{started} {preview.message}".strip()
        return replace(preview, reason_code="race_started", message=message, session_mutated=True)

    return Plan(f"start {', '.join(row.name for row in rows)}, each in a new worktree", preview, execute)
