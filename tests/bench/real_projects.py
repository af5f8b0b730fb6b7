"""How long an agent and a check wait on real projects: `python -m tests.bench.real_projects FOLDER`.

`fetch_projects.sh` fills that folder.
"""

import shutil
import sys
import time
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.workspace.worktrees import WORKTREES
from tests.bench.scene import Figure, against, medians, run, seconds
from tests.conftest import open_lab
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.warm import warm_up

PIP = ".venv/bin/pip install -q --no-index -f {0}/wheels -e . pytest asgiref greenlet python-dotenv"
PROJECTS = {
    "node": ("npm ci --offline --no-audit", "CI=1 npx vitest run", "node_modules"),
    "python": (f"python3 -m venv .venv && {PIP}", ".venv/bin/pytest -q tests/test_basic.py", ".venv"),
}


def wait_for_spare():
    with Context() as ctx:
        until(lambda: WORKTREES.count(ctx.store, "kind = 'spare' AND state = 'ready'"), "a spare", seconds=600)


def measure(lab, fetched, name):
    numbers = iter(range(100))

    def start(wait=lambda: time.sleep(1)):
        wait()
        return seconds(lambda: run("rostra", "member", "create", f"m{next(numbers)}", "--worktree", "-x"))

    warm_up(lab)
    (empty,) = medians(3, start)
    shutil.copytree(fetched / name, lab.repo, dirs_exist_ok=True)
    shutil.copytree(fetched / "npm-cache", lab.home / ".npm", dirs_exist_ok=True)
    setup, validate, made = PROJECTS[name]
    lab.write(".gitignore", f"{made}\n__pycache__\n"), lab.git("add", "."), lab.git("commit", "-qm", "Fill")
    lab.write("rostra.toml", f"[workspace]\nsetup = '{setup.format(fetched)}'\nvalidate = '{validate}'\n")
    call("config trust"), call("init")
    first = start()
    (later,) = medians(3, lambda: start(wait_for_spare))
    folder = call("workspace list")["worktrees"][-1]
    size = run("du", "-sm", f"{folder['path']}/{made}").stdout.split()[0].decode()
    beside = f"{against(later, empty)}; the first took {first:.1f} s; {size} MB"
    yield Figure(f"Later start on {name}, over none", later - empty, "s", 1, beside)

    def check():
        wait_for_spare(), lab.write(f"{folder['path']}/note", str(next(numbers)))
        return seconds(lambda: run("rostra", "workspace", "check", folder["name"], "-x"))

    first = check()
    ours, alone = medians(5, check, lambda: seconds(lambda: run("sh", "-c", validate, cwd=folder["path"])))
    beside = f"{against(ours, alone)}; the first took {first:.1f} s"
    yield Figure(f"Check on {name}, over `validate`", ours - alone, "s", 2, beside)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    fetched = Path(sys.argv[1]).resolve()
    for name in PROJECTS:
        with open_lab(with_agents=True) as lab:
            print(*measure(lab, fetched, name), sep="\n")
