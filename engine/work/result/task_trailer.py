"""The trailer with which a commit names its task, so that the link survives on the forge."""

from rostra.engine.context import Context
from rostra.engine.work.result import outgoing
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import Worktree


def format_trailer(task_id: str) -> str:
    return f"Rostra-Task: {task_id}"


def add_trailer(ctx: Context, worktree: Worktree, message: str) -> str:
    """Return a commit's message with its task's trailer, if the run lands through pull requests."""
    if not (worktree.task_id and outgoing.lands_by_pull_request(ctx, worktree.run_id)):
        return message
    options = ("--no-divider", "--if-exists=addIfDifferent", "--trailer", format_trailer(worktree.task_id))
    return worktrees.open_git(ctx, worktree.project).run("interpret-trailers", *options, stdin=f"{message.strip()}\n")
