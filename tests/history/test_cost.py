"""`cost`, on made-up records."""

import os
import shutil
import time

import pytest
from pytest import approx

from rostra.engine.context import Context
from rostra.engine.fleet import members
from rostra.engine.history import prices, spending
from rostra.engine.history.index import FILE
from rostra.engine.supervisor.duties import index_history
from tests.conversations.records import ended_member
from tests.history.records import Rollout, Transcript
from tests.lab.fleet import call


def rows(by, field="usd", **options):
    return {row["name"]: row[field] for row in call("cost", by=by, **options)["rows"]}


@pytest.mark.slow
def test_prices_come_from_the_vendor_then_the_config_then_the_library(lab):
    lab.configure('[prices."gpt-5"]\ninput = 2\noutput = 10\ncache_read = 1\n[prices.own]\ninput = 99\noutput = 99')
    noon = time.mktime((2026, 3, 2, 12, 0, 0, 0, 0, -1))
    Transcript().answer(model="own").ends(0.5, (1000, 100, 0, 0), "own[1m]").save()
    Rollout().answer(tokens=(1000, 100, 4000, 0)).save()
    listed = Transcript(at=noon).answer(tokens=(1000, 100, 10_000, 2000)).answer(tokens=(300_000, 0, 0, 0)).save()
    # Sonnet 4.5 costs 3, 15, 0.3 and 3.75, and its input 6 in a prompt of over 200,000 tokens.
    library = (3000 + 1500 + 3000 + 7500 + 6 * 300_000) / 1e6
    assert rows("model") == {"own": 0.5, "gpt-5": approx(0.007), "claude-sonnet-4-5": approx(library)}
    assert rows("day")["2026-03-02"] == approx(library) and "2026-03-02" not in rows("day", since="2d")
    assert rows("backend", "tokens", coding_agent="codex") == {"codex": 5100}
    whole = call("cost", by="project")
    assert (whole["status"], whole["rows"][0]["key"], "not a bill" in whole["message"]) == ("ok", str(lab.repo), True)

    Rollout().answer(model="mystery").save()
    os.unlink(listed.path)
    partial = call("cost", by="model")
    assert [(row["usd"], row["tokens"]) for row in partial["rows"] if row["key"] == "mystery"] == [(None, 1100)]
    assert partial["total"]["usd"] == approx(whole["total"]["usd"])
    assert (partial["total"]["partial"], partial["total"]["unpriced_models"]) == (True, ["mystery"])
    printed = lab.run("rostra", "cost").stdout
    assert "At least $2.32" in printed and "mystery" in printed
    with Context() as ctx:
        assert [prices.has_price(ctx, name) for name in ("own", "gpt-4o", "mystery")] == [True, True, False]


@pytest.mark.parametrize("parent_is_gone", [False, True])
def test_a_fork_inherits_calls_and_totals_which_count_once(lab, parent_is_gone):
    parent = Transcript().prompt("a").answer(model="new").ends(1, (1000, 100, 0, 0), "new").save()
    fork = parent.fork().prompt("b").answer(model="new").ends(2, (2000, 200, 0, 0), "new").save()
    if parent_is_gone:
        os.unlink(parent.path)
        total = call("cost")["total"]
        assert (total["tokens"], total["usd"], total["partial"]) == (2200, approx(1), True)
        return
    shutil.copy(parent.path, lab.write(lab.home / ".claude/projects/moved/x", "").parent)
    ended_member("parent", "claude", session_id=parent.id), ended_member("fork", "claude", session_id=fork.id)
    with Context() as ctx:
        ctx.store.change("UPDATE member_sessions SET since = 0")
    assert rows("member") == {"parent": approx(1), "fork": approx(1)}
    # The second total has a call that is not in the record, such as one for a title.
    parent.at += 1000
    parent.answer(model="new").ends(3.5, (3000, 300, 0, 0), "new").save()
    assert rows("member") == {"parent": approx(3.5), "fork": approx(1)}
    assert rows("member", "tokens") == {"parent": 3300, "fork": 1100}


def test_an_agent_that_was_killed_wrote_no_total(lab):
    Transcript().answer(model="new").answer(model="new").ends(1, (1000, 100, 0, 0), "new").save()
    assert rows("model") == {"new": approx(2)}


def test_cost_stays_with_a_deleted_member_its_task_and_its_run(lab):
    talk = Transcript().answer(tokens=(7, 0, 0, 0)).save()
    ids = {"run_id": "rn-1", "task_id": "tk-1", "session_id": talk.id, "home": str(lab.home / ".claude")}
    worker = ended_member("worker", "claude", **ids)
    talk.at = time.time() - 0.999
    talk.answer().save()
    with Context() as ctx:
        assert spending.of_member(ctx, worker.id).tokens == 1100
        members.rename(ctx.store, worker, "ada")
        members.delete(ctx.store, worker)
        time.sleep(0.01)
        ended_member("later", "claude", session_id=talk.id, home=ids["home"])
        talk.answer(tokens=(50, 0, 0, 0)).save()
        os.unlink(ctx.path(FILE))
        assert spending.of_task(ctx, "tk-1") == spending.of_member(ctx, worker.id)
        assert (spending.of_task(ctx, "tk-1").usd, spending.of_task(ctx, "tk-2").usd) == (approx(0.0045), 0)
    assert rows("member", "tokens") == {"ada": 1100, "later": 50, "(no member)": 7}
    assert rows("run", "tokens") == {"rn-1": 1100, "(no run)": 57}
    assert rows("backend", "tokens", member="ada") == {"claude": 1100}
    assert call("cost", run="rn-9", code=None)["reason_code"] == "run_not_found"


def test_the_supervisor_reads_a_members_turn_only_once_there_is_an_index(lab):
    talk = Transcript().answer().save()
    member = ended_member("ada", "claude", session_id=talk.id)
    with Context(supervisor=True) as ctx:
        duty = index_history.Duty(ctx)
        assert (duty.tick(), os.path.exists(ctx.path(FILE))) == (False, False)
        call("cost")
        duty.tick()
        talk.answer().save()
        duty.tick()
        assert rows("backend", "tokens", cached=True) == {"claude": 1100}
        members.MEMBERS.update(ctx.store, member, state="lost")
        duty.tick()
    assert rows("backend", "tokens", cached=True) == {"claude": 2200}


def test_a_backend_whose_usage_cannot_be_read_is_named(lab):
    lab.configure('[backends.mine]\ncommand = ["cat"]\nidle = "> "\n[prices.own]\ninput = 1000\noutput = 0')
    Transcript().answer(model="own").save()
    ended_member("ada", "mine")
    assert call("cost")["message"].startswith("At least $1.00")
    assert "cannot read its usage: mine" in call("cost", member="ada")["message"]
    assert call("cost", coding_agent="claude")["status"] == "ok"


def test_a_task_is_named_by_its_number_and_title(lab):
    task, talk = call("task create", title="Round the total")["task_id"], Transcript(at=time.time() + 5).answer().save()
    ended_member("ada", "claude", session_id=talk.id, home=str(lab.home / ".claude"), task_id=task)
    Rollout().answer(tokens=(7, 0, 0, 0)).save()
    assert rows("task", "tokens") == {"#1 Round the total": 1100, "(no task)": 7}
    assert rows("task", "key", task="1") == {"#1 Round the total": task}
