"""Decides which warm process serves a caller. They must agree in all that a fork cannot take over."""

import os
import sys
import zlib

from rostra.engine.system import user_paths

READ_AT_START = ("PYTHON", "LD_", "TEXTUAL", "ESCDELAY", "PSUTIL_", "LIBTMUX_", "ANDROID_DATA", "ROSTRA_DEMO")
"""How the names of the variables begin that are read only once, by Python or by a module as it is imported."""
_NEEDED = ("HOME", "XDG_STATE_HOME", "LANG", "LC_ALL", "LC_CTYPE")
_RIGHTS = (b"Uid", b"Gid", b"Groups", b"Cap", b"NoNewPrivs", b"Seccomp")
_LINKS = ("root", "ns/mnt", "ns/user", "ns/pid", "ns/net", "ns/ipc", "ns/uts")


def describe_rights(pid: int) -> list[object]:
    """Return what a process may do and see, as far as Linux shows it."""
    with open(f"/proc/{pid}/status", "rb") as status:
        lines = [line for line in status if line.startswith(_RIGHTS)]
    return [*lines, *(os.readlink(f"/proc/{pid}/{name}") for name in _LINKS), os.getpriority(os.PRIO_PROCESS, pid)]


def build_environment() -> dict[str, str]:
    """Return the warm process's environment. It outlives its first caller, so it gets none of that one's secrets."""
    env = {name: value for name, value in os.environ.items() if name.startswith(READ_AT_START) or name in _NEEDED}
    ours = ("", os.environ.get("ROSTRA_SITE"))
    path = [each for each in env.pop("PYTHONPATH", "").split(os.pathsep) if each not in ours]
    return env | {"PYTHONPATH": os.pathsep.join(path)}


def locate() -> tuple[str, str]:
    """Return the folder and the name of the socket for this process. `NAME.lock` and `NAME.log` lie beside it."""
    variables = sorted(each for each in build_environment().items() if each[0].startswith(READ_AT_START))
    python = os.path.realpath(sys.prefix), sys.version, sys.getfilesystemencoding(), os.path.realpath(__file__)
    key = zlib.crc32(ascii((python, variables, describe_rights(os.getpid()))).encode())
    return os.path.join(user_paths.state_folder(os.environ), "warm"), f"{key:08x}"


def shorten(folder: int, name: str) -> str:
    """Return a path for a socket in an open folder. Its real one may be longer than the 107 bytes that are allowed."""
    return f"/proc/self/fd/{folder}/{name}"
