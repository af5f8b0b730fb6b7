"""What a checkpoint costs beside a `git status`: `python -m tests.bench.checkpoint [FILES [ROUNDS]]`."""

import statistics
import sys
import time

from rostra.engine.workspace.checkpoint import checkpoints
from tests.bench.scene import Figure
from tests.conftest import open_lab
from tests.workspace.team import Team

MOST_TIMES = 3


def time_once(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main(files=10_000, rounds=21):
    with open_lab(with_agents=False) as lab:
        for n in range(files):
            lab.write(f"src/{n // 50}/{n}.txt", f"file {n}\n")
        lab.git("add", ".")
        lab.git("-c", "gc.auto=0", "commit", "-qm", "Fill")
        lab.git("gc", "-q")
        team = Team(lab)
        worker, pairs = team.worker("w"), []
        # Git reads every file that is as new as its index, until it has written a later one.
        time.sleep(1.1)
        worker.git("status")
        checkpoints.take_checkpoint(team.ctx, worker.worktree, "start")
        for n in range(rounds):
            worker.write({f"src/0/{each}.txt": f"turn {n}\n" for each in range(5)} | {f"new{n}": "new\n"})
            status = time_once(lambda: worker.git("status"))
            pairs.append((status, time_once(lambda: checkpoints.take_checkpoint(team.ctx, worker.worktree, "turn"))))
        assert checkpoints.find_last(team.ctx, worker.worktree.id).number == rounds
    status, checkpoint = (statistics.median(each) for each in zip(*pairs, strict=True))
    beside = f"{checkpoint * 1000:.0f} ms against {status * 1000:.0f} ms; {files} files"
    print(Figure("A checkpoint / git status", checkpoint / status, "×", MOST_TIMES, beside))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
