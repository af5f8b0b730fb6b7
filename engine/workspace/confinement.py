"""Decides where a confined agent or command may write, and confines what runs an agent's code with no person there."""

import os
import shutil
import sys
from collections.abc import Mapping

from rostra.engine.context import Context
from rostra.engine.errors import Unavailable, join_sentences
from rostra.engine.system import checkout, sandbox, user_paths
from rostra.engine.system.git import Git

TURN_OFF = "`enabled = false` under [sandbox] does without one."
NO_TMUX = f"{os.devnull},0,0"
_CACHES = {
    "~/.cache": None,
    "~/.npm": None,
    "~/.bun/install/cache": "bun",
    "~/.cargo/git": "cargo",
    "~/.cargo/registry": "cargo",
    "~/.gradle": "java",
    "~/.m2/repository": "java",
    "~/.nuget/packages": "dotnet",
    "~/.yarn/berry": "yarn",
    "~/go/pkg": "go",
    "~/.local/share/pnpm/store": "pnpm",
    "~/.local/share/uv/python": "uv",
    **({"~/Library/Caches": None, "~/Library/pnpm/store": "pnpm"} if sys.platform == "darwin" else {}),
}
"""The package caches, each with the program that must be installed for it to count."""
_OF_OTHER_CHECKOUTS = ("HEAD", "index", "config.worktree", "info", "modules", "packed-refs", "worktrees")
MOST_BRANCHES = 100
"""How many of the user's branches are closed, the newest first. Each slows the start of a confined command."""
_CACHE_VARIABLES = ("XDG_CACHE_HOME", "npm_config_cache", "PIP_CACHE_DIR", "UV_CACHE_DIR", "GOCACHE", "GOMODCACHE")


def list_caches(ctx: Context) -> tuple[str, ...]:
    """Return the full paths of `[sandbox] writable`, which are by default the package caches."""
    if (folders := ctx.config.sandbox.writable) is None:
        used = (path for path, tool in _CACHES.items() if not tool or shutil.which(tool, path=ctx.env.get("PATH")))
        folders = (*used, *(ctx.env[name] for name in _CACHE_VARIABLES if os.path.isabs(ctx.env.get(name, ""))))
    return tuple(dict.fromkeys(os.path.realpath(os.path.expanduser(each)) for each in folders))


def build_prefix(ctx: Context, folder: str, more: Mapping[str, bool] = {}, *, network: bool = True) -> list[str]:
    """Return the words that confine a command to `folder`. `more` says of further paths whether it may write there."""
    where = checkout.locate(folder)
    temporary = ("/tmp", "/var/tmp", ctx.env.get("TMPDIR") or "/tmp")
    # Any of these may lie in a temporary folder.
    kept = [os.path.expanduser("~"), where.project, checkout.find_main(where.project), user_paths.state_folder(ctx.env)]
    kept += [ctx.path(), *(ctx.store_path + end for end in ("", "-wal", "-shm")), user_paths.config_folder(ctx.env)]
    own = dict.fromkeys(list_caches(ctx), True) | _list_git_folders(ctx, where) | {folder: True, **more}
    for path in (path for path, allowed in own.items() if allowed):
        # A sandbox can open only folders that exist.
        os.makedirs(path, exist_ok=True)
    writable = dict.fromkeys(temporary, True) | dict.fromkeys(kept, False) | own
    # A command in a new window of the user's tmux would run outside.
    os.makedirs(sockets := os.path.dirname(user_paths.tmux_socket("default", ctx.env)), mode=0o700, exist_ok=True)
    limits = sandbox.Limits(writable, [sockets], network)
    return [*sandbox.build_prefix(limits, ctx.env), "env", f"TMUX={NO_TMUX}", *_turn_off_gc(ctx)]


def _turn_off_gc(ctx: Context) -> list[str]:
    """Return variables for git. A `gc` would fail at the closed branches, and its log would stop the user's own."""
    at = int(count) if (count := ctx.env.get("GIT_CONFIG_COUNT", "")).isdecimal() else 0
    return [f"GIT_CONFIG_COUNT={at + 1}", f"GIT_CONFIG_KEY_{at}=gc.auto", f"GIT_CONFIG_VALUE_{at}=0"]


def _list_git_folders(ctx: Context, where: checkout.Checkout) -> dict[str, bool]:
    """Return where git may write. Hooks and config stay closed; so do, from a worktree, the user's branches and index.

    The rest is open, since a git that can write only some of its files leaves a rebase or a stash half done.
    """
    if not where.top:
        return {}
    git = Git(where.top, ctx.env)
    common, own = git.common_folder, git.line("rev-parse", "--absolute-git-dir")
    os.makedirs(os.path.join(common, "hooks"), exist_ok=True)
    closed = ["hooks", "config"]
    if own != common:
        branches = git.run("for-each-ref", "--sort=-committerdate", "--format=%(refname)", "refs/heads/").split()
        ours = {f"refs/heads/{name}" for name in checkout.list_made_by_rostra(where.project).values()}
        theirs = [each for each in branches if each not in {*ours, f"refs/heads/{git.branch()}"}]
        loose = [each for each in theirs if os.path.isfile(os.path.join(common, each))]
        closed += [*_OF_OTHER_CHECKOUTS, *loose[:MOST_BRANCHES]]
    return {os.path.join(common, name): False for name in closed} | {common: True, own: True}


def require_sandbox(ctx: Context, what: str) -> None:
    """Refuse if `what` cannot be confined."""
    if ctx.config.sandbox.enabled is not False and (obstacle := sandbox.find_obstacle(ctx.env)):
        cause = f"{what} would run code that no one has read, and there is no sandbox for it. {obstacle[0]}"
        remedy = join_sentences(obstacle[1], TURN_OFF)
        raise Unavailable("no_sandbox", cause, remedy=remedy, next_action="install_program")


def confine_unattended(ctx: Context, folder: str, what: str) -> list[str]:
    """Return the words to put before one of the user's commands. There are none if it is the operator who asks."""
    if ctx.config.sandbox.enabled is False or not (ctx.caller or ctx.unattended):
        return []
    require_sandbox(ctx, what)
    return build_prefix(ctx, folder, network=ctx.config.sandbox.network)
