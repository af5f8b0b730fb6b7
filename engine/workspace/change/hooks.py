"""Whether Rostra's commits run the repository's hooks and are signed, and what a receipt says when they do not."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.system.git import Git

_COMMIT_HOOKS = ("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit")


class CommitSettings(NamedTuple):
    hooks: bool
    sign: bool
    timeout_seconds: float


def read_settings(ctx: Context, project: str) -> CommitSettings:
    settings, trusted = layers.workspace_settings(ctx.store, project)
    return CommitSettings(trusted and settings.hooks, trusted and settings.sign, settings.timeout_seconds)


def list_hooks(git: Git, names: Sequence[str] = _COMMIT_HOOKS) -> list[str]:
    """Return the hooks that the user's own `git commit` would run in this checkout."""
    chosen = git.read_user_setting("core.hooksPath", "path")
    folder = os.path.join(git.folder, chosen) if chosen else os.path.join(git.common_folder, "hooks")
    return [name for name in names if os.access(os.path.join(folder, name), os.X_OK)]


def wants_signing(git: Git) -> bool:
    return git.read_user_setting("commit.gpgSign", "bool") == "true"


def describe_remedy(key: str) -> str:
    return f"Set `{key} = true` under [workspace] in rostra.toml, and run `rostra config trust -x`."


def warn_of_skipped_hooks(ctx: Context, git: Git, settings: CommitSettings) -> None:
    if not settings.hooks and (hooks := list_hooks(git)):
        ctx.warnings["hooks_skipped"] = f"These git hooks were skipped: {', '.join(hooks)}. {describe_remedy('hooks')}"


def warn_of_skipped_merge_hook(ctx: Context, git: Git) -> None:
    if list_hooks(git, ["pre-merge-commit"]):
        ctx.warnings["hooks_skipped"] = "The git hook pre-merge-commit was skipped: Rostra's merges run no hooks."


def warn_of_skipped_signing(ctx: Context, git: Git, settings: CommitSettings) -> None:
    if not settings.sign and wants_signing(git):
        ctx.warnings["signing_skipped"] = f"Signing (commit.gpgsign) was skipped. {describe_remedy('sign')}"
