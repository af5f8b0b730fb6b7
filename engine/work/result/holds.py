"""Inspects what a submitted result changes: which paths `[drive] hold` keeps for the operator, and what to flag."""

import hashlib
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotPermitted
from rostra.engine.store.table import Table
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import runs
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.file_lists import name_files

LARGE_DELETION_LINES = 200
_TEST_PATH = re.compile(r"(^|/)(tests?|specs?|__tests__)/|(^|/)test_[^/]*$|([._](test|spec)|[a-z]Tests?)\.\w+$")
_TEST_DEFINITION = re.compile(r"\s*((async\s+)?def test|func Test|(it|test)\s*[('\"]|#\[(\w+::)?test|@Test\b)")


class Flag(Struct, frozen=True):
    """A change that deserves a look, though it does not stop the result from landing."""

    reason_code: str
    """`deleted_tests` or `large_deletion`."""
    paths: list[str]
    message: str


class Inspection(Struct, kw_only=True):
    id: str
    task_id: str
    files: list[str]
    globs: tuple[str, ...]
    """The value of `[drive] hold` that `held` was found with."""
    held: list[str]
    held_digest: str
    """Identifies the content of the held paths. A release also covers a later result with the same content."""
    flags: list[Flag]
    released: bool = False

    @property
    def holds(self) -> bool:
        return bool(self.held) and not self.released


INSPECTIONS = Table("inspections", Inspection, json=["files", "globs", "held", "flags"])


def find(ctx: Context, assignment: Assignment) -> Inspection | None:
    """Return the stored inspection of the assignment's present result."""
    return INSPECTIONS.get(ctx.store, f"{assignment.id} {assignment.result}")


def matches_glob(path: str, glob: str) -> bool:
    """Return whether the glob covers the path or a folder above it. One without a slash matches at any depth."""
    glob = glob.removeprefix("./").rstrip("/")
    forms = {glob.lstrip("/"), glob.lstrip("/").replace("**/", "")} if "/" in glob else {glob, f"*/{glob}"}
    places = [path, *map(str, PurePosixPath(path).parents[:-1])]
    return any(fnmatchcase(place, form) for place in places for form in forms)


def inspect_result(ctx: Context, assignment: Assignment) -> Inspection:
    """Compare the result with the commit at which it left its target. Nothing is stored."""
    globs, known = runs.policy(runs.get(ctx, assignment.run_id)).drive.hold, find(ctx, assignment)
    if known and known.globs == globs:
        return known
    assert assignment.result
    git, result = worktrees.open_git(ctx, assignment.project), assignment.result
    base = (
        git.merge_base(worktrees.tip(ctx, assignment.project, assignment.target), result) or assignment.base or result
    )
    base = remotes.skip_upstream_commits(git, assignment.target, base, result)
    return compare_commits(ctx, assignment, base, result, globs)


def compare_commits(ctx: Context, assignment: Assignment, base: str, result: str, globs: tuple[str, ...]) -> Inspection:
    git = worktrees.open_git(ctx, assignment.project)
    files = git.changed(base, result)
    held = [path for path in files if any(matches_glob(path, glob) for glob in globs)]
    wanted = set(held)
    entries = git.names("ls-tree", "-r", "-z", result) if held else []
    content = [*held, *(entry for entry in entries if entry.partition("\t")[2] in wanted)]
    digest = hashlib.sha256(ascii(content).encode()).hexdigest()
    released = INSPECTIONS.count(ctx.store, "task_id = ? AND held_digest = ? AND released", assignment.task_id, digest)
    return Inspection(
        id=f"{assignment.id} {result}",
        task_id=assignment.task_id,
        files=list(map(escape_undecodable, files)),
        globs=globs,
        held=list(map(escape_undecodable, held)),
        held_digest=digest,
        flags=_find_flags(git, base, result),
        released=bool(released),
    )


def _find_flags(git: Git, base: str, result: str) -> list[Flag]:
    flags, shrunk, tests = [], dict[str, int](), []
    deleted = set(git.names("diff-tree", "-r", "-z", "-M", "--name-only", "--diff-filter=D", base, result))
    for line in git.names("diff-tree", "-r", "-z", "-M", "--numstat", "--diff-filter=DM", base, result):
        added, removed, path = line.split("\t", 2)
        if removed != "-" and int(removed) > int(added):
            shrunk[escape_undecodable(path)] = int(removed) - int(added)
        if _TEST_PATH.search(path) and (path in deleted or _loses_tests(git, base, result, path)):
            tests.append(escape_undecodable(path))
    if tests:
        flags.append(Flag("deleted_tests", tests, f"It deletes tests in {name_files(tests)}."))
    if (lines := sum(shrunk.values())) >= LARGE_DELETION_LINES:
        paths = sorted(shrunk, key=lambda path: -shrunk[path])
        flags.append(Flag("large_deletion", paths, f"It deletes {lines} lines, in {name_files(paths)}."))
    return flags


def _loses_tests(git: Git, base: str, result: str, path: str) -> bool:
    lines = git.run("diff-tree", "-p", "-U0", base, result, "--", path).splitlines()
    signs = [line[0] for line in lines if line[:1] in ("+", "-") and _TEST_DEFINITION.match(line[1:])]
    return signs.count("-") > signs.count("+")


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


def require_not_held(ctx: Context, assignment: Assignment) -> None:
    """Check that a member who calls does not land a result that is held for the operator."""
    applies = ctx.caller and runs.policy(runs.get(ctx, assignment.run_id)).drive.hold
    if applies and (inspection := inspect_result(ctx, assignment)).holds:
        way = f"`rostra task edit {assignment.task_id} --release -x`"
        message = f"The result touches {name_files(inspection.held)}, so only the operator can release it: {way}."
        raise NotPermitted("result_held", message, next_action="ask_operator", files=inspection.held[:200])


def format_flags(flags: Sequence[Flag]) -> str:
    return " ".join(flag.message for flag in flags)
