"""The steps around a landing: commit what is uncommitted before it, and stop the members and clean up after it."""

from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.errors import Refused
from rostra.engine.fleet import members, prompt_titles
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases
from rostra.engine.lifecycle import discarding, stopping
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import submissions
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import submodules, turns, worktrees
from rostra.engine.workspace.change import committing
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.checkpoint import checkpoints, undo_choice
from rostra.engine.workspace.file_lists import name_files, refuse_files
from rostra.engine.workspace.landing.pipeline import Options
from rostra.engine.workspace.lifetime import cleaning, ignored_files, removal
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class WrapUp(NamedTuple):
    message: str | None = None
    """The message of the commit to make first, if one is needed."""
    files: list[str] = []
    cleanup: discarding.PlannedDiscard | None = None


def plan_steps(ctx: Context, place: Place, *, commit: bool, message: str | None, clean: bool) -> WrapUp:
    """Check the steps before and after a landing, with no effect. Refuses during a turn."""
    if not (commit or clean):
        return WrapUp()
    if place.assignment and (place.assignment.open or place.by_assignment):
        ways = "Land its submitted result without them, then run `rostra task close` and `rostra workspace clean`."
        raise Refused("task_result", f"--commit and --clean are not for a task's worktree. {ways}")
    worktree = worktree_lookup.require_writable(ctx, place)
    worktree_lookup.require_in_charge(ctx, worktree)
    if commit:
        ctx.require("workspace:commit")
    if clean:
        ctx.require("workspace:clean")
        ctx.require("member:stop")
    inside = turns.require_no_turn(ctx, worktree)
    steps = WrapUp()
    if not worktrees.is_clean(ctx, worktree.path):
        if not commit:
            sentence = "Not committed, so the worktree could not be removed: {files}. Add --commit."
            raise refuse_files("dirty_worktree", sentence, worktrees.dirty_files(ctx, worktree.path), "commit_first")
        submodules.require_no_edits(ctx, worktree.path)
        steps = WrapUp(message or propose_message(ctx, worktree), committing.check_commit(ctx, worktree))
    if clean and worktree.made_by_hand:
        ctx.warnings["worktree_kept"] = "You made this worktree, so it stays, and so do its members."
    elif clean and (unsent := _describe_unsent(ctx, inside)):
        ctx.warnings["worktree_kept"] = f"{unsent} So that nothing of it is lost, the worktree and its members stay."
    elif clean and (edited := sorted(filter(worktree.edited, worktree.copied))):
        way = f"`rostra workspace discard {worktree.name} -x` removes it."
        ctx.warnings["worktree_kept"] = f"The worktree stays, since its copy of {name_files(edited)} was edited. {way}"
    elif clean:
        steps = steps._replace(cleanup=discarding.plan_discard(ctx, worktree))
    return steps


def propose_message(ctx: Context, worktree: Worktree) -> str:
    """Return a commit message: the first line of the first prompt, or of the latest once there is a commit.

    The latest does not count if it was Rostra's own, such as a notice or a failed check. Nor does one that was undone.
    """
    first = worktrees.tip(ctx, worktree.path) == worktree.base
    for member in turns.list_members(ctx, worktree)[:1]:
        typed = ITEMS.first(ctx.store, "member_id = ? AND typed_at IS NOT NULL ORDER BY typed_at DESC", member.id)
        is_ours = typed and (typed.kind != "prompt" or typed.key)
        latest = None if first or is_ours else prompt_titles.read_last_prompt(ctx, member)
        title = prompt_titles.make_title(latest.text if latest else prompt_titles.read_first_prompt(ctx, member) or "")
        if subject := undo_choice.replace_undone_title(checkpoints.list_checkpoints(ctx, worktree), title):
            return subject
    words = worktree.name.replace("-", " ")
    return words[0].upper() + words[1:]


def describe_steps(steps: WrapUp, landing: list[str]) -> str:
    """Say in one sentence what will happen. `landing` has the steps between the commit and the cleanup."""
    subject = (steps.message or "").strip().partition("\n")[0]
    words = [f'commit {format_count(len(steps.files), "file")} as "{subject}"'] if steps.message else []
    words, lost = words + landing, ""
    if steps.cleanup:
        words += [f"stop {', '.join(each.name for each in steps.cleanup.members)}"] if steps.cleanup.members else []
        words.append("remove the worktree")
        lost = ignored_files.describe_ignored(steps.cleanup.ignored)
    listed = ", then ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
    return f"{listed}; {lost}" if lost else listed


def commit_files(ctx: Context, submission: Submission, message: str, options: Options) -> Submission:
    """Commit everything in the worktree, unless a turn has begun meanwhile. Return the submission of its new tip."""
    submission = submissions.store_worktree(ctx, submission)
    with turns.hold_prompts(ctx, worktree := submission.get_worktree()):
        committing.commit_all(ctx, submission, message, options.expect, options.allow)
        return submission._replace(result=worktrees.tip(ctx, worktree.path), with_files=False)


def _describe_unsent(ctx: Context, inside: list[Member]) -> str:
    found = (describe(ctx, member) for member in inside for describe in (turns.describe_unsent, leases.describe_risk))
    return " ".join(f"{words}." for words in found if words)


def clean_up(ctx: Context, planned: discarding.PlannedDiscard, landed: str) -> tuple[list[str], bool]:
    """Stop the members and remove the worktree, unless it has gained work since the commit `landed`.

    Return who was stopped, and whether it was removed. The landing has happened, so an obstacle is a warning.
    """
    worktree, stopped = planned.worktree, list[str]()
    try:
        with turns.hold_prompts(ctx, worktree) as inside, ctx.locks.hold(worktree.id, what=worktree.name):
            if worktrees.tip(ctx, worktree.path) != landed or not worktrees.is_clean(ctx, worktree.path):
                raise Refused("dirty_worktree", "It has work that has not landed.")
            if unsent := _describe_unsent(ctx, inside):
                raise Refused("unsent_text", unsent)
            living = [member for member in inside if member.asleep or not member.ended]
            left = {member.id for member in stopping.stop(ctx, living, force=True)}
            stopped = [member.name for member in living if member.id not in left]
            reason, files = cleaning.assess_removal(ctx, WORKTREES.get(ctx.store, worktree.id) or worktree, ())
            if reason != cleaning.REMOVABLE:
                why = cleaning.KEEP_REASONS[reason] + (f" ({name_files(files)})" if files else "")
                raise Refused(reason, f"{why[0].upper()}{why[1:]}.")
            removal.remove_worktree(ctx, worktree, planned.ignored)
    except Refused as error:
        ctx.warnings["worktree_kept"] = f"The worktree stays. {error.message}"
        return stopped, False
    for member in inside:
        stopping.close_pane(ctx, members.get(ctx.store, member.id))
    return stopped, True
