"""Named locks that the kernel frees when their owner dies.

So if a stored operation's lock is free, no process is working on it.
"""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rostra.engine.errors import Unavailable
from rostra.engine.system.files import make_private_folder

_mine: set[tuple[int, str]] = set()


class Locks:
    def __init__(self, folder: str) -> None:
        self.folder = folder

    @contextmanager
    def attempt(self, name: str, seconds: float = 0) -> Iterator[bool]:
        """Try to take the lock for up to `seconds`, and yield whether that worked.

        A thread may take its own lock again.
        """
        path = os.path.join(self.folder, name)
        claim = (threading.get_ident(), path)
        if claim in _mine:
            yield True
            return
        make_private_folder(self.folder)
        deadline = time.monotonic() + seconds
        while (descriptor := _try_lock(path)) is None:
            if time.monotonic() >= deadline:
                yield False
                return
            time.sleep(0.02)
        _mine.add(claim)
        try:
            yield True
        finally:
            _mine.discard(claim)
            try:
                os.unlink(path)
            finally:
                os.close(descriptor)

    @contextmanager
    def hold(self, name: str, seconds: float = 60, what: str = "this") -> Iterator[None]:
        """Hold the lock for the block, or raise `Unavailable` after `seconds`. `what` names the work in that error."""
        with self.attempt(name, seconds) as got:
            if not got:
                raise Unavailable("still_in_progress", f"Another command is still working on {what}. Try again.")
            yield

    def find_held_since(self, name: str) -> float | None:
        """Return when the lock was taken, or None if no one holds it."""
        with suppress(FileNotFoundError):
            return os.stat(os.path.join(self.folder, name)).st_mtime if self.held(name) else None
        return None

    def held(self, name: str) -> bool:
        """Return whether anyone holds the lock now."""
        try:
            descriptor = os.open(os.path.join(self.folder, name), os.O_RDONLY)
        except FileNotFoundError:
            return False
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(descriptor)
        return False


def _try_lock(path: str) -> int | None:
    descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The last owner removes the file, perhaps after we opened it.
        if os.path.samestat(os.fstat(descriptor), os.stat(path)):
            return descriptor
    except (BlockingIOError, FileNotFoundError):
        pass
    os.close(descriptor)
    return None
