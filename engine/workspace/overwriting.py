"""Guards the files that a merge or an undo is about to overwrite, including changes that `git status` does not show."""

import filecmp
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path, PurePath

from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError
from rostra.engine.system.file_trees import delete_path
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.git import GITLINK, Git, TreeChange, hash_file
from rostra.engine.workspace.change import snapshots
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import removed


def find_hidden_edits(git: Git, changes: list[TreeChange]) -> list[str]:
    """Return the edits that these changes would destroy, in files marked as unchanged and in submodules that go."""
    flags = {entry[2:]: entry[0] for entry in git.names("ls-files", "-v", "-z")}
    present = [each for each in changes if os.path.lexists(os.path.join(git.folder, each.path))]
    marked = [each for each in present if flags.get(each.path, "H") != "H" and each.old_mode != GITLINK]
    found = _find_differing(git, [(each.old_mode, each.old_id, each.path) for each in marked])
    for each in present:
        folder = os.path.join(git.folder, each.path)
        if each.old_mode == GITLINK != each.new_mode and os.path.isdir(folder):
            found += [f"{each.path}/{name}" for name in _list_own_content(git.at(folder))]
    return sorted(found)


def _list_own_content(submodule: Git) -> list[str]:
    """Return what exists only in a submodule's folder. That is all of it, unless its git folder is elsewhere."""
    if not os.path.isfile(os.path.join(submodule.folder, ".git")):
        return os.listdir(submodule.folder)
    options = ("--porcelain", "-z", "--no-renames", "--ignore-submodules=none", "--untracked-files=all", "--ignored")
    return [entry[3:] for entry in submodule.names("status", *options)]


def _find_differing(git: Git, entries: list[tuple[str, str, str]]) -> list[str]:
    """Return the paths whose files do not have the given mode and object id."""
    if not entries:
        return []
    with snapshots.scratch_git(git) as (aside, index):
        trial = aside.using(GIT_INDEX_FILE=index)
        trial.run("update-index", "-z", "--index-info", stdin="".join("{} {}\t{}\0".format(*each) for each in entries))
        trial.attempt("update-index", "-q", "--refresh")
        return trial.names("diff-files", "--name-only", "-z")


def find_overwritten_files(git: Git, old: str, new: str) -> list[str]:
    """Return the untracked and ignored files that going from `old` to `new` would overwrite."""
    return list_untracked(git, find_occupied_paths(git.folder, git.changed(old, new, "--diff-filter=A")))


def find_occupied_paths(folder: str, added: list[str]) -> list[str]:
    """Return those of the paths that exist, and any of their parents that exists but is not a folder."""
    above = {str(parent) for path in added for parent in PurePath(path).parents}
    no_folders = {path for path in above if (there := Path(folder, path)).is_symlink() or not there.is_dir()}
    return sorted(path for path in {*added, *no_folders} if os.path.lexists(os.path.join(folder, path)))


def list_untracked(git: Git, paths: list[str], *options: str) -> list[str]:
    batches = (paths[start : start + 200] for start in range(0, len(paths), 200))
    return [name for batch in batches for name in git.names("ls-files", "--others", "-z", *options, "--", *batch)]


def locate_copies(ctx: Context, name: str) -> str:
    return ctx.path("overwritten", name)


def move_files(paths: list[str], source: str, folder: str) -> None:
    """Move files out of git's way, or back, keeping their paths from `source`."""
    for path in paths:
        place = os.path.normpath(os.path.join(folder, path))
        make_private_folder(os.path.dirname(place))
        shutil.move(os.path.normpath(os.path.join(source, path)), place)


def copy_aside(git: Git, changes: list[TreeChange], copies: str) -> None:
    """Copy the files that these changes overwrite or delete. Git could not write them again while a filter fails."""
    try:
        _copy_files(git, changes, draft := f"{copies}.draft")
        os.rename(draft, copies)
    except OSError as error:
        delete_path(draft)
        message = f"The files that would be overwritten could not be copied first: {error}."
        raise Refused("copy_failed", message, next_action="inspect_repository") from None


def _copy_files(git: Git, changes: list[TreeChange], draft: str) -> None:
    make_private_folder(draft)
    for each in changes:
        source, copy = os.path.join(git.folder, each.path), os.path.join(draft, each.path)
        if not int(each.old_mode) or not os.path.lexists(source) or each.old_mode == each.new_mode == GITLINK:
            continue
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if os.path.isdir(source) and not os.path.islink(source):
            shutil.copytree(source, copy, symlinks=True)
        else:
            shutil.copy2(source, copy, follow_symlinks=False)


def put_back(git: Git, changes: list[TreeChange], copies: str) -> list[str]:
    """Undo the changes that git wrote before it failed. Return the paths that still differ from their copies.

    Only a file that is missing or exactly as git would write it is touched: any other may be the operator's work.
    """
    due = [each for each in changes if each.new_mode != GITLINK or each.old_mode != GITLINK]
    written = [
        each
        for each in due
        if int(each.new_mode) and _is_file(git.folder, each.path) and not _is_as_copied(git, copies, each)
    ]
    with suppress(RostraError):
        foreign = _find_differing(git, [(each.new_mode, each.new_id, each.path) for each in written])
        for path in {each.path for each in written}.difference(foreign):
            with suppress(OSError):
                os.unlink(os.path.join(git.folder, path))
                os.removedirs(os.path.dirname(os.path.join(git.folder, path)))
    for each in due:
        file, copy = os.path.join(git.folder, each.path), os.path.join(copies, each.path)
        if each.new_mode == GITLINK:
            with suppress(OSError):
                os.rmdir(file)
        if int(each.old_mode) and os.path.lexists(copy) and not os.path.lexists(file):
            with suppress(OSError):
                os.makedirs(os.path.dirname(file), exist_ok=True)
                if each.old_mode == GITLINK:
                    shutil.copytree(copy, file, symlinks=True)
                else:
                    shutil.copy2(copy, file, follow_symlinks=False)
    return [each.path for each in due if not _is_as_copied(git, copies, each)]


def _is_file(top: str, path: str) -> bool:
    return os.path.islink(os.path.join(top, path)) or os.path.isfile(os.path.join(top, path))


def _is_as_copied(git: Git, copies: str, change: TreeChange) -> bool:
    file, copy = os.path.join(git.folder, change.path), os.path.join(copies, change.path)
    if not (_is_file(git.folder, change.path) and _is_file(copies, change.path)):
        return _is_file(git.folder, change.path) == _is_file(copies, change.path)
    if os.lstat(file).st_mode != os.lstat(copy).st_mode:
        return False
    return os.readlink(file) == os.readlink(copy) if os.path.islink(file) else filecmp.cmp(file, copy, shallow=False)


def keep_unique_copies(ctx: Context, git: Git, changes: list[TreeChange], copies: str) -> None:
    """Afterwards, keep only the copies that git could not write again, such as a notebook with its outputs."""
    unique = [each.path for each in changes if _is_unique(git, os.path.join(copies, each.path), each)]
    if not unique:
        delete_path(copies)
        return
    for each in changes:
        if each.path not in unique and int(each.old_mode):
            delete_path(os.path.join(copies, each.path))
    ctx.warnings["overwritten_files_kept"] = (
        f"Git may not have had all of {name_files(unique)}, so copies from before are in {copies}, "
        f"for {ctx.config.storage.restore_days:g} days."
    )


def _is_unique(git: Git, copy: str, change: TreeChange) -> bool:
    if not int(change.old_mode) or os.path.islink(copy) or not os.path.exists(copy):
        return False
    if os.path.isdir(copy):
        return bool(os.listdir(copy))
    if hash_file(copy, len(change.old_id)) == change.old_id:
        return False
    written = git.attempt("cat-file", "--filters", f"--path={change.path}", change.old_id)
    with open(copy, "rb") as file:
        return bool(written.code) or os.fsencode(written.out) != file.read()


def expire_copies(ctx: Context) -> None:
    parent = locate_copies(ctx, "")
    for entry in os.scandir(parent) if os.path.isdir(parent) else ():
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - max(removed.keep_seconds(ctx), 3600):
                delete_path(entry.path)
