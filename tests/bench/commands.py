"""Commands, the observation pass and the MCP server, each beside the least that could do the job."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from rostra.engine.context import Context
from rostra.engine.fleet import observe
from tests.bench.scene import Figure, against, medians, name, run, seconds
from tests.lab.fleet import call, free
from tests.lab.lab import until


def timed(*argv, **options):
    return lambda: seconds(lambda: run(*argv, **options))


def listing(scene):
    receipt = json.loads(run("rostra", "active", "--json").stdout)
    assert (receipt["freshness"], len(receipt["members"])) == ("CACHED", len(scene.agents))
    ours, theirs = medians(21, timed("rostra", "active"), timed("claude", "agents", "--json"))
    yield Figure("active / claude agents --json", ours / theirs, "×", 0.5, against(ours, theirs))


def memory(scene):
    each_member = [sum(each.memory_full_info().pss for each in scene.own_processes(pane)) for pane in scene.agents]
    own, shared = statistics.mean(each_member) / 1e6, scene.mcp_server().memory_full_info().pss / 1e6
    beside = f"launcher and relay {own:.1f}, and a share of the MCP server's {shared:.0f}"
    yield Figure("Memory for each member (PSS)", own + shared / len(scene.agents), "MB", 12, beside)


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

    def until_the_model_has_it(start):
        text, began = f"First prompt {(number := next(numbers)):03}", time.perf_counter()
        end = start(f"new{number}", text)
        until(lambda: lab.model.prompts(text), text, pause=0.01)
        took = time.perf_counter() - began
        end()
        time.sleep(1)
        return took

    def by_rostra(member, text):
        argv = ["rostra", "member", "create", member, "--worktree", "--prompt-file", lab.write(lab.tmp / "first", text)]
        creating = subprocess.Popen([*argv, "-x"], stdout=subprocess.DEVNULL)
        return lambda: (creating.wait(), call("workspace discard", target=member))

    def by_hand(branch, text):
        run("git", "worktree", "add", "-qb", branch, folder := lab.dir / branch)
        pane = lab.tmux("new-window", "-dP", "-F", "#{pane_id}", "-c", folder, "claude", text)
        return lambda: lab.tmux("kill-pane", "-t", pane)

    ours, bare = medians(7, lambda: until_the_model_has_it(by_rostra), lambda: until_the_model_has_it(by_hand))
    yield Figure("member create --worktree / git and agent", ours / bare, "×", 1.3, against(ours, bare))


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
        ours, least = medians(21, lambda: seconds(lambda: observe.fleet(ctx)), lambda: seconds(floor))
    yield Figure("Full observation pass / floor", ours / least, "×", 1.5, against(ours, least))


def handoff(scene):
    pane, model, numbers = scene.agents[0], scene.lab.model, itertools.count()

    def until_the_model_has_it(send):
        free(pane)
        time.sleep(0.3)
        text, began = f"Prompt {next(numbers):03}", time.perf_counter()
        sender = send(text)
        until(lambda: model.prompts(text), text, pause=0.005)
        took = time.perf_counter() - began
        assert sender is None or sender.wait() == 0
        until(lambda: scene.status(pane)[0] == "idle")
        return took

    def guarded(text):
        file = scene.lab.write(scene.lab.tmp / "prompt", text)
        return subprocess.Popen(["rostra", "handoff", name(0), "--prompt-file", file, "-x"], stdout=subprocess.DEVNULL)

    ours, bare = medians(
        7, lambda: until_the_model_has_it(guarded), lambda: until_the_model_has_it(lambda text: scene.paste(pane, text))
    )
    yield Figure("handoff / bare paste and Enter", ours / bare, "×", 3, against(ours, bare))
