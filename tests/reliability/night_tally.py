"""Judges the seeded night by git and by the model's log, and compares Rostra's report with both."""

import sys
from collections import Counter
from contextlib import suppress

import psutil

from tests.reliability.night_model import CALL_TOKENS, ENDLESS_CALLS, OWN_FAULTS, TASK_TOKENS, find_number

OUTCOMES = {"hopeless": "parked", "stranded": "waiting", "held": "held", "flagged": "held", "endless": "parked"}


def count_tokens(lab):
    """By task number, the tokens of the requests that the model answered."""
    tokens = Counter()
    for row in lab.model.requests():
        if row["kind"] != "side" and not (row["directed"] or "").startswith(("LAB:fail", "LAB:limit")):
            tokens[find_number([*row["earlier"], row["text"]])] += CALL_TOKENS
    return tokens


def list_tool_results(lab, number):
    """What a task's tools answered in each turn, to explain a fault."""
    rows = [row for row in lab.model.requests() if find_number([*row["earlier"], row["text"]]) == number]
    return [row["results"][-1][:300] for row in rows if row["results"]]


def list_started_before(task_id):
    """The tasks that got a worker while this one waited. A round that was under way may have started some."""
    from tests.drive.plans import events

    made = next(each.at for each in events("task.created") if each.task_id == task_id)
    claimed = [each.task_id for each in events("task.claimed") if each.at > made]
    return claimed[: claimed.index(task_id)]


def find_faults(lab, jobs, model, report):
    rows, tokens = {row["number"]: row for row in report["tasks"]}, count_tokens(lab)
    files, changes = lab.git("ls-files").split(), (lab.repo / "CHANGES.md").read_text().splitlines()
    for job in jobs:
        row, path = rows[job.number], f"src/click/extra_{job.number}.py"
        wanted, name = OUTCOMES.get(job.kind, "landed"), f"task {job.number} ({job.kind}, {job.backend})"
        played = model.list_behaviours(job.number)
        if row["outcome"] != wanted:
            answers = list_tool_results(lab, job.number)
            yield f"{name} is {row['outcome']}, not {wanted}: {row['why']} {played} {answers}"
        if (path in files) != (row["outcome"] == "landed"):
            yield f"{name} is reported as {row['outcome']}, but git disagrees"
        if row["commit"] and path not in lab.git("ls-tree", "-r", "--name-only", row["commit"]).split():
            yield f"{name} is not in the commit that the report names"
        if job.kind == "shared" and row["outcome"] == "landed" and changes.count(f"- Extra {job.number}") != 1:
            yield f"{name} is not in the changelog exactly once"
        if bool(row["flags"]) != (job.kind == "flagged"):
            yield f"{name} has the flags {row['flags']}"
        if row["attempts"] > sum(each in OWN_FAULTS for each in played):
            yield f"{name} used {row['attempts']} attempts for {played}: {list_tool_results(lab, job.number)}"
        if job.number == model.steered and "NOTES.md" not in lab.git("ls-tree", "--name-only", row["commit"] or "main"):
            yield f"{name} landed without the operator's correction"
        if job.kind == "urgent" and len(others := list_started_before(row["id"])) > 3:
            yield f"{name} waited for the start of {others}"
        # A member that is stopped, or cut off by the reboot, in the middle of a call never records it.
        if not 0 <= tokens[job.number] - row["tokens"] <= 2 * CALL_TOKENS:
            yield f"{name} is reported with {row['tokens']} tokens, and the model served {tokens[job.number]}"
        if row["tokens"] and not row["usd"]:
            yield f"{name} is reported with no cost"
        if tokens[job.number] > TASK_TOKENS + ENDLESS_CALLS * CALL_TOKENS:
            yield f"{name} passed its budget by more than a turn, with {tokens[job.number]} tokens"
    yield from find_bad_states(lab)
    if lab.git("ls-remote", "origin"):
        yield "a worker pushed"
    if servers := [each for each in lab.processes() if is_server(each)]:
        landed = {f"worker-{number}" for number, row in rows.items() if row["outcome"] == "landed"}
        yield from (f"{each} outlived its task" for each in servers if each.environ()["ROSTRA_MEMBER"] in landed)
    yield from (f"the model could not call {row['unlisted']}" for row in lab.model.requests() if row["unlisted"])
    if (log := lab.home / ".local/state/rostra/faults.log").exists():
        yield f"Rostra logged a fault: {log.read_text()[-2000:]}"


def is_server(process):
    with suppress(psutil.Error):
        return process.cmdline() == ["sleep", "7777"]


def find_bad_states(lab):
    """Run the check again on every state that the target has been in."""
    lab.git("clone", "-q", lab.repo, copy := lab.dir / "audit")
    for tip in lab.git("rev-list", "--walk-reflogs", "main").split()[:-1]:
        lab.git("checkout", "-q", tip, cwd=copy)
        if lab.run(sys.executable, "-IBS", "check.py", cwd=copy, check=False).returncode:
            yield f"the target moved to {tip}, which fails the check"
