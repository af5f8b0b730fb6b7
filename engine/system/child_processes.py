"""Starting a child process that we keep control of. It gets only the environment that it is given."""

import subprocess
from collections.abc import Mapping, Sequence

Child = subprocess.Popen[bytes]


def start_on_terminal(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Child:
    return subprocess.Popen(argv, env=env, cwd=cwd)


def start_in_background(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Child:
    """Start a program away from our terminal and its signals. Its stdin closes when we end, however we end."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        argv, env=env, cwd=cwd, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True
    )
