"""Finds the pull requests that the user should be notified of."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.forge import view
from rostra.engine.forge.records import PULLS, WATCHED
from rostra.engine.work.run import runs
from rostra.engine.work.run.drives import DRIVES, ON

_WORDS = {"halted": "needs you", "red": "is red", "ready": "is ready to merge"}


class PullNews(NamedTuple):
    pull_id: str
    text: str
    project: str
    detail: str
    """Each is told once."""


def find_news(ctx: Context) -> Iterator[PullNews]:
    for pull in PULLS.select(ctx.store, f"facts IS NOT NULL AND {WATCHED}"):
        shown = view.build_view(ctx, pull)
        about = f"Pull request #{shown.number} of {shown.name}"
        project = f"({os.path.basename(shown.project)})"
        if shown.needs in _WORDS and not (shown.needs == "ready" and _is_merged_by_autopilot(ctx, pull.worktree_id)):
            text = f"{about} {_WORDS[shown.needs]} {project}. {shown.why}"
            # One that was ready before its checks reported is news again once they have passed.
            checks = shown.checks if shown.needs == "ready" else None
            yield PullNews(pull.id, text, shown.project, f"{shown.needs} {checks} {pull.halt_code} {pull.head}")
        if pull.tended and (held := pull.held_comments):
            yield PullNews(pull.id, f"{about} has comments that wait for you {project}", shown.project, held[-1].id)


def _is_merged_by_autopilot(ctx: Context, worktree_id: str) -> bool:
    where = f"{ON} AND run_id = (SELECT run_id FROM worktrees WHERE id = ? AND assigned)"
    drive = DRIVES.first(ctx.store, where, worktree_id)
    return drive is not None and runs.policy(runs.get(ctx, drive.run_id)).drive.merge
