"""The real programs that Rostra works with, other than the agents. `python -m tests.lab.parts` installs them.

They come from conda-forge, and GitHub's GraphQL schema and ccusage from npm, into a cache.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PACKAGES = (
    "gitea=1.25",
    "gh",
    "ntfy",
    "nodejs=24",
    "git>=2.48",
    *(("bubblewrap", "socat") if sys.platform == "linux" else ()),
)
FROM_NPM = ("@octokit/graphql-schema@16.0.0", "ccusage@20.0.24")
MISSING = "Gitea, gh, Node 24 and other parts are not installed. Install micromamba and run `make parts`."


def folder():
    if known := os.environ.get("LAB_PARTS_DIR"):
        return Path(known)
    # Raise the number when the list changes.
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rostra-lab/parts-2"


def installed():
    return (folder() / "ready").exists()


def program(name):
    return folder() / "conda/bin" / name


def ccusage():
    return folder() / "npm/node_modules/.bin/ccusage"


def github_schema():
    return folder() / "npm/node_modules/@octokit/graphql-schema/schema.graphql"


def install():
    if installed():
        return
    if not shutil.which("micromamba"):
        print(f"{MISSING} Until then, the tests that need them are skipped.", file=sys.stderr)
        sys.exit(1 if os.environ.get("CI") else 0)
    shutil.rmtree(folder(), ignore_errors=True)
    create = ["micromamba", "create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, "--prefix", folder() / "conda", *PACKAGES], check=True)
    subprocess.run(["npm", "install", "--silent", "--prefix", folder() / "npm", *FROM_NPM], check=True)
    (folder() / "ready").touch()


if __name__ == "__main__":
    install()
