"""Running an agent for one turn, with no terminal."""

import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rostra.engine.system.files import write_private
from rostra.engine.system.processes import Process

OUTPUT_BYTES = 32 * 1024 * 1024


def run(
    argv: Sequence[str], env: Mapping[str, str], cwd: str, prompt: str, *, seconds: float, card: str
) -> tuple[str, int] | None:
    """Run one turn, and return the agent's output and exit code, or None if it was ended at the timeout.

    The file `card` identifies its process while it runs. Files stand in for pipes, so that our death neither cuts
    its prompt short nor breaks its turn.
    """
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        stdin.write(prompt.encode())
        stdin.seek(0)
        agent = subprocess.Popen(
            argv, env=env, cwd=cwd, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
        )
        try:
            write_private(card, json.dumps([agent.pid, Process(agent.pid).started]))
            code = agent.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            _terminate(agent)
            with suppress(FileNotFoundError):
                os.unlink(card)
        stdout.seek(max(0, stdout.seek(0, os.SEEK_END) - OUTPUT_BYTES))
        return stdout.read().decode(errors="replace"), code


def _terminate(agent: "subprocess.Popen[bytes]") -> None:
    for number in (signal.SIGTERM, signal.SIGKILL):
        if agent.poll() is None:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(agent.pid, number)
                agent.wait(5)
