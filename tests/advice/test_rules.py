"""Each rule on a real fleet: quiet, then fired, then gone with its cause. Only the clock and quota are made up."""

import os
import signal
import time

import msgspec
import pytest

from rostra.engine.accounts import quota_samples
from rostra.engine.advice import facts, ranking
from rostra.engine.backends.values import Usage, Window
from rostra.engine.context import Context
from rostra.engine.dispatch import catalog
from rostra.engine.fleet.members import MEMBERS
from tests.drive import plans
from tests.drive.plans import SUBMIT, set_up, state, task
from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.notify.test_notifications import attach

pytestmark = pytest.mark.slow


def advice(later=0):
    """What the rules say now, or would say after so many minutes of nothing happening."""
    call("active")
    with Context() as ctx:
        known = facts.gather_facts(ctx)
        known.now += 60 * later
        ctx.catalog = catalog
        return msgspec.to_builtins(ranking.rank_advice(ctx, known)[0])


def rules(later=0):
    return [each["rule"] for each in advice(later)]


def fires(rule, later=0):
    return until(lambda: next((each for each in advice(later) if each["rule"] == rule), None), lambda: advice(later))


def goes(rule, later=0):
    until(lambda: rule not in rules(later), lambda: advice(later), pause=0.2)


def obey(lab, found):
    """Run its very command line."""
    return lab.run("sh", "-c", found["command"]).stdout


def leads_to(found, member):
    assert found["command"] == f"rostra attach {member['name']}"
    assert call(found["verb"], **found["arguments"])["pane_id"] == member["pane_id"]


def standin(name):
    call("member create", name=name, coding_agent="standin")
    return free(name)


def change(member, **changes):
    with Context() as ctx:
        MEMBERS.update(ctx.store, MEMBERS.get(ctx.store, member["id"]), **changes)


def test_a_dialog_a_stall_an_unseen_turn_and_a_full_context(lab):
    set_up(lab)
    member = standin("billing")
    assert rules(later=600) == []

    hand("billing", "LAB:ask=until test -e $LAB_DIR/go; do sleep 0.1; done")
    leads_to(fires("dialog"), member)
    lab.keys(member["pane_id"], "1")
    reach("billing", state="busy")
    assert rules(later=14) == []
    leads_to(fires("stalled", later=16), member)

    lab.write(lab.dir / "go", "")
    leads_to(fires("unseen"), member)
    assert rules(later=16) == ["unseen"]
    attach(lab, member["pane_id"])
    goes("unseen")

    change(member, usage=Usage(context_pct=84))
    assert rules() == []
    change(member, usage=Usage(context_pct=91))
    leads_to(found := fires("context"), member)
    assert "91%" in found["evidence"]
    change(member, usage=Usage(context_pct=12))
    assert rules() == []


def test_a_held_prompt_an_unknown_delivery_and_a_crash(lab):
    set_up(lab)
    member = standin("billing")
    lab.type(member["pane_id"], "a draft")
    reach("billing", held_because="draft_in_editor")
    hand("billing", "LAB:deaf")
    assert rules(later=9) == []
    leads_to(found := fires("held-prompt", later=11), member)
    assert "draft" in found["evidence"]
    lab.keys(member["pane_id"], "C-u")
    free("billing")
    call("member seen", target="billing")
    assert rules(later=11) == []

    item_id = hand("billing", "Unseen", code=7)["item_id"]
    leads_to(found := fires("unknown-delivery"), member)
    assert f"rostra inbox resolve {item_id}" in found["evidence"]
    call("inbox resolve", id=item_id, **{"as": "not-delivered"})
    assert rules() == []

    standin("stopped")
    call("member stop", target="stopped")
    assert rules() == []
    os.kill(plans.value("SELECT pid FROM members WHERE name = 'billing'"), signal.SIGKILL)
    obey(lab, fires("crashed"))
    assert rules() == []


def test_following_advice_takes_a_task_from_ready_to_cleaned(lab):
    set_up(lab, limits="concurrent = 1")
    first = task("first", "")
    assert rules() == ["ready"]
    behind = [task("second", "", after=[first])]
    behind += [task(name, "", after=behind) for name in ("third", "fourth")]
    other = task("other", "")
    assert [(each["rule"], each["task_id"]) for each in advice()] == [("bottleneck", first), ("ready", other)]
    assert advice()[0]["title"] == "Task 1 blocks 3 tasks"
    obey(lab, fires("bottleneck"))
    free("worker-1")
    assert rules() == []
    assert fires("bottleneck", later=31)["verb"] == "task show"

    idle = fires("worker-idle", later=2)
    obey(lab, idle)
    free("worker-1")
    assert idle["id"] not in [each["id"] for each in advice(later=2)]
    assert rules() == []

    plans.kill_worker(first)
    obey(lab, fires("worker-died"))
    assert state(first) == "open" and "worker-died" not in rules()

    call("task cancel", task=first)
    assert fires("stranded")["task_id"] == behind[0]
    assert "second" in obey(lab, fires("stranded"))
    for each in behind:
        call("task cancel", task=each)
    obey(lab, fires("cleanable"))
    assert rules() == ["ready"]

    call("task edit", task=other, park="It needs a decision.")
    assert rules() == ["parked"] and fires("parked")["evidence"] == "It needs a decision."
    obey(lab, fires("parked"))
    call("task edit", task=other, description=f"LAB:run=echo news > news; {SUBMIT}")
    obey(lab, fires("ready"))
    review = fires("submission")
    assert "+news" in obey(lab, review)
    assert rules() == ["submission"]
    call("workspace integrate", **review["arguments"])
    obey(lab, fires("submission"))
    assert state(other) == "closed"
    obey(lab, fires("cleanable"))
    assert rules(later=600) == []


def test_a_collision_shows_before_either_commits_and_can_be_snoozed(lab):
    set_up(lab)
    folders = [lab.repo / call("spawn", role="worker", task=task(name, ""))["worktree"] for name in ("one", "two")]
    lab.write(folders[0] / "README.md", "one\n")
    assert rules() == []
    lab.write(folders[1] / "README.md", "two\n")
    found = until(lambda: call("brain")["advice"])[0]
    assert (found["rank"], found["title"]) == (1, "worker-1 will conflict with worker-2")
    assert "README.md" in found["evidence"] and "+one" in obey(lab, found)

    assert call("advice snooze", id="stalled", code=4)["reason_code"] == "advice_not_found"
    call("advice snooze", id=found["id"], execute=False)
    assert rules() == ["conflict"]
    call("advice snooze", id="conflict", minutes=0.5)
    brain = call("brain")
    assert (brain["advice"], [each["id"] for each in brain["snoozed"]]) == ([], [found["id"]])
    assert fires("conflict", later=0.6)["id"] == found["id"]
    call("advice snooze", id=found["id"], minutes=0)
    assert "conflict" in rules()

    lab.write(folders[1] / "README.md", "lab\n")
    goes("conflict")


def report(home, resets_in, *used):
    """One figure for each of the last ten-minute steps."""
    now = time.time()
    with Context() as ctx:
        ctx.store.change("DELETE FROM quota_samples")
        for back, percent in reversed(list(enumerate(reversed(used)))):
            windows = (Window(300, percent, now + resets_in),)
            quota_samples.save_sample(ctx, quota_samples.QuotaSample("codex", str(home), now - 600 * back, windows))


def test_an_account_that_will_run_out_before_its_reset(lab):
    spare = lab.write(lab.dir / "spare/auth.json", "{}").parent
    call("run start")
    report(lab.home / ".codex", 600, 40, 50, 60)
    assert rules() == []
    report(lab.home / ".codex", 4 * 3600, 40, 50, 60)
    assert fires("running-out")["command"] == "rostra auth burn --coding-agent codex"

    (account,) = call("brain")["accounts"]
    assert [left for _, left in account["left"]] == [60, 50, 40]
    assert [rate for _, rate in account["burn"]] == [60, 60]
    (now, left), (then, none) = account["forecast"]
    assert (left, none, then - now) == (40, 0, account["seconds_to_empty"])

    report(lab.home / ".codex", 4 * 3600, 70, 80, 90)
    call("auth save", label="spare", coding_agent="codex", home=str(spare))
    obey(lab, fires("running-out"))
    assert rules() == []
