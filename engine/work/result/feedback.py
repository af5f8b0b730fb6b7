"""Write the prompt that tells an agent why its work cannot land."""

from typing import Literal, NamedTuple

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused
from rostra.engine.system.text import escape_controls
from rostra.engine.work.result import submissions
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import changes, conflict_markers, inspection, landed, snapshots
from rostra.engine.workspace.checks import verdicts
from rostra.engine.workspace.checks.verdicts import Verdict
from rostra.engine.workspace.file_lists import name_files

OUTPUT_CHARS = 6000


Cause = Literal["check", "conflict", "hook", "comments", "pull_request"]


class Feedback(NamedTuple):
    cause: Cause
    prompt: str


def find_feedback(ctx: Context, place: Place) -> Feedback:
    """Describe the work's conflict with its target, or what a hook or its check said. Refuses if nothing failed."""
    asked = submissions.find_work_to_check(ctx, place)
    name, target = asked.name, asked.target
    with snapshots.scratch_git(worktrees.open_git(ctx, asked.project)) as (git, _):
        change = changes.read_change(git, asked)
        conflicts = landed.merge_work(git, change.start, change.base, change.work)[1]
        found = inspection.inspect_change(ctx, git, change)
    verdict = verdicts.find_of_work(ctx, asked.get_worktree().id, change.tree)
    if verdict and verdict.kind == "hook":
        return _quote_output("hook", "A git hook refused the commit of your work.", verdict)
    if marked := conflict_markers.list_marked_files(worktrees.open_git(ctx, place.path)):
        steps = "Resolve them so that both changes work, and commit."
        return _build("conflict", f"A merge is open, and conflict markers are still in {name_files(marked)}. {steps}")
    if marked := [each.path for each in found if each.kind == "conflict_markers"]:
        return _build("conflict", f"Conflict markers are still in {name_files(marked)}. Resolve them, and commit.")
    if conflicts:
        steps = (
            f"Commit your work, merge {target} into your branch, resolve the conflicts so that both changes work, and "
            "commit again. If you cannot run git, use Rostra's tools workspace_commit and workspace_sync."
        )
        return _build("conflict", f"Your work conflicts with {target} in {name_files(conflicts)}. {steps}")
    if verdict and not verdict.passed:
        return _quote_output(
            "check", f"The check `{verdict.command}` failed on your work combined with {target}.", verdict
        )
    way = f"`rostra workspace check {name} -x` checks it."
    message = f"{name} merges with {target}, and no check has failed on its files as they are now. {way}"
    raise Refused("nothing_to_return", message, next_action="check_worktree")


def describe_comments(comments: list[str]) -> Feedback:
    return _build(
        "comments", "\n".join(["I have reviewed your changes. Please address these comments:", "", *comments])
    )


def _quote_output(cause: Cause, words: str, verdict: Verdict) -> Feedback:
    output = verdict.output or ""
    output = output if len(output) <= OUTPUT_CHARS else f"[…]\n{output[-OUTPUT_CHARS:]}"
    return _build(cause, f"{words} Find the cause and mend it. Its output:\n\n{output.strip() or '(none)'}")


def _build(cause: Cause, text: str) -> Feedback:
    return Feedback(cause, prompt_queue.normalize_prompt(escape_controls(text)))
