"""The one way from a change to a branch: read it, inspect it, check it, and send it to its destination."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, Literal, NamedTuple, TypeVar

from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError
from rostra.engine.system.git import Git
from rostra.engine.workspace import submodules, worktrees
from rostra.engine.workspace.change import changes, copied_files, expectations, hooks, inspection, snapshots, stacks
from rostra.engine.workspace.change.changes import Change, Submission
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.checks.checking import ValidateCommand
from rostra.engine.workspace.checks.verdicts import Verdict
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import attempts, combining, withholding
from rostra.engine.workspace.landing.attempts import Integration

T = TypeVar("T")
Depth = Literal["merge", "validate"]


class Options(NamedTuple):
    expect: str | None = None
    allow: Collection[str] = ()
    check: Depth | None = "validate"
    """Whether the change must merge with its target, or also pass `validate` there. A landing always merges."""
    again: bool = False
    """Whether `validate` runs even on a tree that has passed."""
    tries: int = 4
    """How often to begin, if the target keeps moving during the check."""


class Built(NamedTuple):
    """What a destination makes of a change."""

    commit: str
    """What its branch becomes."""
    before: str | None = None
    combined: str | None = None
    """The target's tip, and that tip with the change, if the two were combined."""
    messages: Sequence[str] = ()
    """At a remote, the subject and the body of each commit that goes there, oldest first."""
    squashed_as: str | None = None
    """The subject, if several commits have become one."""
    pushed_before: Sequence[str] = ()
    """The files that cannot be withheld, since the remote's branch has them already."""


class Prepared(NamedTuple):
    """A change that has passed every step but `validate`."""

    change: Change
    built: Built
    files: list[str]
    """Those that change on the target."""
    withheld: list[str]
    """The files of which its commits hold a version that does not leave."""
    validate: ValidateCommand | None
    renamed: int = 0
    """How many of `files` are the old name of another. A review shows the two as one file."""
    is_squashed: bool = False

    def describe_withheld(self) -> str:
        if self.is_squashed:
            return "What was dropped or undone cannot be taken out of each of its commits, so they are squashed."
        words = f"Its commits are rewritten, to leave out what they once held in {name_files(self.withheld)}."
        return words if self.withheld else ""


class Destination(ABC, Generic[T]):
    """Where a change goes: the local target branch, or a branch on a remote, with or without a pull request."""

    strategy: str
    stores_intent = False
    """Whether an attempt is stored before it acts. If not, the destination keeps an intent of its own."""

    @abstractmethod
    def build(
        self, ctx: Context, git: Git, change: Change, withheld: withholding.Withheld, options: Options, sign: bool
    ) -> Built:
        """Build the commits from objects alone, and refuse if they cannot go there."""

    @abstractmethod
    def send(self, ctx: Context, prepared: Prepared, attempt: Integration) -> T:
        """Move the branch, and record the attempt's outcome."""


def _read_expected(ctx: Context, git: Git, submission: Submission, options: Options, tip: str | None = None) -> Change:
    """Read a change, and refuse one that is not the expected one, or that nobody could let through."""
    change = changes.read_change(git, submission, tip)
    expectations.require_expected(ctx, git, change, options.expect)
    if change.obstacle:
        raise change.obstacle
    stacks.require_parent_current(git, submission)
    if not submission.own_making:
        copied_files.require_none_committed(ctx, git, change)
    return change


def prepare(
    ctx: Context, git: Git, submission: Submission, to: Destination[T], options: Options, tip: str | None = None
) -> Prepared:
    """Take every step but `validate` and sending. `tip` stands in for the target's."""
    change, withheld = _read_expected(ctx, git, submission, options, tip), withholding.Withheld({})
    if not submission.own_making:
        inspection.require_clear(ctx, git, change, inspection.inspect_change(ctx, git, change), options.allow)
        withheld = withholding.find_withheld(git, change)
    sign = not ctx.dry_run and hooks.read_settings(ctx, submission.project).sign
    with add_remedy(ctx, submission):
        built = to.build(ctx, git, change, withheld, options, sign)
    files = git.changed(*(sides := (built.before or change.base, built.combined or change.tree)))
    renamed = len(git.changed(*sides, "--find-renames", "--diff-filter=R")) if files[1:] else 0
    wanted = options.check == "validate" and built.combined != built.before
    validate = checking.find_validate(ctx, submission.project) if wanted else None
    left_out = sorted(set(withheld.versions).difference(built.pushed_before))
    return Prepared(change, built, files, left_out, validate, renamed, withheld.squash and not built.pushed_before)


def preview(ctx: Context, submission: Submission, to: Destination[T], options: Options) -> tuple[Prepared, bool]:
    """Prepare a change and leave nothing in the repository. Also return whether it has passed `validate` already."""
    with snapshots.scratch_git(worktrees.open_git(ctx, submission.project)) as (git, _):
        prepared = prepare(ctx, git, submission, to, options)
        expectations.show_change(ctx, git, prepared.change)
        (_, before, combined, *_), validate = prepared.built, None if options.again else prepared.validate
        project, of = submission.project, submission.worktree and submission.worktree.id
        passed = validate and combined and checking.has_passed(ctx, git, project, combined, validate, before, of)
        return prepared, bool(passed)


def try_out(ctx: Context, submission: Submission, options: Options) -> tuple[Prepared, Verdict | None]:
    """Combine a change with its target and check that, but send it nowhere. What the inspection finds is a warning."""
    change = _read_expected(ctx, git := worktrees.open_git(ctx, submission.project), submission, options)
    inspection.warn_of_findings(ctx, inspection.inspect_change(ctx, git, change))
    expectations.show_change(ctx, git, change)
    with add_remedy(ctx, submission):
        commit = combining.build_commit(git, change, change.work, change.start)
    validate = checking.find_validate(ctx, submission.project)
    prepared = Prepared(change, Built(commit, change.tip, commit), git.changed(change.tip, commit), [], validate)
    return prepared, _check(ctx, git, prepared, options)


def _check(ctx: Context, git: Git, prepared: Prepared, options: Options) -> Verdict | None:
    """Return the verdict on a change combined with its target, if `validate` is to run."""
    change, (_, before, combined, *_) = prepared.change, prepared.built
    if worktree := change.submission.worktree:
        submodules.keep_commits(git, worktree, [change.work])
    if not (prepared.validate and combined):
        return None
    project, about = change.submission.project, {"worktree_id": worktree and worktree.id, "work_tree": change.tree}
    return checking.check_commit(ctx, project, combined, prepared.validate, since=before, again=options.again, **about)


def run(ctx: Context, submission: Submission, to: Destination[T], options: Options) -> tuple[Prepared, T]:
    """Take a change to its destination. If the target moves meanwhile, begin again."""
    for _ in range(options.tries - 1):
        try:
            return _attempt(ctx, submission, to, options)
        except Refused as error:
            if error.reason_code != "target_moved":
                raise
    return _attempt(ctx, submission, to, options)


def _attempt(ctx: Context, submission: Submission, to: Destination[T], options: Options) -> tuple[Prepared, T]:
    attempt = attempts.draft_attempt(ctx, submission, to.strategy)
    if to.stores_intent:
        attempts.save_attempt(ctx, attempt)
    try:
        ctx.progress(f"Inspecting the change of {submission.name}")
        prepared = prepare(ctx, git := worktrees.open_git(ctx, submission.project), submission, to, options)
        built = prepared.built
        attempt.before, attempt.commit, attempt.files = built.before, built.commit, list_files(prepared.files)
        if verdict := _check(ctx, git, prepared, options):
            attempt.verdict_id, attempt.validated = verdict.id, verdict.passed
            with add_remedy(ctx, submission):
                verdict.require_passed()
        submission.require_current()
        return prepared, to.send(ctx, prepared, attempt)
    except RostraError as error:
        raise attempts.record_refusal(ctx, attempt, error) from None


@contextmanager
def add_remedy(ctx: Context, submission: Submission) -> Iterator[None]:
    """Say what mends a conflict or a failed check, which depends on whether a task owns the work."""
    try:
        yield
    except Refused as error:
        conflict = error.reason_code == "integration_conflict"
        if not (submission.worktree and (conflict or error.reason_code == "validate_failed")):
            raise
        if submission.assignment_id:
            after = "; its worker resolves this after `workspace sync`" if conflict else ""
            # The autopilot sends it back by itself.
            remedy = "" if ctx.unattended else f"Send it back with `rostra task reopen`{after}."
            raise error.restate(remedy=remedy, next_action="reopen_task") from None
        name, way = submission.name, "Commit"
        if submission.worktree.member_id:
            way = f"`rostra workspace return {name} -x` sends that to its agent. Or commit"
        sync = f"{way} what is there, run `rostra workspace sync {name} -x`, and resolve it."
        raise error.restate(remedy=sync if conflict else "Mend it in the worktree, then try again.") from None
