"""Reads what a member or an assignment has changed, as a list of files and pages of a patch."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.errors import Refused, Usage
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.system.redaction import HIDDEN, redact
from rostra.engine.system.text import escape_controls
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import landed, snapshots
from rostra.engine.workspace.landing import attempts
from rostra.engine.workspace.worktrees import Worktree

PATCH_BYTES = 16 * 1024 * 1024
WHOLE_BYTES = 64 * 1024 * 1024
_KEY_BODY = re.compile(r"[A-Za-z0-9+/]{24,}=*|^\s*[A-Za-z0-9+/]+=*\s*$")
_STATUS = {"A": "added", "D": "deleted", "R": "renamed"}
_COMPARE = ("diff-tree", "-r", "--find-renames", "--ignore-submodules=none", "--no-ext-diff", "--no-textconv")


class ChangedFile(Struct):
    path: str
    status: str
    """`added`, `modified`, `deleted` or `renamed`."""
    added: int | None
    """The number of lines added, or None for a binary file."""
    removed: int | None
    old_path: str | None = None


class Diff(NamedTuple):
    base: str
    files: list[ChangedFile]
    text: str
    next_cursor: str | None
    truncated: bool
    revision: str
    """Changes whenever the diff does."""


class Extent(NamedTuple):
    """How much of a diff to read."""

    paths: Sequence[str] = ()
    after: str | None = None
    """The cursor of the page before."""
    whole: bool = False
    """Whether to read all the rest, and not one page."""
    unless: str | None = None
    """A revision that the caller has. If it is still the current one, no files and no text are read."""


def read_diff(ctx: Context, folder: str, work: Worktree | None, result: str | None, extent: Extent) -> Diff:
    """Return the changes in the commit `result`, or else in the files that are in `folder` now.

    `work` is the worktree in which they were made. Without one, only uncommitted changes are shown.
    """
    with snapshots.scratch_git(worktrees.open_git(ctx, folder)) as (git, index):
        base = _find_base(ctx, git, work, result)
        new = result or snapshots.IndexMirror(git, index, worktrees.copied_files(ctx, folder)).tree()
        return compare_trees(git, base, new, extent)


def compare_trees(git: Git, base: str, new: str, extent: Extent) -> Diff:
    """Return the changes between two commits or trees."""
    compared = (base, new, "--", *extent.paths)
    revision = hashlib.sha256(repr(compared).encode()).hexdigest()[:12]
    if revision == extent.unless:
        return Diff(base, [], "", None, False, revision)
    start = _parse_cursor(extent.after, revision)
    most = WHOLE_BYTES if extent.whole else start + limits.PAGE_BYTES
    patch, more = git.start_of(most, *_COMPARE, "--patch", "--unified=3", *compared)
    files = _parse_files(git.names(*_COMPARE, "--raw", "--numstat", "-z", *compared))
    page = patch[start:]
    if more:
        page = page[: page.rfind(b"\n") + 1] or page
    end = start + len(page)
    cursor = f"{revision}:{end}" if more and end < PATCH_BYTES else None
    text = redact_patch(escape_controls(page.decode(errors="replace")))
    return Diff(base, files, text, cursor, more and cursor is None, revision)


def redact_patch(patch: str) -> str:
    """Hide secrets line by line, so that every line keeps its sign and its number.

    A private key ends with its hunk at the latest, and only what looks like its body is hidden, never other code.
    """
    return "\n".join(map(_redact_hunk, re.split(r"\n(?=@@|diff --git )", patch)))


def _redact_hunk(hunk: str) -> str:
    # Most hold no secret, and one pass over the whole is much faster than one for each line.
    if "PRIVATE KEY" not in hunk and redact(hunk) == hunk:
        return hunk
    lines, in_key = hunk.split("\n"), False
    for at, line in enumerate(lines):
        if in_key:
            line = line[:1] + _KEY_BODY.sub(HIDDEN, line[1:])
        if "PRIVATE KEY" in line:
            in_key = line.rfind("-----BEGIN") > line.rfind("-----END")
        lines[at] = redact(line)
    return "\n".join(lines)


def _find_base(ctx: Context, git: Git, work: Worktree | None, result: str | None) -> str:
    """Return the commit where the work left its target, so that what others landed since does not show as undone."""
    if (head := result or git.resolve("HEAD")) is None:
        return git.line("hash-object", "-t", "tree", "--stdin")
    if work is None:
        return head
    start = (work.target and git.resolve(f"refs/heads/{work.target}")) or work.base
    # A task's result is still shown after it has landed. Elsewhere, only what is left to land is.
    if work.task_id and (landing := attempts.find_landing(ctx, work.id, head)) and landing.before:
        start = landing.before
    else:
        start = landed.join_landed(git, work, start)
    merging = [] if result else [git.resolve("MERGE_HEAD")]
    fork = git.run("merge-base", start, head, *filter(None, merging), ok=(0, 1)).strip() or work.base
    if work.task_id and git.is_ancestor(head, work.landed_elsewhere or work.landed_result or fork):
        return work.base if work.landed_elsewhere else fork
    for side in filter(None, (head, *merging)):
        fork = remotes.skip_upstream_commits(git, work.target, fork, side)
    return fork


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
