"""What the conflict radar costs: `python -m tests.bench.radar [WORKTREES [FILES]]`."""

import os
import statistics
import sys
import tempfile
import time

from rostra.engine.workspace.radar import conflicts
from rostra.engine.workspace.radar.conflict_radar import Radar
from tests.conftest import open_lab
from tests.lab.fleet import call, hand, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.workspace.team import Team


def measure(what, work, rounds=5):
    walls, cpus = [], []
    for _ in range(rounds):
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(sum(os.times()[:4]) - cpu)
    print(f"{what:<44} {statistics.median(walls) * 1000:7.0f} ms {statistics.median(cpus) * 1000:7.0f} ms of CPU")


def until_advised(lab, count, rounds=8):
    """From an edit that collides until `brain` lists it, with the supervisor watching that many busy stand-ins."""
    use_standin(lab)
    lab.configure(f"[limits]\nspawns_per_minute = {count}")
    folders, delays = [], []
    for n in range(count):
        call("member create", name=f"m{n}", coding_agent="standin", worktree=True)
        hand(f"m{n}", "LAB:slow=3600", wait=0)
        folders.append(reach(f"m{n}", state="busy")["cwd"])
    for n in range(rounds):
        time.sleep(3 + n % 4)
        for folder in folders[n : n + 2]:
            lab.write(f"{folder}/src/1/{50 + n}.txt", f"{folder}\n")
        began = time.monotonic()
        until(lambda n=n: f"src/1/{50 + n}.txt" in str(call("brain")["advice"]), pause=0.1)
        delays.append(time.monotonic() - began)
    print(f"From an edit to advice: median {statistics.median(delays):.1f} s, slowest of {rounds} {max(delays):.1f} s")


def main(count=20, files=10_000):
    sys.stdout.reconfigure(line_buffering=True)
    with open_lab(with_agents=False) as lab, tempfile.TemporaryDirectory() as folder:
        for n in range(files):
            lab.write(f"src/{n // 50}/{n}.txt", f"file {n}\n")
        lab.git("add", ".")
        lab.git("-c", "gc.auto=0", "commit", "-qm", "Fill")
        lab.git("gc", "-q")
        team = Team(lab)
        workers = [team.worker(f"w{n}", {f"src/0/{n}.txt": "edited\n", f"new{n}": "new\n"}) for n in range(count)]
        radar, live, found = Radar(team.ctx, str(lab.repo), folder), conflicts.list_live_worktrees(team.ctx), []

        def sweep(due=None):
            found[:] = radar.sweep(live, radar.git.branches(), due)

        def collide(due=None):
            workers[0].write({"src/0/1.txt": f"{time.time()}\n"})
            sweep(due)

        print(f"{count} worktrees of {files} files; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        measure("First pass", sweep, rounds=1)
        measure("No change", sweep)
        assert not found and radar.merges == 0
        measure("One change, a collision", collide)
        assert [each.paths for each in found] == [["src/0/1.txt"]] and radar.merges == 5
        measure("The same, when the other members are idle", lambda: collide({workers[0].worktree.id}))
        measure("No worktree due", lambda: sweep(set()))
        measure("Floor: `git status` in each", lambda: [worker.git("status", "--porcelain") for worker in workers], 3)
        for worker in workers:
            worker.retire()
        until_advised(lab, count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
