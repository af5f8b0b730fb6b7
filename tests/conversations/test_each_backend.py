import json

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.lifecycle import launch
from tests.conftest import each_agent
from tests.conversations.talking import history, request, say, start, stored, without_tools
from tests.lab.fleet import call, hand, item
from tests.lab.lab import until

TYPED = "sk-ant-api03-" + "Typed0Key" * 4
PRINTED = ["ghp_" + "Printed0" * 4, "AKIA" + "PRINTED0" * 2, "xoxb-1234-Printed0Printed0"]


@each_agent(long=["opencode"])
def test_logs_fork_and_headless_turn(lab, backend, monkeypatch):
    tools = launch.MCP
    without_tools(monkeypatch)
    lab.write("keys.txt", "\n".join(PRINTED) + "\n")
    start("ada", backend)
    say(lab, "ada", "first", f"{TYPED}\nLAB:run=cat keys.txt")
    assert PRINTED[0] in json.dumps(lab.model.requests("tool_result"))

    summary = until(lambda: (found := call("summary", target="ada"))["tokens"] and found["last_answer"] and found)
    assert summary["last_prompt"].startswith("word-first [redacted]")
    assert summary["last_answer"].strip() == "ok"
    assert "cat keys.txt" in summary["steps"][0]["text"]
    assert summary["freshness"] in ("LIVE", "CACHED")
    logs = call("logs", target="ada")
    assert logs["text"].count("[redacted]") >= 1 + len(PRINTED)
    assert call("logs", target="ada", tail=True)["text"] == logs["text"]
    with Context() as ctx:
        tables = [[tuple(each) for each in ctx.store.rows(f"SELECT * FROM {name}")] for name in ("events", "receipts")]
        MEMBERS.update(ctx.store, stored("ada"), role="worker", task_id="tk-1", env={"ROSTRA_PORT": "4001"})
    shown = json.dumps([summary, logs, call("member capture", target="ada", lines=200), call("active"), tables])
    assert "Typed0Key" not in shown
    assert "printed0" not in shown.lower()

    forked = call("fork", target="ada", wait=120)
    assert (forked["name"], forked["context_preserved"]) == ("ada-fork", True)
    child, parent = stored("ada-fork"), stored("ada")
    assert (child.role, child.permissions, child.task_id, child.env) == ("worker", parent.permissions, None, {})
    assert child.session_id != parent.session_id
    assert say(lab, "ada-fork", "forked") == ["first"]
    assert say(lab, "ada", "second") == ["first"]
    call("member stop", target="ada-fork", force=True)
    more = call("logs", target="ada", after=logs["next_cursor"])["text"]
    assert ("word-second" in more, "word-first" in more) == (True, False)
    assert "word-forked" in call("logs", target="ada", session=child.session_id)["text"]

    assert hand("ada", "word-refused", headless=True, code=5)["reason_code"] == "conversation_open"
    call("member stop", target="ada", force=True)
    # A member keeps its home when the operator's shell names another.
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(lab.tmp))
    monkeypatch.setattr(launch, "MCP", tools)
    assert hand("ada", "word-refused", headless=True, execute=False)["route"] == "headless"
    done = hand("ada", "/help word-alone", headless=True)
    assert (done["route"], done["delivery_state"], done["prompt_delivered"]) == (
        "headless",
        "completed_headless_turn",
        True,
    )
    assert item(done["item_id"])["delivery_state"] == "completed_headless_turn"
    assert history(lab, "alone") == ["first", "second"]
    assert request(lab, "alone")["backend"] == backend
    assert (stored("ada").token_hash, lab.model.prompts("word-refused")) == (None, [])
