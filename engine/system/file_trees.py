"""Copying and deleting files and whole folders."""

import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

_COPY = ["cp", "-RPp", "-c" if sys.platform == "darwin" else "--reflink=auto", "--"]
_MOST_ARGUMENTS = 400


def delete_path(path: str) -> None:
    """Delete a file, a link or a folder if it exists, even one with read-only folders in it, as Go's cache has."""
    if os.path.islink(path) or not os.path.isdir(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(path)
        return
    try:
        shutil.rmtree(path)
    except PermissionError:
        os.chmod(path, stat.S_IRWXU)
        for name in os.listdir(path):
            delete_path(os.path.join(path, name))
        os.rmdir(path)


def copy_paths(source: str, destination: str, names: Iterable[str]) -> None:
    """Copy files and folders to the same names below `destination`. Where the disk can, the copies are clones."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(os.path.dirname(name), []).append(os.path.join(source, name))
    for folder, paths in groups.items():
        os.makedirs(there := os.path.join(destination, folder), exist_ok=True)
        for at in range(0, len(paths), _MOST_ARGUMENTS):
            done = subprocess.run([*_COPY, *paths[at : at + _MOST_ARGUMENTS], there], capture_output=True, check=False)
            if done.returncode:
                raise OSError(done.stderr.decode(errors="replace").partition("\n")[0])


def scan_folder(top: str, name: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield all that lies below the folder `name`, with its path from `top`. Links are not followed."""
    due = [name]
    while due:
        prefix = os.path.join(due.pop(), "")
        for entry in list(os.scandir(os.path.join(top, prefix))):
            yield prefix + entry.name, entry
            if entry.is_dir(follow_symlinks=False):
                due.append(prefix + entry.name)


def separate_hard_links(top: str, name: str) -> None:
    """Replace a folder by a copy if it shares a file with another place, as with a package manager's store."""
    path = os.path.join(top, name)
    if os.path.islink(path) or not os.path.isdir(path):
        return
    files = (entry for _, entry in scan_folder(top, name) if entry.is_file(follow_symlinks=False))
    counted: dict[int, int] = {}
    for facts in (entry.stat() for entry in files):
        counted[facts.st_ino] = counted.get(facts.st_ino, facts.st_nlink) - 1
    if any(counted.values()):
        folder, base = os.path.split(path)
        copy_paths(folder, draft := f"{path}.rostra-copy", [base])
        delete_path(path)
        os.rename(os.path.join(draft, base), path)
        os.rmdir(draft)
