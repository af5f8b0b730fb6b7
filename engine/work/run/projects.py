"""Names and finds the projects of a run, and checks that one may be attached."""

import os
import re

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, NotPermitted, Refused, Usage
from rostra.engine.system import checkout
from rostra.engine.system.files import resolve_path
from rostra.engine.system.git import Git
from rostra.engine.work.run.runs import PROJECTS, Project


def draft_project(ctx: Context, run_id: str, root: str, alias: str | None, others: list[Project]) -> Project:
    """Build a project's record without storing it. Its target is the branch that the operator is on."""
    taken = {other.alias for other in others}
    if alias is None:
        stem = re.sub(r"[^\w.-]+", "-", os.path.basename(root)).strip(".-")[:56] or "project"
        alias = next(name for n in range(1, len(taken) + 2) if (name := f"{stem}-{n}" if n > 1 else stem) not in taken)
    require_alias(alias, others)
    return Project(run_id=run_id, alias=alias, root=root, target=current_branch(ctx, root))


def require_alias(alias: str, others: list[Project]) -> None:
    """Check that an alias is valid and not yet taken."""
    if not re.fullmatch(r"\w[\w.-]{0,63}", alias):
        raise Usage("invalid_name", f"`{alias[:80]}` cannot be an alias. Use up to 64 letters, digits, `_`, `.`, `-`.")
    if alias in [other.alias for other in others]:
        raise Refused("name_taken", f"Another project of this run is called `{alias}`. See `rostra project list`.")


def current_branch(ctx: Context, root: str) -> str | None:
    """Return the project's branch that the caller is on.

    From a Rostra worktree or elsewhere, use the main checkout's.
    """
    here = checkout.locate(ctx.cwd)
    ours = resolve_path(ctx.path("worktrees")) + os.sep
    if here.project != root or (here.top or "").startswith(ours):
        here = checkout.locate(checkout.find_main(root))
    if here.top is None or here.branch:
        return here.branch
    return Git(here.top, ctx.env).branch()


def choose_project(ctx: Context, projects: list[Project], name: str | None) -> Project:
    """Return the project with this alias or path. By default, return the caller's, or else the first."""
    if name is None:
        return next((each for each in projects if each.root == ctx.project), projects[0])
    path = resolve_path(os.path.join(ctx.cwd, os.path.expanduser(name)))
    found = [each for each in projects if each.alias == name] or [each for each in projects if each.root == path]
    if not found:
        there = ", ".join(each.alias for each in projects)
        message = f"This run has no project `{name[:200]}`, only {there}. Add one with `rostra project attach PATH -x`."
        raise NotFound("project_not_found", message)
    return found[0]


def require_free(ctx: Context, root: str, run_id: str) -> None:
    """Check that no other run holds the project."""
    if holder := PROJECTS.first(ctx.store, "root = ? AND leased AND run_id != ?", root, run_id):
        message = f"{root} belongs to the run {holder.run_id}. End that first, with `rostra stop -x` in that folder."
        raise Refused("project_leased", message, next_action="stop_other_run", run_id=holder.run_id)


def require_trusted(ctx: Context, root: str) -> None:
    """Check that the caller may attach the project. A member may only under `[projects] trusted_roots`."""
    roots = [resolve_path(os.path.expanduser(each)) for each in ctx.config.projects.trusted_roots]
    if ctx.caller and not any(os.path.commonpath([root, each]) == each for each in roots):
        message = f"{root} is not under `[projects] trusted_roots`, so only the operator may attach it."
        raise NotPermitted("untrusted_root", message)
