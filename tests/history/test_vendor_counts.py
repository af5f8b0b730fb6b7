"""`cost` against the scripted model's own count and ccusage, on what each real agent recorded."""

import json

import pytest

from tests.agents.conftest import use_agent  # noqa: F401
from tests.backends.codex.test_states import SPAWN, subagents  # noqa: F401
from tests.conversations.talking import command, say, start
from tests.lab import parts
from tests.lab.fleet import call, free
from tests.lab.lab import until

CALL_TOKENS = 1230
ERRAND = {"description": "errand", "prompt": "errand"}
SUBAGENT = {
    "claude": "LAB:own=Agent " + json.dumps(ERRAND | {"subagent_type": "general-purpose"}),
    "codex": SPAWN % "errand",
    "opencode": "LAB:own=task " + json.dumps(ERRAND | {"subagent_type": "general"}),
    "gemini": "LAB:own=invoke_agent " + json.dumps({"agent_name": "generalist", "prompt": "errand"}),
    "qwen": "LAB:own=agent " + json.dumps(ERRAND | {"subagent_type": "general-purpose"}),
    "copilot": "LAB:own=task " + json.dumps(ERRAND | {"name": "errand", "agent_type": "general-purpose"}),
    "pi": "",
}
LEFT_OUT = {"opencode": 1, "gemini": 2}
"""The calls that leave no count: the request for a title, and Gemini CLI's two for a compression."""
CCUSAGE_DIFFERS = {"claude": -1, "codex": -2, "opencode": 5, "pi": -2, "qwen": -2, "copilot": -1}
"""By how many calls. It lacks compactions and Codex's subagent, and counts again what opencode's fork has copied."""


@pytest.mark.agents
@pytest.mark.usefixtures("subagents")
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name in ("claude", "pi") else pytest.mark.long) for name in SUBAGENT]
)
def test_each_call_counts_once_through_a_subagent_a_compaction_a_fork_and_a_resume(lab, use_agent, name):  # noqa: F811
    use_agent(name)
    pi = {"defaultProvider": "lab", "defaultModel": "m1", "compaction": {"keepRecentTokens": 1}}
    lab.write(lab.home / ".pi/agent/settings.json", json.dumps(pi))
    lab.configure("[prices.m1]\ninput = 3\noutput = 15")
    pane = start("ada", name, model="claude-sonnet-4-5" if name == "claude" else None)["pane_id"]
    say(lab, "ada", "first")
    say(lab, "ada", "second", f"\n{SUBAGENT[name]}")
    until(lambda: name == "pi" or any(each["text"].strip().endswith("errand") for each in lab.model.requests()))
    free("ada")
    if name == "gemini":
        total = call("cost")["total"]
        assert (total["tokens"], total["partial"]) == (len(lab.model.requests()) * CALL_TOKENS, False)
    before = len(lab.model.requests())
    command(lab, pane, "/compress" if name in ("gemini", "qwen") else "/compact")
    until(lambda: len(lab.model.requests()) > before, lambda: lab.screen(pane))
    free("ada")
    say(lab, "ada", "third")
    if name not in ("gemini", "copilot"):
        call("fork", target="ada", name="bob", wait=120), free("bob")
        say(lab, "bob", "forked")
        call("member stop", target="bob", force=True)
    call("member stop", target="ada", force=True), call("resume", target="ada", wait=120), free("ada")
    say(lab, "ada", "resumed")
    call("member stop", target="ada", force=True)

    total, made = call("cost")["total"], lab.model.requests()
    theirs = json.loads(lab.run(parts.ccusage(), name, "daily", "--json", "--offline").stdout)["totals"]["totalTokens"]
    assert total["partial"] == (name in ("gemini", "qwen")) and not total["unpriced_models"]
    if name == "codex":
        made = [each for each in made if each["kind"] != "side"]
    if name == "qwen":
        # How many suggestions it asks for depends on timing.
        assert sum(each["kind"] != "side" for each in made) < total["tokens"] / CALL_TOKENS <= len(made)
    else:
        assert total["tokens"] == (len(made) - LEFT_OUT.get(name, 0)) * CALL_TOKENS
    assert theirs - total["tokens"] == CCUSAGE_DIFFERS.get(name, 0) * CALL_TOKENS
