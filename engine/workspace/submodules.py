"""Fills in a worktree's submodules from the main checkout's, and brings new commits back, with no network."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.system.git import GITLINK, Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import name_files, refuse_files
from rostra.engine.workspace.worktrees import Worktree

_FETCH = ("-c", "protocol.file.allow=always", "-c", "protocol.version=2", "fetch", "--quiet", "--no-tags")
_FETCH_ONLY = (*_FETCH, "--no-recurse-submodules", "--no-write-fetch-head", "--update-shallow")


class Repository(NamedTuple):
    """A checkout and its git folder. Either may be missing, as for a submodule that is not checked out."""

    top: str
    folder: str

    def find_submodule(self, path: str, name: str) -> "Repository":
        top = os.path.join(self.top, path)
        own = not os.path.islink(top) and checkout.find_git_folder(top)
        return Repository(top, own or os.path.join(self.folder, "modules", name))

    @property
    def exists(self) -> bool:
        return os.path.isdir(os.path.join(self.folder, "objects"))

    def open(self, git: Git) -> Git:
        """Return a `Git` for its objects and refs, which works without its checkout too."""
        return git.at(self.folder).using(GIT_DIR=self.folder, GIT_WORK_TREE=self.folder)


def _locate_main(project: str) -> Repository:
    top = checkout.find_main(project)
    return Repository(top, checkout.find_git_folder(top) or top)


def _read_names(git: Git, revision: str) -> dict[str, str]:
    """Return each submodule's name by its path, from `.gitmodules`. An empty `revision` means the index."""
    listed = git.attempt("config", "-z", "--blob", f"{revision}:.gitmodules", "--get-regexp", r"^submodule\..*\.path$")
    entries = (entry.partition("\n") for entry in listed.out.split("\0")[:-1])
    names = {path: key.removeprefix("submodule.").removesuffix(".path") for key, _, path in entries}
    return {path: name for path, name in names.items() if not os.path.isabs(name) and ".." not in name.split("/")}


def fill_in(ctx: Context, worktree: Worktree, only: Collection[str] | None = None) -> None:
    """Check out each submodule that the main checkout has, at the commit in the worktree's index."""
    if os.path.exists(os.path.join(worktree.path, ".gitmodules")):
        _fill_in(ctx, worktrees.open_git(ctx, worktree.path), _locate_main(worktree.project), only)


def _fill_in(ctx: Context, git: Git, main: Repository, only: Collection[str] | None) -> None:
    if not (names := {path: name for path, name in _read_names(git, "").items() if only is None or path in only}):
        return
    here = Repository(git.folder, git.line("rev-parse", "--absolute-git-dir"))
    for entry in git.names("ls-files", "--stage", "-z", "--", *names):
        facts, _, path = entry.partition("\t")
        mode, commit, stage = facts.split()
        if mode != GITLINK or stage != "0" or path not in names:
            continue
        source, ours = main.find_submodule(path, names[path]), here.find_submodule(path, names[path])
        left_empty = os.path.isdir(source.top) and not checkout.find_git_folder(source.top)
        if not checkout.find_git_folder(ours.top):
            if left_empty or not source.exists or ours.exists or not os.path.isdir(ours.top) or os.listdir(ours.top):
                continue
            if not source.open(git).resolve(commit):
                _warn_unfilled(ctx, path, commit)
                continue
            _clone(git, source, ours, commit)
        inner = git.at(ours.top)
        if source.exists and not inner.resolve(commit):
            inner.attempt(*_FETCH_ONLY, source.folder, commit)
        if inner.attempt("checkout", "--quiet", "--no-overwrite-ignore", "--detach", commit).code:
            _warn_unfilled(ctx, path, commit)
        else:
            _fill_in(ctx, inner, source, None)


def _warn_unfilled(ctx: Context, path: str, commit: str) -> None:
    ctx.warnings["submodule_not_updated"] = (
        f"The submodule {path} could not be set to {commit[:12]} in the worktree. "
        "Run `git submodule update --init` there and in your checkout."
    )


def _clone(git: Git, source: Repository, ours: Repository, commit: str) -> None:
    """Clone a submodule from the main checkout's, so that it looks like a clone of that one's remote."""
    os.makedirs(os.path.dirname(ours.folder), exist_ok=True)
    options = ("--quiet", "--no-checkout", "--origin=origin", f"--separate-git-dir={ours.folder}")
    git.run("-c", "protocol.file.allow=always", "clone", *options, "--", source.folder, ours.top)
    inner = git.at(ours.top)
    inner.run(*_FETCH_ONLY, "--prune", source.folder, "+refs/remotes/origin/*:refs/remotes/origin/*", commit)
    inner.run("update-ref", "--no-deref", "HEAD", commit)
    inner.run("update-ref", "--stdin", stdin="".join(f"delete refs/heads/{name}\n" for name in inner.branches()))
    _copy_url(source.open(git), inner)


def _copy_url(source: Git, copy: Git) -> None:
    if url := source.attempt("config", "--local", "remote.origin.url").out.strip():
        copy.run("config", "remote.origin.url", url)
        copy.run("config", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*")


def _list_edits(ctx: Context, folder: str) -> list[str]:
    """Return the uncommitted files inside a checkout's submodules. No commit or checkpoint of it can hold them."""
    if not os.path.exists(os.path.join(folder, ".gitmodules")):
        return []
    git = worktrees.open_git(ctx, folder)
    tops = [path for path in _read_names(git, "") if checkout.find_git_folder(os.path.join(folder, path))]
    return [f"{top}/{each.path}" for top in tops for each in git.at(os.path.join(folder, top)).status()]


def warn_of_edits(ctx: Context, folder: str, outcome: str) -> None:
    """Warn of uncommitted files inside submodules. `outcome` says what became of them, such as "not shown"."""
    if edited := _list_edits(ctx, folder):
        ctx.warnings["submodule_edits"] = f"Not committed in their submodule, and so {outcome}: {name_files(edited)}."


def require_no_edits(ctx: Context, folder: str) -> None:
    """Refuse uncommitted files inside submodules, where the rest of the work would land without them."""
    if edited := _list_edits(ctx, folder):
        sentence = "Rostra cannot commit inside a submodule: {files}. Run `git commit` or `git stash` there first."
        raise refuse_files("dirty_worktree", sentence, edited, "commit_first")


def reattach(git: Git) -> bool:
    """Check out again the submodules whose folders were deleted and whose git folders were not. Return if any were."""
    here, found = Repository(git.folder, git.line("rev-parse", "--absolute-git-dir")), False
    for path, name in _read_names(git, "").items():
        ours = here.find_submodule(path, name)
        if ours.exists and os.path.isdir(ours.top) and not os.listdir(ours.top):
            Path(ours.top, ".git").write_bytes(os.fsencode(f"gitdir: {ours.folder}\n"))
            git.at(ours.top).run("checkout-index", "--all", "--quiet")
            reattach(git.at(ours.top))
            found = True
    return found


def keep_commits(repository: Git, worktree: Worktree, tips: Collection[str]) -> None:
    """Fetch the submodule commits that the worktree's commits point to into the main checkout's submodules, for good.

    Until then the only copy may be in the worktree.
    """
    if (admin := repository.find_admin_folder(worktree.path)) and tips:
        ours, main = Repository(worktree.path, admin), _locate_main(worktree.project)
        _keep_commits(repository, ours, main, list(tips), [f"^{worktree.base}"])


def _keep_commits(git: Git, ours: Repository, main: Repository, tips: list[str], known: list[str]) -> None:
    log = ("log", "--raw", "-z", "-m", "--root", "--no-abbrev", "--no-renames", "--ignore-submodules=none", "--format=")
    fields = [field.lstrip("\n") for field in git.names(*log, "--ignore-missing", *tips, *known, "--") if field]
    pointed: dict[str, set[str]] = {}
    for facts, path in zip(map(str.split, fields[::2]), fields[1::2], strict=True):
        if facts[1] == GITLINK:
            pointed.setdefault(path, set()).add(facts[3])
    names = {path: name for tip in tips if pointed for path, name in _read_names(git, tip).items()}
    for path, commits in pointed.items():
        source, keeper = (each.find_submodule(path, names.get(path, path)) for each in (ours, main))
        if not source.exists or not (present := sorted(source.open(git).find_object_kinds(commits))):
            continue
        if not keeper.exists:
            _create_keeper(git, source, keeper)
        keeper.open(git).run(*_FETCH_ONLY, source.folder, *(f"{each}:refs/rostra/kept/{each}" for each in present))
        _keep_commits(source.open(git), source, keeper, present, ["--not", "--remotes"])


def _create_keeper(git: Git, source: Repository, keeper: Repository) -> None:
    """Create the git folder that `git submodule update --init` will use for a submodule that is not checked out."""
    kind = source.open(git).line("rev-parse", "--show-object-format")
    git.at(os.path.dirname(source.folder)).run("init", "--quiet", "--bare", f"--object-format={kind}", keeper.folder)
    keeper.open(git).run("config", "core.bare", "false")
    _copy_url(source.open(git), keeper.open(git))
