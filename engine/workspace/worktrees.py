"""The worktrees that Rostra made: `plan`, then `create`, and small reads of any checkout."""

import os
import re
import shlex
import socket
import time
import zlib
from typing import Literal, final

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system import checkout
from rostra.engine.system.git import Change, Git, shown
from rostra.engine.system.ids import new_id

PORTS = range(20000, 32000, 10)
"""Below the ports that systems hand out, and ten apart, so that a worktree can count up from its own."""


@final
class Worktree(Struct, kw_only=True):
    id: str
    project: str
    name: str
    path: str
    kind: Literal["work", "review", "check"] = "work"
    """Only `work` has a branch. `validate` runs in a `check`, which lasts for one integration."""
    branch: str | None
    base: str
    """The commit that it began at."""
    target: str | None
    """The branch that its work is meant for."""
    port: int
    created_at: float
    member_id: str | None = None
    state: Literal["creating", "ready", "failed"] = "creating"
    ready_at: float | None = None
    copied: list[str] = []
    """What `[workspace] copy` brought. Rostra never commits these."""
    setup_output: str | None = None
    touched: list[str] = []
    """The paths that differ from the target, as the radar last saw them."""
    verdict: str | None = None
    """Once no one works in it: `removable`, or a key of `cleaning.KEPT`."""
    verdict_since: float = 0
    judge_at: float = 0

    @property
    def env(self) -> dict[str, str]:
        """For `Member.env`. Take it from what `create` returned: a racer may have got the planned port."""
        return {"ROSTRA_PORT": str(self.port)}

    def edited(self, copy: str) -> bool:
        """Whether a copied file was written after the worktree became ready."""
        path = os.path.join(self.path, copy)
        return os.path.lexists(path) and os.lstat(path).st_mtime > (self.ready_at or 0)


WORKTREES = Table("worktrees", Worktree, json=["copied", "touched"])


def plan(ctx: Context, project: str, name: str, start_point: str = "HEAD", *, detached: bool = False) -> Worktree:
    """Every check, with no effect. `start_point` is best the target branch's name; a commit works too."""
    if checkout.locate(project).top is None:
        message = f"A worktree needs a git repository, and {project} is none. Run `git init` and commit first."
        raise Refused("not_a_repository", message, next_action="create_repository")
    repository = git(ctx, project)
    branches = repository.branches()
    if not (base := branches.get(start_point) or repository.resolve(start_point)):
        message = f"`{start_point}` has no commit in {project}, and a worktree starts from one. Commit first."
        raise Refused("no_commit", message, next_action="commit_first")
    worktree_id, stem = new_id("wt"), _slug(name)
    folder = f"{_slug(os.path.basename(project))}-{_key(project)[:4]}"
    return Worktree(
        id=worktree_id,
        project=project,
        name=name,
        path=os.path.realpath(ctx.path("worktrees", folder, f"{stem}-{worktree_id[-6:].lower()}")),
        kind="review" if detached else "work",
        branch=None if detached else _free_branch(stem, branches),
        base=base,
        target=start_point if start_point in branches else repository.branch(),
        port=_free_port(ctx),
        created_at=time.time(),
    )


def create(ctx: Context, worktree: Worktree, member_id: str | None) -> Worktree:
    """Make it ready for work. Call this outside any transaction.

    If `setup` fails, it raises Refused with the `output`, and the worktree stays as `failed` for `workspace clean`.
    """
    from rostra.engine.workspace import setup

    repository = git(ctx, worktree.project)
    ctx.progress(f"Making a worktree for {worktree.name}")
    with ctx.locks.hold(worktree.id):
        try:
            # One `git worktree add` can trip over the half-written record of another.
            with ctx.locks.hold(project_lock("worktrees", worktree.project), 600, "a worktree"):
                branch = worktree.branch and _free_branch(_slug(worktree.name), repository.branches())
                with ctx.store.transaction():
                    taken = WORKTREES.count(ctx.store, "port = ?", worktree.port)
                    port = _free_port(ctx) if taken else worktree.port
                    worktree = replace(worktree, branch=branch, port=port, member_id=member_id)
                    WORKTREES.insert(ctx.store, worktree)
                how = ["--no-track", "-b", branch] if branch else ["--detach"]
                repository.run("worktree", "add", "--quiet", *how, "--", worktree.path, worktree.base)
            worktree = setup.furnish(ctx, worktree)
        except BaseException:
            WORKTREES.update(ctx.store, worktree, state="failed", ready_at=time.time())
            raise
        with ctx.store.transaction():
            if worktree.kind != "check":
                events.record(ctx.store, "worktree.created", member_id=member_id, path=worktree.path, branch=branch)
            return WORKTREES.update(ctx.store, worktree, state="ready", ready_at=time.time())


def _slug(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:48] or "work"


def _key(project: str) -> str:
    return f"{zlib.crc32(os.fsencode(project)):08x}"


def project_lock(purpose: str, project: str) -> str:
    return f"{purpose}-{_key(project)}"


def _free_branch(stem: str, branches: dict[str, str]) -> str:
    """A branch is a file, so its name can be no other's folder, and some file systems ignore case."""
    taken = {name.lower() for name in branches}
    stem = f"rostra{'-' if 'rostra' in taken else '/'}{stem}"
    taken |= {"/".join(name.split("/")[:2]) for name in taken}
    names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
    return next(name for name in names if name.lower() not in taken)


def _free_port(ctx: Context) -> int:
    taken = {row[0] for row in ctx.store.rows("SELECT port FROM worktrees")}
    for port in PORTS:
        if port not in taken:
            with socket.socket() as probe:
                try:
                    probe.bind(("127.0.0.1", port))
                except OSError:
                    continue
            return port
    raise Refused("no_free_port", "No port is left for another worktree. Run `rostra workspace clean -x`.")


def at(ctx: Context, path: str) -> Worktree | None:
    """The worktree of ours whose top is `path`."""
    return WORKTREES.first(ctx.store, "path = ?", path)


def git(ctx: Context, path: str) -> Git:
    """Git for the top of a checkout: a project, or a worktree's path."""
    require_folder(ctx, path)
    return Git(path, ctx.env)


def require_folder(ctx: Context, path: str) -> None:
    if not os.path.isdir(path):
        worktree = WORKTREES.first(ctx.store, "instr(? || '/', path || '/') = 1", path)
        way = restoring(worktree) if worktree and not os.path.isdir(worktree.path) else "Make it again, then retry."
        raise NotFound("folder_missing", f"The folder {path} does not exist. {way}")


def restoring(worktree: Worktree) -> str:
    """How to get back one whose folder was deleted."""
    start = [worktree.path, worktree.branch] if worktree.branch else ["--detach", worktree.path, worktree.base]
    command = shlex.join(["git", "-C", worktree.project, "worktree", "add", "--force", *start])
    return f"`{command}` brings back what was committed."


def resolve(ctx: Context, path: str, revision: str) -> str | None:
    """The full id of a commit, if there is one of that name."""
    return git(ctx, path).resolve(revision)


def tip(ctx: Context, path: str, branch: str | None = None) -> str:
    """The commit that is checked out at `path`, or the tip of a branch."""
    if found := resolve(ctx, path, f"refs/heads/{branch}" if branch else "HEAD"):
        return found
    raise NotFound("branch_missing", f"`{branch or 'HEAD'}` has no commit in {path}. See `git branch`.")


def changes(ctx: Context, path: str) -> list[Change]:
    """What is not committed, new files too, less the files that were copied in."""
    copied = copies(ctx, path)
    return [each for each in git(ctx, path).status() if not (each.new and each.path in copied)]


def copies(ctx: Context, path: str) -> set[str]:
    return set(worktree.copied if (worktree := at(ctx, path)) else ())


def dirty_files(ctx: Context, path: str) -> list[str]:
    return [shown(change.path) for change in changes(ctx, path)]


def is_clean(ctx: Context, path: str) -> bool:
    """Nothing is left to commit, and no merge is open."""
    return not changes(ctx, path) and resolve(ctx, path, "MERGE_HEAD") is None


def is_ancestor(ctx: Context, path: str, older: str, newer: str) -> bool:
    return git(ctx, path).is_ancestor(older, newer)


def changed_files(ctx: Context, path: str, old: str, new: str) -> list[str]:
    return [shown(name) for name in git(ctx, path).changed(old, new)]
