"""The speed targets, measured in the lab. `make bench` runs this; docs/contributing/speed.md has the method."""

import argparse
import contextlib
import os
import sys
import tempfile

from tests.bench import commands, screens, verbs
from tests.bench.scene import Scene, machine
from tests.lab import seal
from tests.lab.lab import Lab

ROWS = ("memory", "mcp", "listing", "verbs", "pass", "handoff", "frame", "change", "create", "idle", "keys")


def figures(scene, options):
    rows = {
        "listing": commands.listing(scene),
        "verbs": verbs.every_verb(scene),
        "memory": commands.memory(scene),
        "mcp": commands.tool_list(scene),
        "create": commands.creation(scene),
        "pass": commands.observation(scene),
        "handoff": commands.handoff(scene),
        "frame": screens.first_frame(scene),
        "change": screens.change_of_state(scene),
        "idle": screens.idle(scene, options.idle),
        "keys": screens.keys(scene),
    }
    for row in ROWS:
        yield from rows[row] if row in options.only else ()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument(
        "--panes", type=int, nargs="+", default=[200, 20], help="sizes; a quarter of the panes are members"
    )
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--idle", type=float, default=30, metavar="SECONDS", help="the length of the idle row")
    options = parser.parse_args()
    if not seal.has_namespaces():
        sys.exit("The real agents run only inside Linux namespaces: `unshare` and `ip`.")
    for panes in options.panes:
        agents, path = max(1, panes // 4), os.environ["PATH"]
        print(f"\n{panes} panes, {agents} of them Claude Code; {machine()}", flush=True)
        with contextlib.closing(Lab(tempfile.mkdtemp(), with_agents=True)) as lab, contextlib.chdir(lab.repo):
            os.environ |= lab.env
            for figure in figures(Scene(lab, panes, agents), options):
                print(figure, flush=True)
        os.environ["PATH"] = path


if __name__ == "__main__":
    main()
