"""Starting a child process that we keep control of. It gets only the environment that it is given."""

import subprocess
from collections.abc import Mapping, Sequence

Child = subprocess.Popen[bytes]
_unfinished: set[object] = set()
"""asyncio keeps only weak references to its tasks."""


def start_on_terminal(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Child:
    return subprocess.Popen(argv, env=env, cwd=cwd)


def start_in_background(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Child:
    """Start a program away from our terminal and its signals. Its stdin closes when we end, however we end."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        argv, env=env, cwd=cwd, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True
    )


async def run_async(
    argv: Sequence[str], env: Mapping[str, str], stdin: bytes, *, cancellable: bool
) -> tuple[bytes, bytes]:
    """Run a program in a session of its own, and return its stdout and stderr.

    If the caller is cancelled, a `cancellable` program is killed, and any other runs to its end.
    """
    import asyncio

    pipe = subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        *argv, env=env, cwd="/", stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    )
    running = asyncio.ensure_future(child.communicate(stdin))
    _unfinished.add(running)
    running.add_done_callback(_unfinished.discard)
    try:
        return await asyncio.shield(running)
    finally:
        if cancellable and child.returncode is None:
            child.kill()
