"""What cannot work says why, and leaves nothing behind."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.drive.plans import attempts, value
from tests.lab.fleet import call, row
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.refusals.asserting import refuse


def test_each_cause_is_named_and_nothing_is_left(lab, night, monkeypatch):
    use_standin(lab)
    standin = lab.config_file.read_text()

    def refused(reason, words, settings="", on="night"):
        lab.write(lab.config_file, standin), night.configure(settings)
        refuse(reason, words, "member create", name="far", coding_agent="standin", on=on)
        assert night.pods() == {} and call("member list")["members"] == call("workspace list")["worktrees"] == []
        assert value("SELECT count(*) FROM leases") == 0 and lab.git("branch", "--format=%(refname:short)") == "main"

    refused("place_not_found", "There are: night.", on="nigth")
    refused("cluster_unavailable", "context missing", 'context = "missing"')
    refused("cluster_unavailable", 'cannot create resource "pods"', 'namespace = "default"')
    for name in ("git", "tmux"):
        (lab.tmp / name).symlink_to(shutil.which(name))
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(lab.tmp))
        assert "`kubectl` is not on PATH" in call("member create", 7, on="night")["message"]
    night.write_pod(image="localhost/missing:1", imagePullPolicy="Never")
    refused("pod_failed", "ErrImageNeverPull")
    night.write_pod(env=[], command=["sleep", "100"])
    refused("host_unreachable", "rostra: not found")
    lab.write(night.shared / "rostra", "#!/bin/sh\necho version 0.2.0 rostra.relay.v1\n").chmod(0o755)
    night.write_pod(env=[{"name": "PATH", "value": f"{night.shared}:/bin"}], command=["sleep", "100"])
    refused("version_differs", "has Rostra 0.2.0")
    night.write_pod(config="[backends.standin]\ncommand = ['missing']\nidle = 'a'\nbusy = 'b'")
    refused("program_missing", "On night: `missing` is not on PATH")
    lab.write(lab.home / "pod.yaml", json.dumps({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}))
    refused("bad_pod", "must hold one Pod")

    night.write_pod()
    night.admin("create", "quota", "none", "--hard=pods=0")
    until(lambda: "used" in night.admin("get", "quota", "-o", "json"))
    refused("quota_full", "The quota of night is full (none, requested: pods=1")
    night.admin("delete", "quota", "none")
    night.admin("patch", "role", "rostra", "--type=json", '-p=[{"op": "remove", "path": "/rules/1"}]')
    refused("cluster_unavailable", "You may not create pods/exec")


def test_a_pending_pod_shows_why_and_doctor_names_one_that_is_left(lab, night):
    use_standin(lab), night.configure(), night.write_pod({"nodeSelector": {"disk": "none"}})
    task = call("task create", title="One")["task_id"]
    with ThreadPoolExecutor() as pool:
        spawn = pool.submit(call, "spawn", 5, role="worker", task=task, coding_agent="standin", on="night")
        until(lambda: "Unschedulable: 0/2 nodes" in (row("worker-1").get("reason") or ""), lambda: row("worker-1"))
        (pod,) = night.pods()
        found = json.loads(night.admin("get", "pod", pod, "-o", "json"))
        assert found["spec"]["activeDeadlineSeconds"] and not found["spec"]["automountServiceAccountToken"]
        call("stop")
        assert spawn.result()["reason_code"] == "spawn_canceled"
    assert night.pods() == {} and attempts() == [] and call("task show", task=task)["task"]["state"] == "open"

    def check():
        return next(each for each in call("doctor")["checks"] if each["name"] == "cluster:night")

    found["metadata"] = {"name": "left", "labels": found["metadata"]["labels"]}
    night.admin("create", "-f", "-", stdin=json.dumps(found))
    left = check()
    assert left["message"] == "These pods are left over: left."
    lab.run("sh", "-c", left["remedy"])
    assert check()["status"] == "ok"
