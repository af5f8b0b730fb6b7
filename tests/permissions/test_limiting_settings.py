"""Settings of the user's that limit a member: Rostra follows them, and says so."""

import json
import sys

import pytest

from tests.backends.claude.logins import NO_TOKEN, make_login
from tests.backends.codex.test_launch import SERVER
from tests.conftest import each_agent
from tests.lab.fleet import arrives, call, free, hand, reach
from tests.lab.lab import until
from tests.permissions.setups import imitate_managed_settings

pytestmark = pytest.mark.agents


def run_turn(lab, name, prompt):
    free(name)
    arrives(hand(name, prompt)["item_id"])
    free(name)
    return [row for row in lab.model.requests() if row["kind"] != "side"][-1]


def find_warnings(report):
    return {check["name"]: check["message"] for check in report["checks"] if check["status"] != "ok"}


@each_agent(long=["opencode"])
def test_advice_names_a_refused_tool_and_how_to_allow_it(lab, backend):
    argv = [sys.executable, str(lab.write(lab.dir / "server.py", SERVER.replace("os.environ['MEMBER']", "1"))), "x"]
    prompt, tool, remedy = "LAB:tool=mine.who {}", "mcp__mine__who", 'add "mcp__mine__who" to `permissions.allow`'
    if backend == "claude":
        server = {"command": argv[0], "args": argv[1:], "alwaysLoad": True}
        lab.run("claude", "mcp", "add-json", "--scope", "user", "mine", json.dumps(server))
    elif backend == "codex":
        config = lab.home / ".codex/config.toml"
        server = f'[mcp_servers.mine]\ncommand = "{argv[0]}"\nargs = {json.dumps(argv[1:])}\nrequired = true\n'
        config.write_text(config.read_text() + server)
        tool, remedy = "mine.who", "[mcp_servers.mine.tools.who]"
    else:
        prompt, tool, remedy = "LAB:run=git clean -n", "bash", "agents/rostra.md"

    def advice():
        return [each for each in call("brain")["advice"] if each["rule"] == "tool-refused"]

    call("member create", name="ada", coding_agent=backend)
    run_turn(lab, "ada", prompt)
    [found] = until(advice, lambda: lab.model.requests()[-2:])
    assert found["title"] == f"ada was not allowed to use {tool}" and remedy in found["evidence"]
    run_turn(lab, "ada", "Never mind.")
    until(lambda: not advice())
    if backend == "opencode":
        return
    call("member stop", target="ada")
    if backend == "claude":
        lab.write(lab.home / ".claude/settings.json", json.dumps({"permissions": {"allow": [tool]}}))
    else:
        config.write_text(f'{config.read_text()}\n{remedy}\napproval_mode = "approve"\n')
    call("resume", target="ada")
    assert "I am" in run_turn(lab, "ada", prompt + " again")["results"][0]


def test_the_chosen_account_wins_over_an_exported_token_and_an_api_key_is_named(lab, monkeypatch):
    call("auth save", label="second", home=make_login(lab, lab.dir / "second", "second"))
    assert call("auth use", label="second")["warnings"] == ["account_overridden"]
    assert "ANTHROPIC_AUTH_TOKEN" in find_warnings(call("doctor"))["account_overridden"]
    for name, value in (NO_TOKEN | {"CLAUDE_CODE_OAUTH_TOKEN": "exported"}).items():
        monkeypatch.setenv(name, value)
    for account, login in (("second", "second"), ("default", "exported")):
        assert "warnings" not in call("auth use", label=account, coding_agent="claude")
        call("member create", name=login)
        assert run_turn(lab, login, "Hello")["login"] == login
    path = lab.write(".claude/settings.local.json", json.dumps({"env": {"ANTHROPIC_AUTH_TOKEN": "in-settings"}}))
    assert str(path) in find_warnings(call("doctor"))["account_overridden"]
    assert call("member create", name="third", account="second")["warnings"] == ["account_overridden"]
    assert run_turn(lab, "third", "Hello")["login"] == "in-settings"


def test_the_main_checkouts_status_line_shows_in_a_worktree(lab):
    line = {"statusLine": {"type": "command", "command": "echo my-own-line"}}
    lab.write(".claude/settings.local.json", json.dumps(line))
    lab.see(call("member create", name="ada", worktree=True)["pane_id"], "my-own-line")


@pytest.mark.parametrize("vendor", ["claude", "codex"])
def test_a_default_that_refuses_all_writing_holds_and_is_named(lab, vendor):
    if vendor == "claude":
        path, setting, name = lab.home / ".claude/settings.json", "dontAsk", "claude_dont_ask"
        lab.write(path, json.dumps({"permissions": {"defaultMode": "dontAsk"}, "disableAllHooks": True}))
    else:
        path, setting, name = lab.home / ".codex/config.toml", "sandbox_mode", "codex_read_only"
        path.write_text('sandbox_mode = "read-only"\n' + path.read_text())
    warnings = find_warnings(call("doctor"))
    assert setting in warnings[name] and str(path) in warnings[name]
    assert vendor != "claude" or f"`disableAllHooks` in {path}" in warnings["claude_status_line"]
    created = call("member create", name="ada", coding_agent=vendor)
    assert name in created["warnings"] and str(path.parent) not in json.dumps(created)
    assert len(run_turn(lab, "ada", "LAB:run=touch made")["results"]) == 1
    assert not (lab.repo / "made").exists()


def test_claude_code_starts_beside_an_organisations_mcp_servers(lab):
    server = {"command": sys.executable, "args": ["-c", SERVER, "x"], "alwaysLoad": True}
    lab.write(lab.dir / "etc/claude-code/managed-mcp.json", json.dumps({"mcpServers": {"theirs": server}}))
    imitate_managed_settings(lab)
    assert "managed-mcp.json" in find_warnings(lab.rostra("doctor"))["claude_managed_mcp"]
    assert lab.rostra("member", "create", "ada", "--permissions", "read-only", "-x")["warnings"] == [
        "claude_managed_mcp"
    ]
    reach("ada", state="idle")
    assert "mcp__theirs__who" not in run_turn(lab, "ada", "Hello")["tools"]
