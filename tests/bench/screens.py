"""The TUI on a terminal: its first frame, its keys, a change of state, and what it costs while nothing happens."""

import random
import statistics
import sys
import time

import psutil

from rostra.engine.context import Context
from rostra.engine.work import run_opening, task_graph
from tests.bench.scene import Figure, against, medians, name
from tests.bench.terminal import COLUMNS, Terminal
from tests.lab.fleet import call, free

ANY_MEMBER = r"agent\d{3}"
KEYS = 100
DOWN, UP = "\x1b[B", "\x1b[A"
WARM_SECONDS = 12


def first_frame(scene):
    def opens(pattern, *argv):
        with Terminal(*argv) as terminal:
            return terminal.drawn(pattern) - terminal.began

    empty = sys.executable, "-c", "from textual.app import App; App().run()"
    ours, bare = medians(7, lambda: opens(ANY_MEMBER, "rostra"), lambda: opens(" " * COLUMNS, *empty))
    yield Figure("First frame with data / empty Textual app", ours / bare, "×", 2, against(ours, bare))


def change_of_state(scene):
    """From the time that Claude Code itself gives for the change, until the member's row is drawn with it."""
    pane, delays, chance = scene.agents[0], [], random.Random(1)
    with Terminal("rostra") as terminal:
        terminal.drawn(ANY_MEMBER)
        for _ in range(6):
            free(pane)
            time.sleep(0.5 + chance.random() / 2)
            terminal.forget()
            scene.paste(pane, "LAB:slow=2")
            for state in ("busy", "idle"):
                shown = terminal.drawn(rf"{name(0)}( |\x1b\[[\d;]*m|claude)+{state}")
                terminal.forget()
                status, since = scene.status(pane)
                assert status == state, "The turn was over before it was on screen."
                delays.append(shown - since)
    beside = f"the slowest of {len(delays)}; median {statistics.median(delays):.2f} s"
    yield Figure("Change of state to screen", max(delays), "s", 1, beside)


def idle(scene, seconds):
    """All of the tmux server's time counts as ours, as does that of every tmux client that we start."""
    with Terminal("rostra") as terminal:
        terminal.drawn(ANY_MEMBER)
        ours = [psutil.Process(terminal.process.pid), scene.supervisor()]
        for_members = [scene.mcp_server(), *(each for pane in scene.agents for each in scene.own_processes(pane))]
        server = psutil.Process(int(scene.lab.tmux("display", "-p", "#{pid}")))

        def used():
            times = [each.cpu_times() for each in ours]
            clients = sum(each.children_user + each.children_system for each in times)
            members = sum(sum(each.cpu_times()[:2]) for each in for_members)
            return [*(each.user + each.system for each in times), clients, sum(server.cpu_times()[:2]), members]

        time.sleep(WARM_SECONDS)
        stretches, shares, sizes = max(1, round(seconds / 300)), [], []
        for number in range(stretches):
            before, began = used(), time.monotonic()
            time.sleep(seconds / stretches)
            terminal.forget()
            parts = [100 * (b - a) / (time.monotonic() - began) for a, b in zip(before, used(), strict=True)]
            memory = [each.memory_info().rss / 1e6 for each in ours]
            shares, sizes = [*shares, parts], [*sizes, memory]
            if stretches > 1:
                beside = f"{sum(memory):.1f} MB, {sum(each.num_fds() for each in ours)} open files"
                yield Figure(f"Idle, stretch {number + 1} of {stretches}", sum(parts), "%", beside=beside)
    parts = [statistics.mean(column) for column in zip(*shares, strict=True)]
    beside = "TUI {:.1f}, supervisor {:.1f}, tmux clients {:.1f}, tmux server {:.1f}, MCP and launchers {:.1f}".format(
        *parts
    )
    yield Figure(f"Idle for {seconds:g} s, share of one core", sum(parts), "%", 2, beside)
    most = max(sizes, key=sum)
    yield Figure("Idle, resident memory", sum(most), "MB", 200, "TUI {:.0f}, supervisor {:.0f}".format(*most))


def crowd(scene):
    """Ten tasks for each member, in chains of five."""
    with Context() as ctx:
        ctx.begin_executing()
        within = run_opening.plan_current_or_new_run(ctx)
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, within)
            drafts = [
                task_graph.draft_task(ctx, f"job{n:03}", project=run.project) for n in range(len(scene.agents) * 10)
            ]
            task_graph.add_tasks(
                ctx, run.id, drafts, {task.id: [drafts[n - 1].id] for n, task in enumerate(drafts) if n % 5}
            )
    return len(drafts)


def keys(scene):
    """Down the list and up again, ten keys a second, each until the row that it selects is drawn."""
    tasks = crowd(scene)
    members = [each["name"] for each in call("active")["members"]]
    for pane, rows in (("dash", members), ("map", [r"job\d{3}"] * (tasks // 5))):
        last, delays = min(len(rows) - 1, KEYS // 2), []
        walk = [(DOWN, row) for row in rows[1 : last + 1]] + [(UP, row) for row in rows[:last][::-1]]
        with Terminal("rostra", pane) as terminal:
            terminal.drawn(rows[0])
            time.sleep(2)
            for key, row in (walk * KEYS)[:KEYS]:
                pressed = terminal.press(key)
                delays.append(1000 * (terminal.drawn(row, 30) - pressed))
                time.sleep(0.1)
        beside = f"median {statistics.median(delays):.0f} ms; {len(members)} members, {tasks} tasks"
        yield Figure(
            f"Key to paint in the {pane}, 95th percentile", statistics.quantiles(delays, n=20)[-1], "ms", 16, beside
        )
