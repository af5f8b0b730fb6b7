"""Copying a conversation's record to another home without losing a turn."""

import os
import shutil
import tempfile

from rostra.engine.errors import Refused


def copy_or_extend(source: str, target: str) -> None:
    """Copy a record to `target`, unless an equal or longer copy is there.

    Records only grow, so an earlier copy is replaced only by a continuation of itself. If the two have diverged,
    raise `Refused`.
    """
    if os.path.exists(target):
        if not _one_is_prefix(source, target):
            raise Refused(
                "conversation_diverged",
                f"This conversation went on separately in {target}. Move that file away, or resume it there.",
            )
        if os.path.getsize(target) >= os.path.getsize(source):
            return
    os.makedirs(os.path.dirname(target), mode=0o700, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(target)) as folder:
        os.replace(shutil.copy(source, folder), target)


def _one_is_prefix(one: str, other: str) -> bool:
    with open(one, "rb") as first, open(other, "rb") as second:
        while (a := first.read(1 << 20)) and (b := second.read(1 << 20)):
            if a[: len(b)] != b[: len(a)]:
                return False
    return True
