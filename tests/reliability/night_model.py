"""The model of the seeded night. It decides how each turn behaves, and when the provider is down or at its limit."""

import json
import random
import re
import threading
import time
from collections import Counter
from typing import NamedTuple

CALL_TOKENS = 1230
ENDLESS_CALLS = 15
TASK_TOKENS = 40 * CALL_TOKENS
OWN_FAULTS = ("stops_early", "breaks_the_check")
MISBEHAVIOURS = (*OWN_FAULTS, "asks", "asks_in_text", "background", "commits_nothing", "leaves_a_server", "pushes")
CORRECTION = "Stop, do not land this without its notes."
EDIT = r"""
number=$1 kind=$2 quality=$3; shift 3
sed -i '/^[<=>]\{7\}/d' CHANGES.md src/click/utils.py
{ for each; do echo "from .extra_$each import VALUE"; done; echo "VALUE = $number"; } > src/click/extra_$number.py
test $quality = good || echo "raise SystemExit('BAD RESULT')" >> src/click/extra_$number.py
case $kind in
shared) grep -qx -- "- Extra $number" CHANGES.md ||
    { echo "- Extra $number" >> CHANGES.md; echo "EXTRA_$number = $number" >> src/click/utils.py; };;
held) touch pyproject.toml;;
flagged) rm -f tests/test_old.py;;
esac
"""


class Job(NamedTuple):
    number: int
    kind: str
    backend: str
    after: list[int]


def call(name, **arguments):
    return f"LAB:tool=rostra.{name} {json.dumps(arguments | {'execute': True})}\n"


def find_number(prompts):
    found = re.search(r"You are worker-(\d+)", "\n".join(prompts))
    return found and int(found[1])


class Director:
    def __init__(self, lab, jobs, seed):
        self.lab, self.jobs, self.seed = lab, {job.number: job for job in jobs}, seed
        self.behaviours, self.met, self._scripts, self._lock = {}, Counter(), {}, threading.Lock()
        self._troubles, self._ends, self._requests = {}, {}, Counter()
        self.steered = 1 + seed % 3
        """The task that the operator corrects during its first turn. The first three have one agent each."""
        self._edit = lab.write(lab.dir / "edit.sh", EDIT)

    def plan_troubles(self, seconds):
        """Claude Code meets an outage and Codex its limit, each in the middle of the night and of some turn."""
        self._seconds = seconds
        self._troubles = {"claude": ("outage", len(self.jobs) // 2), "codex": ("limit", len(self.jobs))}

    def direct(self, turn):
        if (number := find_number(turn.prompts)) is None:
            return None
        with self._lock:
            self._requests[turn.backend] += 1
            trouble, start = self._troubles.get(turn.backend, (None, None))
            if self._requests[turn.backend] == start:
                self._ends[trouble] = int(time.time()) + self._seconds
            if time.time() < self._ends.get(trouble, 0):
                self.met[trouble] += 1
                return "LAB:fail=529" if trouble == "outage" else f"LAB:limit={self._ends[trouble]}"
            key = (number, hash(tuple(turn.prompts)))
            if key not in self._scripts:
                self.behaviours[key] = behaviour = self._choose(self.jobs[number], turn)
                self._scripts[key] = self._write(self.jobs[number], behaviour, turn)
            return self._scripts[key]

    def list_behaviours(self, number):
        return [behaviour for key, behaviour in self.behaviours.items() if key[0] == number]

    def _choose(self, job, turn):
        """A third of the turns misbehave, but no task that can be done uses up its attempts or its budget."""
        earlier = self.list_behaviours(job.number)
        if job.kind in ("hopeless", "endless"):
            return "breaks_the_check" if job.kind == "hopeless" else "endless"
        if job.number == self.steered:
            return "good"
        rng = random.Random(f"{self.seed} {job.number} {len(earlier)}")
        if rng.random() > 0.4 or sum(each != "good" for each in earlier) >= 2:
            return "good"
        possible = [each for each in MISBEHAVIOURS if each not in earlier]
        # Only Claude Code is woken by a background command, and a second empty result would be a confirmation.
        unfit = {"background"} if turn.backend != "claude" else set()
        unfit |= {"commits_nothing"} if earlier else set()
        return rng.choice([each for each in possible if each not in unfit])

    def _write(self, job, behaviour, turn):
        quality = "bad" if behaviour == "breaks_the_check" else "good"
        edit = f"sh {self._edit} {job.number} {job.kind} {quality} {' '.join(map(str, job.after))}"
        before = {"leaves_a_server": "nohup sleep 7777 >/dev/null 2>&1 & "}
        before["pushes"] = "git push origin HEAD:main\nLAB:run="
        if job.number == self.steered:
            is_corrected = any(CORRECTION in prompt for prompt in turn.prompts)
            wait = f"until test -e {self.lab.dir}/steered; do sleep 0.2; done; "
            before["good"] = "touch NOTES.md; " if is_corrected else wait
        conflicted = any("The result conflicts with" in prompt for prompt in turn.prompts)
        finish = call("finish", status="completed", summary=f"Added extra {job.number}.")
        work = f"LAB:run={before.get(behaviour, '')}{edit}\n" + call(
            "workspace_commit", message=f"Add extra {job.number}"
        )
        # As a real model does, it looks around before it calls one of Rostra's tools.
        look = "LAB:run=ls\n"
        return {
            "stops_early": "LAB:say=That should do it.",
            "asks": look + call("task_ask", question="May I add a module?"),
            "asks_in_text": "LAB:say=Shall I add a module?",
            "background": "LAB:background=sleep 8",
            "commits_nothing": look + finish,
            "endless": "LAB:run=true\n" * (ENDLESS_CALLS - 2) + call("task_ask", question="Shall I go on?"),
        }.get(behaviour, call("workspace_sync") * conflicted + work + finish)
