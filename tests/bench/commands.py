"""Commands, the observation pass and the MCP server, each beside the least that could do the job."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial

import psutil

from rostra.engine.context import Context
from rostra.engine.fleet import observe
from tests.bench.scene import Figure, against, medians, name, run, seconds
from tests.bench.screens import ANY_MEMBER
from tests.bench.terminal import Terminal
from tests.lab.fleet import call, free
from tests.lab.lab import until

TYPING_SECONDS = 3


def timed(*argv, **options):
    return lambda: seconds(lambda: run(*argv, **options))


def listing(scene):
    receipt = json.loads(run("rostra", "active", "--json").stdout)
    assert (receipt["freshness"], len(receipt["members"])) == ("CACHED", len(scene.agents))
    ours, theirs = medians(21, timed("rostra", "active"), timed("claude", "agents", "--json"))
    yield Figure("active / claude agents --json", ours / theirs, "×", 0.5, against(ours, theirs))


def memory(scene):
    def measure(*processes):
        return sum(each.memory_full_info().pss for each in processes) / 1e6

    with Terminal("rostra") as dash:
        dash.drawn(ANY_MEMBER), time.sleep(3)
        parts = {
            "warm process": measure(scene.warm),
            "dash": measure(psutil.Process(dash.process.pid), *scene.warm.children()),
            "supervisor": measure(scene.supervisor()),
            "MCP server": measure(scene.mcp_server()),
            "three members": 3 * statistics.mean(measure(*scene.own_processes(pane)) for pane in scene.agents),
        }
    beside = ", ".join(f"{what} {size:.0f}" for what, size in parts.items())
    yield Figure("Memory with the dash and 3 members (PSS)", sum(parts.values()), "MB", 120, beside)
    sizes = []
    for imports in ("mcp.server", "textual.app, psutil, libtmux, msgspec", *["select"] * 6):
        script = f"import {imports}; print(flush=True); input()"
        with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bare:
            bare.stdout.readline(), sizes.append(measure(psutil.Process(bare.pid))), bare.communicate(b"\n")
    beside = (
        f"the MCP library {sizes[0]:.0f}, the app's libraries {sizes[1]:.0f}, six bare Pythons {sum(sizes[2:]):.0f}"
    )
    yield Figure("  the floor, with no code of ours", sum(sizes), "MB", None, beside)


def tool_list(scene):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}
    env = os.environ | {"ROSTRA_TOKEN": scene.own_processes(scene.agents[0])[1].environ()["ROSTRA_TOKEN"]}

    def list_tools(env):
        began = time.perf_counter()
        with subprocess.Popen(["rostra", "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as server:

            def send(**message):
                server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
                server.stdin.flush()
                return "id" in message and json.loads(server.stdout.readline())

            send(id=1, method="initialize", params=hello)
            send(method="notifications/initialized")
            assert send(id=2, method="tools/list")["result"]["tools"]
            return time.perf_counter() - began

    measures = lambda: list_tools(env), lambda: list_tools(None), timed(sys.executable, "-c", "pass")
    member, operator, bare = medians(21, *measures)
    beside = f"{against(member, bare)}; with all of the operator's tools {operator / bare:.1f}×"
    yield Figure("rostra mcp to its tools / python -c pass", member / bare, "×", 5, beside)


def creation(scene):
    lab, numbers = scene.lab, itertools.count()

    def until_the_model_has_it(start, prepare=lambda text: None):
        prepare(text := f"First prompt {(number := next(numbers)):03}")
        began = time.perf_counter()
        end = start(f"new{number}", text)
        until(lambda: lab.model.prompts(text), text, pause=0.005)
        took = time.perf_counter() - began
        end()
        time.sleep(1)
        return took

    def by_rostra(member, text):
        argv = ["rostra", "member", "create", member, "--worktree", "--prompt-file", lab.write(lab.tmp / "first", text)]
        creating = subprocess.Popen([*argv, "-x"], stdout=subprocess.DEVNULL)
        return lambda: (creating.wait(), call("workspace discard", target=member))

    def type_in_dash(text):
        dash.press("n"), dash.drawn("What should it do"), dash.press(text), time.sleep(TYPING_SECONDS)

    def by_dash(_, text):
        dash.press("\r")
        return lambda: call("workspace discard", target=free(text.lower().replace(" ", "-"))["id"])

    def by_hand(branch, text):
        run("git", "worktree", "add", "-qb", branch, folder := lab.dir / branch)
        pane = lab.tmux("new-window", "-dP", "-F", "#{pane_id}", "-c", folder, "claude", text)
        return lambda: lab.tmux("kill-pane", "-t", pane)

    def least_typed(branch, text):
        """The floor: the prompt is pasted once the editor has stayed free of dialogs, and is no argument."""
        run("git", "worktree", "add", "-qb", branch, folder := lab.dir / branch)
        pane = lab.tmux("new-window", "-dP", "-F", "#{pane_id}", "-c", folder, "claude")
        until(lambda: "❯" in lab.screen(pane), "the editor", pause=0.02), time.sleep(0.7), scene.paste(pane, text)
        return lambda: lab.tmux("kill-pane", "-t", pane)

    with Terminal("rostra") as dash:
        dash.drawn(ANY_MEMBER)
        ways = (by_rostra,), (by_dash, type_in_dash), (least_typed,), (by_hand,)
        shell, app, floor, bare = medians(7, *(partial(until_the_model_has_it, *each) for each in ways))
    yield Figure("member create --worktree / git and agent", shell / bare, "×", 1.3, against(shell, bare))
    yield Figure("  the same from Enter in the dash", app / bare, "×", 0.5, against(app, bare))
    yield Figure("  the floor, with a typed prompt", floor / bare, "×", None, against(floor, bare))


@contextmanager
def paused(process):
    """Its passes would run in the middle of ours. It is stopped at a moment when it does not hold the store."""
    with Context() as ctx, ctx.store.transaction():
        process.suspend()
    try:
        yield
    finally:
        process.resume()


def observation(scene):
    captures = [word for pane in scene.agents for word in (";", "capture-pane", "-ep", "-t", pane)][1:]

    def floor():
        run("tmux", "list-panes", "-a", "-F", "#{pane_id} #{pane_pid} #{window_activity} #{pane_title}")
        run("tmux", *captures)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                process.ppid()

    with paused(scene.supervisor()), Context() as ctx:
        ours, least = medians(21, lambda: seconds(lambda: observe.fleet(ctx, in_full=True)), lambda: seconds(floor))
    yield Figure("Full observation pass / floor", ours / least, "×", 1.5, against(ours, least))


def handoff(scene):
    pane, model, numbers = scene.agents[0], scene.lab.model, itertools.count()

    def until_the_model_has_it(send, prepare=lambda text: None):
        free(pane), prepare(text := f"Prompt {next(numbers):03}"), time.sleep(0.5)
        began = time.perf_counter()
        sender = send(text)
        until(lambda: model.prompts(text), text, pause=0.005)
        took = time.perf_counter() - began
        assert sender is None or sender.wait() == 0
        until(lambda: scene.status(pane)[0] == "idle")
        return took

    def guarded(text):
        file = scene.lab.write(scene.lab.tmp / "prompt", text)
        return subprocess.Popen(["rostra", "handoff", name(0), "--prompt-file", file, "-x"], stdout=subprocess.DEVNULL)

    def type_in_dash(text):
        dash.press("p"), time.sleep(0.3), dash.press(text)

    def by_dash(_):
        dash.press("\r")

    def least_guarded(text):
        """The floor: Python's start, one look, the paste, and Enter once the editor shows the text."""
        run(sys.executable, "-c", "pass"), run("tmux", "list-panes", "-a", ";", "capture-pane", "-ep", "-t", pane)
        run("tmux", "set-buffer", text, ";", "paste-buffer", "-dp", "-t", pane)
        until(lambda: text in scene.lab.screen(pane), text, pause=0.002)
        run("tmux", "send-keys", "-t", pane, "Enter")

    with Terminal("rostra") as dash:
        dash.drawn(ANY_MEMBER)
        for keys in ("/", name(0), "\r"):
            dash.press(keys), time.sleep(0.5)
        ways = (guarded,), (by_dash, type_in_dash), (least_guarded,), (partial(scene.paste, pane),)
        shell, app, floor, bare = medians(7, *(partial(until_the_model_has_it, *each) for each in ways))
    yield Figure("handoff / bare paste and Enter", shell / bare, "×", 2, against(shell, bare))
    yield Figure("  the same from Enter in the dash", app / bare, "×", 1.5, against(app, bare))
    yield Figure("  the floor, with a look before Enter", floor / bare, "×", None, against(floor, bare))
