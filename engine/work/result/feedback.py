"""Write the prompt that tells an agent why its work cannot land."""

from typing import Literal, NamedTuple

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused
from rostra.engine.system.text import escape_controls
from rostra.engine.work.result import submissions
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed, snapshots
from rostra.engine.workspace.file_lists import name_files

OUTPUT_CHARS = 6000


class Feedback(NamedTuple):
    cause: Literal["check", "conflict"]
    prompt: str


def find_feedback(ctx: Context, place: Place) -> Feedback:
    """Describe the worktree's conflict with its target, or else its failed check. Refuses if it has neither."""
    if place.assignment and place.assignment.state == "submitted":
        message = "This is a task's submitted result. Send it back with `rostra task reopen`."
        raise Refused("task_result", message, next_action="reopen_task")
    asked = submissions.read_worktree_tip(ctx, place, None)
    worktree, target = asked.worktree, asked.target
    with snapshots.scratch_git(worktrees.open_git(ctx, worktree.path)) as (git, _):
        work = snapshots.commit_files(git, worktree.copied)
        tip = landed.join_landed(git, worktree, worktrees.tip(ctx, worktree.project, target))
        conflicts, tree = git.merge_trees(tip, work)[1], git.resolve(work, "tree")
    if conflicts:
        steps = (
            f"Commit your work, merge {target} into your branch, resolve the conflicts so that both changes work, and "
            "commit again. If you cannot run git, use Rostra's tools workspace_commit and workspace_sync."
        )
        return _build("conflict", f"Your work conflicts with {target} in {name_files(conflicts)}. {steps}")
    check = worktree.last_check
    if check and check.verdict == "failed" and check.tree == tree:
        failed = f"The check `{check.command}` failed on your work combined with {target}. Find the cause and mend it."
        return _build_with_output(failed, check.output)
    way = f"`rostra workspace check {worktree.name} -x` checks it."
    message = f"{worktree.name} merges with {target}, and no check has failed on its files as they are now. {way}"
    raise Refused("nothing_to_return", message, next_action="check_worktree")


def _build_with_output(words: str, output: str) -> Feedback:
    output = output if len(output) <= OUTPUT_CHARS else f"[…]\n{output[-OUTPUT_CHARS:]}"
    return _build("check", f"{words} Its output:\n\n{output.strip() or '(none)'}")


def _build(cause: Literal["check", "conflict"], text: str) -> Feedback:
    return Feedback(cause, prompt_queue.normalize_prompt(escape_controls(text)))
