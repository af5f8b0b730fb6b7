"""Inspects a change before it is committed, landed or pushed, and remembers what the operator lets through."""

import hashlib
import os
import posixpath
import re
import shlex
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.errors import Refused, join_sentences
from rostra.engine.store.table import Table
from rostra.engine.system.git import GITLINK, LINK, Git, TreeChange, escape_undecodable
from rostra.engine.system.keys import find_keys
from rostra.engine.workspace.change import expectations, hooks, patch_keys
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.change.conflict_markers import CERTAIN_MARKER
from rostra.engine.workspace.file_lists import MOST_FILES, list_files, name_files

LARGE_BYTES = 10 * 1024 * 1024
Allow = Annotated[
    list[str], arg("Let this file through the inspection, from now on. Only the operator may.", metavar="PATH")
]
Kind = Literal["key", "env_file", "large_file", "outside_link", "conflict_markers", "hook_settings"]
_ENV_FILE = re.compile(r"\.env(rc|[._-].*)?|.+\.env|\.(dev\.vars|netrc|pgpass|pypirc|git-credentials)", re.IGNORECASE)
_EXAMPLE = re.compile(r"\b(example|sample|template|tmpl|dist|defaults|schema)\b|\.(py|[cm]?[jt]s|md)$", re.IGNORECASE)


class Finding(Struct, frozen=True):
    """Something in a change that stops it."""

    kind: Kind
    path: str
    why: str
    line: int | None = None
    digest: str = ""
    """Tells it from others of its kind at this path, so that allowing one key allows no other."""


class Allowance(Struct):
    project: str
    path: str
    kind: str
    digest: str
    at: float


ALLOWANCES = Table("allowances", Allowance, key="path")


def is_env_file(path: str) -> bool:
    name = posixpath.basename(path)
    return bool(_ENV_FILE.fullmatch(name)) and not _EXAMPLE.search(name.replace("_", "."))


def leaves_repository(path: str, link: str) -> bool:
    """Return whether a link at `path` can lead out. A `..` after a name can, since that name may be a link too."""
    parts = [part for part in link.split("/") if part not in ("", ".")]
    up = parts.count("..")
    return link.startswith("/") or parts[:up] != [".."] * up or up > path.count("/") or ".git" in parts


def list_stopping_text(text: str) -> set[str]:
    """Return the keys and the conflict markers in a file."""
    return {
        *(text[key.start : key.end] for key in find_keys(text)),
        *re.findall(f"^{CERTAIN_MARKER}", text, re.MULTILINE),
    }


def inspect_files(git: Git, old: str, new: str) -> list[Finding]:
    """Return what stops the step from one tree or commit to another."""
    changed = git.compare(old, new)
    written = [each for each in changed if int(each.new_mode) and each.new_mode != GITLINK]
    before = [each.old_id for each in changed if int(each.old_mode) and each.old_mode != GITLINK]
    sizes = git.measure_blobs([*before, *(each.new_id for each in written)])
    links = git.read_blobs(each.new_id for each in written if each.new_mode == LINK)
    large = [each for each in written if sizes[each.new_id] > LARGE_BYTES]
    patch = _read_patch(git, old, new, [each.path for each in large]) if written else ""
    found = [*_find_keys(patch, written), *_find_markers(patch, written)]
    moved = {each.old_id for each in changed if is_env_file(each.path) and not int(each.new_mode)}
    for each in written:
        path = escape_undecodable(each.path)
        if not int(each.old_mode) and is_env_file(each.path) and each.new_id not in moved:
            found.append(Finding("env_file", path, "is a new file of the kind that holds secrets", digest=each.new_id))
        if each.new_mode == LINK and leaves_repository(
            path, link := escape_undecodable(os.fsdecode(links[each.new_id]))
        ):
            found.append(Finding("outside_link", path, f"is a link out of the repository, to {link}", digest=link))
    for each in large:
        if sizes.get(each.old_id, 0) <= LARGE_BYTES and each.new_id not in before:
            found.append(_build_large_finding(each.path, sizes[each.new_id], each.new_id))
    return sorted(found, key=lambda each: (each.path, each.line or 0))


def _build_large_finding(path: str, size: int, digest: str) -> Finding:
    why = f"has {size / 1024**2:.1f} MiB, and the limit is {LARGE_BYTES // 1024**2}"
    return Finding("large_file", escape_undecodable(path), why, digest=digest)


def add_unread(change: Change, found: list[Finding]) -> list[Finding]:
    """Add a finding for each of the change's files that was too large to read."""
    large = [_build_large_finding(path, size, str(size)) for path, size in change.unread.items()]
    large = [replace(each, why=f"{each.why}, so diffs and checks leave it out") for each in large]
    return sorted([*found, *large], key=lambda each: each.path)


def _read_patch(git: Git, old: str, new: str, skipped: list[str]) -> str:
    """Return the patch of all files but `skipped`. No attribute can keep a file from being read."""
    options = ("-r", "--patch", "--text", "--full-index", "--find-renames", "--no-ext-diff", "--no-textconv")
    left_out = (f":(exclude,literal){path}" for path in skipped)
    # Without its zero bytes, text in UTF-16 reads like any other.
    return git.using(GIT_LITERAL_PATHSPECS="0").run("diff-tree", *options, old, new, "--", *left_out).replace("\0", "")


def _split_patch(patch: str, written: list[TreeChange]) -> Iterator[tuple[str, list[str]]]:
    """Yield each file's part of a patch, with the paths that get its content."""
    by_content = defaultdict[str, list[str]](list)
    for each in written:
        by_content[each.new_id].append(escape_undecodable(each.path))
    for part in patch.split("\ndiff --git "):
        yield (
            part,
            [path for blob in re.findall(r"^index \w+\.\.(\w+)", part, re.MULTILINE) for path in by_content[blob]],
        )


def _find_markers(patch: str, written: list[TreeChange]) -> Iterator[Finding]:
    """Yield each file that gets conflict markers, less those that only moved within it."""
    signed = re.compile(rf"\n([+-])({CERTAIN_MARKER})")
    for part, paths in _split_patch(patch, written) if signed.search(patch) else ():
        lines = signed.findall(part)
        added, removed = (Counter(text for sign, text in lines if sign == each) for each in "+-")
        if new := sorted((added - removed).elements()):
            digest = hashlib.sha256(os.fsencode("\n".join(new))).hexdigest()[:16]
            yield from (Finding("conflict_markers", path, "has conflict markers", digest=digest) for path in paths)


def _find_keys(patch: str, written: list[TreeChange]) -> Iterator[Finding]:
    """Yield the keys on added lines, less those that only moved."""
    for part, paths in _split_patch(patch, written) if any(patch_keys.find_in_patch(patch)) else ():
        keys = list(patch_keys.find_in_patch(part))
        known, last_line = {key.text for key in keys if key.sign != "+"}, -1
        for key in (key for key in keys if key.text not in known):
            # The lines of a private key are one finding.
            follows, last_line = key.format == "private-key" and key.line == last_line + 1, key.line
            text = (
                "".join(each.text for each in keys if each.format == key.format)
                if key.format == "private-key"
                else key.text
            )
            why, digest = f"has a key on line {key.line} ({key.format})", hashlib.sha256(text.encode()).hexdigest()[:16]
            yield from (Finding("key", path, why, key.line, digest) for path in paths if not follows)


def inspect_hook_settings(ctx: Context, git: Git, change: Change, names: Sequence[str]) -> list[Finding]:
    """Return the change's edits to what these hooks of the user's would read or run from the worktree."""
    if not (scripts := hooks.list_scripts(hooks.read_settings(ctx, change.submission.project), names)):
        return []
    why = "changes what your git hooks run"
    edited = hooks.select_settings(scripts, git.compare(change.base, change.tree))
    return [Finding("hook_settings", escape_undecodable(each.path), why, digest=each.new_id) for each in edited]


def inspect_change(ctx: Context, git: Git, change: Change) -> list[Finding]:
    """Return what stops a change and has not been let through."""
    found = add_unread(change, inspect_files(git, change.base, change.tree))
    found += inspect_hook_settings(ctx, git, change, hooks.COMMIT) if change.uncommitted else []
    return drop_allowed(ctx, change.submission.project, found)


def drop_allowed(ctx: Context, project: str, found: list[Finding]) -> list[Finding]:
    stored = ALLOWANCES.select(ctx.store, "project = ?", project) if found else []
    allowed = {(each.path, each.kind, each.digest) for each in stored}
    return [each for each in found if (each.path, each.kind, each.digest) not in allowed]


def normalize_paths(change: Change, paths: Collection[str]) -> set[str]:
    top = change.submission.worktree and change.submission.worktree.path
    return {posixpath.relpath(path, top) if top and path[:1] == "/" else posixpath.normpath(path) for path in paths}


def require_clear(ctx: Context, git: Git, change: Change, found: list[Finding], allow: Collection[str] = ()) -> None:
    """Refuse unless each finding is let through. A real run remembers those that `allow` names."""
    project, named = change.submission.project, normalize_paths(change, allow)
    if named:
        ctx.require(OPERATOR)
    every, found = found, drop_allowed(ctx, project, found)
    for each in () if ctx.dry_run else (each for each in found if each.path in named):
        values = project, each.path, each.kind, each.digest, time.time()
        ctx.store.change("INSERT OR IGNORE INTO allowances VALUES (?, ?, ?, ?, ?)", *values)
    if let := [each for each in found if each.path in named]:
        ctx.warnings["files_allowed"] = f"This is let through, and remembered: {describe_findings(let)}."
    if not (left := [each for each in found if each.path not in named]):
        return
    paths = list(dict.fromkeys(each.path for each in left))
    flags = shlex.join(word for path in paths[:10] for word in ("--allow", path))
    way = "Only the operator can let it through." if ctx.caller else f"To let it through, add `{flags}`."
    ignorable = any(each.kind not in ("key", "conflict_markers", "hook_settings") for each in left)
    unused = name_files(sorted(named.difference(each.path for each in every)))
    raise Refused(
        "inspection_stopped",
        f"The change of {change.submission.name} was stopped: {describe_findings(left)}.",
        remedy=join_sentences(
            f"Take that out{', or have git ignore the file' if ignorable else ''}.",
            way,
            unused and f"Nothing was found in {unused}.",
        ),
        next_action="remove_or_allow",
        findings=to_builtins(left[:MOST_FILES]),
        files=list_files(paths),
        change_id=expectations.show_change(ctx, git, change),
    )


def warn_of_findings(ctx: Context, found: Sequence[Finding]) -> None:
    if found:
        ctx.warnings["inspection_stops"] = f"It would be stopped: {describe_findings(found)}."


def read_findings(receipt: Mapping[str, Any]) -> list[Finding]:
    return convert(receipt.get("findings", []), list[Finding])


def describe_findings(found: Sequence[Finding]) -> str:
    more = [f"and {len(found) - 10} more"] if found[10:] else []
    return "; ".join([*(f"{name_files([each.path])} {each.why}" for each in found[:10]), *more])
