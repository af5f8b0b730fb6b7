"""`cost`, on made-up records."""

import os
import shutil
import time

import genai_prices
import pytest
from pytest import approx

from rostra.engine.context import Context
from rostra.engine.fleet import members
from rostra.engine.history import prices, spending
from rostra.engine.history.index import FILE, open_index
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


@pytest.mark.parametrize(
    "asked",
    ["claude-sonnet-4-5", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5@20250929", "our-gateway"],
)
def test_a_total_covers_the_calls_whatever_name_the_model_was_asked_by(lab, asked):
    record = Transcript().answer(model="claude-sonnet-4-5-20250929").ends(0.5, (1000, 100, 0, 0), asked)
    record.rows[-1]["modelUsage"]["claude-haiku-4-5"] = {"inputTokens": 50, "costUSD": 0.01}
    record.save()
    total = call("cost")["total"]
    assert (total["tokens"], total["usd"], total["partial"]) == (1150, approx(0.51), False)


def test_an_advisor_counts_at_its_own_price(lab):
    lab.configure("[prices.small]\ninput = 1\noutput = 1\n[prices.large]\ninput = 10\noutput = 10")
    record = Transcript().answer(model="small")
    advisor = {"type": "advisor_message", "model": "large", "input_tokens": 100_000, "output_tokens": 4000}
    record.rows[-1]["message"]["usage"]["iterations"] = [{"type": "message", "input_tokens": 1000}, advisor]
    record.save()
    assert rows("model") == {"small": approx(0.0011), "large": approx(1.04)}
    assert call("cost")["total"]["tokens"] == 105_100


def test_a_compaction_makes_the_cost_partial_until_a_total_covers_it(lab):
    record = Transcript().answer().add("system", subtype="compact_boundary").save()
    before = call("cost")
    assert (before["total"]["partial"], before["total"]["tokens"], *before["warnings"]) == (
        True,
        1100,
        "uncounted_calls",
    )
    record.ends(0.5, (2000, 200, 0, 0)).save()
    after = call("cost")["total"]
    assert (after["partial"], after["tokens"], after["usd"]) == (False, 2200, approx(0.5))


def test_an_older_codex_repeats_its_total_with_no_counts(lab):
    record, used = Rollout().add("turn_context", model="gpt-5"), {"input_tokens": 9000, "output_tokens": 100}
    for last in (used, {"input_tokens": 0, "output_tokens": 0, "total_tokens": 700}):
        info = {"total_token_usage": used | {"total_tokens": 9100}, "last_token_usage": last}
        record.add("event_msg", type="token_count", info=info).add("event_msg", type="token_count", info=None)
    record.save()
    assert rows("model", "tokens") == {"gpt-5": 9100}


@pytest.mark.slow
def test_tiers_of_service_and_of_size_and_bedrocks_ids_have_their_own_prices(lab):
    fast = {"type": "thread_settings_applied", "thread_settings": {"service_tier": "fast"}}
    Rollout().answer(model="gpt-5.1-codex").add("event_msg", **fast).answer(model="gpt-5.1-codex").save()
    Rollout().add("event_msg", **fast).answer(model="gpt-4").save()
    Transcript().answer(model="us.anthropic.claude-sonnet-4-5-20250929-v1:0").save()
    sizes = (99_000, 100_000, 100_001, 103_000)
    for size in sizes:
        Transcript().answer(model="claude-haiku-5-5", tokens=(size, 0, 0, 0)).save()
    found = rows("model")
    assert found["gpt-5.1-codex (fast)"] == approx(2 * found["gpt-5.1-codex"]) and found["gpt-4 (fast)"] is None
    assert found["us.anthropic.claude-sonnet-4-5-20250929-v1:0"] == approx(1.1 * 0.0045)
    listed = (genai_prices.calc_price(genai_prices.Usage(input_tokens=size), "claude-haiku-5-5") for size in sizes)
    assert found["claude-haiku-5-5"] == approx(float(sum(each.total_price for each in listed)))


def test_an_index_of_the_first_release_is_read_again_and_keeps_the_cost_of_deleted_records(lab):
    Transcript().prompt("<command-name>/triage</command-name>\n<command-args>billing</command-args>").answer().save()
    gone = Transcript().answer().save()
    call("cost"), os.unlink(gone.path), call("cost")
    with Context() as ctx, open_index(ctx) as index:
        index.change("UPDATE conversations SET title = '<command-name>'")
        index.change("PRAGMA user_version = 1")
    assert call("cost")["total"]["tokens"] == 2200
    (hit,) = call("search", words=["billing"])["hits"]
    assert hit["title"] == "/triage billing" and "<command" not in str(hit)
