"""Named locks that the kernel frees when their owner dies. A stored intent whose lock is free has no owner."""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rostra.engine.errors import Unavailable
from rostra.engine.system.files import make_private

_mine: set[tuple[int, str]] = set()


class Locks:
    def __init__(self, folder: str) -> None:
        self.folder = folder

    @contextmanager
    def attempt(self, name: str, seconds: float = 0) -> Iterator[bool]:
        """Yields whether the lock was got in time. A thread may take its own lock again."""
        path = os.path.join(self.folder, name)
        claim = (threading.get_ident(), path)
        if claim in _mine:
            yield True
            return
        make_private(self.folder)
        deadline = time.monotonic() + seconds
        while (descriptor := _take(path)) is None:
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
        with self.attempt(name, seconds) as got:
            if not got:
                raise Unavailable("still_in_progress", f"Another command is still working on {what}. Try again.")
            yield

    def held(self, name: str) -> bool:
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


def _take(path: str) -> int | None:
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
