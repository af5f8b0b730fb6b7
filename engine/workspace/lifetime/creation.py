"""Making a worktree: plan it, reserve its folder, branch and port in the store, then create it."""

import os
import socket
import time
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.store import events
from rostra.engine.system import checkout
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import keep_words
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import branch_choice, prepared_edits, setup, setup_keys
from rostra.engine.workspace.remote import sending
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree

PORTS = range(20000, 32000, 10)
"""Below the ports that systems hand out, and ten apart, so that a worktree can count up from its own."""
_GIT_CRYPT = "../../git-crypt"


def plan_worktree(
    ctx: Context,
    project: str,
    name: str,
    start_point: str = "HEAD",
    *,
    detached: bool = False,
    branch: str | None = None,
    base: str | None = None,
    place: str | None = None,
) -> Worktree:
    """Check that a worktree can be made and describe it, with no effect. `start_point` is a branch or a commit.

    `base` and `branch` are as the user typed them: another start point, and an existing branch to check out.
    """
    if not checkout.is_repository(project):
        message = f"A worktree needs a git repository, and {project} is none. Run `git init` and commit first."
        raise Refused("not_a_repository", message, next_action="create_repository")
    repository = worktrees.open_git(ctx, project)
    branches = repository.branches()
    target = start_point if start_point in branches else repository.branch()
    if base is not None:
        commit, local = branch_choice.resolve_base(repository, _name_base_branch(ctx, repository, base))
        target = local or target
    elif not (commit := branches.get(start_point) or repository.resolve(start_point) or ""):
        message = f"`{start_point}` has no commit in {project}, and a worktree starts from one. Commit first."
        raise Refused("no_commit", message, next_action="commit_first")
    if existing := None if branch is None else branch_choice.find_existing_branch(repository, branch):
        # A remote branch keeps its remote in front until the local one is made.
        branch = (existing.upstream or existing.name).removeprefix("refs/remotes/")
        commit = repository.merge_base(commit, existing.tip) or existing.tip
    elif not detached:
        branch = _choose_branch(ctx, repository, name, branches)
    if place:
        sending.require_sendable(ctx, project, existing.tip if existing else commit)
    key = None if place else setup_keys.compute_key(ctx, project, existing.tip if existing else commit)
    if (spare := _find_spare(ctx, project, key)) and prepared_edits.has_edits(ctx, spare):
        spare = None
    return Worktree(
        id=new_id("wt"),
        setup_key=key,
        project=project,
        name=name,
        path=spare.path if spare else _choose_folder(ctx, project, name),
        kind="review" if detached else "work",
        branch=branch,
        made_branch=existing is None,
        base=commit,
        target=target,
        port=spare.port if spare else choose_port(ctx),
        created_at=time.time(),
        place=place,
    )


def _name_base_branch(ctx: Context, repository: Git, base: str) -> str:
    """Return the branch of the worktree that `--base` names, or else `base` itself. A name of git's goes first."""
    where = "project = ?1 AND kind = 'work' AND (name = ?2 OR member_id IN (SELECT id FROM members WHERE name = ?2))"
    parent = WORKTREES.first(ctx.store, f"{where} ORDER BY id DESC", repository.folder, base)
    if parent is None or repository.resolve(base):
        return base
    if dirty := os.path.isdir(parent.path) and worktrees.dirty_files(ctx, parent.path):
        ctx.warnings["parent_uncommitted"] = f"It starts without what {base} has not committed: {name_files(dirty)}."
    return worktrees.read_current_branch(parent) or parent.branch or base


def reserve_worktree(ctx: Context, worktree: Worktree) -> Worktree:
    """Store the intent to create a worktree. Hold the lock `worktree.id` from here until it is created.

    Go on with the worktree that is returned: it may have another folder and port than were planned.
    """
    with ctx.store.transaction():
        if (spare := _find_spare(ctx, worktree.project, worktree.setup_key)) and spare.path == worktree.path:
            WORKTREES.delete(ctx.store, "id = ?", spare.id)
            taken = {name: getattr(spare, name) for name in ("path", "port", "packed_copies", "setup_output")}
            worktree = replace(worktree, **taken)
        else:
            port = choose_port(ctx) if WORKTREES.count(ctx.store, "port = ?", worktree.port) else worktree.port
            path = _choose_folder(ctx, worktree.project, worktree.name)
            worktree = replace(worktree, path=path, port=port, setup_key=None)
        WORKTREES.insert(ctx.store, worktree)
    return worktree


def cancel_reservation(ctx: Context, worktree: Worktree) -> None:
    WORKTREES.update(ctx.store, worktree, state="removed")


def _find_spare(ctx: Context, project: str, key: str | None) -> Worktree | None:
    where = "project = ? AND kind = 'spare' AND state = 'ready' AND setup_key = ?"
    spare = WORKTREES.first(ctx.store, where, project, key) if key else None
    return spare if spare and checkout.find_git_folder(spare.path) else None


def create_worktree(
    ctx: Context, worktree: Worktree, files: str | None = None, *, since: str | None = None
) -> Worktree:
    """Create a planned or reserved worktree, and make it ready for work. Call this outside any transaction.

    `files` is a commit of another worktree's files, which become this one's uncommitted changes.
    All that has changed since the commit `since` is checked out, even if the user's checkout is sparse.
    If `setup` fails, this raises Refused with the `output`, and the worktree stays as `failed` for `workspace clean`.
    """
    ctx.progress(f"Making a worktree for {worktree.name}")
    with ctx.locks.hold(worktree.id):
        worktree = WORKTREES.get(ctx.store, worktree.id) or reserve_worktree(ctx, worktree)
        try:
            worktree = _add_to_repository(ctx, worktree)
            if not worktree.setup_key:
                _check_out(ctx, worktree)
            if since:
                widen_sparse_checkout(worktrees.open_git(ctx, worktree.path), since)
            key = setup_keys.compute_key(ctx, worktree.project, files or worktrees.tip(ctx, worktree.path))
            worktree = setup.prepare_worktree(ctx, _take_over_files(ctx, worktree, files) if files else worktree, key)
        except BaseException:
            if WORKTREES.get(ctx.store, worktree.id):
                worktrees.mark_failed(ctx, worktree, worktrees.take_ready_time())
            raise
        if worktree.kind == "spare":
            worktree = prepared_edits.note_idle(ctx, worktree)
        ready_at = worktrees.take_ready_time()
        with ctx.store.transaction():
            if not worktree.is_scratch:
                facts = {"path": worktree.path, "branch": worktree.branch}
                events.record(ctx.store, "worktree.created", member_id=worktree.member_id, **facts)
            return WORKTREES.update(ctx.store, worktree, state="ready", ready_at=ready_at)


def rename_branch(ctx: Context, worktree: Worktree, name: str) -> Worktree:
    """Give a new worktree the branch that it would have got under this name."""
    git = worktrees.open_git(ctx, worktree.project)
    with ctx.locks.hold(worktrees.project_lock("worktrees", worktree.project), 600, "a worktree"):
        branch = _choose_branch(ctx, git, name, git.branches())
        git.run("branch", "--move", "--", worktree.branch or "", branch)
        return WORKTREES.update(ctx.store, worktree, branch=branch)


def _add_to_repository(ctx: Context, worktree: Worktree) -> Worktree:
    """Add the worktree with no files. A spare is there already, and is moved to its branch."""
    repository = worktrees.open_git(ctx, worktree.project)
    # One `git worktree add` can trip over the half-written record of another.
    with ctx.locks.hold(worktrees.project_lock("worktrees", worktree.project), 600, "a worktree"):
        how, start = ["--detach"], worktree.base
        if worktree.branch and not worktree.made_branch:
            start, _, upstream = branch_choice.find_existing_branch(repository, worktree.branch)
            worktree = WORKTREES.update(ctx.store, worktree, branch=start)
            how, start = (["--track", "-b", start], upstream) if upstream else ([], start)
        elif worktree.kind == "work":
            # The row names a branch only now, so that cleaning a failed worktree cannot delete another's.
            branch = _choose_branch(ctx, repository, worktree.name, repository.branches())
            worktree = WORKTREES.update(ctx.store, worktree, branch=branch)
            how = ["--no-track", "-b", branch]
        if worktree.setup_key:
            worktrees.open_git(ctx, worktree.path).run("checkout", "--quiet", "--force", *how, start, "--")
        else:
            repository.run("worktree", "add", "--quiet", "--no-checkout", *how, "--", worktree.path, start)
    return worktree


def _check_out(ctx: Context, worktree: Worktree) -> None:
    """Write a new worktree's files. If git cannot, as when a filter fails, nothing of the worktree is left."""
    git = worktrees.open_git(ctx, worktree.path)
    own = git.line("rev-parse", "--absolute-git-dir")
    # git-crypt looks for its key in the worktree's own git folder.
    if os.path.isdir(os.path.join(own, _GIT_CRYPT)):
        os.symlink(_GIT_CRYPT, os.path.join(own, os.path.basename(_GIT_CRYPT)))
    if (done := git.attempt("reset", "--hard", "--quiet", "--no-recurse-submodules")).code:
        repository = worktrees.open_git(ctx, worktree.project)
        repository.run("worktree", "remove", "--force", "--", worktree.path)
        if worktree.made_branch and worktree.branch:
            repository.run("update-ref", "-d", f"refs/heads/{worktree.branch}", worktree.base)
        WORKTREES.update(ctx.store, worktree, state="removed")
        raise repository.failure("worktree add", done)


def widen_sparse_checkout(git: Git, since: str) -> None:
    """Check out every file, if the patterns that git copied from the user's checkout hide a change since `since`."""
    patterns = Path(git.path("info/sparse-checkout"))
    if not patterns.exists():
        return
    # A deleted file was hidden if its folder is.
    needed = (each.path if int(each.new_mode) else os.path.dirname(each.path) for each in git.compare(since, "HEAD"))
    if not all(os.path.lexists(os.path.join(git.folder, path)) for path in needed):
        # `git sparse-checkout disable` may also rewrite the config that all checkouts share.
        patterns.write_text("/*\n")
        git.run("read-tree", "-m", "-u", "HEAD")


def _take_over_files(ctx: Context, worktree: Worktree, files: str) -> Worktree:
    """Write the files. The commits that came with them are this worktree's work too, so its base moves back."""
    git = worktrees.open_git(ctx, worktree.path)
    git.run("read-tree", "--reset", "-u", files)
    git.run("read-tree", "--reset", "HEAD")
    tip = worktree.target and git.resolve(f"refs/heads/{worktree.target}")
    return WORKTREES.update(ctx.store, worktree, base=(tip and git.merge_base(tip, "HEAD")) or worktree.base)


def _make_slug(name: str) -> str:
    return keep_words(name, "-")[:48] or "work"


def choose_numbered(stem: str, taken: Collection[str]) -> str:
    """Return `stem`, or `stem-2` and so on. Case does not count, because some file systems ignore it."""
    lowered = {name.lower() for name in taken}
    names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(lowered) + 2))
    return next(name for name in names if name.lower() not in lowered)


def _choose_folder(ctx: Context, project: str, name: str) -> str:
    """Return a folder that no worktree has or had, since an ended member or assignment may still name an old one."""
    label = f"{_make_slug(os.path.basename(project))}-{worktrees.hash_project(project)[:4]}"
    parent = os.path.realpath(ctx.path("worktrees", label))
    stored = ctx.store.rows(f"SELECT path FROM {ALL_WORKTREES.name} WHERE project = ?", project)
    present = os.listdir(parent) if os.path.isdir(parent) else []
    # Git still knows the worktrees of a state folder that was deleted.
    known = (path for path in checkout.list_worktrees(project) if os.path.dirname(path) == parent)
    taken = [*present, *map(os.path.basename, (*known, *(path for (path,) in stored)))]
    return os.path.join(parent, choose_numbered(_make_slug(name), taken))


def _choose_branch(ctx: Context, repository: Git, name: str, branches: Collection[str]) -> str:
    """Return a free branch name. A branch is a file, so its name cannot be the folder of another branch."""
    prefix = layers.workspace_settings(ctx.store, repository.folder)[0].branch_prefix
    branch_choice.check_prefix(repository, prefix)
    if any(prefix.lower().startswith(f"{branch.lower()}/") for branch in branches):
        prefix = prefix.replace("/", "-")
    folders = {branch[:at] for branch in branches for at, letter in enumerate(branch) if letter == "/"}
    return choose_numbered(prefix + _make_slug(name), {*branches, *folders, "HEAD"})


def choose_port(ctx: Context) -> int:
    taken = {row[0] for row in ctx.store.rows("SELECT port FROM present_worktrees")}
    for port in PORTS:
        if port not in taken:
            with socket.socket() as probe:
                try:
                    probe.bind(("127.0.0.1", port))
                except OSError:
                    continue
            return port
    raise Refused("no_free_port", "No port is left for another worktree. Run `rostra workspace clean -x`.")
