"""How soon a large diff is on screen, beside `git diff`: `python -m tests.bench.review [FILES [LINES [ROUNDS]]]`."""

import os
import statistics
import subprocess
import sys
import time

from tests.bench.scene import Figure, against
from tests.bench.screens import add_dead_members, time_keys
from tests.bench.terminal import Terminal
from tests.conftest import open_lab
from tests.workspace.team import Team

ROUNDS = 5


def write_modules(files, lines, word):
    """Return the files. Each has changed lines in fives, between lines that stay."""
    rows = range(lines // files + 2)
    return {
        f"src/{n // 20:02}/m{n:03}.py": "".join(
            f"{word}_{n}_{row} = compute({row}, 'some text', limit=100)\n" if row % 10 < 5 else f"kept_{row} = {row}\n"
            for row in rows
        )
        for n in range(files)
    }


def main(files=300, lines=20_000, rounds=ROUNDS):
    with open_lab(with_agents=False) as lab:
        team = Team(lab)
        team.commit(write_modules(files, lines, "old"))
        folder = team.worker("large", write_modules(files, lines, "fresh") | {"z.txt": "theveryend\n"}).worktree.path
        size = lab.git("diff", "--shortstat", cwd=folder).strip()
        add_dead_members(200)
        ours, floor = [], []
        for round in range(rounds):
            began = time.time()
            subprocess.run(["git", "diff"], cwd=folder, capture_output=True, check=True)
            floor.append(time.time() - began)
            with Terminal("rostra") as terminal:
                terminal.drawn("large")
                time.sleep(2)
                pressed = terminal.press("d")
                ours.append(terminal.drawn("fresh_0_0") - pressed)
                if round == 0:
                    moves = time_keys(terminal, "review", lines, "200 members")
                terminal.press("G")
                terminal.drawn("theveryend")
        print(f"{size}; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        opened, bare = statistics.median(ours), statistics.median(floor)
        print(Figure("Key to a large diff, less `git diff`", opened - bare, "s", 1, against(opened, bare)))
        print(moves)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
