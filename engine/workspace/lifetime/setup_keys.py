"""Tells whether what `setup` made for one commit also serves another."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rostra.engine import VERSION
from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.system import shell_words
from rostra.engine.system.git import GITLINK, Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import install_inputs

_ALWAYS = ("**/.gitattributes", ".gitmodules")
"""What changes a checkout in ways that moving it to another commit does not follow."""


def list_inputs(git: Git, commit: str, *patterns: str) -> dict[str, str]:
    """Return the object id of each of a commit's files that matches one of the globs."""
    if not (globs := [f":(glob){each}" for each in patterns if each and not copied_files.is_outside(each)]):
        return {}
    empty = git.line("hash-object", "-t", "tree", "--stdin")
    fields = git.using(GIT_LITERAL_PATHSPECS="0").names("diff-tree", "-r", "-z", empty, commit, "--", *globs)
    return {path: facts.split()[3] for facts, path in zip(fields[::2], fields[1::2], strict=True)}


def _read_inputs(ctx: Context, git: Git, commit: str, setup: str, patterns: Sequence[str]) -> dict[str, str] | None:
    """Return all files that `setup` is taken to read, or None with a warning if `setup_inputs` cannot be right."""
    listed, usual = list_inputs(git, commit, *patterns), list_inputs(git, commit, *_ALWAYS, *install_inputs.KNOWN)
    if ".gitmodules" in usual:
        usual |= {path: entry for path, (mode, entry) in git.list_entries(commit).items() if mode == GITLINK}
    if patterns and not listed:
        why = f"No tracked file matches `setup_inputs` ({name_files(list(patterns))})"
    elif install_inputs.is_unlisted_build(setup, patterns, usual, partial(git.read_file, commit)):
        why = "Installing also builds the project or runs its scripts, and `setup_inputs` lists no file for that"
    else:
        return listed | usual
    ctx.warnings["setup_not_reused"] = f"{why}, so `setup` runs every time."
    return None


def compute_key(ctx: Context, project: str, commit: str) -> str | None:
    """Return a digest of what `setup` depends on at a commit, or None if its result may not be reused.

    The part before the dash is the same in every environment.
    """
    settings, trusted = layers.workspace_settings(ctx.store, project)
    if not (trusted and settings.setup) or (patterns := settings.setup_inputs) is None:
        return None
    git = worktrees.open_git(ctx, project)
    if (inputs := _read_inputs(ctx, git, commit, settings.setup, patterns)) is None:
        return None
    sparse = Path(git.path("info/sparse-checkout"))
    files = (inputs, sparse.exists() and sparse.read_bytes())
    found = (shutil.which(name, path=ctx.env.get("PATH")) for name in shell_words.list_programs(settings.setup))
    programs = [(os.path.realpath(path), os.stat(path).st_mtime_ns) for path in found if path]
    parts = (
        (VERSION, settings.setup, files, copied_files.stamp_sources(ctx, project)),
        (programs, ctx.env.get("VIRTUAL_ENV"), ctx.env.get("NODE_ENV")),
    )
    return "-".join(hashlib.sha256(ascii(part).encode()).hexdigest()[:32] for part in parts)
