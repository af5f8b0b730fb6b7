"""Runs the `rostra` commands of a confined member outside its sandbox, where the store can be written.

The member's launcher listens on a socket. A command sends its words, its folder and its three streams there, and gets
back the exit code. It runs with the member's token. This imports nothing of Rostra, so the launcher can load it.
"""

import _thread
import json
import os
import select
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

VARIABLE = "ROSTRA_OUTSIDE"
"""Names the socket, in the environment of a confined process."""
FILE = "outside"


def _open_socket(path: str, *, listen: bool) -> socket.socket:
    """A socket's path has about 100 bytes at most, so a short link to its folder stands in for it."""
    opened, link = socket.socket(socket.AF_UNIX), f"/tmp/rostra-{os.urandom(8).hex()}"
    os.symlink(os.path.dirname(path), link)
    try:
        (opened.bind if listen else opened.connect)(os.path.join(link, os.path.basename(path)))
    finally:
        os.unlink(link)
    return opened


@contextmanager
def serve(path: str, env: dict[str, str]) -> Iterator[None]:
    """Take calls in the background while the block runs."""
    if os.path.lexists(path):
        os.unlink(path)
    with _open_socket(path, listen=True) as listener:
        listener.listen(64)
        outside = {name: value for name, value in env.items() if name not in (VARIABLE, "ROSTRA_SITE_OWN")}
        _thread.start_new_thread(_accept, (listener, outside))
        try:
            yield
        finally:
            # Closing alone would not wake the thread that waits for a call.
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)


def _accept(listener: socket.socket, env: dict[str, str]) -> None:
    with suppress(OSError):
        while True:
            _thread.start_new_thread(_run_call, (listener.accept()[0], env))


def _run_call(caller: socket.socket, env: dict[str, str]) -> None:
    import signal
    import subprocess

    with caller, caller.makefile("rb") as lines:
        streams = socket.recv_fds(caller, 1, 3)[1]
        try:
            words, cwd = json.loads(lines.readline())
            argv = [sys.executable, "-P", "-m", "rostra.cli", *words]
            stdin, stdout, stderr = streams
            command = subprocess.Popen(
                argv, env=env, cwd=cwd, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
        finally:
            for stream in streams:
                os.close(stream)
        while command.poll() is None:
            # The caller sends no more, so this means that it has ended.
            if select.select([caller], [], [], 0.01)[0]:
                command.send_signal(signal.SIGINT)
                command.wait()
                return
        caller.sendall(str(command.returncode).encode())


def forward(path: str, words: list[str]) -> int:
    """Have a command run outside, and return its exit code."""
    try:
        with _open_socket(path, listen=False) as launcher:
            socket.send_fds(launcher, [b"\0"], [0, 1, 2])
            launcher.sendall(json.dumps([words, os.getcwd()]).encode() + b"\n")
            return int(launcher.recv(16))
    except (OSError, ValueError):
        print("error: This sandbox has lost Rostra. The command may have had its effect.", file=sys.stderr)
        return 7
