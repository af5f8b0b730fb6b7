"""Keeps some disk space in a file beside the store, so that the verbs which free space can run on a full disk."""

import os
from contextlib import suppress

SPARE_BYTES = 2 * 1024 * 1024
NEEDED_BYTES = 256 * 1024
"""Enough for the store's log and git's small files during one verb."""


def _locate(store_path: str) -> str:
    return f"{store_path}.spare"


def measure_free(store_path: str) -> int:
    """Return the free bytes on the store's disk."""
    disk = os.statvfs(os.path.dirname(store_path))
    return disk.f_bavail * disk.f_frsize


def keep_spare(store_path: str) -> None:
    """Fill up the spare file, as far as that leaves room for work. It takes a quarter of the disk at most."""
    with suppress(OSError), open(os.open(_locate(store_path), os.O_CREAT | os.O_WRONLY, 0o600), "ab") as file:
        disk = os.fstatvfs(file.fileno())
        missing = min(SPARE_BYTES, disk.f_blocks * disk.f_frsize // 4) - file.tell()
        if 0 < missing < measure_free(store_path) - 2 * NEEDED_BYTES:
            # Zeros take no room on a disk that compresses.
            file.write(os.urandom(missing))


def release_spare(store_path: str) -> None:
    """Give up a part of the spare file if the disk is nearly full. The rest is for the next verb."""
    with suppress(OSError):
        if measure_free(store_path) < NEEDED_BYTES:
            os.truncate(path := _locate(store_path), max(0, os.path.getsize(path) - NEEDED_BYTES))
