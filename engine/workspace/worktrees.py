"""A worktree as it is stored, the changes of its state, and small reads of any checkout."""

import os
import shlex
import time
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Literal, final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.store.table import Table
from rostra.engine.system import checkout, shell
from rostra.engine.system.git import FileChange, Git, escape_undecodable
from rostra.engine.system.shell import ShellResult, Watch
from rostra.engine.workspace import own_paths

Step = Literal["setup", "validate", "teardown"]
STEP_VARIABLE = "ROSTRA_STEP"


@final
class Worktree(Struct, kw_only=True):
    id: str
    project: str
    name: str
    path: str
    kind: Literal["work", "review", "check", "spare"] = "work"
    """Only `work` has a branch. `validate` runs in a `check`, and a `spare` waits to become one of the others."""
    branch: str | None
    base: str
    """The commit that it began at."""
    base_on_target: bool = True
    """The target had `base` then. Should it drop that commit later, the worktree does not bring it back."""
    target: str | None
    """The branch that its work is meant for."""
    port: int
    created_at: float
    member_id: str | None = None
    """The member that it was made for, or that was first seen in it."""
    state: Literal["creating", "ready", "failed", "removed"] = "creating"
    ready_at: float | None = None
    packed_copies: bytes = b""
    """`copied`, compressed, since it may have tens of thousands of names and few readers need it."""
    setup_output: str | None = None
    setup_key: str | None = None
    """A digest of what `setup` ran on, if another use of this folder may go without `setup` while that holds."""
    touched: list[str] = []
    """The paths that differ from the target, as the radar last saw them. In an idle scratch, its uncommitted ones."""
    verdict: str | None = None
    """Set once no one works in it: `removable`, or a key of `cleaning.KEEP_REASONS`."""
    verdict_since: float = 0
    judge_at: float = 0
    made_by_hand: bool = False
    """The user made it, so Rostra never removes it or its branch."""
    made_branch: bool = True
    """Rostra made `branch`. Any other branch stays when the worktree is removed."""
    run_id: str | None = None
    task_id: str | None = None
    """The task that it was made for, if any."""
    assigned: bool = False
    """An open assignment points to it."""
    result: str | None = None
    """The commit that was last submitted or landed. In a `review`, the one under review; in an idle scratch, HEAD."""
    landed_result: str | None = None
    landed_commit: str | None = None
    """The target's tip once `landed_result` had landed."""
    landings: list[str] = []
    """Each tip to which its work moved the target, also if the target has dropped that since."""
    landed_elsewhere: str | None = None
    """A commit of it whose work has landed where git here cannot show that, as after a squash on a forge."""
    parent_commits: list[str] = []
    """The commits up to which its history is the work of a parent that has since landed or been discarded."""
    parent_landed: str | None = None
    """The commit with which that work was merged on the remote. What it pushes builds on this."""
    checkpoint_trouble: str | None = None
    """Why its last checkpoint failed, or what it lacks."""
    place: str | None = None
    """The cluster or host where its member works, and where it is checked."""
    side_branches: dict[str, tuple[str, str]] = {}
    """By its name in that place, each other branch that came from there: its name here, and its last tip."""

    @property
    def is_unprepared(self) -> bool:
        """Whether it only mirrors a worktree elsewhere, so that `setup` has not run in it."""
        return self.place is not None and self.setup_output is None

    @property
    def copied(self) -> frozenset[str]:
        """The files that Rostra never commits: those of `[workspace] copy`, and ignored ones that a guest uncovered."""
        return _unpack_names(self.packed_copies)

    @property
    def is_scratch(self) -> bool:
        """Whether no one works in it, so that nothing of it is ever kept."""
        return self.kind in ("check", "spare")

    @property
    def setup_lock(self) -> str:
        """The name of the lock that is held while it is copied into and set up."""
        return f"{self.id}.setup"

    @property
    def env(self) -> dict[str, str]:
        """The variables that its members and commands get."""
        return {"ROSTRA_PORT": str(self.port)}

    @property
    def lacks_folder(self) -> bool:
        """Whether Rostra made it for work, and someone else has deleted its folder."""
        return (
            self.state == "ready" and self.kind == "work" and not self.made_by_hand and not os.path.lexists(self.path)
        )

    def edited(self, copy: str) -> bool:
        """Whether a copied file was written after the worktree became ready."""
        path = os.path.join(self.path, copy)
        return os.path.lexists(path) and os.lstat(path).st_mtime > (self.ready_at or 0)


@lru_cache(maxsize=2)
def _unpack_names(packed: bytes) -> frozenset[str]:
    return frozenset(msgspec.json.decode(zlib.decompress(packed)) if packed else ())


PREPARED = "(kind IN ('check', 'spare') AND setup_key IS NOT NULL)"
"""SQL for a worktree that is kept because `setup` has run in it."""
_JSON = ["touched", "landings", "parent_commits", "side_branches"]
WORKTREES = Table("worktrees", Worktree, json=_JSON, view="present_worktrees")
ALL_WORKTREES = Table("worktrees", Worktree, json=_JSON)
"""Like `WORKTREES`, but including the removed ones, to which ended assignments still point."""


def hash_project(project: str) -> str:
    return f"{zlib.crc32(os.fsencode(project)):08x}"


def project_lock(purpose: str, project: str) -> str:
    """Return the name of a project's lock for one purpose."""
    return f"{purpose}-{hash_project(project)}"


def take_ready_time() -> float:
    """Return a time that lies after every write so far, and before every later one."""
    now = time.time()
    # A file's time lags behind the clock by up to one of the kernel's ticks.
    time.sleep(0.01)
    return now


def mark_failed(ctx: Context, worktree: Worktree, at: float) -> Worktree:
    """Record that a worktree never became ready. A file written after `at` counts as somebody's work."""
    return WORKTREES.update(ctx.store, worktree, state="failed", ready_at=at)


def set_copied(ctx: Context, worktree: Worktree, names: Iterable[str]) -> Worktree:
    return WORKTREES.update(ctx.store, worktree, packed_copies=zlib.compress(msgspec.json.encode(sorted(names)), 1))


def set_result(ctx: Context, worktree_id: str, result: str | None) -> None:
    ctx.store.change("UPDATE worktrees SET result = ? WHERE id = ?", result, worktree_id)


def set_assigned(ctx: Context, worktree_id: str, assigned: bool) -> None:
    ctx.store.change("UPDATE worktrees SET assigned = ? WHERE id = ?", assigned, worktree_id)


def rename(ctx: Context, worktree: Worktree, name: str) -> Worktree:
    return WORKTREES.update(ctx.store, worktree, name=name)


def hand_over(ctx: Context, worktree: Worktree, member_id: str) -> Worktree:
    """Give the worktree of an ended assignment to the member of a new one."""
    return WORKTREES.update(ctx.store, worktree, member_id=member_id, assigned=True, verdict=None)


def set_touched(ctx: Context, worktree_id: str, paths: list[str]) -> None:
    if worktree := WORKTREES.get(ctx.store, worktree_id):
        WORKTREES.update(ctx.store, worktree, touched=paths)


def record_landing(ctx: Context, worktree: Worktree, result: str, target: str | None, commit: str) -> None:
    """Record that `result` has landed on `target`, whose tip became `commit`."""
    WORKTREES.update(
        ctx.store, worktree, result=result, target=target, landed_result=result, landed_commit=commit, judge_at=0
    )
    # Other worktrees may hold the same work, and so be removable now. The target's own no longer is.
    where = "project = ? AND state != 'removed' AND (verdict = 'not_landed' OR branch = ?)"
    ctx.store.change(f"UPDATE worktrees SET judge_at = 0 WHERE {where}", worktree.project, target)


def record_landed_elsewhere(ctx: Context, worktree: Worktree, commit: str) -> None:
    """Record that the work up to `commit` has landed outside this repository, so that it can be cleaned."""
    WORKTREES.update(ctx.store, worktree, landed_elsewhere=commit, judge_at=0)


def build_on_merge(ctx: Context, worktree: Worktree, work: str, merged_as: str | None) -> Worktree:
    """Return the worktree with its work up to `work` set apart, as merged on the remote. A real run stores that."""
    changed = replace(worktree, parent_commits=[*worktree.parent_commits, work], parent_landed=merged_as)
    if not ctx.dry_run:
        WORKTREES.update(ctx.store, worktree, parent_commits=changed.parent_commits, parent_landed=merged_as)
    return changed


def rename_target(ctx: Context, project: str, old: str | None, new: str) -> None:
    """Point the worktrees that were meant for a branch which is gone at another."""
    sql = "UPDATE worktrees SET target = ? WHERE project = ? AND target = ? AND state != 'removed'"
    ctx.store.change(sql, new, project, old)


def set_target(ctx: Context, worktree: Worktree, target: str) -> None:
    WORKTREES.update(ctx.store, worktree, target=target)


def set_run(ctx: Context, worktree: Worktree, run_id: str) -> None:
    WORKTREES.update(ctx.store, worktree, run_id=run_id)


def note_landed_by_hand(ctx: Context, worktree: Worktree, result: str | None, target_tip: str) -> None:
    ALL_WORKTREES.update(ctx.store, worktree, landed_result=result, landed_commit=target_tip)


def find_by_path(ctx: Context, path: str) -> Worktree | None:
    """Return the stored worktree whose top is `path`."""
    return WORKTREES.first(ctx.store, "path = ?", path)


def read_current_branch(worktree: Worktree) -> str | None:
    """Return the branch that is checked out now, or the stored one if the folder is no checkout."""
    where = checkout.locate(worktree.path)
    return where.branch if where.top == worktree.path else worktree.branch


def open_git(ctx: Context, path: str) -> Git:
    """Return a `Git` for the top folder of a checkout, which must exist."""
    require_folder(ctx, path)
    return Git(path, ctx.env)


def run_command(
    ctx: Context,
    worktree: Worktree,
    command: str,
    seconds: float,
    prefix: Sequence[str] = (),
    watch: Watch | None = None,
    /,
    **variables: str,
) -> ShellResult:
    """Run one of the user's shell commands in a worktree. `prefix` may confine it."""
    env = ctx.env | own_paths.build_variables(ctx, worktree.path) | worktree.env
    env |= {"ROSTRA_PROJECT": checkout.find_main(worktree.project)} | variables
    return shell.run(command, worktree.path, env, seconds, prefix, watch)


def run_step(
    ctx: Context, worktree: Worktree, step: Step, command: str, seconds: float, prefix: Sequence[str]
) -> ShellResult:
    """Run one of the commands of `[workspace]`, and show its time and its output as it goes."""
    began, shown = time.monotonic(), ""
    words = f"Running {step}" + ("" if worktree.is_scratch else f" for {worktree.name}")

    def show(output: str) -> None:
        nonlocal shown
        last = "".join(output.strip().splitlines()[-1:])[:200]
        ctx.progress(f"{words}, {time.monotonic() - began:.0f}s" + (f": {last}" if last else ""))
        if step == "setup" and not worktree.is_scratch and output != shown:
            WORKTREES.update(ctx.store, worktree, setup_output=(shown := output))

    ctx.progress(words)
    return run_command(ctx, worktree, command, seconds, prefix, show, **{STEP_VARIABLE: step})


def require_folder(ctx: Context, path: str) -> None:
    if not os.path.isdir(path):
        raise NotFound("folder_missing", f"The folder {path} does not exist. {_suggest_way_back(ctx, path)}")


def _suggest_way_back(ctx: Context, path: str) -> str:
    worktree = ALL_WORKTREES.first(ctx.store, "instr(? || '/', path || '/') = 1 ORDER BY rowid DESC", path)
    if worktree and ctx.store.rows("SELECT 1 FROM removed_worktrees WHERE worktree_id = ?", worktree.id):
        return f"It was removed, and `rostra workspace restore {shlex.quote(worktree.name)} -x` brings it back."
    if worktree and worktree.state != "removed" and not os.path.isdir(worktree.path):
        return restore_hint(worktree)
    if WORKTREES.count(ctx.store, "project = ?", path):
        return "If you renamed it, move it back. See `rostra doctor`."
    return "Make it again, then retry."


def format_commit_command(name: str) -> str:
    """Return the command that commits a worktree's files, quoted for a message."""
    return f"`rostra workspace commit {name} --message TEXT -x`"


def restore_hint(worktree: Worktree) -> str:
    """Return a sentence that says how to restore a worktree whose folder was deleted."""
    # `git worktree add --force` would delete git's folder for it, with its index and its submodules' commits.
    if worktree.lacks_folder:
        return f"`rostra workspace restore {shlex.quote(worktree.name)} -x` brings back what was committed."
    start = [worktree.path, worktree.branch] if worktree.branch else ["--detach", worktree.path, worktree.base]
    command = shlex.join(["git", "-C", worktree.project, "worktree", "add", "--force", *start])
    return f"`{command}` brings back what was committed."


def resolve_commit(ctx: Context, path: str, revision: str) -> str | None:
    """Return the full id of the commit that `revision` names, or None."""
    return open_git(ctx, path).resolve(revision)


def tip(ctx: Context, path: str, branch: str | None = None) -> str:
    """Return the commit that is checked out at `path`, or the tip of a branch."""
    if found := resolve_commit(ctx, path, f"refs/heads/{branch}" if branch else "HEAD"):
        return found
    raise NotFound("branch_missing", f"`{branch or 'HEAD'}` has no commit in {path}. See `git branch`.")


def uncommitted_changes(ctx: Context, path: str) -> list[FileChange]:
    """Return the uncommitted changes, including new files but not the files that were copied in."""
    return list_changes(open_git(ctx, path), copied_files(ctx, path))


def list_changes(checkout: Git, copied: Collection[str]) -> list[FileChange]:
    return [each for each in checkout.status() if not (each.new and each.path in copied)]


def copied_files(ctx: Context, path: str) -> frozenset[str]:
    return worktree.copied if (worktree := find_by_path(ctx, path)) else frozenset()


def dirty_files(ctx: Context, path: str) -> list[str]:
    return [escape_undecodable(change.path) for change in uncommitted_changes(ctx, path)]


def is_clean(ctx: Context, path: str) -> bool:
    """Return whether nothing is left to commit and no merge is open."""
    return not uncommitted_changes(ctx, path) and resolve_commit(ctx, path, "MERGE_HEAD") is None


def is_ancestor(ctx: Context, path: str, older: str, newer: str) -> bool:
    return open_git(ctx, path).is_ancestor(older, newer)
