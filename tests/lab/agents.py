"""The real agents, installed from npm into a cache. `python -m tests.lab.agents` installs them."""

import os
import subprocess
from pathlib import Path

PINNED = {"@anthropic-ai/claude-code": "2.1.358", "@openai/codex": "0.177.3", "opencode-ai": "1.19.5"}
NAMES = ("claude", "codex", "opencode")


def latest():
    return os.environ.get("LAB_AGENTS") == "latest"


def folder():
    if known := os.environ.get("LAB_AGENTS_DIR"):
        return Path(known)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "rostra-lab" / ("latest" if latest() else "-".join(PINNED.values()))


def installed():
    return (folder() / "ready").exists()


def install():
    if installed() and not latest():
        return
    packages = [f"{name}@{'latest' if latest() else version}" for name, version in PINNED.items()]
    subprocess.run(["npm", "install", "--silent", "--prefix", folder(), *packages], check=True)
    (folder() / "ready").touch()


if __name__ == "__main__":
    install()
