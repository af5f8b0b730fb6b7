"""A real Kubernetes for tests. `python -m tests.lab.cluster COMMAND...` runs a command beside a new one.

It comes from conda-forge and Debian, into a cache. Its nodes need root.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.lab import agents, parts

VERSION = "1.34.3"
FROM_DEBIAN = ("containerd", "crun", "libyajl2", "containernetworking-plugins", "busybox-static", "catatonit")


def install(folder):
    packages = [*(f"kubernetes-{each}={VERSION}" for each in ("server", "node", "client")), "etcd"]
    create = ["micromamba", "create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, "--prefix", folder, *packages], check=True)
    with tempfile.TemporaryDirectory() as debs:
        os.chmod(debs, 0o777)
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "download", "-qq", *FROM_DEBIAN], cwd=debs, check=True)
        for each in Path(debs).glob("*.deb"):
            subprocess.run(["dpkg", "-x", each, folder / "deb"], check=True)
    (folder / "ready").touch()


def main():
    if os.getuid() or not all(map(shutil.which, ("micromamba", "apt-get", "unshare", "openssl"))):
        print("SKIPPED: the tests on Kubernetes need root, Debian, openssl and micromamba.", file=sys.stderr)
        return 0
    if not ((folder := parts.folder().with_name(f"kubernetes-{VERSION}")) / "ready").exists():
        install(folder)
    programs = [sys.executable, *map(shutil.which, ("tmux", "git", "node"))]
    path = dict.fromkeys([*map(os.path.dirname, programs), "/usr/bin", "/bin", "/usr/sbin", "/sbin"])
    env = {name: value for name, value in os.environ.items() if name in ("CI", "TERM") or name.startswith("LAB_")}
    env |= {"PATH": ":".join(path), "LANG": "C.UTF-8", "PARTS": str(folder), "LAB_ADDRESS": "10.77.0.1"}
    env |= {"LAB_SEAL": "namespaces", "LAB_UID": "0", "LAB_AGENTS_DIR": str(agents.folder())}
    env |= {"LAB_PARTS_DIR": str(parts.folder())}
    with tempfile.TemporaryDirectory(prefix="k", dir="/tmp", ignore_cleanup_errors=True) as home:
        return subprocess.call(["bash", Path(__file__).with_name("cluster.sh"), home, *sys.argv[1:]], env=env)


if __name__ == "__main__":
    sys.exit(main())
