"""Short ways to run a team of stand-ins from a test."""

import json
from pathlib import Path

import psutil

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS
from tests.lab.fleet import call
from tests.lab.lab import until


def create(title="A task", **more):
    return call("task create", title=title, **more)["task_id"]


def spawn(task=None, role="worker", **more):
    return call("spawn", role=role, task=task, **{"coding_agent": "standin"} | more)


def process(spawned):
    with Context() as ctx:
        return psutil.Process(MEMBERS.get(ctx.store, spawned["member_id"]).pid)


def token(spawned):
    return process(spawned).environ()["ROSTRA_TOKEN"]


def task(ref):
    return call("task show", task=ref)["task"]


def reaches(ref, **wanted):
    until(lambda: wanted.items() <= task(ref).items(), lambda: call("task show", task=ref), pause=0.3)


def ready():
    return [each["number"] for each in call("task ready")["tasks"]]


def submit(worker, name="work.txt", text="done\n"):
    Path(worker["worktree"], name).write_text(text)
    call("workspace commit", token=token(worker), message="Work")
    return call("finish", token=token(worker), status="completed", summary="All done.")


def mail(containing, **who):
    return until(lambda: [each for each in call("inbox", **who)["messages"] if containing in str(each)], containing)


def tool(name, **arguments):
    """A directive for the scripted model. Directives within its arguments are for whoever is given those."""
    text = json.dumps(arguments).replace("LAB:", "LAB\\u003a")
    return f"LAB:tool=rostra.{name} {text}\n"


def do(name, **arguments):
    return tool(name, **arguments, execute=True)
