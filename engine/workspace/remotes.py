"""A project's remotes: which one a branch belongs to, fetching from it, and how far the local branch is behind."""

import os
import shlex
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Unavailable
from rostra.engine.system import remote_git
from rostra.engine.system.git import Git, GitResult
from rostra.engine.system.text import format_count
from rostra.engine.workspace import worktrees

ASK_SECONDS = 4


class RemoteBranch(NamedTuple):
    remote: str
    branch: str

    @property
    def ref(self) -> str:
        return f"refs/remotes/{self}"

    def __str__(self) -> str:
        return f"{self.remote}/{self.branch}"


def read_setting(git: Git, name: str) -> str:
    return git.run("config", "--get", name, ok=(0, 1)).strip()


def find_upstream(git: Git, target: str | None) -> RemoteBranch | None:
    """Return the remote branch that a target follows: the one that it tracks, or else its namesake on `origin`.

    In a fork that `gh` has set up, it is the namesake in the repository that was forked, unless that has none.
    """
    if not target:
        return None
    listed = git.names(
        "config", "-z", "--get-regexp", r"^(remote\..*\.(url|gh-resolved)|branch\..*\.(remote|merge))$", ok=(0, 1)
    )
    settings = {name: value for name, _, value in (each.partition("\n") for each in listed)}
    names = [name.removeprefix("remote.").removesuffix(".url") for name in settings if name.endswith(".url")]
    for base in (name for name in names if settings.get(f"remote.{name}.gh-resolved") == "base"):
        fetched = git.run("for-each-ref", "--format=%(refname:lstrip=3)", f"refs/remotes/{base}/").split()
        if settings.get(f"branch.{target}.remote") != base and (target in fetched or not fetched):
            return RemoteBranch(base, target)
    if (remote := settings.get(f"branch.{target}.remote", "")) in names:
        return RemoteBranch(remote, settings.get(f"branch.{target}.merge", "").removeprefix("refs/heads/") or target)
    usual = "origin" if "origin" in names else names[0] if len(names) == 1 else None
    return RemoteBranch(usual, target) if usual else None


def find_fork(git: Git) -> str | None:
    """Return the remote that new branches are pushed to, if the user or `gh` has set one apart for that."""
    if chosen := read_setting(git, "remote.pushDefault"):
        return chosen
    bases = git.run("config", "--get-regexp", r"^remote\..*\.gh-resolved$", "^base$", ok=(0, 1))
    return "origin" if bases and "remote.origin." not in bases and read_setting(git, "remote.origin.url") else None


def require_upstream(git: Git, target: str | None) -> RemoteBranch:
    if upstream := find_upstream(git, target):
        return upstream
    way = "Add one with `git remote add origin URL`, or choose one with `git branch --set-upstream-to`."
    raise NotFound("no_remote", f"{git.folder} has no remote for `{target or 'a detached commit'}`. {way}")


def create_missing_branch(git: Git, upstream: RemoteBranch, commit: str) -> None:
    """Make the local branch that follows a remote one, as `git switch` would, unless there is one of that name."""
    if not git.attempt("branch", "--no-track", "--", upstream.branch, commit).code:
        git.run("config", f"branch.{upstream.branch}.remote", upstream.remote)
        git.run("config", f"branch.{upstream.branch}.merge", f"refs/heads/{upstream.branch}")


def run_remote(ctx: Context, project: str, *arguments: str) -> GitResult:
    """Run a git command that talks to a remote.

    It runs in the main checkout, so any hook is the user's own and not one that an agent or a fork wrote.
    """
    worktrees.require_folder(ctx, project)
    return remote_git.run_git(project, ctx.env, ctx.config.forge.timeout_seconds, *arguments)


def build_failure(what: str, done: GitResult) -> Unavailable:
    way = "Rostra never asks for a password: use a credential helper or an ssh agent."
    way = "The remote has no such branch." if "couldn't find remote ref" in done.err else way
    return Unavailable("remote_failed", f"Could not {what}: {done.err[-600:].rstrip('.')}. {way}")


def fetch_ref(ctx: Context, project: str, remote: str, source: str, destination: str) -> str:
    """Fetch one ref, and return its commit. No local branch, tag or submodule is touched."""
    ctx.progress(f"Fetching {source.removeprefix('refs/heads/')}")
    options = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc", "--refmap=")
    # Two fetches of one ref at once make one of them fail.
    with ctx.locks.hold(worktrees.project_lock("fetch", project), 2 * ctx.config.forge.timeout_seconds, "a fetch"):
        done = run_remote(ctx, project, "fetch", *options, "--", remote, f"+{source}:{destination}")
        if done.code or not (commit := worktrees.resolve_commit(ctx, project, destination)):
            raise build_failure(f"fetch {source} from {remote}", done)
    return commit


def fetch_branch(ctx: Context, project: str, branch: RemoteBranch) -> str:
    return fetch_ref(ctx, project, branch.remote, f"refs/heads/{branch.branch}", branch.ref)


def read_tip(ctx: Context, project: str, branch: RemoteBranch) -> str:
    """Return a remote branch's tip, fetched first. A dry run makes do with the last fetch, if there was one."""
    known = worktrees.resolve_commit(ctx, project, branch.ref) if ctx.dry_run else None
    return known or fetch_branch(ctx, project, branch)


def warn_if_behind(ctx: Context, project: str, target: str | None, *, ask: bool = False) -> None:
    """Warn if the local target lacks commits that its upstream had at the last fetch.

    With `ask`, the remote gets a few seconds to name its present tip. Nothing is fetched.
    """
    if not (target and os.path.isdir(project)):
        return
    # What was pushed from a parent's branch may be a rewritten copy of it.
    if worktrees.WORKTREES.count(ctx.store, "project = ? AND branch = ? AND made_branch", project, target):
        return
    git, local = worktrees.open_git(ctx, project), f"refs/heads/{target}"
    if not (upstream := find_upstream(git, target)):
        return
    tip = (ask and _ask_for_tip(ctx, project, upstream)) or upstream.ref
    counted = git.attempt("rev-list", "--count", f"{local}..{tip}", "--")
    if not counted.code and (count := int(counted.out)):
        how_far = f"{format_count(count, 'commit')} behind"
    elif tip != upstream.ref and not git.resolve(tip):
        how_far = "behind"
    else:
        return
    if git.resolve(upstream.ref) and not git.is_ancestor(local, upstream.ref):
        way = f"It also has commits of its own. {describe_rebase(target, upstream)}"
    else:
        way = f"`rostra project sync --branch {shlex.quote(target)} -x` updates it."
    ctx.warnings["target_behind"] = f"Your {target} is {how_far} {upstream}. {way}"


def describe_rebase(target: str, upstream: RemoteBranch) -> str:
    return f"On {target}, `{shlex.join(['git', 'pull', '--rebase', *upstream])}` puts those on top."


def _ask_for_tip(ctx: Context, project: str, branch: RemoteBranch) -> str:
    with suppress(Unavailable):
        listing = ("ls-remote", "--", branch.remote, ref := f"refs/heads/{branch.branch}")
        return find_listed(remote_git.run_git(project, ctx.env, ASK_SECONDS, *listing), ref) or ""
    return ""


def find_listed(listed: GitResult, ref: str) -> str | None:
    """Return the commit that `git ls-remote` gave for a ref."""
    return next((line.split()[0] for line in listed.out.splitlines() if line.endswith(f"\t{ref}")), None)
