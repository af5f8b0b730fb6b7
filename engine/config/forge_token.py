"""Keeps Gitea's token in memory, and out of the environment of everything that Rostra starts.

Only the supervisor gets it: in its environment if it is started with it, and else through a named pipe.
While `[forge] kind` is not `gitea`, the variable is left alone like any other.
"""

import os
from contextlib import suppress

from rostra.engine.config.schema import Config

VARIABLE = "GITEA_TOKEN"
PIPE = "forge.pipe"
_held: dict[str | None, str] = {}
"""The token, by the address that it is for."""
_refused: set[str] = set()


def withhold(config: Config) -> None:
    """Move the token out of this process's environment, which tmux and other programs would inherit."""
    if config.forge.kind == "gitea" and (token := os.environ.pop(VARIABLE, "").strip()):
        _held[config.forge.url] = token


def remove_from(env: dict[str, str], config: Config) -> dict[str, str]:
    return {name: value for name, value in env.items() if name != VARIABLE or config.forge.kind != "gitea"}


def read(config: Config) -> str | None:
    return _held.get(config.forge.url)


def as_environment(config: Config) -> dict[str, str]:
    return {VARIABLE: token} if (token := read(config)) else {}


def mark_refused(token: str) -> None:
    """Note that the forge refused a token, so that the supervisor takes the next one that it is offered."""
    _refused.add(token)


def offer(config: Config, pipe: str) -> None:
    """Hand the token to a supervisor that is running, since it may have been started without one."""
    if token := read(config):
        with suppress(OSError), open(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as file:
            file.write(os.fsencode(f"{config.forge.url} {token}\n"))


class Receiver:
    """The supervisor's end of the pipe."""

    def __init__(self, pipe: str) -> None:
        with suppress(FileExistsError):
            os.mkfifo(pipe, 0o600)
        self._file = os.fdopen(os.open(pipe, os.O_RDWR | os.O_NONBLOCK), "rb", buffering=0)

    def take_offers(self) -> bool:
        """Take an offered token if none that works is held, and return whether one was taken."""
        before = dict(_held)
        for line in os.fsdecode(self._file.read() or b"").splitlines():
            url, _, token = line.partition(" ")
            if token not in _refused and (url not in _held or _held[url] in _refused):
                _held[url] = token
        return _held != before
