"""Runs a program in the system's sandbox, which is bubblewrap on Linux and `sandbox-exec` on macOS."""

import os
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rostra.engine.system.programs import ask_program

PROGRAM = "sandbox-exec" if sys.platform == "darwin" else "bwrap"
NAME = "sandbox-exec" if sys.platform == "darwin" else "bubblewrap"
_working: set[str] = set()


class Limits(NamedTuple):
    """What a confined program may do. It can read every file that its user can."""

    writable: Mapping[str, bool]
    """By path. The longest one that holds a file decides, and a file under none is read-only."""
    sockets: Sequence[str] = ()
    """Folders whose Unix sockets it cannot reach."""
    network: bool = True


def build_prefix(limits: Limits, env: Mapping[str, str]) -> list[str]:
    """Return the words to put before a command, so that it runs within the limits."""
    program = shutil.which(PROGRAM, path=env.get("PATH")) or PROGRAM
    rules = sorted({os.path.realpath(path): allowed for path, allowed in limits.writable.items()}.items())
    sockets = [os.path.realpath(path) for path in limits.sockets]
    build = _list_macos_options if sys.platform == "darwin" else _list_linux_options
    return [program, *build(rules, sockets, limits.network)]


def _lies_in_writable(path: str, rules: list[tuple[str, bool]]) -> bool:
    above = [allowed for other, allowed in rules if other != path and path.startswith(other.rstrip("/") + "/")]
    return bool(above) and above[-1]


def _list_linux_options(rules: list[tuple[str, bool]], sockets: list[str], network: bool) -> list[str]:
    words = ["--ro-bind", "/", "/", "--dev-bind", "/dev", "/dev", "--bind", "/proc", "/proc"]
    # A needless mount can only fail, as on one of SQLite's side files that goes just then.
    rules = [(path, allowed) for path, allowed in rules if allowed or _lies_in_writable(path, rules)]
    words += [word for path, allowed in rules for word in ("--bind-try" if allowed else "--ro-bind-try", path, path)]
    words += [word for path in sockets for word in ("--perms", "0700", "--tmpfs", path)]
    return [*words, *([] if network else ["--unshare-net"]), "--"]


def _list_macos_options(rules: list[tuple[str, bool]], sockets: list[str], network: bool) -> list[str]:
    """The last rule that matches wins. The paths are parameters, so that none has to be quoted."""
    paths = [*(path for path, _ in rules), *sockets]
    lines = ["(version 1)", "(allow default)", "(deny file-write*)", '(allow file-write* (subpath "/dev"))']
    for at, (_, allowed) in enumerate(rules):
        lines.append(f'({"allow" if allowed else "deny"} file-write* (subpath (param "P{at}")))')
    lines += [f'(deny network-outbound (subpath (param "P{at}")))' for at in range(len(rules), len(paths))]
    lines += [] if network else ["(deny network-outbound (remote ip))", "(deny network-inbound (local ip))"]
    return [*(word for at, path in enumerate(paths) for word in ("-D", f"P{at}={path}")), "-p", "".join(lines)]


def find_obstacle(env: Mapping[str, str]) -> tuple[str, str] | None:
    """Return why there is no sandbox here, and the remedy. One counts only if it is seen to stop a write."""
    if not (program := shutil.which(PROGRAM, path=env.get("PATH"))):
        return f"`{PROGRAM}` is not on PATH.", "Install the package bubblewrap." if PROGRAM == "bwrap" else ""
    if program not in _working:
        with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
            os.mkdir(inner := os.path.join(folder, "open"))
            prefix = build_prefix(Limits({inner: True}), env)
            tried = ask_program([*prefix, "/bin/sh", "-c", "echo >open/file; echo >file"], env, folder, 60)
            if not os.listdir(inner) or os.path.exists(os.path.join(folder, "file")):
                said = tried.errors.strip().partition("\n")[0][:200] or "it did not stop a write"
                return f"`{PROGRAM}` does not work here: {said}.", "Allow it to make user namespaces."
        _working.add(program)
    return None
