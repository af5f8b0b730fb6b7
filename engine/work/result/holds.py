"""Inspects what a submitted result changes: which paths keep it for the operator, and what to flag."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.config.schema import Drive
from rostra.engine.context import Context
from rostra.engine.errors import NotPermitted, RostraError
from rostra.engine.store.table import Table
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import check_files
from rostra.engine.work.run import runs
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import changes
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from rostra.engine.workspace.worktrees import ALL_WORKTREES

LARGE_DELETION_LINES = 200


class Flag(Struct, frozen=True):
    """A change that deserves a look, even after it has landed."""

    reason_code: str
    """`deleted_tests` or `large_deletion`."""
    paths: list[str]
    message: str


class Inspection(Struct, kw_only=True):
    id: str
    task_id: str
    files: list[str]
    globs: tuple[str, ...]
    checks: bool = False
    """These two are the values of `[drive] hold` and `hold_checks` that `held` was found with."""
    held: list[str]
    held_digest: str
    """Identifies the content of the held paths. A release also covers a later result with the same content."""
    flags: list[Flag]
    released: bool = False
    added: int | None = None
    removed: int | None = None

    @property
    def holds(self) -> bool:
        return bool(self.held) and not self.released

    def is_current(self, settings: Drive) -> bool:
        return (self.globs, self.checks) == (settings.hold, settings.hold_checks)

    def describe_held(self) -> str:
        """Name the held files, and say why each is held."""
        named = [path for path in self.held if any(matches_glob(path, glob) for glob in self.globs)]
        reasons = {
            "which `[drive] hold` covers": named,
            "on which the checks or the workers' rules depend": sorted(set(self.held).difference(named)),
        }
        return ", and ".join(f"{name_files(paths)}, {why}" for why, paths in reasons.items() if paths)


INSPECTIONS = Table("inspections", Inspection, json=["files", "globs", "held", "flags"])


def find(ctx: Context, assignment: Assignment) -> Inspection | None:
    """Return the stored inspection of the assignment's present result."""
    return INSPECTIONS.get(ctx.store, name_result(assignment))


def matches_glob(path: str, glob: str) -> bool:
    """Return whether the glob covers the path or a folder above it. One without a slash matches at any depth."""
    glob = glob.removeprefix("./").rstrip("/")
    forms = {glob.lstrip("/"), glob.lstrip("/").replace("**/", "")} if "/" in glob else {glob, f"*/{glob}"}
    places = [path, *map(str, PurePosixPath(path).parents[:-1])]
    return any(fnmatchcase(place, form) for place in places for form in forms)


def inspect_result(ctx: Context, assignment: Assignment) -> Inspection:
    """Compare the result with the commit at which it left its target. Nothing is stored."""
    settings, known = runs.policy(runs.get(ctx, assignment.run_id)).drive, find(ctx, assignment)
    if known and known.is_current(settings):
        return known
    worktree = ALL_WORKTREES.get(ctx.store, assignment.worktree_id)
    assert assignment.result and worktree
    git = worktrees.open_git(ctx, assignment.project)
    change = changes.read_change(git, changes.submit_worktree(worktree, assignment.result))
    return _compare_commits(ctx, assignment, change.base, change.work, settings)


def inspect_landing(ctx: Context, assignment: Assignment) -> Inspection | None:
    """Return what a result that landed without the autopilot changed on its target. Git is asked only once."""
    if known := INSPECTIONS.get(ctx.store, key := name_landing(assignment)):
        return known
    where = "assignment_id = ? AND outcome = 'integrated' ORDER BY rowid DESC"
    if (landing := INTEGRATIONS.first(ctx.store, where, assignment.id)) and landing.before and landing.commit:
        with suppress(RostraError):
            known = replace(
                _compare_commits(ctx, assignment, landing.before, landing.commit, Drive(hold_checks=False)), id=key
            )
            store_inspection(ctx, known)
    return known


def name_result(assignment: Assignment) -> str:
    return f"{assignment.id} {assignment.result}"


def name_landing(assignment: Assignment) -> str:
    return f"{assignment.id} as {assignment.integrated_commit}"


def _compare_commits(ctx: Context, assignment: Assignment, base: str, result: str, settings: Drive) -> Inspection:
    git, workspace = (
        worktrees.open_git(ctx, assignment.project),
        layers.workspace_settings(ctx.store, assignment.project)[0],
    )
    files, tests, judging = git.changed(base, result), check_files.list_weakened_tests(git, base, result), set[str]()
    if settings.hold_checks:
        commands = [workspace.validate or "", workspace.setup or ""]
        judging = {*tests, *check_files.list_rule_changes(git, base, result, commands)}
    held = [path for path in files if path in judging or any(matches_glob(path, glob) for glob in settings.hold)]
    wanted = set(held)
    entries = git.names("ls-tree", "-r", "-z", result) if held else []
    content = [*held, *(entry for entry in entries if entry.partition("\t")[2] in wanted)]
    digest = hashlib.sha256(ascii(content).encode()).hexdigest()
    released = INSPECTIONS.count(ctx.store, "task_id = ? AND held_digest = ? AND released", assignment.task_id, digest)
    counts = [line.split("\t")[:2] for line in git.run("diff-tree", "-r", "-M", "--numstat", base, result).splitlines()]
    added, removed = (sum(int(each[side]) for each in counts if each[side].isdecimal()) for side in (0, 1))
    return Inspection(
        added=added,
        removed=removed,
        id=name_result(assignment),
        task_id=assignment.task_id,
        files=list(map(escape_undecodable, files)),
        globs=settings.hold,
        checks=settings.hold_checks,
        held=list(map(escape_undecodable, held)),
        held_digest=digest,
        flags=_find_flags(git, base, result, list(map(escape_undecodable, tests))),
        released=bool(released),
    )


def _find_flags(git: Git, base: str, result: str, tests: list[str]) -> list[Flag]:
    flags, shrunk = [], dict[str, int]()
    for line in git.names("diff-tree", "-r", "-z", "-M", "--numstat", "--diff-filter=DM", base, result):
        added, removed, path = line.split("\t", 2)
        if removed != "-" and int(removed) > int(added):
            shrunk[escape_undecodable(path)] = int(removed) - int(added)
    if tests:
        flags.append(Flag("deleted_tests", tests, f"It deletes or skips tests in {name_files(tests)}."))
    if (lines := sum(shrunk.values())) >= LARGE_DELETION_LINES:
        paths = sorted(shrunk, key=lambda path: -shrunk[path])
        flags.append(Flag("large_deletion", paths, f"It deletes {lines} lines, in {name_files(paths)}."))
    return flags


def store_inspection(ctx: Context, inspection: Inspection) -> None:
    with ctx.store.transaction():
        INSPECTIONS.delete(ctx.store, "id = ?", inspection.id)
        INSPECTIONS.insert(ctx.store, inspection)


def release(ctx: Context, assignment: Assignment, inspection: Inspection) -> None:
    """Let a held result land."""
    inspection.released = True
    with ctx.store.transaction():
        store_inspection(ctx, inspection)
        assignments.record_event(ctx, assignment, "released")


def withdraw_releases(ctx: Context, task_id: str) -> None:
    """Have the task's next result held again, even if it has what was released before."""
    ctx.store.change("UPDATE inspections SET released = 0 WHERE task_id = ?", task_id)


def require_not_held(ctx: Context, assignment: Assignment) -> None:
    """Check that neither a member nor the autopilot lands a result that is held for the operator."""
    if (ctx.caller or ctx.supervisor) and assignment.result and (inspection := inspect_result(ctx, assignment)).holds:
        way = f"`rostra task edit {assignment.task_id} --release -x`"
        message = f"The result touches {inspection.describe_held()}. Only the operator can release it: {way}."
        raise NotPermitted("result_held", message, next_action="ask_operator", files=inspection.held[:200])


def format_flags(flags: Sequence[Flag]) -> str:
    return " ".join(flag.message for flag in flags)
