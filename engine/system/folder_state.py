"""Remembers the state of a folder, and puts the folder back to it at little more than the cost of listing it."""

import marshal
import os
import stat
import time
from collections.abc import Collection
from pathlib import Path

from rostra.engine.system.file_trees import copy_paths, delete_path, scan_folder
from rostra.engine.system.files import make_private_folder


def _stamp(entry: os.DirEntry[str]) -> tuple[int, int]:
    """Return what every write to a file changes, and no program can set back. A folder has only its mode."""
    facts = entry.stat(follow_symlinks=False)
    return facts.st_mode, 0 if stat.S_ISDIR(facts.st_mode) else facts.st_ctime_ns


def _write_stamps(folder: str, place: str) -> list[str]:
    stamps = {name: _stamp(entry) for name, entry in scan_folder(folder)}
    Path(place, "draft").write_bytes(marshal.dumps(stamps))
    os.replace(os.path.join(place, "draft"), os.path.join(place, "stamps"))
    # A write within the same tick of the kernel's clock would leave a stamp as it is.
    time.sleep(0.01)
    return list(stamps)


def save(folder: str, place: str, uncopied: Collection[str] = ()) -> None:
    """Keep the folder's state in `place`. `uncopied` are files that the caller can write again by itself."""
    delete_path(place)
    make_private_folder(place)
    holders = {"", *(name[:at] for name in uncopied for at, letter in enumerate(name) if letter == "/")}
    skipped = holders.union(uncopied)
    names = (name for name in _write_stamps(folder, place) if name not in skipped and os.path.dirname(name) in holders)
    copy_paths(folder, os.path.join(place, "files"), names)


def restore(folder: str, place: str) -> None:
    """Delete what is new or has changed since `save`, and copy back what is then missing."""
    missing = marshal.loads(Path(place, "stamps").read_bytes())
    due = [""]
    while due:
        prefix = due.pop()
        for entry in list(os.scandir(os.path.join(folder, prefix))):
            if missing.get(name := prefix + entry.name) != _stamp(entry):
                delete_path(entry.path)
            elif stat.S_ISDIR(missing.pop(name)[0]):
                due.append(name + "/")
    files = os.path.join(place, "files")
    tops = (name for name in missing if os.path.dirname(name) not in missing)
    if lost := [name for name in tops if os.path.lexists(os.path.join(files, name))]:
        copy_paths(files, folder, lost)
        _write_stamps(folder, place)
