"""The target branch of this repository, as the destination of a change. Use it inside `attempts.wait_for_turn`."""

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system.git import Git
from rostra.engine.workspace import overwriting, worktrees
from rostra.engine.workspace.change import hooks, inspection
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.change.hooks import GitSettings
from rostra.engine.workspace.checks import scratch
from rostra.engine.workspace.landing import advancing, attempts, combining, rewriting, withholding
from rostra.engine.workspace.landing.attempts import Integration
from rostra.engine.workspace.landing.combining import Strategy
from rostra.engine.workspace.landing.pipeline import Built, Destination, Options, Prepared


class LocalBranch(Destination[Integration]):
    stores_intent = True

    def __init__(self, strategy: Strategy = "rebase", *, in_batch: bool = False) -> None:
        """A change `in_batch` is built on the one before it, and only the whole batch moves the branch."""
        self.strategy: Strategy = strategy
        self._in_batch = in_batch

    def build(
        self, ctx: Context, git: Git, change: Change, withheld: withholding.Withheld, options: Options, sign: bool
    ) -> Built:
        own_making = change.submission.own_making
        work = change.work if own_making else rewriting.rewrite_commits(git, change, withheld, sign=sign)
        commit = combining.build_commit(git, change, work, change.start, self.strategy, sign=sign)
        if commit != change.tip and not self._in_batch:
            advancing.require_can_advance(ctx, git, change.submission.target, change.tip, commit)
        if self.strategy == "merge":
            found = inspection.inspect_hook_settings(ctx, git, change, hooks.BEFORE_MERGE)
            inspection.require_clear(ctx, git, change, found, options.allow)
        own = commit if self.strategy == "rebase" else git.resolve(f"{commit}^2")
        subject = _read_squash(git, change, own) if own and commit != change.start else None
        return Built(commit, change.tip, commit, squashed_as=subject)

    def send(self, ctx: Context, prepared: Prepared, attempt: Integration) -> Integration:
        before, commit, target = prepared.change.tip, prepared.built.commit, attempt.target
        if commit == before:
            return attempts.record_outcome(ctx, attempt, "already_in_target")
        repository, settings = worktrees.open_git(ctx, attempt.project), hooks.read_settings(ctx, attempt.project)
        merges = self.strategy == "merge" and commit != prepared.change.start
        if merges and hooks.list_scripts(settings, hooks.BEFORE_MERGE):
            _run_merge_hooks(ctx, prepared, settings)
        attempt.checkout = advancing.require_can_advance(ctx, repository, target, before, commit)
        attempt.stage = "landing"
        attempts.save_attempt(ctx, attempt)
        git = worktrees.open_git(ctx, attempt.checkout or attempt.project)
        lock = ctx.path("locks", attempts.git_lock(attempt.project))
        copies = overwriting.locate_copies(ctx, attempt.id) if attempt.checkout else None
        try:
            advancing.advance_branch(ctx, git, target, before, commit, copies=copies, lock=lock)
        except RostraError:
            if not attempts.has_moved_target(ctx, attempt):
                raise
        if not attempts.has_moved_target(ctx, attempt):
            raise advancing.target_moved_refusal(target)
        done = attempts.record_outcome(ctx, attempt, "integrated")
        if attempt.checkout:
            hooks.notify(ctx, settings, attempt.checkout, "post-merge", "0")
        return done


def _read_squash(git: Git, change: Change, commit: str) -> str | None:
    """Return the subject of `commit` if it stands for several commits of the change, and has the message of one."""
    if len(change.commits) + change.uncommitted < 2 or git.resolve(f"{commit}^") != change.start:
        return None
    message = git.read_commit(commit)[1]
    is_draft = change.uncommitted and message == git.read_commit(change.work)[1]
    return None if is_draft else message.partition("\n")[0]


def _run_merge_hooks(ctx: Context, prepared: Prepared, settings: GitSettings) -> None:
    """Open the merge in a worktree of its own, so that the user's hooks can refuse it as they would their own."""
    change, commit = prepared.change, prepared.built.commit
    with scratch.open_worktree(ctx, change.submission.project, commit, change.tip) as worktree:
        git = worktrees.open_git(ctx, worktree.path)
        git.run("reset", "--quiet", "--hard", change.start)
        done = git.merge(None, f"{commit}^2", "--no-ff", "--no-commit", "-m", change.submission.title)
        if done.code:
            raise git.failure("merge", done)
        hooks.require_success(ctx, worktree, settings, "git merge", hooks.list_merge_hooks(git))
