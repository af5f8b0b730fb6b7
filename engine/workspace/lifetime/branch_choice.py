"""Choose a new worktree's branch, the commit that it starts at, and the branch that its work is meant for."""

from typing import NamedTuple

from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.system.git import Git


class ExistingBranch(NamedTuple):
    name: str
    """Its local name."""
    tip: str
    upstream: str | None = None
    """The remote branch to make it from, if there is no local one yet."""


def find_remote_branch(git: Git, asked: str) -> tuple[str, str] | None:
    """Return the full name and the local name of a fetched branch, given as `REMOTE/NAME` or as `NAME`."""
    refs = git.run("for-each-ref", "--format=%(refname:lstrip=2)", "refs/remotes/").split("\n")
    local_names = {
        ref: ref.removeprefix(f"{remote}/")
        for remote in git.run("remote").split()
        for ref in refs
        if ref.startswith(f"{remote}/") and ref != f"{remote}/HEAD"
    }
    found = [asked] if asked in local_names else [ref for ref, name in local_names.items() if name == asked]
    if len(found) > 1:
        raise Refused("ambiguous_branch", f"Several remotes have `{asked}`. Name one of {', '.join(found)}.")
    return (f"refs/remotes/{found[0]}", local_names[found[0]]) if found else None


def resolve_base(git: Git, asked: str) -> tuple[str, str | None]:
    """Return the commit that `--base` names, and the local branch that goes with it, if any."""
    branches = git.branches()
    if asked in branches:
        return branches[asked], asked
    remote = None if asked == "HEAD" else find_remote_branch(git, asked)
    if not (commit := git.resolve(remote[0] if remote else asked)):
        message = (
            f"{git.folder} has no branch, tag, commit or worktree `{asked}`. See `git branch --all`, or `git fetch`."
        )
        raise NotFound("base_missing", message)
    return commit, remote[1] if remote and remote[1] in branches else None


def find_existing_branch(git: Git, asked: str) -> ExistingBranch:
    """Find a local or fetched branch, and check that a new worktree can have it checked out."""
    branches = git.branches()
    remote = None if asked in branches else find_remote_branch(git, asked)
    name = remote[1] if remote else asked
    remote_tip = remote and git.resolve(remote[0])
    if not (tip := branches.get(name) or remote_tip):
        message = f"{git.folder} has no branch `{asked}`, local or remote. See `git branch --all`, or run `git fetch`."
        raise NotFound("branch_missing", message)
    if folder := next((folder for folder, branch in git.checkouts().items() if branch == name), None):
        ways = f"Start the member there with --dir, or on a new branch with `--base {name}`."
        raise Refused("branch_checked_out", f"`{name}` is checked out in {folder}. {ways}")
    if remote_tip and not git.is_ancestor(remote_tip, tip):
        ways = f"Update it first, or choose with `--branch {name}` or `--base {asked}`."
        raise Refused("branch_behind", f"The local branch `{name}` lacks commits of `{asked}`. {ways}")
    return ExistingBranch(name, tip, remote[0] if remote and name not in branches else None)


def check_prefix(git: Git, prefix: str) -> None:
    if prefix.startswith("-") or git.attempt("check-ref-format", f"refs/heads/{prefix}name").code:
        message = f"No branch can begin with `{prefix}`. Change [workspace] branch_prefix."
        raise Usage("invalid_branch_prefix", message, next_action="fix_configuration")
