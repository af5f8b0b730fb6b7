"""Whether costs grow with history: `python -m tests.bench.growth [NAME...]`. Each runs at its size and a tenth."""

import json
import os
import shutil
import sys
import time

import msgspec
import psutil
from msgspec.structs import replace

from rostra.cli import tools
from rostra.engine.context import Context, supervisor_control
from rostra.engine.context.identity import token_hash
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.system.ids import new_id
from rostra.engine.work.assignment.assignments import ASSIGNMENTS
from rostra.engine.work.result import holds
from rostra.engine.work.task.tasks import TASKS
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from rostra.engine.workspace.worktrees import ALL_WORKTREES
from tests.bench.scene import Figure, against, medians, run, seconds
from tests.bench.terminal import Terminal
from tests.conftest import open_lab
from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.lab.warm import warm_up
from tests.workspace.team import Team


def find_supervisor():
    with Context() as ctx:
        supervisor_control.ensure(ctx)
        return psutil.Process(until(lambda: supervisor_control.find_running(ctx), "the supervisor").pid)


def measure_share(processes, work):
    """Return the percentage of a core that these processes and their commands use during the work."""
    before, began = sum(sum(each.cpu_times()[:4]) for each in processes), time.monotonic()
    work()
    return 100 * (sum(sum(each.cpu_times()[:4]) for each in processes) - before) / (time.monotonic() - began)


def start(name, **options):
    return call("member create", name=name, coding_agent="standin", worktree=True, **options)["cwd"]


def write_files(lab, folder, count):
    for number in range(count):
        lab.write(f"{folder}/{number // 100}/{number}.txt", f"file {number}\n")


def listing(lab, scale):
    team, count = Team(lab), 60 // scale
    paths = [team.worker(f"w{n}", {"README.md": f"{n}\n"}).retire().path for n in range(count)]
    first = seconds(lambda: run("rostra", "workspace", "list"))
    ours, floor = medians(
        5,
        lambda: seconds(lambda: run("rostra", "workspace", "list")),
        lambda: seconds(lambda: [run("git", "status", cwd=path) for path in paths]),
    )
    yield Figure(
        f"List of {count} stopped worktrees", ours / floor, "x", 3, f"{against(ours, floor)}; first {first:.1f} s"
    )


def landed(lab, scale):
    count, log = 100 // scale, lab.dir / "git.log"
    os.chmod(lab.write(lab.dir / "shim/git", f'#!/bin/sh\necho >> {log}\nexec {shutil.which("git")} "$@"\n'), 0o755)
    os.environ["PATH"] = f"{lab.dir}/shim:{os.environ['PATH']}"
    team, ensure = Team(lab), supervisor_control.ensure
    supervisor_control.ensure = lambda ctx: None
    for number in range(count):
        (worker := team.submitted(f"w{number}", {f"f{number}": ""})).integrate()
        worker.retire()
    supervisor_control.ensure = ensure
    start("live"), time.sleep(10 + count / 2)
    # Unused worktrees are judged again at growing intervals, whatever happens to main.
    team.ctx.store.change("UPDATE worktrees SET judge_at = 1e12 WHERE verdict = 'removable'")
    time.sleep(3), lab.write(log, ""), team.commit({"other": ""}), time.sleep(8)
    yield Figure(
        f"git calls after a commit, {count} landed", len(log.read_text()), "", None, "in 8 s, with one live member"
    )


def radar(lab, scale):
    write_files(lab, "src", 100_000 // scale), lab.git("add", "."), lab.git("-c", "gc.auto=0", "commit", "-qm", "Fill")
    lab.git("gc", "-q")
    for number in range(count := 20 // scale):
        start(f"m{number}"), hand(f"m{number}", "LAB:slow=3600", wait=0), reach(f"m{number}", state="busy")
    time.sleep(30)
    share = measure_share([find_supervisor()], lambda: time.sleep(60))
    yield Figure(f"Supervisor, {count} busy, {100_000 // scale} files", share, "%", 10)


def log(lab, scale):
    folder, sizes = start("one"), []
    hand("one", "LAB:slow=3600", wait=0)
    with open(f"{folder}/server.log", "wb") as file, Context() as ctx:
        file.write(os.urandom(3_500_000 // scale).hex().encode())
        for _ in range(60):
            file.write(b"line\n"), file.flush(), time.sleep(1)
            sizes.append(int(run("du", "-sk", ctx.path("radar"), check=False).stdout.split()[0] if sizes else 0))
    yield Figure(f"Radar's folder, log of {7 / scale:g} MB", max(sizes) / 1000, "MB", 50, "at most, in 60 s")


def large_file(lab, scale):
    lab.configure('[workspace]\nvalidate = "true"')
    folder = start("one")
    lab.write(f"{folder}/a", "1\n")
    (small,) = medians(3, lambda: seconds(lambda: run("rostra", "workspace", "diff", "one")))
    with open(f"{folder}/dump", "wb") as file:
        file.writelines(os.urandom(1_000_000) for _ in range(300 // scale))
    (large,) = medians(3, lambda: seconds(lambda: run("rostra", "workspace", "diff", "one")))
    call("workspace check", target="one")
    beside = f"{against(large, small)}; .git has {run('du', '-sh', '.git').stdout.split()[0].decode()} after a check"
    yield Figure(f"Diff with a new file of {300 // scale} MB", large / small, "x", None, beside)


def copy(lab, scale):
    count, names = 50_000 // scale, (f"m{number}" for number in range(100))
    Team(lab).commit({".gitignore": "data\n"}), write_files(lab, "data", count)
    (bare,) = medians(2, lambda: seconds(lambda: start(next(names))))
    before = find_supervisor().memory_info().rss
    lab.configure('[workspace]\ncopy = ["data"]')
    ours, floor = medians(
        20 // scale,
        lambda: seconds(lambda: start(next(names))) - bare,
        lambda: seconds(lambda: run("cp", "-a", "data", lab.dir / new_id("copy"))),
    )
    yield Figure(f"Copy of {count} files, over cp -a", ours / floor, "x", 1.3, against(ours, floor))
    yield Figure("The supervisor's growth", (find_supervisor().memory_info().rss - before) / 1e6, "MB")


def fill_history(lab, count):
    """Land one task by hand, then repeat its rows."""
    call("task create", title="First")
    name = call("spawn", role="worker", task="1", coding_agent="standin")["member_id"]
    lab.write(f"{free(name)['cwd']}/a", "1\n")
    with Context() as ctx:
        ctx.begin_executing()
        MEMBERS.update(ctx.store, member := MEMBERS.first(ctx.store, "1"), token_hash=token_hash("t"))
        (
            call("workspace commit", token="t", message="Add a"),
            call("finish", token="t", status="completed", summary="Done"),
        )
        call("task land", task=["1"]), call("task close", task="1", summary="Done")
        call("member stop", None, target=name), call("workspace clean")
        tables = (TASKS, MEMBERS, ALL_WORKTREES, ASSIGNMENTS, INTEGRATIONS, holds.INSPECTIONS)
        rows = [(table, table.first(ctx.store, "1")) for table in tables]
        with ctx.store.transaction():
            for number in range(2, count + 1):
                ids = {row.id: new_id(row.id[:2]) for _, row in rows[:-1]} | {member.name: f"worker-{number}"}
                for table, row in rows:
                    text = msgspec.json.encode(row).decode()
                    for old, new in ids.items():
                        text = text.replace(old, new)
                    copied = msgspec.json.decode(text, type=table.row)
                    table.insert(ctx.store, replace(copied, number=number) if table is TASKS else copied)


def history(lab, scale):
    fill_history(lab, count := 2000 // scale), start("live"), free("live")
    yield Figure(
        f"`active` over MCP, {count} tasks", len(json.dumps(tools.call(None, "active", {})[0])) / 1000, "kB", 16
    )
    (report,) = medians(5, lambda: seconds(lambda: run("rostra", "run", "report")))
    assert call("run report")["report"]["counts"] == {"landed": count}
    yield Figure(f"`run report`, {count} tasks", report * 1000, "ms")

    def hand_off():
        for _ in range(10):
            run("rostra", "handoff", "live", "--prompt-file", "-", "-x", input=b"Go on"), time.sleep(2)

    with Terminal("rostra") as terminal:
        terminal.drawn("live"), time.sleep(3)
        processes = [*lab.warm.children(), find_supervisor()]
        yield Figure(f"Dash and supervisor in use, {count} tasks", measure_share(processes, hand_off), "%")


def checklist(lab, scale):
    plan = lab.write(lab.dir / "plan.md", "- [ ] Item\n" * (95_000 // scale))
    took = seconds(lambda: run("rostra", "task", "import", "--plan-file", plan, "--json", check=False))
    yield Figure(f"Refusal of {95_000 // scale} items", took * 1000, "ms")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for measure in (listing, landed, radar, log, large_file, copy, history, checklist):
        for scale in (10, 1) if measure.__name__ in (sys.argv[1:] or [measure.__name__]) else ():
            with open_lab(with_agents=False) as lab:
                use_standin(lab), lab.configure("[limits]\nspawns_per_minute = 1000")
                lab.warm = warm_up(lab)
                print(*measure(lab, scale), sep="\n")
