"""Prepares a worktree for work: fills in its submodules, copies `[workspace] copy`, then runs `setup`."""

import os
import shlex
from pathlib import Path

from rostra.engine.config import layers
from rostra.engine.config.schema import Workspace
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system import checkout
from rostra.engine.system.file_trees import separate_hard_links
from rostra.engine.system.git import Git
from rostra.engine.workspace import confinement, own_paths, submodules, turns, worktrees
from rostra.engine.workspace.change import hooks
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import copying, file_protection, ignored_files, pending_setup, setup_keys
from rostra.engine.workspace.worktrees import WORKTREES, Worktree, list_changes, open_git, tip

_MADE_FILES = "rostra-setup-files"


def prepare_worktree(ctx: Context, worktree: Worktree, key: str | None) -> Worktree:
    """Prepare a new worktree. `key` is what `setup_keys` gives for its files: a spare that has it is set up already."""
    worktree = _record_origin(ctx, worktree)
    if _is_only_mirror(ctx, worktree):
        return worktree
    submodules.fill_in(ctx, worktree)
    if worktree.kind == "work":
        settings, head = hooks.read_settings(ctx, worktree.project), tip(ctx, worktree.path)
        hooks.notify(ctx, settings, worktree.path, "post-checkout", "0" * len(head), head, "1")
    if key and key == worktree.setup_key and (made := _find_made_files(ctx, worktree)) is not None:
        _warn_of_changes(ctx, worktree, _list_uncommitted(ctx, worktree).difference(made))
    else:
        worktree = _copy_and_set_up(ctx, worktree)
        is_reusable = worktree.is_scratch and key and _changed_only_inputs(ctx, worktree)
        worktree = WORKTREES.update(ctx.store, worktree, setup_key=key if is_reusable else None)
        if worktree.kind == "spare":
            _note_made_files(ctx, worktree)
    copying.copy_hooks(ctx, worktree)
    return worktree


def _is_only_mirror(ctx: Context, worktree: Worktree) -> bool:
    """Return whether nothing will run in a worktree here. The user's commit hooks would, and may need `setup`."""
    if not worktree.place or worktree.kind != "work":
        return bool(worktree.place)
    return not hooks.list_scripts(hooks.read_settings(ctx, worktree.project), (*hooks.COMMIT, *hooks.MERGE))


def move_to(ctx: Context, worktree: Worktree, place: str | None) -> Worktree:
    """Note where a worktree's next member works. If that is here, it is set up if it has not been."""
    if worktree.is_unprepared and place is None:
        worktree = set_up_again(ctx, worktree)
    return worktree if worktree.place == place else WORKTREES.update(ctx.store, worktree, place=place)


def _note_made_files(ctx: Context, spare: Worktree) -> None:
    git = open_git(ctx, spare.path)
    Path(git.path(_MADE_FILES)).write_bytes(os.fsencode(git.run("ls-files", "-z", "--others")))


def _find_made_files(ctx: Context, worktree: Worktree) -> list[str] | None:
    """Return the files that `setup` made in a spare, or None if one has gone since, as to a disk cleaner."""
    note = Path(open_git(ctx, worktree.path).path(_MADE_FILES))
    if not note.exists():
        return None
    names = os.fsdecode(note.read_bytes()).split("\0")[:-1]
    note.unlink()
    return names if all(os.path.lexists(f"{worktree.path}/{name}") for name in names) else None


def _changed_only_inputs(ctx: Context, worktree: Worktree) -> bool:
    """Return whether the tracked files that `setup` changed may be put back, as a lock file may."""
    git, patterns = open_git(ctx, worktree.path), layers.workspace_settings(ctx.store, worktree.project)[0].setup_inputs
    changed = {each.path for each in git.status(untracked=False, inside_submodules=False)}
    if others := changed and changed.difference(setup_keys.list_inputs(git, "HEAD", *patterns or ())):
        names = name_files(sorted(others))
        ctx.warnings["setup_not_reused"] = f"`setup` changes {names}, which git tracks. Remove `setup_inputs`."
    return not others


def describe_start(worktree: Worktree) -> str:
    return f"`rostra member create --dir {shlex.quote(worktree.path)} -x` starts one there."


def require_not_preparing(ctx: Context, worktree: Worktree) -> None:
    if ctx.locks.held(worktree.setup_lock) or (worktree.state == "creating" and ctx.locks.held(worktree.id)):
        raise Refused("setup_running", f"{worktree.name} is still being set up. Wait for that.", next_action="wait")


def set_up_again(ctx: Context, worktree: Worktree) -> Worktree:
    """Run `copy` and `setup` in a worktree that exists. One whose setup had failed becomes ready."""
    with ctx.locks.hold(worktree.id, 1, worktree.name):
        if worktree.state != "ready":
            submodules.fill_in(ctx, worktree)
        if pending_setup.exists(ctx, worktree):
            finish_restore(ctx, worktree)
            worktree = WORKTREES.get(ctx.store, worktree.id) or worktree
        else:
            worktree = _copy_and_set_up(ctx, worktree)
            copying.copy_hooks(ctx, worktree)
        # Its ready time stays, so that no ignored file that someone has written since counts as made by `setup`.
        return WORKTREES.update(ctx.store, worktree, state="ready", verdict=None, judge_at=0)


def finish_restore(ctx: Context, worktree: Worktree) -> None:
    """Prepare a restored worktree, which lacks what `setup` made. Hold its lock. After a failure, call this again."""
    git = open_git(ctx, worktree.path)
    _mark_as_ours(git, worktree)
    edited, failure = list(filter(worktree.edited, worktree.copied)), None
    with file_protection.protect(ctx, worktree):
        try:
            if not (pending_setup.had_files(ctx, worktree) or submodules.reattach(git)):
                submodules.fill_in(ctx, worktree)
            _copy_and_set_up(ctx, worktree)
        except BaseException as error:
            failure = error
        copying.copy_hooks(ctx, worktree)
        ready_at = worktrees.take_ready_time()
    for path in filter(os.path.lexists, (os.path.join(worktree.path, name) for name in edited)):
        os.utime(path, follow_symlinks=False)
    # Only now are all the user's files newer than this. What an agent wrote meanwhile would count as made by `setup`.
    if all(each.ended for each in turns.list_members(ctx, worktree)):
        WORKTREES.update(ctx.store, worktree, ready_at=ready_at)
    if failure:
        raise failure
    pending_setup.clear(ctx, worktree)


def _copy_and_set_up(ctx: Context, worktree: Worktree) -> Worktree:
    settings, trusted = layers.workspace_settings(ctx.store, worktree.project)
    if not trusted:
        if settings.copy or settings.setup:
            ctx.warnings["workspace_untrusted"] = (
                "The project's [workspace] is not trusted, so nothing was copied or set up. See `rostra config trust`."
            )
        return worktree
    worktree = copying.copy_files(ctx, worktree)
    if not settings.setup:
        return worktree
    with ctx.locks.hold(worktree.setup_lock, what=worktree.name):
        return _run_setup(ctx, WORKTREES.update(ctx.store, worktree, setup_output=""), settings, settings.setup)


def _run_setup(ctx: Context, worktree: Worktree, settings: Workspace, command: str) -> Worktree:
    before, untracked = _list_uncommitted(ctx, worktree), _list_untracked(ctx, worktree)
    prefix = ["nice", "-n", "19"] if worktree.kind == "spare" else []
    prefix += confinement.confine_unattended(ctx, worktree.path, "`setup`")
    with own_paths.lend_virtualenv(ctx, worktree.project, worktree.path):
        ran = worktrees.run_step(ctx, worktree, "setup", command, settings.timeout_seconds, prefix)
    worktree = WORKTREES.update(ctx.store, worktree, setup_output=ran.output)
    if ran.exit_code != 0:
        again = f"No agent was started. {describe_start(worktree)} It runs `setup` again, and needs the prompt again."
        is_wanted = worktree.kind == "work" and worktree.state != "ready" and not worktree.task_id
        where = worktree.name if is_wanted else worktree.path
        raise Refused(
            "setup_timeout" if ran.exit_code is None else "setup_failed",
            f"`setup` {ran.ending} in {where}. Mend [workspace] setup or timeout_seconds.",
            remedy=again if is_wanted else "Then try again.",
            next_action="inspect_output",
            output=ran.output,
            **({"worktree": worktree.path} if is_wanted else {}),
        )
    # An edit to a file that pnpm or uv has linked from its store would reach every other worktree.
    for name in _list_untracked(ctx, worktree):
        if name not in untracked or ignored_files.is_cache(os.path.join(worktree.path, name)):
            separate_hard_links(worktree.path, name)
    _warn_of_changes(ctx, worktree, before)
    return worktree


def _list_untracked(ctx: Context, worktree: Worktree) -> set[str]:
    """Return the outermost files and folders that git does not track, the ignored ones too."""
    return {
        name.rstrip("/") for name in open_git(ctx, worktree.path).names("ls-files", "-z", "--others", "--directory")
    }


def _warn_of_changes(ctx: Context, worktree: Worktree, before: set[str]) -> None:
    if left := sorted(_list_uncommitted(ctx, worktree) - before):
        ctx.warnings["setup_left_changes"] = (
            f"`setup` wrote {name_files(left)}, which would be committed with the work. Ignore or commit them in "
            "your checkout, or change `setup`."
        )


def _list_uncommitted(ctx: Context, worktree: Worktree) -> set[str]:
    """Return the paths that a commit would take. Nothing is committed in the worktree of a check or a review."""
    changes = list_changes(open_git(ctx, worktree.path), worktree.copied) if worktree.kind == "work" else []
    return {each.path for each in changes}


def _record_origin(ctx: Context, worktree: Worktree) -> Worktree:
    """Mark the worktree as Rostra's, and note whether it began on its target."""
    git = open_git(ctx, worktree.path)
    _mark_as_ours(git, worktree)
    if worktree.kind != "work" or git.is_ancestor(worktree.base, f"refs/heads/{worktree.target}"):
        return worktree
    return WORKTREES.update(ctx.store, worktree, base_on_target=False)


def _mark_as_ours(git: Git, worktree: Worktree) -> None:
    Path(git.path(checkout.MADE_BY_ROSTRA)).write_bytes(os.fsencode(worktree.project))
