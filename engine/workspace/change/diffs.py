"""Reads what a member or an assignment has changed, as a list of files and pages of a patch."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.errors import Refused, Usage
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.system.text import escape_controls, reveal_direction_marks
from rostra.engine.workspace import kept_objects, worktrees
from rostra.engine.workspace.change import changes, expectations, inspection, landed, patch_keys, snapshots
from rostra.engine.workspace.change.inspection import Finding
from rostra.engine.workspace.landing import attempts
from rostra.engine.workspace.worktrees import Worktree

PATCH_BYTES = 16 * 1024 * 1024
WHOLE_BYTES = 64 * 1024 * 1024
CONTEXT_LINES = 3
_GENERATED = re.compile(
    r"(.*/)?([^/]*[.-]lock(b|file|\.json|\.yaml|\.hcl)?|npm-shrinkwrap\.json|go\.sum|Package\.resolved"
    r"|[^/]*(\.min\.(js|css)|\.(js|css)\.map|\.pb\.go|_pb2(_grpc)?\.pyi?))"
)
_STATUS = {"A": "added", "D": "deleted", "R": "renamed"}
COMPARE = ("diff-tree", "-r", "--find-renames", "--ignore-submodules=none", "--no-ext-diff", "--no-textconv")


class ChangedFile(Struct):
    path: str
    status: str
    """`added`, `modified`, `deleted` or `renamed`."""
    added: int | None
    """The number of lines added, or None for a binary file."""
    removed: int | None
    old_path: str | None = None
    generated: bool = False
    """Whether it is a lock file or the like, by its name or by `linguist-generated` in your own checkout."""
    unread_bytes: int | None = None
    """The size of an untracked file that is too large to be read. It is not in the patch, and is not checked."""


class Diff(NamedTuple):
    base: str
    files: list[ChangedFile]
    text: str
    next_cursor: str | None
    truncated: bool
    revision: str
    """Changes whenever the diff does."""
    change_id: str | None = None
    """None if what is shown could not land, such as a checkpoint or work that has landed."""
    findings: list[Finding] = []


class Extent(NamedTuple):
    """How much of a diff to read."""

    paths: Sequence[str] = ()
    after: str | None = None
    """The cursor of the page before."""
    whole: bool = False
    """Whether to read all the rest, and not one page."""
    unless: str | None = None
    """A revision that the caller has. If it is still the current one, no files and no text are read."""
    page_bytes: int = limits.PAGE_BYTES
    context: int = CONTEXT_LINES


def read_diff(ctx: Context, folder: str, work: Worktree | None, result: str | None, extent: Extent) -> Diff:
    """Return the changes in the commit `result`, or else in the files that are in `folder` now.

    `work` is the worktree in which they were made. Without one, only uncommitted changes are shown.
    """
    kept = [kept_objects.locate(ctx, work.id, "removed")] if work else []
    with snapshots.scratch_git(worktrees.open_git(ctx, folder), *kept) as (git, index):
        if work is None or (head := result or git.resolve("HEAD")) is None:
            base = git.resolve("HEAD") or git.line("hash-object", "-t", "tree", "--stdin")
            mirror = snapshots.IndexMirror(git, index, worktrees.copied_files(ctx, folder), snapshots.LARGEST_NEW_FILE)
            return compare_trees(git, base, result or mirror.tree(), extent, unread=mirror.unread)
        change = changes.read_change(git, changes.submit_worktree(work, head, with_files=not result))
        if before := _find_base_before_landing(ctx, git, work, head):
            return compare_trees(git, before, change.tree, extent)
        diff = compare_trees(
            git, change.base, change.tree, extent, inspection.ALLOWANCES.count(ctx.store), change.unread
        )
        if not result:
            expectations.note_reviewed(ctx, work.id, change)
        found = [] if extent.after or diff.revision == extent.unless else inspection.inspect_change(ctx, git, change)
        return diff._replace(change_id=expectations.show_change(ctx, git, change), findings=found)


def mark_generated(git: Git, files: list[ChangedFile]) -> None:
    """Mark the files that no person wrote. Ask the project's `git`, so that no change can mark its own files."""
    asked = "".join(f"{each.path}\0" for each in files)
    told = (
        git.attempt("check-attr", "-z", "--stdin", "linguist-generated", stdin=asked).out.split("\0") if files else []
    )
    values = dict(zip(told[::3], told[2::3], strict=False))
    for each in files:
        value = values.get(each.path, "unspecified")
        each.generated = bool(_GENERATED.fullmatch(each.path)) if value == "unspecified" else value in ("set", "true")


def compare_trees(
    git: Git, base: str, new: str, extent: Extent, also: object = None, unread: Mapping[str, int] = {}
) -> Diff:
    """Return the changes between two commits or trees, and name the new files that were too large to read.

    `also` is whatever else the revision depends on.
    """
    compared = (base, new, "--", *extent.paths)
    revision = hashlib.sha256(repr((compared, also, unread, extent.context)).encode()).hexdigest()[:12]
    if revision == extent.unless:
        return Diff(base, [], "", None, False, revision)
    start = _parse_cursor(extent.after, revision)
    most = WHOLE_BYTES if extent.whole else start + extent.page_bytes
    patch, more = git.start_of(most, *COMPARE, "--patch", f"--unified={extent.context}", *compared)
    files = _parse_files(git.names(*COMPARE, "--raw", "--numstat", "-z", *compared))
    for path, size in unread.items():
        if not extent.paths or any(map(PurePath(path).is_relative_to, extent.paths)):
            files.append(ChangedFile(escape_undecodable(path), "added", None, None, unread_bytes=size))
    page = patch[start:]
    while True:
        if more:
            page = page[: page.rfind(b"\n") + 1] or page
        text = patch_keys.hide_in_patch(reveal_direction_marks(escape_controls(page.decode(errors="replace"))))
        if extent.whole or (fitting := pages.take_text(text, extent.page_bytes)) == text:
            break
        page, more = page[: len(page) * len(fitting) // len(text)], True
    end = start + len(page)
    cursor = f"{revision}:{end}" if more and end < PATCH_BYTES else None
    return Diff(base, files, text, cursor, more and cursor is None, revision)


def _find_base_before_landing(ctx: Context, git: Git, work: Worktree, head: str) -> str | None:
    """Return what a task's result is compared with once it has landed. Other work shows what is left to land."""
    if not work.task_id:
        return None
    if (landing := attempts.find_landing(ctx, work.id, head)) and landing.before:
        return landed.find_own_work(git, None, None, landing.before, head, [work.base]).base
    return work.base if work.landed_elsewhere and git.is_ancestor(head, work.landed_elsewhere) else None


def _parse_cursor(cursor: str | None, revision: str) -> int:
    if cursor is None:
        return 0
    if not (parts := re.fullmatch(r"([0-9a-f]{12}):([0-9]{1,9})", cursor)) or int(parts[2]) >= PATCH_BYTES:
        raise Usage("invalid_cursor", "--after takes the `next_cursor` of the page before.")
    if parts[1] != revision:
        raise Refused("diff_changed", "The files changed since that page. Start again.", next_action="restart_paging")
    return int(parts[2])


def _parse_files(fields: list[str]) -> list[ChangedFile]:
    """Parse git's output, which lists every file with its status, then every file again with its counts."""
    files: list[ChangedFile] = []
    rest, counted = iter(fields), 0
    for field in rest:
        if field.startswith(":"):
            letter = field.split()[-1][0]
            old = escape_undecodable(next(rest)) if letter == "R" else None
            files.append(ChangedFile(escape_undecodable(next(rest)), _STATUS.get(letter, "modified"), None, None, old))
            continue
        added, removed, name = field.split("\t", 2)
        if not name:
            next(rest), next(rest)
        if added != "-":
            files[counted].added, files[counted].removed = int(added), int(removed)
        counted += 1
    return files
