"""What the speed figures are measured on: a tmux server full of shells, and Claude Code members in worktrees."""

import json
import os
import statistics
import subprocess
import time
from typing import NamedTuple

import psutil

from rostra.engine.context import Context, supervisor_control
from rostra.engine.system import mcp_relay
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.warm import warm_up

STARTED_AT_ONCE = 4


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    limit: float | None = None
    beside: str = ""
    at_least: bool = False

    def __str__(self):
        verdict = ""
        if self.limit is not None:
            met = self.value >= self.limit if self.at_least else self.value <= self.limit
            verdict = f"{'met' if met else 'MISSED'} ({'≥' if self.at_least else '≤'} {self.limit:g})"
        return f"{self.what:<42}{self.value:8.2f} {self.unit:<3}{verdict:<16}{self.beside}"


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians(rounds, *measures):
    """Each measure returns seconds. They take turns, so that a slow moment of the machine falls on all of them."""
    samples = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*samples[1:], strict=True)]


def against(ours, theirs):
    return f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"


def run(*argv, **options):
    return subprocess.run(argv, **{"check": True, "stdout": subprocess.PIPE} | options)


class Scene:
    def __init__(self, lab, panes, agents):
        """`agents` of the `panes` are members that Rostra starts, each in a worktree of its own."""
        self.lab, self.agents, self.warm = lab, [], warm_up(lab)
        self.shells = [lab.pane("sh")]
        self.shells += [lab.tmux("new-window", "-dP", "-F", "#{pane_id}", "sh") for _ in range(panes - agents - 1)]
        for number in range(agents):
            self.agents.append(call("member create", name=name(number), worktree=True, wait=0)["pane_id"])
            if (number + 1) % STARTED_AT_ONCE == 0 or number + 1 == agents:
                self.settle(number + 1)

    def settle(self, count):
        def ready():
            self.supervisor()
            return sum(each["held_because"] is None for each in call("active")["members"]) >= count

        until(ready, lambda: call("active")["counts"], seconds=600, pause=0.3)

    def supervisor(self):
        with Context() as ctx:
            supervisor_control.ensure(ctx)
            return psutil.Process(until(lambda: supervisor_control.find_running(ctx), "the supervisor").pid)

    def launcher(self, pane):
        return psutil.Process(int(self.lab.tmux("display", "-p", "-t", pane, "#{pane_pid}")))

    def mcp_server(self):
        return next(each for each in self.lab.processes() if "rostra.cli.mcp_server" in each.cmdline())

    def own_processes(self, pane):
        """What Rostra runs for one member: its launcher and its MCP relay."""
        launcher = self.launcher(pane)
        relays = [each for each in launcher.children(recursive=True) if mcp_relay.__file__ in each.cmdline()]
        assert len(relays) == 1
        return [launcher, *relays]

    def status(self, pane):
        """What the Claude Code in that pane says of itself: its status, and since when."""
        pid = self.launcher(pane).children()[0].pid
        facts = json.loads((self.lab.home / f".claude/sessions/{pid}.json").read_text())
        return facts["status"], facts["statusUpdatedAt"] / 1000

    def paste(self, pane, text):
        """A bare paste and Enter."""
        paste = ["set-buffer", text, ";", "paste-buffer", "-dp", "-t", pane]
        run("tmux", *paste, ";", "send-keys", "-t", pane, "Enter")


def name(number):
    return f"agent{number:03}"


def machine():
    return f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
