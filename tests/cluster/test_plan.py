"""A plan on two nodes, of which one is cut off and the other is killed. That node stays dead, so this runs last."""

import os
import signal
import subprocess

import pytest

from tests.cluster.namespace import admin
from tests.drive.plans import restart_supervisor, stands, value
from tests.hosts.plan import Plan
from tests.lab.fleet import call, row
from tests.lab.lab import until

pytestmark = [pytest.mark.agents, pytest.mark.timeout(900)]


@pytest.mark.parametrize("count", [4, pytest.param(12, marks=pytest.mark.long)])
def test_a_plan_lands_once_while_nodes_and_the_supervisor_fail(lab, night, count):
    term = {"labelSelector": {"matchLabels": {"app.kubernetes.io/managed-by": "rostra"}}}
    spread = term | {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "ScheduleAnyway"}
    night.write_pod({"topologySpreadConstraints": [spread]}), night.configure()
    plan = Plan(lab, count, [lab.model], validate="hostname >> $LAB_DIR/checks")
    checks = {each["message"]: each["status"] for each in call("run drive", execute=False, on=["night"])["preflight"]}
    assert sum("on night is ready" in each for each in checks) == 2 and night.pods() == {}, checks

    plan.held = set(plan.names)
    call("run drive", on=["night"])

    def workers_on(node):
        names = (
            f"worker-{pod.split('-')[2]}" for pod, there in night.pods().items() if there == node and "worker" in pod
        )
        return sorted(names)

    def has_come_home(name):
        return (found := row(name)) and os.path.exists(f"{found['cwd']}/job{int(name[7:]) - 1:02}")

    until(lambda: len(plan.waiting) == 4 and all(map(has_come_home, workers_on("n1") + workers_on("n2"))), stands, 180)
    cut_off = workers_on("n2")
    assert workers_on("n1") and cut_off

    subprocess.run(["ip", "link", "set", "v2", "down"], check=True)
    until(lambda: len(lab.model.prompts("You were cut off")) == len(cut_off), stands, 240)
    assert len(workers_on("n1")) == 4
    # The agents on n2 still run, and now get the answer that has them submit.
    subprocess.run(["ip", "link", "set", "v2", "up"], check=True)
    plan.let_go(f"job{int(cut_off[0][7:]) - 1:02}")
    until(lambda: value("SELECT count(*) FROM tasks WHERE state = 'closed'"), stands, 180)
    restart_supervisor()

    admin("wait", "--for=condition=Ready", "node/n2", "--timeout=90s")
    until(lambda: all(row(name).get("state") == "busy" for name in workers_on("n1")), stands, 120)
    os.kill(int(os.environ["NODE1"]), signal.SIGKILL)
    plan.let_go(*plan.names)
    plan.finish("night")
    until(lambda: night.pods() == {}, night.pods)
    assert all(line.startswith("rostra-check-") for line in (night.shared / "checks").read_text().split())
    assert not (lab.dir / "checks").exists() and value("SELECT count(*) FROM leases") == 0
