"""Calling a short-lived program that speaks JSON-RPC, one message to a line, on its standard input and output."""

import json
import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from rostra.engine.errors import Unavailable


class RpcConnection:
    def __init__(self, name: str, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._name, self._requests, self._replies = name, requests, replies
        self._calls = 0

    def _send(self, **message: Any) -> None:
        # If the program has ended, the missing reply says so.
        with suppress(BrokenPipeError):
            os.write(self._requests.fileno(), json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    def notify(self, method: str) -> None:
        self._send(method=method)

    def call(self, method: str, params: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Call a method and return the whole reply, with its `result` or its `error`."""
        self._calls += 1
        self._send(id=self._calls, method=method, **({"params": params} if params else {}))
        for line in self._replies:
            with suppress(ValueError):
                reply = json.loads(line)
                if isinstance(reply, dict) and reply.get("id") == self._calls and "method" not in reply:
                    return reply
        raise Unavailable("no_answer", f"`{self._name}` did not answer {method}. Run it by hand to see why.")


@contextmanager
def start_server(argv: Sequence[str], env: Mapping[str, str], seconds: float) -> Iterator[RpcConnection]:
    """Start the program and yield a connection to it. It and its children end with the block, or after `seconds`."""
    pipe = subprocess.PIPE
    try:
        child = subprocess.Popen(
            argv, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )
    except OSError as error:
        raise Unavailable("program_missing", f"`{argv[0]}` could not be run: {error.strerror}.") from error

    def end() -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)

    timer = threading.Timer(seconds, end)
    with child:
        assert child.stdin and child.stdout
        timer.start()
        try:
            yield RpcConnection(" ".join(argv), child.stdin, child.stdout)
        finally:
            timer.cancel()
            end()
