"""`summary` and `logs --tail` on a 200 MB transcript against a small one.

Run it as `python -m tests.bench.transcripts`; it seals itself in a lab.
"""

import os
import statistics
import subprocess
import time

from tests.conftest import open_lab
from tests.conversations.records import append, ended_member, line, new_record
from tests.lab.fleet import call

SIZES = {"small": 200_000, "large": 200_000_000}
RUNS = 9


def command(verb, name, tail):
    subprocess.run(["rostra", verb, name, *(["--tail"] if tail else [])], check=True, stdout=subprocess.DEVNULL)


def engine(verb, name, tail):
    assert "answer:" in call(verb, target=name, **({"tail": True} if tail else {}))["text"]


def main():
    print(f"{'backend':8}{'verb':13}{'through':9}{'200 kB':>10}{'200 MB':>10}  ratio")
    for backend in ("claude", "codex"):
        turn = line(backend, "prompt", "Go on. " * 20) + line(backend, "answer", "Some words. " * 150)
        for size, length in SIZES.items():
            session_id, path = new_record(backend)
            append(path, *[turn] * (length // len(turn) + 1))
            ended_member(f"{backend}-{size}", backend, session_id=session_id)
        for verb, tail in (("summary", False), ("logs", True)):
            for way in (command, engine):
                times = {size: [] for size in SIZES}
                for size in [*SIZES] * RUNS:
                    began = time.perf_counter()
                    way(verb, f"{backend}-{size}", tail)
                    times[size].append(1000 * (time.perf_counter() - began))
                small, large = map(statistics.median, times.values())
                label = verb + " --tail" * tail
                print(f"{backend:8}{label:13}{way.__name__:9}{small:7.0f} ms{large:7.0f} ms  {large / small:.2f}")
        os.unlink(path)


if __name__ == "__main__":
    with open_lab(with_agents=False):
        os.environ["ROSTRA_WARM"] = "0"
        main()
