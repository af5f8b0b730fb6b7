"""Finds which forge a git remote is on, and connects to it."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from rostra.engine.config import forge_token
from rostra.engine.context import Context
from rostra.engine.errors import BadConfig, Refused, Unavailable
from rostra.engine.forge import github_api
from rostra.engine.forge.base import REQUEST_SECONDS, Address, Forge
from rostra.engine.forge.gitea import Gitea
from rostra.engine.forge.gitea_api import GiteaApi
from rostra.engine.forge.github import GitHub
from rostra.engine.forge.github_api import GitHubApi
from rostra.engine.system import remote_git
from rostra.engine.workspace import remotes, worktrees


def split_url(url: str) -> tuple[str, str, str] | None:
    """Return the host, owner and name in a remote's URL, or None if it names no repository on a host."""
    with suppress(ValueError):
        short = "://" not in url and re.fullmatch(r"([^/:]+):/?(.*)", url)
        parts = urlsplit(f"ssh://{short[1]}/{short[2]}" if short else url)
        if parts.hostname and (path := re.search(r"/([\w.-]+)/([\w.-]+?)(?:\.git)?/*$", parts.path, re.ASCII)):
            return parts.hostname, path[1], path[2]
    return None


def find_address(ctx: Context, project: str, remote: str) -> Address | None:
    """Return a remote's repository, going by its URL as written, after `insteadOf`, and after ssh's aliases."""
    git = worktrees.open_git(ctx, project)
    urls = [
        remotes.read_setting(git, f"remote.{remote}.url"),
        git.attempt("remote", "get-url", "--", remote).out.strip(),
    ]
    for url in dict.fromkeys(urls):
        if parts := split_url(url):
            if found := _recognize(ctx, *parts):
                return found
            host = parts[0] if url.startswith("http") else remote_git.resolve_ssh_alias(parts[0], ctx.env)
            if host != parts[0] and (found := _recognize(ctx, host, *parts[1:])):
                return found
    return None


def _recognize(ctx: Context, host: str, owner: str, name: str) -> Address | None:
    settings = ctx.config.forge
    configured = urlsplit(settings.url or "")
    if settings.url and host == configured.hostname:
        gitea = settings.kind == "gitea"
        return (
            Address("gitea", settings.url.rstrip("/"), owner, name) if gitea else Address("github", host, owner, name)
        )
    host = "github.com" if host in ("ssh.github.com", "www.github.com") else host
    # `gh` would send $GH_ENTERPRISE_TOKEN to any host at all, so only those that the user has named count.
    if host in ("github.com", ctx.env.get("GH_HOST")) or github_api.is_logged_in(host, ctx.env):
        return Address("github", host, owner, name)
    return None


def require_address(ctx: Context, project: str, remote: str) -> Address:
    if found := find_address(ctx, project, remote):
        return found
    message = (
        f"The remote `{remote}` is on no forge that Rostra knows. For GitHub Enterprise run `gh auth login`; for Gitea "
        "or Forgejo set `kind` and `url` under [forge] in the global config. `rostra workspace push` works anywhere."
    )
    raise Refused("unknown_forge", message, next_action="fix_configuration")


def connect(ctx: Context, address: Address) -> Forge:
    """Return the forge of a repository. This sends nothing."""
    settings = ctx.config.forge
    seconds = min(REQUEST_SECONDS, settings.timeout_seconds)
    if address.kind == "github":
        return GitHub(address, GitHubApi(address.host, ctx.env, seconds))
    if settings.kind != "gitea" or (settings.url or "").rstrip("/") != address.host:
        raise BadConfig("forge_changed", f"`url` under [forge] is no longer {address.host}, so no token goes there.")
    if not (token := forge_token.read(ctx.config)):
        handing = "Run `rostra pr list` in a shell that has it, which hands it to the supervisor."
        way = handing if ctx.supervisor else "Export it, and start Rostra again from that shell."
        way = "Members never get it, so ask the operator." if ctx.caller else way
        raise Unavailable("token_missing", f"${forge_token.VARIABLE} is not set. {way}", next_action="ask_operator")
    return Gitea(address, GiteaApi(address.host, token, seconds))
