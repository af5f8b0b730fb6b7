"""Search and its index on made-up records, against ripgrep and against parsing every line.

Run it as `python -m tests.bench.history`; it seals itself in a lab. docs/contributing/speed.md has the figures.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.bench.scene import machine
from tests.bench.terminal import Terminal
from tests.conftest import open_lab
from tests.history.records import Rollout, Transcript
from tests.lab.warm import warm_up

CONVERSATION_BYTES = 400_000
RUNS = 9
PARSE = "import json, sys\nfor path in sys.stdin.read().split():\n for line in open(path, 'rb'): json.loads(line)"


class Prose:
    """Text whose words follow Zipf's law. The commonest are this project's manual's."""

    def __init__(self, chance):
        manual = " ".join(path.read_text() for path in sorted((Path(__file__).parents[2] / "docs").glob("*.md")))
        made_up = ["".join(chance.choices("etaoinshrdlcumwfgypb", k=chance.randint(4, 11))) for _ in range(100_000)]
        words = [*dict.fromkeys(manual.split()), *made_up]
        weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
        self.text, self.chance = " ".join(chance.choices(words, cum_weights=weights, k=1_500_000)), chance

    def __call__(self, usual):
        length = int(usual * self.chance.expovariate(1)) + 1
        start = self.chance.randrange(len(self.text) - length)
        return self.text[start : start + length]


def write_records(lab, count):
    """Return the conversations, newest last. Every hundredth mentions `quokka`."""
    chance, made = random.Random(1), []
    prose = Prose(chance)
    for number in range(count):
        at = time.time() - 86400 * 90 * (1 - number / count) - 3600
        talk = (Rollout if number % 3 == 0 else Transcript)(lab.dir / f"project-{number % 40}", at)
        talk.preamble(prose(30_000)).prompt(f"marker{number}x " + "the quokka bug" * (number % 100 == 0)).save()
        size = CONVERSATION_BYTES * chance.expovariate(1) * 0.93
        while os.path.getsize(talk.path) < size:
            talk.prompt(prose(300))
            for _ in range(chance.randint(1, 7)):
                talk.tool(prose(150), prose(2500))
            talk.answer(prose(1200)).save()
        os.utime(talk.path, (talk.at, talk.at))
        made.append(talk)
    return made


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory_mb: float
    output: str


def run(*argv, stdin=""):
    began = time.perf_counter()
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    assert status == 0, (argv, output)
    return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def describe_ratio(runs, others):
    """The ratio of the medians. On a busy machine, that of the CPU time is the one to trust."""
    wall, cpu = (
        statistics.median(each[at] for each in runs) / statistics.median(each[at] for each in others) for at in (0, 1)
    )
    return f"{wall:.2f} ({cpu:.2f} in CPU time)"


def describe_time(runs):
    return f"{1000 * statistics.median(each.seconds for each in runs):,.0f} ms"


def measure_keys(count):
    """Return the seconds from each key to the list that it leads to."""
    times = []
    with Terminal("rostra", "dash") as terminal:
        terminal.drawn("rostra")
        time.sleep(3)
        for query in ("quokka bug", "the member", f"marker{count // 2}x", "worktree is a"):
            terminal.press("F")
            terminal.drawn("Type to search")
            time.sleep(1.5)
            for length, key in enumerate(query, 1):
                began = terminal.press(key)
                if key != " ":
                    times.append(terminal.drawn(f"for “{query[:length]}”") - began)
                time.sleep(0.15)
            terminal.press("\x1b")
            time.sleep(1)
    return times


def measure(count, keys):
    with open_lab(with_agents=False) as lab:
        made = write_records(lab, count)
        homes = [str(lab.home / ".claude/projects"), str(lab.home / ".codex/sessions")]
        size = sum(os.path.getsize(talk.path) for talk in made)
        print(f"\n{count} conversations, {size / 1e6:.0f} MB; {machine()}", flush=True)
        parse = [run(sys.executable, "-c", PARSE, stdin=" ".join(talk.path for talk in made))]
        build = [run("rostra", "search", "quokka", "--wait", "9999", "--limit", "1000", "--json")]
        assert len(json.loads(build[0].output)["hits"]) == len(made[::100])
        index = sum(path.stat().st_size for path in lab.home.glob(".local/state/rostra/*/history-*"))
        print(f"first build: {describe_time(build)}, a parse {describe_time(parse)}: {describe_ratio(build, parse)}")
        print(f"its memory: {build[0].memory_mb:.0f} MB; the index: {index / 1e6:.0f} MB", flush=True)
        warm_up(lab)
        # The first is in every hundredth conversation. The second is in all, so `rg -l` reads only the start of each.
        for word in ("quokka", "member"):
            pairs = [(run("rostra", "search", word), run("rg", "-l", word, *homes)) for _ in range(RUNS)]
            ours, theirs = zip(*pairs, strict=True)
            times = f"{describe_time(ours)}, rg -l {describe_time(theirs)}"
            print(f"search {word}: {times}: faster by {describe_ratio(theirs, ours)}")
        print(f"cost: {describe_time([run('rostra', 'cost') for _ in range(3)])}", flush=True)
        turns = []
        for number in range(RUNS):
            made[-1].prompt(f"fresh{number}x").answer().save()
            turns.append(run("rostra", "search", f"fresh{number}x"))
            assert made[-1].id in turns[-1].output
        print(f"search after one new turn: {describe_time(turns)}", flush=True)
        if keys:
            times = measure_keys(count)
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"key to results: median {1000 * median:.0f} ms, 95th percentile {1000 * slow:.0f} ms")
        return turns


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.history", description=__doc__)
    parser.add_argument("--conversations", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--no-keys", action="store_true", help="leave out the dash")
    options = parser.parse_args()
    if not shutil.which("rg"):
        sys.exit("This needs ripgrep: apt install ripgrep.")
    turns = [measure(count, not options.no_keys) for count in options.conversations]
    if len(turns) > 1:
        print(f"\ncatching up, last set against first: {describe_ratio(turns[-1], turns[0])}")


if __name__ == "__main__":
    main()
