import json

import pytest

from tests.drive import plans
from tests.drive.plans import FINISH, SUBMIT, attempts, drive, events, reasons, state, value
from tests.lab.fleet import call, reach
from tests.lab.lab import until

pytestmark = pytest.mark.agents
CHECK = "test ! -e broken && ! grep -qs '^<<<<' shared"
# It writes the line that task b writes, waits for b to land, and resolves the conflict when it is sent back.
RIVAL = f"""
case $ROSTRA_MEMBER in worker-1) ;; *) exit;; esac
if test -e a; then rostra workspace sync -x; printf 'a\\nb\\n' > shared
else echo a >> a; echo a > shared; until git cat-file -e main:shared; do sleep 0.3; done; fi
{SUBMIT}
"""


def entry(key, after, command="true", title=None):
    description = "" if title else f"LAB:run={command}; echo {key} >> {key}\n{FINISH}"
    fields = {"key": key, "title": title or f"Write {key}", "description": description, "after": list(after)}
    return "[[task]]\n" + "".join(f"{name} = {json.dumps(each)}\n" for name, each in fields.items())


def task_id(key):
    return value("SELECT id FROM tasks WHERE key = ?", key)


@pytest.mark.timeout(900)
@pytest.mark.long
def test_twelve_tasks_close_through_a_failed_check_a_conflict_and_two_kills(lab):
    lab.write(lab.dir / "mend", f"LAB:run=rm broken\n{FINISH}")
    lab.write(lab.dir / "rival.sh", RIVAL)
    pause = "test ! -e h || test -e $LAB_DIR/checking || { touch $LAB_DIR/checking; sleep 600; }"
    lab.configure(f"[workspace]\nvalidate = '''{pause}; {CHECK} || {{ cat $LAB_DIR/mend; exit 1; }}'''")
    lab.configure('[roles.worker]\nbackends = ["claude", "codex", "opencode"]\n[limits]\nconcurrent = 3')
    plan = [
        entry("a", "", title=f"LAB:run=sh {lab.dir}/rival.sh #"),
        entry("b", "", "echo b > shared"),
        entry("c", ""),
        entry("d", "abc", "touch broken"),
        entry("e", "abc"),
        # Codex leaves a command behind after ten seconds, so it takes several to keep it at work.
        entry("f", "de", "\nLAB:run=".join([f"test -e {lab.dir}/killed || sleep 100"] * 6)),
        entry("g", "f"),
        entry("h", "f"),
        entry("i", "gh"),
        entry("j", "gh"),
        entry("k", "ij"),
        entry("l", "ij"),
    ]
    lab.rostra("task", "import", lab.write(lab.dir / "plan.toml", "".join(plan)), "-x")
    lab.rostra("run", "drive", "-x")

    def stands():
        return call("brain"), call("task list"), call("active")

    until(lambda: state(task_id("f")) == "in_progress", stands, seconds=400, pause=0.5)
    reach("worker-6", state="busy")
    plans.kill_worker(task_id("f"))
    lab.write(lab.dir / "killed", "")
    until((lab.dir / "checking").exists, stands, seconds=400)
    plans.kill_supervisor()
    receipt = lab.rostra("run", "drive", "--wait", "450", "-x")

    assert receipt["counts"]["closed"] == 12
    used = {key: attempts(task_id(key)) for key in "abcdefghijkl" if attempts(task_id(key))}
    assert used == {"d": ["validate_failed"], "f": ["died"]}
    assert {each["backend"] for each in call("active", archived=True)["members"]} == {"claude", "codex", "opencode"}
    assert all((lab.repo / key).read_text() == f"{key}\n" for key in "abcdefghijkl")
    assert (lab.repo / "shared").read_text() == "a\nb\n"
    assert sorted(each.task_id for each in events("assignment.integrated")) == sorted(map(task_id, "abcdefghijkl"))
    tips = lab.git("reflog", "--format=%H", "main").split()
    # Results that are ready together land in one step, and the plan is six tasks deep.
    assert 1 + 6 <= len(tips) <= 1 + 12
    for tip in tips:
        lab.git("checkout", "-q", tip)
        lab.run("sh", "-c", CHECK)


@pytest.mark.long
def test_work_goes_to_another_backend_while_one_is_at_its_limit(lab):
    lab.configure('[workspace]\nvalidate = "true"\n[roles.worker]\nbackends = ["codex", "claude"]')
    lab.configure("[drive]\nattempts = 1\nidle_seconds = 20")
    spent = call("task create", title="Reach the limit", description="LAB:limit")["task_id"]
    receipt = drive(5, wait=120)
    assert reasons(receipt) == ["worker_limited"] and "usage limit" in receipt["message"]
    assert reach("worker-1", state="limited")["backend"] == "codex"
    assert [each["rule"] for each in call("brain")["advice"]] == ["limited"]

    call("run drive", coding_agent="codex")
    other = call("task create", title="Write", description=f"LAB:run=touch one\n{FINISH}")["task_id"]
    assert reasons(drive(5, coding_agent="codex", wait=120)) == ["usage_limit", "worker_limited"]
    call("run drive")
    until(lambda: state(other) == "closed", lambda: call("brain"), seconds=200)
    assert reach("worker-2")["backend"] == "claude"
    assert (state(spent), attempts()) == ("in_progress", [])
