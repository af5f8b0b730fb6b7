"""Turns with real agents, judged by what their model was sent."""

import re
import sys

from rostra.engine.context import Context
from rostra.engine.fleet import members
from rostra.engine.lifecycle import launch
from tests.lab.fleet import call, free, hand, row
from tests.lab.lab import until

# Runs the command line, and dies without a word just before or after a function of the engine.
KILLED = """
import importlib, os, signal, sys
from rostra.cli import command_line
when, module, name = sys.argv.pop(1).split()
owner = importlib.import_module("rostra.engine." + module)
real = getattr(owner, name)
def fatal(*arguments, **options):
    if when == "after":
        real(*arguments, **options)
    os.kill(os.getpid(), signal.SIGKILL)
setattr(owner, name, fatal)
sys.exit(command_line.run(sys.argv[1:]))
"""


def without_tools(monkeypatch):
    """Rostra's MCP server is half the cost of a start."""
    monkeypatch.setattr(launch, "MCP", None)


def killed(lab, step, *arguments):
    done = lab.run(sys.executable, "-c", KILLED, step, *arguments, check=False)
    assert done.returncode == -9, done


def start(name, backend, **options):
    call("member create", name=name, coding_agent=backend, wait=120, **options)
    return free(name)


def say(lab, name, word, more=""):
    """A whole turn. Returns the marked words that the model had before it."""
    assert hand(name, f"word-{word} {more}".strip())["status"] == "ok"
    until(lambda: lab.model.prompts(f"word-{word}"), lambda: call("inbox list", all=True))
    free(name)
    return history(lab, word)


def request(lab, word):
    return [each for each in lab.model.requests("prompt") if f"word-{word}" in each["text"]][-1]


def history(lab, word):
    return re.findall(r"word-([\w-]+)", " ".join(request(lab, word)["earlier"]))


def stored(target):
    with Context() as ctx:
        return members.get(ctx.store, row(target)["id"])


def command(lab, pane, text):
    """Run a slash command as a person would."""
    lab.type(pane, text)
    lab.see(pane, text)

    def taken():
        lab.keys(pane, "Enter")
        return row(pane)["held_because"] is None and f" {text}\n" not in lab.screen(pane)[-400:]

    until(lambda: row(pane)["held_because"] is not None)
    until(taken, lambda: lab.screen(pane), pause=1)
