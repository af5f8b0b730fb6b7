"""Reads and writes the files of a conversation, so that a copy of it can follow on another machine."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from rostra.engine.errors import Unavailable
from rostra.engine.hosts.messages import File
from rostra.engine.system.files import make_private_folder


def measure_files(folder: str) -> dict[str, int]:
    """Return the size of each file under a folder, by its relative path."""
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {os.path.relpath(path, folder): os.path.getsize(path) for path in paths}


def read_new_parts(folder: str, names: Iterable[str], sizes: Mapping[str, int]) -> Iterator[File]:
    """Yield what each file has beyond its known size. One that has shrunk is given whole."""
    for name in names:
        with suppress(FileNotFoundError), open(os.path.join(folder, name), "rb") as file:
            facts, known = os.fstat(file.fileno()), sizes.get(name, 0)
            if facts.st_size != known:
                offset = file.seek(known if known < facts.st_size else 0)
                yield File(name, file.read(), offset, facts.st_mtime)


def write_parts(folder: str, files: Iterable[File]) -> None:
    """Write each part at its offset, and end its file there. A name that leads out of the folder is refused."""
    for each in files:
        if os.path.isabs(each.name) or {"..", ".git", ""} & set(each.name.split("/")):
            raise Unavailable("bad_answer", f"Another machine sent a file named {each.name[:200]!r}.")
        make_private_folder(os.path.dirname(path := os.path.join(folder, each.name)))
        flags, mode = os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW, 0o700 if each.is_executable else 0o600
        with open(os.open(path, flags, mode), "wb") as file:
            file.seek(each.offset)
            file.write(each.data)
            file.truncate()
        if each.changed_at:
            os.utime(path, (each.changed_at, each.changed_at))
