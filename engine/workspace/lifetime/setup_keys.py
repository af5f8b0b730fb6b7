"""Tells whether what `setup` made for one commit also serves another."""

import hashlib
import os
import shutil
from pathlib import Path

from rostra.engine import VERSION
from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.system import shell_words
from rostra.engine.system.git import Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.file_lists import name_files

_ALWAYS = ("**/.gitattributes", ".gitmodules")
"""What changes a checkout in ways that moving it to another commit does not follow."""


def list_inputs(git: Git, commit: str, *patterns: str) -> str:
    """Return the names and the object ids of a commit's files that match one of the globs."""
    inside = [each for each in patterns if each and not copied_files.is_outside(each)]
    globbing, empty = git.using(GIT_LITERAL_PATHSPECS="0"), git.line("hash-object", "-t", "tree", "--stdin")
    return (
        globbing.run("diff-tree", "-r", "-z", empty, commit, "--", *map(":(glob){}".format, inside)) if inside else ""
    )


def compute_key(ctx: Context, project: str, commit: str) -> str | None:
    """Return a digest of what `setup` depends on at a commit, or None if its result may not be reused.

    The part before the dash is the same in every environment.
    """
    settings, trusted = layers.workspace_settings(ctx.store, project)
    if not (trusted and settings.setup) or (patterns := settings.setup_inputs) is None:
        return None
    git = worktrees.open_git(ctx, project)
    if not (inputs := list_inputs(git, commit, *patterns)) and patterns:
        words = f"No tracked file matches `setup_inputs` ({name_files(list(patterns))}), so `setup` runs every time."
        ctx.warnings["setup_not_reused"] = words
        return None
    sparse = Path(git.path("info/sparse-checkout"))
    files = (inputs, list_inputs(git, commit, *_ALWAYS), sparse.exists() and sparse.read_bytes())
    found = (shutil.which(name, path=ctx.env.get("PATH")) for name in shell_words.list_programs(settings.setup))
    programs = [(os.path.realpath(path), os.stat(path).st_mtime_ns) for path in found if path]
    parts = (
        (VERSION, settings.setup, files, copied_files.stamp_sources(ctx, project)),
        (programs, ctx.env.get("VIRTUAL_ENV"), ctx.env.get("NODE_ENV")),
    )
    return "-".join(hashlib.sha256(ascii(part).encode()).hexdigest()[:32] for part in parts)
