"""A listing, an observation pass and a handoff, each beside the least that could do the job."""

import itertools
import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from rostra.engine.context import Context
from rostra.engine.fleet import observe
from tests.bench.scene import Figure, against, medians, run, seconds
from tests.lab.fleet import free
from tests.lab.lab import until


def timed(*argv, **options):
    return lambda: seconds(lambda: run(*argv, **options))


def listing(scene):
    receipt = json.loads(run("rostra", "active", "--json").stdout)
    assert (receipt["freshness"], len(receipt["members"])) == ("CACHED", len(scene.agents))
    ours, bare = medians(31, timed("rostra", "active", "--json"), timed(sys.executable, "-c", "pass"))
    yield Figure("active --json / python -c pass", ours / bare, "×", 7, against(ours, bare))


def rival(scene, cafleet):
    """cafleet lists members only after its setup has downloaded from GitHub, which the lab cannot reach.

    So this times the command up to that refusal, which comes after its imports and two queries: a lower bound.
    """
    run(cafleet, "setup", "--skip", "claude", "--skip", "codex", "--skip", "opencode", stderr=subprocess.PIPE)
    argv, options = [cafleet, "member", "list", "--fleet-id", "1", "--json"], {"stderr": subprocess.PIPE}
    assert b"no assets install is recorded" in run(*argv, check=False, **options).stderr
    ours, theirs = medians(7, timed("rostra", "active", "--json"), timed(*argv, check=False, **options))
    beside = f"{against(theirs, ours)}; cafleet refuses to list offline, so this is a lower bound"
    yield Figure("cafleet member list / active --json", theirs / ours, "×", 4, beside, at_least=True)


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
    yield Figure("Full observation pass / floor", ours / least, "×", 2, against(ours, least))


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
        return subprocess.Popen(["rostra", "handoff", pane, "--prompt-file", file, "-x"], stdout=subprocess.DEVNULL)

    ours, bare = medians(
        7, lambda: until_the_model_has_it(guarded), lambda: until_the_model_has_it(lambda text: scene.paste(pane, text))
    )
    yield Figure("handoff - bare paste and Enter", ours - bare, "s", 0.5, against(ours, bare))
