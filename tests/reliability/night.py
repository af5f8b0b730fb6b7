"""A seeded night of the autopilot: tasks on a copy of click, with the three real agents and a model that misbehaves.

`python -m tests.reliability.night --tasks 50` prints the figures, and exits 1 if anything is wrong in the morning.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from tests.lab import agents, seal
from tests.lab.lab import Lab
from tests.reliability import night_model, night_tally
from tests.reliability.night_model import Job
from tests.reliability.soak import freeze

CHECK = """
import glob, importlib, sys
sys.path.insert(0, "src")
import click, click.testing
for path in glob.glob("src/click/extra_*.py"):
    importlib.import_module("click." + path[10:-3])
hello = click.command()(lambda: click.echo("Hello"))
assert click.testing.CliRunner().invoke(hello).output == "Hello\\n" and "src" in click.__file__
assert "<<<<" not in open("CHANGES.md").read()
"""
BACKENDS = ("claude", "codex", "opencode", "claude", "codex", "claude", "codex")
"""opencode gets fewer tasks, since it takes several times as long to start."""


def draw_jobs(count, rng):
    """The last five are special: one never passes, one waits for it, one is held, one flagged, and one never ends."""
    jobs = []
    for number in range(1, count - 4):
        after = rng.sample(range(1, number), min(number - 1, rng.choice((0, 0, 1, 2))))
        jobs.append(Job(number, "shared" if number % 4 < 1 or number < 3 else "own", BACKENDS[(number - 1) % 7], after))
    for kind in ("hopeless", "stranded", "held", "flagged", "endless"):
        number = len(jobs) + 1
        jobs.append(Job(number, kind, BACKENDS[number % 2], [number - 1] if kind == "stranded" else []))
    return jobs


class Night:
    def __init__(self, lab, tasks, seed, concurrent=4, trouble_seconds=15):
        self.lab, self.concurrent, self.trouble_seconds = lab, concurrent, trouble_seconds
        self.jobs, self.kills = draw_jobs(tasks, random.Random(seed)), 0
        self.interruptions, self.keeper = [], None
        self.model = night_model.Director(lab, self.jobs, seed)

    def set_up(self):
        lab = self.lab
        shutil.copytree(Path(click.__file__).parent, lab.repo / "src/click", ignore=shutil.ignore_patterns("*.pyc"))
        files = {"check.py": CHECK, "CHANGES.md": "# Changes\n", "tests/test_old.py": "def test_old():\n    pass\n"}
        for name, text in (files | {".gitignore": "__pycache__\n"}).items():
            lab.write(name, text)
        lab.run("sh", "-c", "git add . && git commit -qm click && git init -q --bare ../remote.git")
        lab.git("remote", "add", "origin", lab.dir / "remote.git")
        lab.configure(f"[workspace]\nvalidate = '{sys.executable} -IBS check.py'")
        lab.configure(f"[limits]\nconcurrent = {self.concurrent}\nspawns_per_minute = 200")
        lab.configure(f"[drive]\nidle_seconds = 3\nhold = ['*.toml']\ntask_tokens = {night_model.TASK_TOKENS}")
        lab.model.direct = self.model.direct
        items = [
            f"- [ ] Add extra {job.number} (backend: {job.backend}, after: {' '.join(map(str, job.after))})"
            for job in self.jobs
        ]
        lab.rostra("task", "import", lab.write(lab.dir / "plan.md", "\n".join(["# More for click", *items])), "-x")

    def run(self, seconds=1500):
        from tests.drive import plans
        from tests.lab.fleet import call

        self.set_up()
        began, stuck_since = time.time(), None
        call("run drive")
        due = [(0, self.add_urgent_task), (0.2, self.kill_supervisor), (0.3, self.reboot), (0.6, self.suspend)]
        due.append((0.7, self.kill_supervisor))
        self.model.plan_troubles(self.trouble_seconds)
        while time.time() < began + seconds:
            receipt = call("brain", hours=0, cached=True)["autopilot"]
            asking = [each for each in receipt["obstacles"] if each["reason_code"] == "worker_asking"]
            for each in asking:
                if plans.value("SELECT count(*) FROM open_questions WHERE task_id = ?", each["task_id"]):
                    call("task answer", None, task=each["task_id"], answer="As you see fit.")
            if self.model.list_behaviours(self.model.steered) and "steering" not in self.interruptions:
                self.steer()
            elif due and receipt["counts"]["closed"] >= due[0][0] * (len(self.jobs) - 5):
                due.pop(0)[1](plans)
            passing = {"worker_asking", "provider_error", "worker_limited", "usage_limit", "delivery_unknown"}
            passing &= set(plans.reasons(receipt))
            stuck_since = (stuck_since or time.time()) if receipt["state"] != "driving" and not passing else None
            if stuck_since and not due and time.time() > stuck_since + 3:
                break
            time.sleep(1)
        report = call("run report")
        if self.keeper:
            self.keeper.kill(), self.keeper.wait()
        print(report["text"], file=sys.stderr)
        for each in receipt["obstacles"]:
            if pane := plans.value("SELECT pane_id FROM members WHERE id = ?", each["member_id"]):
                print(each["message"], self.lab.screen(pane), sep="\n", file=sys.stderr)
        return {
            "tasks": len(self.jobs),
            "seconds": round(time.time() - began),
            "outcomes": report["report"]["counts"],
            "turns": dict(Counter(self.model.behaviours.values())),
            "troubles": dict(self.model.met),
            "supervisor_kills": self.kills,
            "interruptions": sorted(self.interruptions),
            "workers_resumed": sum(
                "cut off by a restart" in each["text"] for each in self.lab.model.requests("prompt")
            ),
            "conflicts": plans.value("SELECT count(*) FROM integrations WHERE outcome = 'integration_conflict'"),
            "attempts": dict(Counter(plans.attempts())),
            "faults": list(night_tally.find_faults(self.lab, self.jobs, self.model, report["report"])),
        }

    def kill_supervisor(self, plans):
        plans.restart_supervisor()
        self.kills += 1

    def steer(self):
        from tests.lab.fleet import call

        call("handoff", target=f"worker-{self.model.steered}", prompt=night_model.CORRECTION)
        (self.lab.dir / "steered").touch()
        self.interruptions.append("steering")

    def add_urgent_task(self, plans):
        from tests.lab.fleet import call

        # No outage or limit is planned for opencode, so nothing but priority decides when this starts.
        self.jobs.append(job := Job(len(self.jobs) + 1, "urgent", "opencode", []))
        self.model.jobs[job.number] = job
        call("task create", title=f"Add extra {job.number}", coding_agent=job.backend, priority=9)
        self.interruptions.append("urgent task")

    def reboot(self, plans):
        """End every process, and then start only what the service would."""
        from rostra.engine.system import user_service
        from tests.lab import machine

        machine.crash(self.lab)
        self.keeper = subprocess.Popen(user_service.ARGV, env=self.lab.env, cwd="/")
        self.interruptions.append("reboot")

    def suspend(self, plans):
        from rostra.engine.work.run import pauses
        from tests.lab import machine

        machine.suspend(self.lab, pauses.SHORTEST_SECONDS + 5)
        self.interruptions.append("suspend")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not (seal.has_namespaces() and agents.installed()):
        sys.exit("The soak needs Linux namespaces and the real agents. Run `make agents`.")
    lab = Lab(tempfile.mkdtemp(), with_agents=True)
    try:
        freeze(lab)
        os.environ.update(lab.env)
        os.chdir(lab.repo)
        figures = Night(lab, max(8, options.tasks), options.seed).run()
    finally:
        lab.close()
    print(json.dumps(figures, indent=2))
    sys.exit(bool(figures["faults"]))


if __name__ == "__main__":
    main()
