"""Finds the members and worktrees of a repository whose folder was renamed, moved or deleted."""

import os
import shlex
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.system import checkout, processes
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.worktrees import WORKTREES


class MovedProject(NamedTuple):
    old: str
    new: str | None
    """None if it is not known where the folder went."""
    members: dict[str, str]
    """The id of each member that Rostra started there and that still runs, by name."""
    worktrees: list[str]

    def describe(self) -> str:
        what = f"{self.old} was moved to {self.new}" if self.new else f"{self.old} is gone"
        running = f" Still running under the old name: {name_files(list(self.members))}." if self.members else ""
        broken = f" Git does not work in these worktrees: {name_files(self.worktrees)}." if self.worktrees else ""
        return f"The project {what}.{running}{broken}"

    def describe_remedy(self) -> str:
        free = self.new and not os.path.lexists(self.old)
        back = f"`{shlex.join(['mv', self.new or '', self.old])}`" if free else f"Move the folder back to {self.old}"
        stops = ", ".join(f"`rostra member stop {each} -x`" for each in list(self.members.values())[:10])
        way = f"{back}, and everything works again. Rename it once you have landed the work and stopped the members."
        return way + (f" To stop them now: {stops}." if stops else "")


def find_moved(ctx: Context) -> list[MovedProject]:
    """Return the other projects whose folders are missing or have become the current project."""
    running = MEMBERS.select(ctx.store, f"origin = 'spawned' AND project != ? AND {LIVE}", ctx.project)
    stored = WORKTREES.select(ctx.store, "kind IN ('work', 'review') AND project != ?", ctx.project)
    ours = set(checkout.list_worktrees(ctx.project)) if stored else set()
    # A copy of a repository names the same worktrees as the original.
    here = {
        each.project for each in stored if each.path in ours and each.path not in checkout.list_worktrees(each.project)
    }
    gone = {project for project in {*(e.project for e in running), *(e.project for e in stored)} if _is_gone(project)}
    for member in running:
        # A process keeps its folder through a rename.
        process = processes.find(member.pid, member.started) if member.project in gone else None
        if process and (folder := process.cwd()) and checkout.locate(folder).project == ctx.project:
            here.add(member.project)
    return [
        MovedProject(
            old,
            ctx.project if old in here else None,
            {each.name: each.id for each in running if each.project == old},
            [each.name for each in stored if each.project == old and os.path.isdir(each.path)],
        )
        for old in sorted(here | gone)
    ]


def _is_gone(project: str) -> bool:
    return not os.path.isdir(project)


def warn_if_moved(ctx: Context) -> bool:
    """Warn if the current project has members or worktrees under an earlier path, and return whether it has."""
    if moved := [each for each in find_moved(ctx) if each.new]:
        ctx.warnings["project_moved"] = " ".join(f"{each.describe()} {each.describe_remedy()}" for each in moved)
    return bool(moved)
