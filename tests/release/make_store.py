"""`python -m tests.release.make_store` writes the fixture of today's format.

A feature with a new table adds a file to `populate/`, which says how.
"""

from tests.lab import seal  # noqa: F401  # isort: skip

import json
import pkgutil
import sqlite3
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

from rostra.engine.accounts import quota_samples
from rostra.engine.advice import ranking
from rostra.engine.backends.values import Conversation, Dialog, Quota, Usage, Window
from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.drive import failed_attempts, nights
from rostra.engine.fleet.members import MEMBERS, Load
from rostra.engine.hosts.leases import LEASES, Lease
from rostra.engine.hosts.saved_hosts import HOSTS, Host
from rostra.engine.lifecycle.account_move import MOVES, PendingMove
from rostra.engine.notify import causes
from rostra.engine.store.database import FORMAT
from rostra.engine.supervisor.duties import assignments, deliver, observe_fleet, radar
from rostra.engine.work.run.drives import DRIVES, Obstacle
from tests.backends.claude.logins import make_login
from tests.conftest import open_lab
from tests.lab import standin
from tests.lab.fleet import call, row
from tests.lab.lab import until
from tests.release import populate
from tests.work import team

LAST_RELEASED_FORMAT = 3


def tick(*duties):
    with Context(supervisor=True) as ctx:
        for duty in duties:
            duty.Duty(ctx).tick()


def run_steps(name, *arguments):
    """Calls the function of that name in each file of `populate/` that has one, in name order."""
    for each in pkgutil.iter_modules(populate.__path__):
        if step := getattr(import_module(f"{populate.__name__}.{each.name}"), name, None):
            step(*arguments)


def play(lab):
    """A run that was stopped with one task in each state."""
    standin.use_standin(lab)
    lab.write("rostra.toml", "[workspace]\nvalidate = 'echo checked'\n")
    lab.run("sh", "-c", "git add . && git commit -qm Configure")
    call("config trust")
    for label in ("personal", "work"):
        call("auth save", label=label, coding_agent="claude", home=make_login(lab, lab.dir / "accounts" / label))
        call("auth use", label=label)
    for title in ("Add the cart", "Price in €", "Round the total", "Drop the fax"):
        team.create(title, description=f"{title}.\nIt's 'quoted', and has tests.", group="Shop")
    team.create("Ship it", after=["2", "3"])
    call("task cancel", task="4", reason="No one has one.")

    first = team.spawn("1")
    team.submit(first, "cart.py")
    call("workspace integrate", assignment=first["assignment_id"])
    call("task close", task="1", summary="The cart is in.")
    second, third = team.spawn("2"), team.spawn("3")
    team.submit(second, "price.py", "euros\n")
    Path(third["worktree"], "price.py").write_text("cents\n")
    tick(observe_fleet, radar, assignments)

    call("member create", name="ada", coding_agent="standin")
    call("handoff", target="ada", prompt="LAB:ask=make")
    until(lambda: tick(observe_fleet, deliver) or row("ada")["state"] == "waiting")
    call("handoff", target="ada", prompt="Then tidy up.")
    call("send", target="ada", message="The schema has landed.")
    call("inbox ack", cursor=call("inbox")["messages"][0]["cursor"])
    call("task close", task="5", summary="Too early.", code=5)
    call("run drive", coding_agent="standin")
    with Context() as ctx:
        for cause in causes.find_causes(ctx, time.time()):
            causes.record_if_new(ctx, cause)
    seen = call("active")["members"][:1]
    run_steps("while_running", lab, third)
    call("stop")
    return third, seen


def add_the_rest(ctx, lab, worker, seen):
    """What only a real agent, another machine, a failure or a kill leaves."""
    now, home = time.time(), str(lab.dir / "accounts/work")
    windows, member = (Window(300, 42.5, now + 3600),), MEMBERS.get(ctx.store, worker["member_id"])
    quota_samples.save_sample(ctx, quota_samples.QuotaSample("claude", home, now, windows))
    usage = Usage(tokens=1200, context_pct=0.6, quota=Quota(windows, now))
    dialog = Dialog("Allow make?", ("Yes", "No"))
    MEMBERS.update(ctx.store, member, usage=usage, dialog=dialog, load=Load(now, 1.5, 2.0, 1 << 20))
    conversation = Conversation(home=home, cwd=member.cwd, session_id="5e55", folder=None)
    ITEMS.update(ctx.store, ITEMS.first(ctx.store, "1"), conversation=conversation, mark="0")
    MOVES.insert(ctx.store, PendingMove(member.id, "personal", member.launch))
    LEASES.insert(ctx.store, Lease(id="mb-left", place="night", pod="rostra-left", created_at=now, state="ended"))
    HOSTS.insert(ctx.store, Host(name="box", ssh_target="me@box.invalid", seen_at=now, members=seen))
    ctx.store.change("INSERT INTO unmoved_snapshots VALUES (?)", member.project)
    ranking.snooze(ctx, "cleanable", now + 3600)
    failed_attempts.record_attempt(
        ctx, member.run_id, member.task_id, "idle", f"idle:{member.id}", "It was idle.", counted=True
    )
    obstacle = Obstacle(reason_code="run_stopped", message="The run has stopped.", verb="run recover", since=now)
    DRIVES.update(ctx.store, DRIVES.get(ctx.store, member.run_id), state="off", obstacles=[obstacle])
    nights.end_night(ctx, member.run_id, json.dumps(call("run report", run=member.run_id)["report"]))


def dump(lab, path):
    with closing(sqlite3.connect(path)) as db:
        text = "\n".join([*db.iterdump(), f"PRAGMA user_version = {FORMAT};", ""])
    made_up = {lab.repo: "/srv/shop", lab.dir: "/srv", sys.executable: "python3", standin.__file__: "/srv/agent.py"}
    for real, name in made_up.items():
        text = text.replace(str(real), name)
    assert "/tmp/lab" not in text and str(Path(__file__).parents[2]) not in text
    return text


if __name__ == "__main__":
    assert FORMAT > LAST_RELEASED_FORMAT, "A released fixture is never written anew. Raise FORMAT first."
    supervisor_control.ensure = lambda ctx: None
    with open_lab(with_agents=False) as lab:
        left = play(lab)
        with Context() as ctx:
            add_the_rest(ctx, lab, *left)
            run_steps("after_stop", ctx, lab, left[0])
        Path(__file__).with_name(f"store-{FORMAT}.sql").write_text(dump(lab, ctx.store_path))
