import time

from rostra.engine.work.assignment.questions import QUESTIONS, Question
from rostra.engine.work.result.holds import INSPECTIONS, Flag, Inspection
from rostra.engine.workspace.checks.verdicts import VERDICTS, Verdict


def after_stop(ctx, lab, worker):
    task_id, assignment_id, commit, now = worker["task_id"], worker["assignment_id"], "0" * 40, time.time()
    asked = {"text": "Tabs or spaces?", "asked_at": now, "answer": "Spaces."}
    QUESTIONS.insert(ctx.store, Question(id="qu-1", task_id=task_id, assignment_id=assignment_id, rounds=0, **asked))
    flags, paths = [Flag("deleted_tests", ["tests/a.py"], "It deletes tests in tests/a.py.")], ["tests/a.py"]
    found = {"files": paths, "globs": ("tests",), "held": paths, "held_digest": "0" * 64, "flags": flags}
    INSPECTIONS.insert(ctx.store, Inspection(id=f"{assignment_id} {commit}", task_id=task_id, **found))
    verdict = {"command": "true", "passed": True, "output": "", "seconds": 1.0, "at": now}
    about = {"run_id": worker["run_id"], "project": str(lab.repo), "target_commit": commit}
    VERDICTS.insert(ctx.store, Verdict(id="vd-1", **about, **verdict))
