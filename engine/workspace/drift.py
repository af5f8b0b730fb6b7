"""Tells how far each project's targets are from their upstreams, as of the last fetch."""

import os
from contextlib import suppress

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system import checkout, ref_files
from rostra.engine.system.git import Git
from rostra.engine.workspace import remotes

_TARGETS = """SELECT DISTINCT target FROM present_worktrees WHERE project = ?1 AND kind = 'work' AND target NOT IN
    (SELECT branch FROM present_worktrees WHERE project = ?1 AND made_branch AND branch IS NOT NULL) ORDER BY 1"""


class Drift(Struct, frozen=True):
    project: str
    branch: str
    upstream: str
    ahead: int
    behind: int


_known: dict[str, tuple[object, list[Drift]]] = {}


def measure_drift(git: Git, branch: str) -> Drift | None:
    """Compare a branch with its upstream. None if it has none that was fetched."""
    if not (upstream := remotes.find_upstream(git, branch)):
        return None
    counted = git.attempt("rev-list", "--count", "--left-right", f"refs/heads/{branch}...{upstream.ref}", "--")
    return None if counted.code else Drift(git.folder, branch, str(upstream), *map(int, counted.out.split()))


def list_targets(ctx: Context, project: str) -> list[str]:
    """Return the branches that a project's work is meant for, or with no worktree the one that is checked out."""
    return [name for (name,) in ctx.store.rows(_TARGETS, project)] or [*filter(None, [checkout.read_branch(project)])]


def list_drifted(ctx: Context, project: str) -> list[Drift]:
    """Return the targets that differ from their upstreams. Git is asked again only once a ref has changed."""
    if not (os.path.isdir(project) and checkout.is_repository(project)):
        return []
    targets = list_targets(ctx, project)
    stamp = targets, ref_files.stamp_branches(project, "remotes")
    if _known.get(project, (None,))[0] != stamp:
        found = []
        with suppress(RostraError):
            found = [measure_drift(Git(project, ctx.env), each) for each in targets]
        _known[project] = stamp, [each for each in found if each and (each.ahead or each.behind)]
    return _known[project][1]
