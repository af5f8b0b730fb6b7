"""Starting a program that outlives us and our terminal."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

LOG_BYTES = 1024 * 1024


def start(argv: Sequence[str], env: Mapping[str, str], log: str) -> None:
    descriptor = os.open(log, os.O_CREAT | os.O_WRONLY | os.O_APPEND, 0o600)
    try:
        if os.fstat(descriptor).st_size > LOG_BYTES:
            os.ftruncate(descriptor, 0)
        # The shell ends at once, so the program is no descendant of a member that called us.
        shell = ["/bin/sh", "-c", '"$@" &', "sh", *argv]
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": descriptor, "stderr": descriptor}
        subprocess.run(shell, env=env, cwd="/", start_new_session=True, check=False, **streams)
    finally:
        os.close(descriptor)
