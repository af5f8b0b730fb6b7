"""The TUI on a terminal: its first frame, its keys, a change of state, and what it costs while nothing happens."""

import json
import random
import statistics
import sys
import time
from contextlib import closing, contextmanager
from functools import partial

import psutil

from rostra.engine.config.schema import Config
from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.lifecycle import launch
from rostra.engine.verbs.dash import GLYPHS
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import task_graph
from tests.bench.scene import Figure, against, medians, name, run, seconds
from tests.bench.terminal import COLUMNS, Terminal
from tests.forge.gitea import GiteaSite, shared_server
from tests.forge.work import commit
from tests.lab.fleet import call, free

ANY_MEMBER = r"agent\d{3}"
PEER_ROW = r"peer\d"
KEYS = 100
DOWN, UP = "\x1b[B", "\x1b[A"
WARM_SECONDS = 60
LEAST_IDLE = """
import os, subprocess, sys, psutil
from textual.app import App
captures = [word for pane in sys.argv[1:] for word in (";", "capture-pane", "-ep", "-t", pane)]
class Least(App):
    def on_mount(self):
        for seconds in (0.25, 0.5):
            self.set_interval(seconds, lambda: os.stat("."))
        self.set_interval(10, lambda: subprocess.run(["tmux", "list-panes", "-a", *captures], capture_output=True))
        self.set_interval(10, lambda: list(psutil.process_iter(["ppid"])))
Least().run()
"""
"""An empty app that looks at a file as often as the dash and the supervisor do, and at the fleet every 10 seconds."""


def first_frame(scene):
    def opens(pattern, *argv):
        # The program before it may still be ending.
        time.sleep(0.5)
        with Terminal(*argv) as terminal:
            return terminal.drawn(pattern) - terminal.began

    def opens_peer():
        return opens(PEER_ROW, "claude", "agents")

    with background_sessions(scene):
        places = ((), ("dash", "--popup"), ("dash", "--sidebar"))
        *ours, theirs = medians(7, *(partial(opens, ANY_MEMBER, "rostra", *each) for each in places), opens_peer)
    yield Figure(
        "An empty Textual app, if warm / the same",
        (empty := time_empty_app()) / theirs,
        "×",
        None,
        against(empty, theirs),
    )
    for place, took, limit in zip(("from a shell", "as a popup", "as a sidebar"), ours, (1, 0.5, 0.5), strict=True):
        yield Figure(f"The dash {place} / claude agents", took / theirs, "×", limit, against(took, theirs))


def time_empty_app():
    """The floor: Python's start, and then Textual's first frame without its imports."""
    script = "import textual.drivers.linux_driver; from textual.app import App; print('go'); App().run()"

    def opens():
        with Terminal(sys.executable, "-c", script) as terminal:
            return terminal.drawn(" " * COLUMNS) - terminal.drawn("go")

    return sum(medians(7, opens, lambda: seconds(lambda: run(sys.executable, "-c", "pass"))))


@contextmanager
def background_sessions(scene):
    """Claude Code's own list shows three sessions of its daemon."""
    for number in range(3):
        run("claude", "--bg", "--name", f"peer{number}", "Hello")
    yield
    for each in json.loads(run("claude", "agents", "--json").stdout):
        if each.get("name", "").startswith("peer"):
            run("claude", "stop", each["id"])


def change_of_state(scene):
    """From the time that Claude Code itself gives for the change, until the member's row is drawn with it."""
    pane, delays, chance = scene.agents[0], [], random.Random(1)
    with Terminal("rostra") as terminal:
        terminal.drawn(ANY_MEMBER)
        for keys in ("/", name(0), "\r"):
            terminal.press(keys), time.sleep(0.5)
        for _ in range(6):
            free(pane)
            time.sleep(0.5 + chance.random() / 2)
            terminal.forget()
            scene.paste(pane, "LAB:slow=2")
            for state in ("busy", "idle"):
                shown = terminal.drawn(rf"{GLYPHS[state]}( |\x1b\[[\d;]*m)+{name(0)}")
                terminal.forget()
                status, since = scene.status(pane)
                assert status == state, "The turn was over before it was on screen."
                delays.append(shown - since)
    beside = f"the slowest of {len(delays)}; median {statistics.median(delays):.2f} s"
    yield Figure("Change of state to screen", max(delays), "s", 1, beside)


@contextmanager
def index_and_pull_requests(scene):
    """The index is built, and a tenth of the members have a tended pull request, which is polled as by default."""
    lab = scene.lab
    with shared_server() as server, closing(GiteaSite(lab, server)):
        call("config set", key="forge.poll_seconds", value=str(Config().forge.poll_seconds))
        paths = {each["name"]: each["path"] for each in call("workspace list")["worktrees"]}
        for member in map(name, range(max(1, len(scene.agents) // 10))):
            commit(lab, paths[member], {f"{member}.txt": "Work\n"})
            call("pr create", target=member, tend=True)
        call("cost")
        yield


def idle(scene, seconds):
    """All of the tmux server's time counts as ours, as does that of every tmux and git that we start."""
    least = Terminal(sys.executable, "-c", LEAST_IDLE, *scene.agents)
    with index_and_pull_requests(scene), Terminal("rostra") as terminal, least:
        terminal.drawn(ANY_MEMBER)
        ours = [*scene.warm.children(), scene.supervisor()]
        for_members = [
            scene.warm,
            scene.mcp_server(),
            *(each for pane in scene.agents for each in scene.own_processes(pane)),
        ]
        server = psutil.Process(int(scene.lab.tmux("display", "-p", "#{pid}")))

        def used():
            times = [each.cpu_times() for each in ours]
            clients = sum(each.children_user + each.children_system for each in times)
            members = sum(sum(each.cpu_times()[:2]) for each in for_members)
            return [*(each.user + each.system for each in times), clients, sum(server.cpu_times()[:2]), members]

        time.sleep(WARM_SECONDS)
        floor = -sum(psutil.Process(least.process.pid).cpu_times()[:4])
        stretches, shares = max(1, round(seconds / 300)), []
        for number in range(stretches):
            before, began = used(), time.monotonic()
            time.sleep(seconds / stretches)
            terminal.forget()
            parts = [100 * (b - a) / (time.monotonic() - began) for a, b in zip(before, used(), strict=True)]
            memory = [each.memory_info().rss / 1e6 for each in ours]
            shares.append(parts)
            if stretches > 1:
                beside = f"{sum(memory):.1f} MB, {sum(each.num_fds() for each in ours)} open files"
                yield Figure(f"Idle, stretch {number + 1} of {stretches}", sum(parts), "%", beside=beside)
        floor += sum(psutil.Process(least.process.pid).cpu_times()[:4])
    parts = [statistics.mean(column) for column in zip(*shares, strict=True)]
    names = "TUI", "supervisor", "tmux and git commands", "tmux server", "MCP and launchers"
    beside = ", ".join(f"{what} {part:.1f}" for what, part in zip(names, parts, strict=True))
    yield Figure(
        f"Idle for {seconds:g} s, share of one core", sum(parts), "%", 0.5 if len(scene.agents) <= 5 else 2, beside
    )
    yield Figure("  the floor, with the same timers", 100 * floor / seconds, "%")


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


def add_dead_members(count):
    """Add members that have died. Each is a row in the dash and an advice in the brain."""
    with Context() as ctx:
        ctx.begin_executing()
        there = MEMBERS.select(ctx.store)
        for number in range(len(there), len(there) + count):
            like = {field: getattr(there[0], field) for field in ("backend", "cwd", "project")}
            member = launch.new_member(ctx, name=name(number), **like)
            member.state, member.exit_code, member.launch = "exited", 1, there[0].launch
            MEMBERS.insert(ctx.store, member)


def time_keys(terminal, where, rows, beside=""):
    """Go down a list and up again, ten keys a second. Each is timed until the pointer is drawn on its new row."""
    steps, delays = max(1, min(rows - 1, KEYS * 3 // 4)), []
    time.sleep(2)
    for key in (([DOWN] * steps + [UP] * steps) * KEYS)[:KEYS]:
        pressed = terminal.press(key)
        delays.append(1000 * (terminal.drawn("▸", 30) - pressed))
        time.sleep(0.1)
    slow, beside = statistics.quantiles(delays, n=20)[-1], f"median {statistics.median(delays):.0f} ms; {beside}"
    return Figure(f"Key to paint in the {where}, 95th percentile", slow, "ms", 16, beside)


def keys(scene):
    """With four rows for each living member, so that the full size has 200 members and 500 tasks."""
    tasks, members = crowd(scene), 4 * len(scene.agents)
    add_dead_members(members - len(scene.agents))
    panes = {"dash": (ANY_MEMBER, members), "map": (r"job\d{3}", tasks // 5), "brain": (" died", members * 3 // 4)}
    for pane, (pattern, rows) in panes.items():
        with Terminal("rostra", pane) as terminal:
            terminal.drawn(pattern)
            yield time_keys(terminal, pane, rows, f"{members} members, {tasks} tasks")
