"""Remember what the operator chose for new members, so that the dash can offer it again."""

import os
import time

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.backends.values import Permissions
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Result
from rostra.engine.fleet import prompt_titles
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.hosts import places
from rostra.engine.store.table import Table
from rostra.engine.system import checkout
from rostra.engine.system.git import Git

MOST_PROMPTS = 10
MOST_PROJECTS = 20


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
    presets: dict[str, str]
    """The backend of each preset, by name."""
    places: list[str] = []
    """The clusters and hosts that `--on` can name."""
    projects: list[str]
    """The projects in which agents have worked, newest first."""
    files: list[str] = []
    """With --names, the files below the folder that git does not ignore."""
    branches: list[str] = []
    """With --names, the local branches and then the remote ones, each newest first."""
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


def _list_projects(ctx: Context, stored: list[LaunchChoice]) -> list[str]:
    found = ctx.store.rows("SELECT created_at, project FROM members ORDER BY rowid DESC LIMIT 500")
    used = sorted([*map(tuple, found), *((each.at, each.project) for each in stored)], reverse=True)
    return list(filter(os.path.isdir, dict.fromkeys(project for _, project in used)))[:MOST_PROJECTS]


def add_names(ctx: Context, choices: Choices, cwd: str) -> Choices:
    """Add the names that a prompt or a base can be completed with."""
    if not choices.is_repository:
        return choices
    git = Git(cwd, ctx.env)
    files = git.names("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate")
    order = ("--sort=-committerdate", "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)")
    refs = (git.run("for-each-ref", *order, f"refs/{kind}").split() for kind in ("heads", "remotes"))
    branches = [name for names in refs for name in names if name.isprintable()]
    return replace(choices, files=[name for name in files if name.isprintable()], branches=branches)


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
        presets={name: preset.backend for name, preset in ctx.config.presets.items()},
        places=places.list_names(ctx),
        projects=_list_projects(ctx, stored),
        prompts=list(dict.fromkeys(prompt for prompt in prompts if prompt)),
    )
