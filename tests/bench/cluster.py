"""What each worker on a cluster costs the operator's machine. Run it beside `tests.lab.cluster`."""

import os
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from rostra.engine.context import Context, supervisor_control
from rostra.engine.fleet.view import GLYPHS
from tests.bench.scene import Figure, machine, name
from tests.bench.terminal import Terminal
from tests.cluster.namespace import ADMIN, Namespace
from tests.conftest import open_lab
from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin

AUDIT = Path.home() / "audit.log"
SECONDS = 60


def count_calls():
    return AUDIT.read_bytes().count(b"\n") if AUDIT.exists() else 0


def note_ready_times(night, times):
    shown = r'jsonpath={.metadata.name} {.status.conditions[?(@.type=="Ready")].status}{"\n"}'
    argv = ["kubectl", "--kubeconfig", ADMIN, "-n", night.name, "get", "pods", "--watch", "-o", shown]
    for line in subprocess.Popen(argv, stdout=subprocess.PIPE, text=True).stdout:
        if line.endswith("True\n"):
            times.setdefault(line.split("-")[1], time.time())


def start(number):
    prompt = f"LAB:run=touch $LAB_DIR/{name(number)}" + "; sleep 3000" * bool(number)
    call("member create", name=name(number), coding_agent="standin", on="night", prompt=prompt, wait=300)


def read_time(path):
    until(path.exists, seconds=300)
    return path.stat().st_mtime


def measure_steady(count):
    with Context() as ctx:
        supervisor = psutil.Process(supervisor_control.find_running(ctx).pid)
    time.sleep(15)
    links = [each for each in supervisor.children() if each.name() == "kubectl"]
    assert len(links) == count

    def used():
        return sum(supervisor.cpu_times()[:4]), sum(sum(each.cpu_times()[:2]) for each in links), count_calls()

    before = used()
    time.sleep(SECONDS)
    own, kubectl, calls = (now - then for now, then in zip(used(), before, strict=True))
    beside = f"in all: the supervisor {100 * own / SECONDS:.2f}, kubectl {100 * kubectl / SECONDS:.2f}"
    yield Figure("Share of a core, for each worker", 100 * (own + kubectl) / SECONDS / count, "%", 0.2, beside)
    own, kubectl = (sum(each.memory_full_info().pss for each in group) / 1e6 for group in ([supervisor], links))
    beside = f"in all: the supervisor {own:.0f}, kubectl {kubectl:.0f}"
    yield Figure("Memory (PSS), for each worker", (own + kubectl) / count, "MB", 25, beside)
    yield Figure("API calls in a minute, for each worker", calls * 60 / SECONDS / count, "")


def measure_change(night):
    delays = []
    with Terminal("rostra") as dash:
        dash.drawn(name(0)[:-3])
        for keys in ("/", name(0), "\r"):
            dash.press(keys), time.sleep(0.5)
        for number in range(5):
            free(name(0)), hand(name(0), f"LAB:run=sleep 3; touch $LAB_DIR/end{number}", wait=0)
            reach(name(0), state="busy"), time.sleep(0.7), dash.forget()
            shown = dash.drawn(rf"{GLYPHS['idle']}( |\x1b\[[\d;]*m)+{name(0)}")
            delays.append(shown - read_time(night.shared / f"end{number}"))
    yield Figure(
        "Change of state to screen", max(delays), "s", 2, f"the slowest of 5; median {statistics.median(delays):.2f} s"
    )


def main(sizes):
    del os.environ["KUBECONFIG"]
    with open_lab(with_agents=False) as lab:
        use_standin(lab)
        (night := Namespace(lab)).write_pod(config=lab.config_file.read_text()), night.configure()
        threading.Thread(target=note_ready_times, args=(night, ready := {}), daemon=True).start()
        started = 0
        for count in sizes:
            print(f"\n{count} stand-ins in pods, all but one busy; {machine()}", flush=True)
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(start, range(started, count - 3)))
            delays, calls = [], count_calls()
            for number in range(count - 3, count):
                start(number)
                delays.append(read_time(night.shared / name(number)) - ready[name(number)])
            print(Figure("A ready pod to its first prompt", statistics.median(delays), "s", 3, "the median of 3"))
            print(Figure("API calls for one start by hand", (count_calls() - calls) / 3, ""))
            for figure in (*measure_steady(started := count), *measure_change(night)):
                print(figure, flush=True)
        call("stop", timeout=120)
        assert night.pods() == {}


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [4, 40])
