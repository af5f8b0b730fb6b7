"""The one table of verdicts: what `validate`, or a commit hook, said of a tree."""

from typing import Any, Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.store.table import Retention, Table


class Verdict(Struct, kw_only=True):
    id: str
    project: str
    key: str | None = None
    """A digest of all that it depends on. One without a key is never used again."""
    kind: Literal["validate", "hook"] = "validate"
    command: str
    passed: bool
    failure: str | None = None
    """How it failed, in one sentence."""
    timed_out: bool = False
    output: str | None = None
    at: float
    """When the check began."""
    seconds: float = 0
    worktree_id: str | None = None
    """This and the next say whose work was checked: it holds for that worktree while its files are `work_tree`."""
    work_tree: str | None = None
    target_commit: str | None = None
    """The target's tip that the work was combined with."""
    run_id: str | None = None
    """Set where a run's autopilot checked `target_commit` by itself."""

    @property
    def word(self) -> Literal["passed", "failed"]:
        return "passed" if self.passed else "failed"

    def require_passed(self) -> None:
        if not self.passed:
            fields: dict[str, Any] = {"failure": self.failure, "output": self.output, "timed_out": self.timed_out}
            raise Refused("validate_failed", self.failure or "", next_action="inspect_output", **fields)


VERDICTS = Table("verdicts", Verdict)


def find_pass(ctx: Context, key: str) -> Verdict | None:
    """Return the latest verdict under a key if it is a pass. A failure is never reused: its cause may be gone."""
    latest = VERDICTS.first(ctx.store, '"key" = ? ORDER BY rowid DESC', key)
    return latest if latest and latest.passed else None


def find_of_work(ctx: Context, worktree_id: str, tree: str | None) -> Verdict | None:
    """Return the latest verdict on a worktree's work with exactly these files. A hook's refusal goes first."""
    where = "worktree_id = ? AND work_tree = ? ORDER BY kind = 'hook' DESC, rowid DESC"
    return VERDICTS.first(ctx.store, where, worktree_id, tree)


def forget_hook_failures(ctx: Context, worktree_id: str) -> None:
    if VERDICTS.count(ctx.store, where := "worktree_id = ? AND kind = 'hook'", worktree_id):
        VERDICTS.delete(ctx.store, where, worktree_id)


def prune(ctx: Context, keep: Retention) -> None:
    unused = """NOT EXISTS (SELECT 1 FROM integrations WHERE verdict_id = verdicts.id)
        AND coalesce(worktree_id, '') NOT IN (SELECT id FROM present_worktrees)"""
    VERDICTS.prune(ctx.store, keep, "at", unused)
