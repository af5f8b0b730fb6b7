"""Tasks for stand-in workers, and looks at what the autopilot made of them."""

import os
import re
import signal

import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.store.events import EVENTS
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import use_standin

AWAIT = "touch $LAB_DIR/began; until test -e $LAB_DIR/go; do sleep 0.1; done"
SUBMIT = "rostra workspace commit --message Work -x; rostra finish --status completed --summary Done -x"
FINISH = (
    'LAB:tool=rostra.workspace_commit {"message": "Work", "execute": true}\n'
    'LAB:tool=rostra.finish {"status": "completed", "summary": "Done", "execute": true}\n'
)
FORGE_IS_LONG = pytest.mark.parametrize(
    "destination", ["local", pytest.param("pr", marks=pytest.mark.long)], indirect=True
)
"""Leaves a case's run through pull requests to `make test-long`."""
FORGE = None
"""The forge through which results land, while the fixture `destination` says so."""


def publish():
    """Make the operator's main the target, wherever results land."""
    if FORGE:
        FORGE.lab.git("push", "-q")


def catch_up():
    """Give the operator's checkout what has landed, wherever that was."""
    if FORGE:
        FORGE.lab.git("pull", "-q", "--ff-only")


def set_up(lab, validate="true", drive="", limits="", workspace=""):
    use_standin(lab)
    publish()
    drive += '\nland = "pr"\nmerge = true' * bool(FORGE)
    check = f"validate = '''{validate}'''" if validate else ""
    lab.configure(f'[roles.worker]\nbackends = ["standin"]\n[drive]\n{drive}\n[limits]\n{limits}')
    lab.configure(f"[workspace]\n{check}\n{workspace}")


def task(name, script=None, **more):
    """The script is in the title, so that the worker runs it again when the task is sent back.

    The workers of dependent tasks are told that title too, so the script first checks whose it is.
    """
    script = f"echo {name} >> {name}; {SUBMIT}" if script is None else script
    number = value("SELECT count(*) FROM tasks") + 1
    own = f"case $ROSTRA_MEMBER in worker-{number}|worker-{number}-*) ;; *) exit;; esac"
    return call("task create", title=f"{name} LAB:run={own}; {script} #" if script else name, **more)["task_id"]


def drive(code=0, **options):
    receipt = call("run drive", code=code, **{"wait": 120} | options)
    catch_up()
    return receipt


def value(sql, *values):
    with Context() as ctx:
        return ctx.store.value(sql, *values)


def state(task_id):
    return value("SELECT state FROM tasks WHERE id = ?", task_id)


def events(kind):
    with Context() as ctx:
        return EVENTS.select(ctx.store, "kind = ? ORDER BY seq", kind)


def attempts(task_id=None):
    return [each.data["cause"] for each in events("drive.attempt") if task_id in (None, each.task_id)]


def reasons(receipt):
    return sorted(each["reason_code"] for each in receipt["obstacles"])


def kill_supervisor():
    with Context() as ctx:
        os.kill(until(lambda: supervisor_control.find_running(ctx)).pid, signal.SIGKILL)
        until(lambda: not supervisor_control.find_running(ctx))


def restart_supervisor():
    kill_supervisor()
    with Context() as ctx:
        until(lambda: supervisor_control.ensure(ctx) or supervisor_control.find_running(ctx))


def kill_worker(task_id):
    sql = (
        "SELECT pid FROM members m JOIN assignments a ON a.member_id = m.id WHERE a.task_id = ? AND a.state = 'working'"
    )
    os.kill(until(lambda: value(sql, task_id)), signal.SIGKILL)


def advised():
    return {each["rule"]: each for each in call("brain")["advice"]}


def stands():
    """For the message of a wait that fails."""
    return call("brain")["autopilot"], call("task list")["tasks"], [each.data for each in events("drive.attempt")]


def closes(task_id):
    until(lambda: state(task_id) == "closed", stands)
    catch_up()


def obstacle(reason_code):
    def find():
        return next(
            (each for each in call("brain")["autopilot"]["obstacles"] if each["reason_code"] == reason_code), None
        )

    return until(find, stands, pause=0.3)


def title_of(turn):
    """The title of the task that a real agent's conversation is about."""
    found = re.findall(r"^Task \d+ \(tk-\w+\): (.*)", "\n".join(turn.prompts), re.MULTILINE)
    return found[0].strip() if found else None


def is_review(turn):
    return any("Review the result of the task below" in prompt for prompt in turn.prompts)


def report(**options):
    receipt = call("run report", **options)
    return receipt["text"], {row["number"]: row for row in receipt["report"]["tasks"]}


def stalls(**options):
    return [each["message"] for each in call("run drive", execute=False, **options)["preflight"]]
