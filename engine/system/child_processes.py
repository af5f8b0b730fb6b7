"""Starting a program that we stay in charge of, with an environment that holds nothing of ours."""

import subprocess
from collections.abc import Mapping, Sequence

Child = subprocess.Popen[bytes]


def on_terminal(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Child:
    return subprocess.Popen(argv, env=env, cwd=cwd)


def tethered(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Child:
    """Away from our terminal and its signals. Its stdin ends when we do, however we end."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        argv, env=env, cwd=cwd, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True
    )
