"""Resolving paths, and creating files and folders that only this user can read."""

import os
import sys
import tempfile
from unicodedata import normalize

DRAFT = ".draft-"


def resolve_path(path: str) -> str:
    """Return the one name that a file has. The disks of macOS ignore case, which `realpath` leaves as it was typed."""
    path = os.path.realpath(path)
    if sys.platform != "darwin" or path == os.sep:
        return path
    folder, name = resolve_path(os.path.dirname(path)), os.path.basename(path)
    try:
        names = os.listdir(folder) if os.path.exists(path) else []
    except OSError:
        names = []
    alike = (each for each in names if normalize("NFD", each).casefold() == normalize("NFD", name).casefold())
    return os.path.join(folder, name if name in names else next(alike, name))


def make_private_folder(folder: str) -> None:
    """Create a folder and its missing parents, all private.

    `os.makedirs` would give its mode to the last folder alone.
    """
    if not os.path.isdir(folder):
        make_private_folder(os.path.dirname(folder))
        os.makedirs(folder, mode=0o700, exist_ok=True)


def read_usual_mode() -> int:
    """Return the mode that the umask gives a new file."""
    os.umask(umask := os.umask(0o077))
    return 0o666 & ~umask


def write_private(path: str, text: str, mode: int = 0o600) -> None:
    """Write a file atomically, readable by this user alone unless `mode` says otherwise."""
    folder = os.path.dirname(path)
    make_private_folder(folder)
    descriptor, draft = tempfile.mkstemp(dir=folder, prefix=DRAFT)
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as file:
            os.fchmod(descriptor, mode)
            file.write(text)
        os.replace(draft, path)
    except BaseException:
        os.unlink(draft)
        raise
