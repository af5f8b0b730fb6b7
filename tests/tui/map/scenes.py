"""Fixed runs for the map's screens."""

import random

from rostra.engine.verbs.map import AttemptView, IntegrationView, MapResult, TaskDetails, Touch
from rostra.engine.work.task import task_view
from rostra.engine.workspace.radar.conflicts import Conflict
from tests.tui.harness import NOW, Fixed, receipt

STATES = dict.fromkeys(("ready", "blocked"), "open") | dict.fromkeys(("parked", "reviewing", "integrated"), "submitted")
STATES |= {"asking": "in_progress"}
ODD = "[bold red]x[/] [@click=app.quit]y[/] \x1b[31m日本語 🚀 " + "long " * 60
DIFF = """diff --git a/shop/api.py b/shop/api.py
--- a/shop/api.py
+++ b/shop/api.py
@@ -10,6 +10,9 @@ class Invoices:
     def total(self, order):
-        return sum(line.price for line in order.lines)
+        # Tax is rounded once, at the end.
+        net = sum(line.price * line.count for line in order.lines)
+        return round(net * (1 + self.rate), 2)
     def number(self, order):
         return f"INV-{order.id:06}"
diff --git a/tests/test_api.py b/tests/test_api.py
new file mode 100644
--- /dev/null
+++ b/tests/test_api.py
@@ -0,0 +1,2 @@
+def test_total(invoices, order):
+    assert invoices.total(order) == 23.8
"""
FILES = [
    {"path": "shop/api.py", "status": "modified", "added": 3, "removed": 1},
    {"path": "tests/test_api.py", "status": "added", "added": 2, "removed": 0},
]


def task(number, title="", stage="ready", after=(), group=None, member=None, doing="idle"):
    return task_view.TaskView(
        id=f"tk-{number}",
        number=number,
        key=None,
        title=title,
        state=STATES.get(stage, stage),
        stage=stage,
        group=group,
        project="shop",
        parked=stage == "parked",
        ready=stage == "ready",
        after=[f"tk-{each}" for each in after],
        waits_for=None,
        assignment_id=member and f"as-{number}",
        member=member,
        member_id=member and f"mb-{number}",
        member_state=member and doing,
        integrated=stage == "integrated",
        updated_at=NOW - 240,
        closed_at=None,
    )


def run(tasks, **more):
    unclosed = {each.id: each.number for each in tasks if each.state != "closed"}
    for each in tasks:
        each.waits_for = ",".join(str(unclosed[id]) for id in each.after if id in unclosed) or None
    path = task_view.mark_critical(tasks)
    return MapResult(**{"run_id": "rn-1", "state": "active", "target": "main"} | more, tasks=tasks, critical_path=path)


def shop(**more):
    ids = {"worktree_ids": [], "member_ids": ["mb-3", "mb-4"], "task_ids": ["tk-3", "tk-4"]}
    paths = ["shop/api.py"]
    collision = Conflict(
        id="c", project="", one="invoices", other="refunds", with_target=False, paths=paths, since=NOW - 90, **ids
    )
    touched = {
        ("invoices", 3): [*paths, "shop/models.py", "tests/test_api.py"],
        ("refunds", 4): [*paths, "shop/refunds.py"],
        ("cart", 7): ["shop/models.py", "web/src/checkout/Cart.tsx"],
    }
    tasks = [
        task(1, "Design the schema", "closed", (), "backend", "schema"),
        task(2, "Migrate the orders", "closed", [1], "backend", "orders"),
        task(3, "Invoice totals", "submitted", [2], "backend", "invoices"),
        task(4, "Refund endpoint", "in_progress", [2], "backend", "refunds", "busy"),
        task(5, "Rotate the keys", "parked", [1], "backend", "keys"),
        task(6, "Invoice as PDF", "blocked", [3], "backend"),
        task(7, "Cart page", "in_progress", [1], "web", "cart", "waiting"),
        task(8, "Checkout flow", "blocked", [4, 6, 7], "web"),
        task(9, "Dark theme", "ready", (), "web"),
        task(10, "End-to-end tests", "blocked", [8], "release"),
        task(11, "Write the changelog", "ready", (), "release"),
        task(12, "Ship 2.0", "blocked", [5, 10, 11], "release"),
    ]
    touches = [Touch(path, name, f"tk-{number}") for (name, number), all_ in touched.items() for path in all_]
    return run(tasks, conflicts=[collision], touches=touches, **more)


def large():
    pick, tasks = random.Random(7), []
    for number in range(1, 501):
        group, at = divmod(number - 1, 50)
        after = {number - pick.randint(1, min(at, 9)) for _ in range(pick.randint(1, 2))} if at else set()
        after |= {number - 60} if group > 1 and at == 20 else set()
        free = all(tasks[each - 1].state == "closed" for each in after)
        stage = "closed" if at < 55 - 6 * group else pick.choice(("in_progress", "submitted", "ready"))
        stage = stage if free else "blocked"
        member = None if stage in ("ready", "blocked") else f"worker-{number}"
        title = f"{pick.choice(('Port', 'Test', 'Document', 'Split'))} module {number}"
        tasks.append(task(number, title, stage, sorted(after), f"package {group + 1}", member, "busy"))
    return run(tasks)


def details(shown, text="Totals must include the count of each line, and tax.\nRound once."):
    """The answer of `map --task`."""
    failed = "`validate` failed with exit code 1, so main did not move."
    found = TaskDetails(
        id=shown.id, description=text, parked=shown.parked, evidence=f"Three attempts were used. {failed}"
    )
    if shown.member:
        state = shown.state.replace("in_progress", "working")
        work = AttemptView(
            id=shown.assignment_id, kind="work", member_name=shown.member, state=state, updated_at=NOW - 240
        )
        work.worktree, work.summary = "/w", "Counts lines, and rounds at the end."
        found.assignments = [work]
    if shown.parked:
        work.rounds, work.report = 2, "The old key must stay valid for a day."
        output = "tests/test_keys.py::test_overlap FAILED\nE   assert 401 == 200\n1 failed, 41 passed"
        found.last_integration = IntegrationView(
            target="main", started_at=NOW, stage="done", outcome="failed", message=failed, output=output
        )
    return MapResult(details=found)


def changes(text=DIFF, files=FILES):
    return receipt(text=text, files=files, next_cursor=None, truncated=False)


def gateway(work, answers=None):
    fixed = Fixed({"map": work, "workspace diff": changes()})
    fixed.answers["map task"] = lambda asked: details(
        next(it for it in fixed.answers["map"].tasks if it.id == asked["task"])
    )
    fixed.answers |= answers or {}
    return fixed
