"""How `task ready`, `prime` and `progress` fare with 5,000 tasks and 100,000 events, against a run with none.

Run it as `python -m tests.bench.store_size`; it seals itself in a lab.
"""

import os
import resource
import statistics
import subprocess
import tempfile
import time

from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.store import events
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import task_graph
from tests.conftest import open_lab

TASKS, EVENTS, ROUNDS = 5000, 100_000, 9


def fill(task_count, event_count):
    """Chains of five tasks, the older half closed; most events are of the kind that `progress` must pass over."""
    os.environ["XDG_STATE_HOME"] = folder = tempfile.mkdtemp()
    with Context() as ctx:
        ctx.begin_executing()
        within = run_opening.plan_current_or_new_run(ctx)
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, within)
            for _ in range(event_count - task_count):
                events.record(ctx.store, "member.state", run_id=run.id, state="busy", was="idle")
            drafts = [
                task_graph.draft_task(ctx, f"Task {n}", project=run.project, description="x" * 500)
                for n in range(task_count)
            ]
            for task in drafts[: task_count // 2]:
                task.state = "closed"
            task_graph.add_tasks(
                ctx, run.id, drafts, {task.id: [drafts[n - 1].id] for n, task in enumerate(drafts) if n % 5}
            )
    return folder


def command(verb):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(["rostra", *verb.split(), "--json"], check=True, stdout=subprocess.DEVNULL)
    return used() - before


def in_process(verb):
    before = time.process_time()
    with Context() as ctx:
        assert invoke(ctx, verb).exit_code == 0
    return time.process_time() - before


def main():
    stores = [fill(0, 0), fill(TASKS, EVENTS)]
    print(f"{'median ms of CPU':26}{'empty':>8}{'full':>8}{'ratio':>7}")
    for measure in (command, in_process):
        for verb in ("task ready", "prime", "progress"):
            samples = {store: [] for store in stores}
            for store in stores * ROUNDS:
                os.environ["XDG_STATE_HOME"] = store
                samples[store].append(measure(verb) * 1000)
            empty, full = map(statistics.median, samples.values())
            print(f"{verb:12}{measure.__name__:14}{empty:8.1f}{full:8.1f}{full / empty:7.2f}")


if __name__ == "__main__":
    with open_lab(with_agents=False):
        os.environ["ROSTRA_WARM"] = "0"
        main()
