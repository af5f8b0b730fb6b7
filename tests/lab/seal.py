"""Importing this starts the program again inside a seal: an empty environment and a new HOME, and on
Linux its own processes and a network of loopback alone. pytest loads it first, as a plugin."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.lab import agents, parts

KEPT = ("CI", "TERM", "COLUMNS", "LINES", "PYTEST_ADDOPTS")
# bash stays as process 1, to reap orphans. Two daemons keep their sockets in /tmp whatever TMPDIR says.
INSIDE = """ip link set lo up || exit
for each in /tmp/{codex,cc}-daemon-0; do mkdir -p $each && mount -t tmpfs -o mode=700 lab $each || exit; done
"$@"; exit"""


def has_namespaces():
    return os.environ["LAB_SEAL"] == "namespaces"


def is_root():
    """Really, and not just inside a user namespace."""
    return os.environ["LAB_UID"] == "0"


def enter():
    found = [shutil.which(name) for name in ("tmux", "git", "node")]
    folders = [Path(sys.executable).parent, *(Path(path).parent for path in found if path)]
    path = os.pathsep.join(dict.fromkeys([*map(str, folders), "/usr/bin", "/bin", "/usr/sbin", "/sbin"]))
    env = {name: value for name, value in os.environ.items() if name in KEPT or name.startswith("LAB_")}
    env |= {"PATH": path, "LANG": "C.UTF-8", "LAB_AGENTS_DIR": str(agents.folder()), "LAB_SEAL": "environment"}
    env |= {"LAB_UID": str(os.getuid()), "LAB_PARTS_DIR": str(parts.folder())}

    seal = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    seal += ["--map-root-user"] if os.getuid() else []
    seal += ["bash", "-c", INSIDE, "lab"]
    if shutil.which("unshare") and subprocess.run([*seal, "true"], env=env, capture_output=True).returncode == 0:
        env["LAB_SEAL"] = "namespaces"
    else:
        seal = []
    # Short, because the path of a socket has about 100 bytes.
    with tempfile.TemporaryDirectory(prefix="lab", dir="/tmp", ignore_cleanup_errors=True) as home:
        env |= {"HOME": home, "TMPDIR": home, "TMUX_TMPDIR": home}
        code = subprocess.call([*seal, sys.executable, *sys.orig_argv[1:]], env=env)
    sys.exit(code)


if "LAB_SEAL" not in os.environ:
    enter()
