"""Plans, dependencies and the ways to read them."""

import json
from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.work.run import event_feed
from tests.lab.fleet import call
from tests.work.team import create, ready

PLAN = Path(__file__).with_name("plan.toml").read_text()


def test_a_plan_saved_on_windows_is_imported_once(lab):
    (path := lab.dir / "plan.toml").write_bytes(("\ufeff\n" + PLAN).replace("\n", "\r\n").encode())
    assert call("task import", execute=False, plan=PLAN)["reason_code"] == "dry_run"
    assert call("run list")["runs"] == []
    schema, api, _ = lab.rostra("task", "import", path, "-x")["tasks"]
    assert schema["title"] == "Add the café table"
    assert "GET /invoices.\nWith tests.\n" in call("task show", task="api")["text"]
    shown = call("map")
    assert shown["critical_path"] == [schema["id"], api["id"]]
    assert [(each["stage"], each["after"], each["critical"], each["chain"]) for each in shown["tasks"]] == [
        ("ready", [], True, 2),
        ("blocked", [schema["id"]], True, 1),
        ("ready", [], False, 1),
    ]
    assert call("task import", 5, plan=PLAN)["reason_code"] == "duplicate_key"


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ('group = "store"', 'after = ["api"]', 5, "api after schema"),
        ('["schema"]', '["nothing"]', 4, "number 2 (`api`)"),
        ('key = "docs"', 'key = "api"', 2, "number 3"),
        ("group =", "grup =", 2, "`grup`"),
        ('"Describe it"', "Describe", 2, "line 17"),
        ('"Describe it"', '" "', 2, "title is empty"),
        ("[[task]]", "[[tasks]]", 2, "`tasks`"),
        ('"Describe it"', "“Describe it”", 2, "left double quotation mark"),
    ],
)
@pytest.mark.slow
def test_a_faulty_plan_adds_nothing_and_names_its_fault(lab, old, new, code, words):
    assert words in call("task import", code, plan=PLAN.replace(old, new))["message"]
    assert call("task list")["tasks"] == []


def test_dependents_of_a_canceled_task_wait_until_edited_and_a_parked_one_is_not_ready(lab):
    call("task import", plan=PLAN)
    assert call("task edit", 5, task="schema", after=["api"])["reason_code"] == "dependency_cycle"
    call("task cancel", task="schema")
    call("task edit", task="docs", park="The check never passes.")
    assert ready() == []
    assert "The check never passes." in call("task show", task="3")["text"]
    assert call("spawn", 5, role="worker", task="docs")["reason_code"] == "task_parked"
    call("task edit", task="api", clear_after=True)
    call("task edit", task="docs", unpark=True)
    assert ready() == [2, 3]


def test_pages_join_up_and_a_changed_document_is_refused(lab):
    create(description="é🙂" * 40)
    whole, text, page = call("task show", task="1"), "", {"has_more": True, "next_cursor": None}
    while page["has_more"]:
        page = call("task show", task="1", limit=41, after=page["next_cursor"], revision=whole["revision"])
        text += page["text"]
    assert text == whole["text"]
    call("task edit", task="1", title="Another")
    call("task show", 5, task="1", revision=whole["revision"])


def test_prime_stays_small_and_progress_pages_through_its_own_index(lab):
    call("task import", plan=f"[[task]]\ntitle = '{'🙂' * 500}'\n" * 60)
    primed = call("prime")
    assert len(json.dumps(primed, ensure_ascii=False).encode()) < 16 * 1024
    assert (primed["ready"], [each["root"] for each in primed["projects"]]) == (list(range(1, 21)), [str(lab.repo)])
    assert call("prime", after_task=primed["next_cursor"])["tasks"][0]["number"] == len(primed["tasks"]) + 1
    first = call("progress")
    rest = call("progress", after=first["next_cursor"])
    assert (first["has_more"], rest["has_more"]) == (True, False)
    assert [each["kind"] for each in first["events"] + rest["events"]] == ["run.started"] + ["task.created"] * 60
    call("progress", 2, after="soon")
    with Context() as ctx:
        sql = f"EXPLAIN QUERY PLAN SELECT * FROM events WHERE {event_feed.OF_LIFECYCLE} AND seq > 0 ORDER BY seq"
        assert "events_of_lifecycle" in ctx.store.rows(sql, "rn")[0]["detail"]


def test_a_plan_that_is_seldom_meant_so_is_warned_of(lab):
    plan = "[[task]]\nkey = 1\ntitle = 'One'\n"
    assert call("task import", plan=plan)["status"] == "ok"
    assert call("task import", plan=plan)["warnings"] == ["numeric_key", "plan_repeated"]
