"""Takes a closed task's landing back off its target, and opens the task again."""

import time
from typing import Literal

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import holds
from rostra.engine.work.run import night_branch, runs
from rostra.engine.work.task import task_graph, tasks
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import hooks, landed
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.landing import attempts

Sequel = Literal["retry", "drop"]


def build_revert(ctx: Context, git: Git, task: Task, work: Assignment, *, sign: bool = False) -> Submission:
    """Return a commit that undoes the task's landing, on top of that landing."""
    landing = attempts.find_landing(ctx, work.worktree_id or "", work.result or "")
    if not (landing and landing.before and landing.commit and work.target):
        message = f"Rostra has no record of commits that it landed for task {task.number}. Use `git revert` if any did."
        raise Refused("nothing_to_revert", message, next_action="inspect_task")
    night = night_branch.find_landed_night(ctx, work.project, work.target, landing.commit)
    target = (night and night.target) or work.target
    if target == work.target and not landed.find_copy(git, landing.commit, worktrees.tip(ctx, work.project, target)):
        message = f"{work.target} no longer has the landing of task {task.number}, {landing.commit[:12]}."
        raise Refused("nothing_to_revert", message, next_action="inspect_repository")
    title = f'Revert "{task.title}"'
    where = f" of the branch {work.target}" if night else ""
    message = f"{title}\n\nThis reverts the commits {landing.before[:12]}..{landing.commit[:12]}{where}."
    sign = sign and hooks.read_settings(ctx, work.project).sign
    commit = git.commit_tree(f"{landing.before}^{{tree}}", [landing.commit], message, sign)
    return Submission(work.project, title, target, commit, title, base=landing.commit, own_making=True)


def note_landed_night(ctx: Context, revert: Submission, work: Assignment) -> None:
    """Keep the night that took a task to the target from landing it again, once it is reverted there."""
    if night := night_branch.find_landed_night(ctx, work.project, work.target or "", revert.base or ""):
        night_branch.note_landed(ctx, night, revert.base or "")


def reopen_task(ctx: Context, task: Task, work: Assignment, reason: str, then: Sequel | None) -> Task:
    """Open a closed task again, and cancel it, or with no `then` park it.

    Its next worker is told the reason, and its dependents wait for it again.
    """
    with ctx.store.transaction():
        runs.get_active(ctx, task.run_id)
        assignments.update(ctx, work, "reverted", report=reason)
        holds.withdraw_releases(ctx, task.id)
        evidence = (
            None if then else f"It was reverted, and waits to be unparked or canceled: {' '.join(reason.split())}"
        )
        opened = {"assignment_id": None, "closed_at": None, "summary": None, "parked": not then, "evidence": evidence}
        task = tasks.change_state(ctx, task, "open", "reverted", by=None, **opened)
        if then == "drop":
            return tasks.change_state(ctx, task, "canceled", "canceled", summary=reason, closed_at=time.time())
        return task


def list_later_landings(ctx: Context, task: Task, paths: list[str]) -> list[Task]:
    """Return the closed tasks that changed one of these files after the task had landed."""
    where = """project = ? AND outcome = 'integrated' AND task_id != ? AND rowid >
        (SELECT max(rowid) FROM integrations WHERE task_id = ? AND outcome = 'integrated') ORDER BY rowid DESC"""
    later = attempts.INTEGRATIONS.select(ctx.store, where, task.project, task.id, task.id)
    ids = dict.fromkeys(each.task_id for each in later if set(each.files).intersection(paths))
    return [found for each in ids if (found := tasks.TASKS.get(ctx.store, each)) and found.state == "closed"]


def list_all_dependents(ctx: Context, task: Task) -> list[Task]:
    """Return the tasks that depend on it, directly or through others, less the canceled ones."""
    found = {each.id: each for each in task_graph.list_dependents(ctx, task.id)}
    queue = list(found)
    for task_id in queue:
        new = {each.id: each for each in task_graph.list_dependents(ctx, task_id) if each.id not in found}
        found |= new
        queue += new
    return sorted((each for each in found.values() if each.state != "canceled"), key=lambda each: each.number)
