from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused, Usage, join_sentences
from rostra.engine.system.git import escape_undecodable
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.work.assignment import assignments
from rostra.engine.work.result import submissions, wrapping_up
from rostra.engine.work.result.wrapping_up import WrapUp
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import stacks
from rostra.engine.workspace.change.changes import Change, Submission
from rostra.engine.workspace.change.expectations import Expect
from rostra.engine.workspace.change.inspection import Allow
from rostra.engine.workspace.checks.verdicts import VERDICTS
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import pipeline, restacking
from rostra.engine.workspace.landing.attempts import Integration
from rostra.engine.workspace.landing.combining import Strategy
from rostra.engine.workspace.landing.local_branch import LocalBranch
from rostra.engine.workspace.landing.pipeline import Options, Prepared
from rostra.engine.workspace.lifetime import ignored_files, removal, removed
from rostra.engine.workspace.lifetime.removed import REMOVALS
from rostra.engine.workspace.worktrees import ALL_WORKTREES


class Request(Struct):
    target: Annotated[
        str | None, arg("A member, or a worktree's name, branch or path.", positional=True, kind="worktree")
    ] = None
    assignment: worktree_lookup.AssignmentOption = None
    onto: worktree_lookup.Onto = None
    strategy: Annotated[Strategy, arg("Put its commits on top of the target, or add a merge commit.")] = "rebase"
    no_validate: Annotated[bool, arg("Skip [workspace] validate. Only the operator may.")] = False
    commit: Annotated[bool, arg("First commit whatever is uncommitted.")] = False
    message: Annotated[
        str | None,
        arg("That commit's message; by default the start of the agent's prompt.", kind="prose", metavar="TEXT"),
    ] = None
    clean: Annotated[bool, arg("Afterwards stop its members and remove the worktree.")] = False
    expect: Expect = None
    allow: Allow = []
    again: Annotated[bool, arg("Run `validate` even if these files have passed it.")] = False


class Integrated(Result, kw_only=True):
    name: str
    worktree: str
    assignment_id: str | None
    task_id: str | None
    target_branch: str
    result: str
    strategy: str
    change_id: str | None = None
    """In a dry run, what to give as `--expect`."""
    integration_id: str | None = None
    before: str | None = None
    commit: str | None = None
    """The target's tip once the result had landed."""
    files: list[str] = []
    withheld: list[str] = []
    """Files of which a commit held a version that does not land."""
    validated: bool = False
    target_mutated: bool = False
    committed: list[str] = []
    """The files that --commit committed, or in a dry run would."""
    commit_message: str | None = None
    stopped: list[str] = []
    removed: bool = False
    ignored: list[str] = []
    """The caches, and what `setup` made, that go for good with the worktree."""


def _find_submission(ctx: Context, request: Request) -> tuple[Submission, WrapUp]:
    if request.target is None and request.assignment is None:
        raise Usage("invalid_arguments", "Name a TARGET or --assignment. See `rostra workspace list`.")
    if request.message is not None and not (request.commit and request.message.strip()):
        raise Usage("invalid_arguments", "--message goes with --commit, and must say what the commit does.")
    if request.assignment and not (request.target or request.onto or request.commit or request.clean):
        return submissions.read_task_result(ctx, assignments.get(ctx, request.assignment)), WrapUp()
    place = worktree_lookup.find_place(ctx, request.target, request.assignment)
    steps = wrapping_up.plan_steps(ctx, place, commit=request.commit, message=request.message, clean=request.clean)
    if steps.message:
        return submissions.read_worktree_tip(ctx, place, request.onto)._replace(with_files=True), steps
    return submissions.find_submission(ctx, place, request.onto), steps


def _settle(ctx: Context, request: Request) -> Integrated | None:
    """Report a run that got as far as removing the worktree. Any earlier step is safe to repeat."""
    removal.finish_interrupted(ctx)
    begun = REMOVALS.first(ctx.store, "operation_id = ?", ctx.operation_id)
    if not (begun and (worktree := ALL_WORKTREES.get(ctx.store, begun.worktree_id))):
        return None
    return Integrated(
        reason_code="integrated",
        message=f"It has landed on {worktree.target}, and its worktree was removed.",
        name=worktree.name,
        worktree=worktree.path,
        assignment_id=None,
        task_id=None,
        target_branch=worktree.target or "",
        result=worktree.landed_result or "",
        strategy=request.strategy,
        commit=worktree.landed_commit,
        target_mutated=True,
        removed=True,
        ignored=begun.ignored,
    )


@mutation(
    Request,
    Integrated,
    "workspace:integrate",
    settle=_settle,
    examples=[
        "rostra workspace integrate search --commit --clean -x",
        "rostra workspace integrate search -x",
        "rostra workspace integrate --assignment 3 -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Integrated]:
    """Land a worktree's commits on its target branch, if the two combine and pass the inspection and `validate`.

    For a task, this lands the submitted result. It is built and checked away from your checkout.
    A refusal names the files, and leaves the target as it was. --commit and --clean are refused during a turn.
    """
    if request.no_validate or request.onto:
        ctx.require(OPERATOR)
    submission, steps = _find_submission(ctx, request)
    options = Options(request.expect, request.allow, "merge" if request.no_validate else "validate", request.again)
    worktree, target = submission.get_worktree(), submission.target
    remotes.warn_if_behind(ctx, worktree.project, target)
    if not submission.assignment_id:
        ignored_files.warn_of_sources(ctx, worktree)
    about = Integrated(
        name=worktree.name,
        worktree=worktree.path,
        assignment_id=submission.assignment_id,
        task_id=worktree.task_id if submission.assignment_id else None,
        target_branch=target,
        result=submission.result,
        strategy=request.strategy,
        committed=list_files(steps.files),
        commit_message=steps.message,
        ignored=[escape_undecodable(name) for name in steps.cleanup.ignored] if steps.cleanup else [],
    )

    def execute() -> Integrated:
        return _land(ctx, submission, steps, request.strategy, options, about)

    # A real run makes its checks when its turn in the queue has come, and stores what they find.
    if not ctx.dry_run:
        return Plan.skip_preview(execute)
    prepared, passed = pipeline.preview(ctx, submission, LocalBranch(request.strategy), options)
    about.change_id, about.before = prepared.change.id, prepared.built.before
    if submissions.is_repeat(ctx, submission):
        what = wrapping_up.describe_steps(steps, []) or "change nothing"
        return Plan(f"{what}, since the result has already landed", about, execute)
    paths = sorted({*prepared.files, *prepared.change.unread})
    # A sentence of several steps has no room for the files' names.
    files = (
        format_count(len(paths) - prepared.renamed, "file") if request.commit or request.clean else name_files(paths)
    )
    landing = ["run `validate` on the combined result"] if prepared.validate and not passed else []
    landing.append(f"land {files} on {target}" if paths else f"record that {target} has this work")
    notes = join_sentences(
        "No `validate` will check it first." if paths and not prepared.validate else "",
        "It has passed `validate` as it is." if passed and not prepared.change.unread else "",
        _describe_upstream(ctx, prepared.change),
        prepared.describe_withheld(),
        _describe_squash(ctx, prepared, request.strategy),
        stacks.describe_landing(ctx, submission),
        stacks.describe_children(ctx, worktree, target),
    )
    preview = replace(about, message=notes, files=list_files(paths), withheld=list_files(prepared.withheld))
    return Plan(wrapping_up.describe_steps(steps, landing), preview, execute)


def _describe_squash(ctx: Context, prepared: pipeline.Prepared, strategy: Strategy) -> str:
    if not (subject := prepared.built.squashed_as):
        return ""
    git = worktrees.open_git(ctx, (change := prepared.change).submission.project)
    can_merge = strategy == "rebase" and not prepared.is_squashed and git.is_ancestor(change.base, change.start)
    return join_sentences(
        f'Its commits land as one, "{subject}".', "`--strategy merge` keeps them apart." if can_merge else ""
    )


def _describe_upstream(ctx: Context, change: Change) -> str:
    if change.start == change.tip:
        return ""
    count = worktrees.open_git(ctx, change.submission.project).line(
        "rev-list", "--count", f"{change.tip}..{change.start}"
    )
    return (
        f"It builds on {format_count(int(count), 'commit')} from the remote, which {change.submission.target} gets too."
    )


def _land(
    ctx: Context, submission: Submission, steps: WrapUp, strategy: Strategy, options: Options, about: Integrated
) -> Integrated:
    """Commit, land and clean up, and tell how far that got."""
    children, first = stacks.list_children(ctx, submission.get_worktree()), ""
    try:
        if steps.message:
            submission = wrapping_up.commit_files(ctx, submission, steps.message, options)
            first = f"Committed {format_count(len(steps.files), 'file')} in {about.name}."
        landing = submissions.integrate(ctx, submission, strategy, options)
    except Refused as error:
        left = (
            ctx.warnings.get("uncommitted_work") if error.reason_code in ("validate_failed", "change_differs") else None
        )
        remedy = join_sentences("Nothing was landed.", error.remedy, left and f"{left} Add --commit to include them.")
        raise error.restate(
            join_sentences(first, ctx.warnings.get("hook_changed_files"), error.cause), remedy=remedy
        ) from None
    done, outcome = _describe_landing(ctx, replace(about, result=submission.result), landing)
    told = [first, outcome, restacking.rebase_children(ctx, children)]
    if steps.cleanup:
        done.stopped, done.removed = wrapping_up.clean_up(ctx, steps.cleanup, submission.result)
        told.append(f"Stopped {', '.join(done.stopped)}." if done.stopped else "")
    if done.removed:
        told.append(f"Removed the worktree; {removed.describe_restore(ctx, about.name)}")
    next_action = "none" if done.removed else "close_task" if about.assignment_id else "clean_worktree"
    return replace(done, message=join_sentences(*told), next_action=next_action, ignored=about.ignored * done.removed)


def _describe_landing(
    ctx: Context, about: Integrated, landing: tuple[Prepared, Integration] | None
) -> tuple[Integrated, str]:
    if landing is None:
        stored = ALL_WORKTREES.first(ctx.store, "path = ? ORDER BY rowid DESC", about.worktree)
        commit = (stored and stored.landed_commit) or ""
        return replace(
            about, reason_code="already_integrated", commit=commit
        ), f"It had already landed, as {commit[:12]}."
    prepared, attempt = landing
    moved, tip, target = attempt.outcome == "integrated", (attempt.commit or "")[:12], attempt.target
    done = replace(
        about,
        reason_code=attempt.outcome or "",
        change_id=prepared.change.id,
        integration_id=attempt.id,
        before=attempt.before,
        commit=attempt.commit,
        files=attempt.files,
        withheld=list_files(prepared.withheld),
        validated=attempt.validated,
        target_mutated=moved,
    )
    if not moved:
        return done, f"{target} already holds this work, and stays at {tip}."
    verdict = VERDICTS.get(ctx.store, attempt.verdict_id)
    when = "had passed on these files" if verdict and verdict.at < attempt.started_at else "passed"
    checked = f"`validate` {when}." if verdict else "No `validate` was run."
    landed = f"Landed {format_count(len(prepared.files) - prepared.renamed, 'file')} on {target}, now at {tip}."
    squashed = prepared.built.squashed_as and f'Its commits became one, "{prepared.built.squashed_as}".'
    return done, join_sentences(landed, checked, prepared.describe_withheld(), squashed)
