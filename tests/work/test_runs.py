"""Runs, their projects, their policy, and what members may do in them."""

import json
import sys

import pytest

from tests.lab import standin
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.work.team import create, mail, ready, spawn, submit, token

pytestmark = pytest.mark.slow


def test_a_member_is_held_to_its_role_until_the_run_adopts_a_new_one(team):
    me = token(spawn(create()))
    call("whoami", 6, token="rostra_tk_wrong")
    assert team.rostra("whoami", env={"ROSTRA_TOKEN": me})["role"] == "worker"
    team.rostra("task", "create", "More", "-x", env={"ROSTRA_TOKEN": me}, code=6)
    for verb in ("status", "events", "stop", "run start", "fleet create"):
        call(verb, 6, token=me)
    spawn(code=6, token=me)
    verbs = call("prime", token=me)["verbs"]
    assert "finish" in verbs and "task create" not in verbs

    team.configure("[roles.worker]\ncapabilities = ['task:*']")
    assert call("task list")["warnings"] == ["config_drift"]
    call("task create", 6, token=me, title="More")
    assert call("run reload")["changed"] == ["roles.worker"]
    assert call("task create", token=me, title="More")["status"] == "ok"


@pytest.mark.agents
def test_what_a_member_starts_is_bounded_and_no_looser_than_itself(team):
    team.configure("[roles.scout]\npermissions = 'read-only'\ncapabilities = ['member:create']")
    call("run start", limit=["concurrent=2"])
    more = {"token": token(spawn(role="scout", coding_agent="claude"))}
    assert call("member create", 6, name="a", **more)["reason_code"] == "permissions_too_loose"
    assert call("member create", 6, name="a", permissions="own", **more)["reason_code"] == "permissions_too_loose"
    more["permissions"] = "read-only"
    assert call("member create", 6, name="a", dir=str(team.home), **more)["reason_code"] == "outside_run"
    call("member create", name="a", **more)
    assert call("member create", 5, name="b", **more)["limit"] == "concurrent"
    call("member create", name="mine", coding_agent="standin")
    assert sorted(call("stop")["stopped"]) == ["a", "mine", "scout"]


def test_tasks_depend_across_attached_projects_and_a_lead_attaches_only_trusted_ones(team):
    docs, other = team.make_repo(team.dir / "trusted/docs"), team.make_repo(team.dir / "trusted-not")
    team.configure(f"[projects]\ntrusted_roots = ['{docs.parent}']")
    lead = token(call("run start", lead=True, coding_agent="standin"))
    assert not call("run start", lead=True, coding_agent="standin")["session_mutated"]
    call("project attach", 6, token=lead, path=str(other))
    call("project attach", token=lead, path=str(docs), alias="manual")
    first = create(project="manual")
    create(after=[first])
    submit(worker := spawn(first, token=lead))
    mail("worker-1 finished task 1", token=lead)
    call("workspace integrate", token=lead, assignment=worker["assignment_id"])
    call("task close", token=lead, task=first, summary="In")
    assert (docs / "work.txt").exists() and not (team.repo / "work.txt").exists()
    assert ready() == [2]
    assert team.rostra("project", "attach", docs, "-x", cwd=other, code=5)["reason_code"] == "project_leased"


def test_recovery_checks_members_leases_and_policy(team):
    worker = spawn(create())
    recover = {"run": worker["run_id"], "reason": "Go on"}
    assert call("run recover", 5, **recover)["reason_code"] == "members_running"
    call("stop")
    assert call("run start")["run_id"] != worker["run_id"]
    assert call("run recover", 5, **recover)["reason_code"] == "project_leased"
    call("stop")
    team.configure("[limits]\nconcurrent = 3")
    assert call("run recover", 5, **recover)["reason_code"] == "policy_changed"
    call("run reload", run=worker["run_id"])
    assert [each["member"] for each in call("run recover", **recover)["interrupted"]] == ["worker-1"]
    assert [(each["state"], each["tasks"]) for each in call("run list")["runs"]] == [
        ("stopped", "none"),
        ("active", "1 in_progress"),
    ]


def test_a_pane_becomes_the_lead_and_a_found_agent_is_adopted(team):
    call("fleet create", 2)
    pane, out = team.pane(), team.dir / "who.json"
    team.type(pane, f"rostra fleet create -x && rostra fleet create -x && rostra whoami --json >{out}\n")
    who = json.loads(until(lambda: out.exists() and out.read_text(), lambda: team.screen(pane)))
    assert (who["name"], who["role"], who["backend"]) == ("lead", "lead", "claude")
    assert call("whoami")["kind"] == "operator"

    found = team.pane(sys.executable, "-IS", standin.__file__)
    team.see(found, "stand-in")
    assert call("member adopt", 5, target=found, role="lead")["reason_code"] == "lead_exists"
    call("member adopt", target=found, name="helper", role="reviewer")
    call("handoff", target="helper", prompt=f"LAB:run=rostra whoami >{out}")
    until(lambda: "You are helper, with the role reviewer" in out.read_text())
    assert call("stop")["stopped"] == []
