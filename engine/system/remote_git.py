"""Running programs that talk to a remote: git with the user's own settings and credentials, and `gh`."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rostra.engine.errors import Unavailable
from rostra.engine.system.git import GitResult
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls, format_duration

# These would point git at another repository, or open a window that asks for a password.
_DROPPED = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_NAMESPACE"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "SSH_ASKPASS"),
)
_NO_PROMPTS = {"GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never"}


def run_unattended(
    argv: Sequence[str], folder: str, env: Mapping[str, str], seconds: float, stdin: bytes = b""
) -> GitResult:
    """Run a program with no terminal to ask on, and end it with all that it started after `seconds`."""
    # Files and not pipes, which a credential cache or an ssh master would keep open after the program has ended.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        try:
            process = subprocess.Popen(
                argv, cwd=folder, env=env, stdin=subprocess.PIPE, stdout=out, stderr=err, start_new_session=True
            )
        except FileNotFoundError as error:
            raise Unavailable("program_missing", f"`{error.filename}` was not found. Install it, then retry.") from None
        try:
            process.communicate(stdin, timeout=seconds)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            message = f"`{argv[0]}` got no answer within {format_duration(seconds)}. Does it wait for a password?"
            raise Unavailable("remote_timeout", message) from None
        out.seek(0)
        err.seek(0)
        words = re.sub(r"(?<=://)[^\s/]*@", "", err.read().decode(errors="replace"))
        return GitResult(
            process.returncode, out.read().decode(errors="replace"), redact(escape_controls(words)).strip()
        )


def run_git(folder: str, env: Mapping[str, str], seconds: float, *arguments: str) -> GitResult:
    """Run git as the user would in `folder`: with their credential helpers, ssh agent, URL rules and hooks."""
    kept = {name: value for name, value in env.items() if name not in _DROPPED}
    return run_unattended(["git", *arguments], folder, kept | _NO_PROMPTS, seconds)


def resolve_ssh_alias(host: str, env: Mapping[str, str]) -> str:
    """Return the host name that the user's ssh config gives an alias. This makes no connection."""
    with suppress(Unavailable):
        if found := re.search(r"^hostname (\S+)$", run_unattended(["ssh", "-G", "--", host], "/", env, 10).out, re.M):
            return found[1].lower()
    return host
