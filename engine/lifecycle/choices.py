"""Remember what the operator chose for new members, so that the dash can offer it again."""

import time

from msgspec import Struct

from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Result
from rostra.engine.fleet import prompt_titles
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.store.table import Table
from rostra.engine.system import checkout

MOST_PROMPTS = 10


class LaunchChoice(Struct, kw_only=True):
    project: str
    at: float
    coding_agent: str
    model: str | None
    permissions: Permissions
    worktree: bool
    account: str | None


LAUNCH_CHOICES = Table("launch_choices", LaunchChoice)


class Choices(Result, kw_only=True):
    project: str
    is_repository: bool
    branch: str | None
    """The branch that a new worktree would start from."""
    last: LaunchChoice | None
    """What you chose for this project's newest member."""
    models: dict[str, list[str]]
    """The models used before in any project, by backend, newest first."""
    prompts: list[str]
    """The first prompts of this project's members, newest first, as their agents have recorded them."""


def remember_choice(
    ctx: Context,
    project: str,
    *,
    coding_agent: str,
    model: str | None,
    permissions: Permissions,
    worktree: bool,
    account: str | None,
) -> None:
    """Store a launch that worked. A project keeps one row for each backend and model."""
    choice = LaunchChoice(
        project=project,
        at=time.time(),
        coding_agent=coding_agent,
        model=model,
        permissions=permissions,
        worktree=worktree,
        account=account,
    )
    with ctx.store.transaction():
        LAUNCH_CHOICES.delete(
            ctx.store, "project = ? AND coding_agent = ? AND model IS ?", project, coding_agent, model
        )
        LAUNCH_CHOICES.insert(ctx.store, choice)


def read_choices(ctx: Context, cwd: str) -> Choices:
    where = checkout.locate(cwd)
    stored = LAUNCH_CHOICES.select(ctx.store, "1 ORDER BY rowid DESC")
    models: dict[str, list[str]] = {}
    for each in stored:
        if each.model and each.model not in models.setdefault(each.coding_agent, []):
            models[each.coding_agent].append(each.model)
    own = "project = ? AND launch AND role IS NULL AND parent_id IS NULL ORDER BY created_at DESC LIMIT ?"
    recent = MEMBERS.select(ctx.store, own, where.project, MOST_PROMPTS)
    prompts = [prompt_titles.read_first_prompt(ctx, member) for member in recent]
    return Choices(
        project=where.project,
        is_repository=where.top is not None,
        branch=where.branch,
        last=next((each for each in stored if each.project == where.project), None),
        models=models,
        prompts=list(dict.fromkeys(prompt for prompt in prompts if prompt)),
    )
