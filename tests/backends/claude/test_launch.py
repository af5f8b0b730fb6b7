"""Profiles, tools, resume, fork, headless turns and accounts, with the real Claude Code."""

import json
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from rostra.engine.backends.claude import backend
from rostra.engine.backends.values import Launch, McpServer
from rostra.engine.errors import Usage
from tests.backends.claude.driving import call, close, deliver, eventually, outcomes, subagent
from tests.backends.claude.logins import NO_TOKEN, make_login
from tests.backends.rig import Rig

records, logins = backend.records, backend.logins
SERVER = """
import json, os, sys, time
answers = {
    "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                   "serverInfo": {"name": "rostra", "version": "1"}},
    "tools/list": {"tools": [{"name": "whoami", "description": "Who", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": os.environ["ROSTRA_TOKEN"]}]},
}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = answers.get(request["method"])
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "unknown"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
    if request["method"] == "tools/list":
        # As Rostra's relay does.
        time.sleep(1)
        open(os.environ["ROSTRA_MCP_LISTED"], "wb", buffering=0).write(b"\\n")
"""
WHOAMI = call("mcp__rostra__whoami")


def with_tools(lab):
    server = McpServer("rostra", [sys.executable, "-c", SERVER], ["ROSTRA_TOKEN"])
    return {"mcp": server, "env": lab.env | {"ROSTRA_TOKEN": "mine"}}


def test_a_command_changes_nothing_and_keeps_secrets_and_prompts_out(lab):
    launch = Launch(name="a", cwd=str(lab.repo), folder=str(lab.tmp / "absent"), prompt="Do it", **with_tools(lab))
    command = backend.command(launch)
    assert command.argv[:5] == ["claude", "--permission-mode", "dontAsk", "--name", "a"]
    assert "Do it" not in repr(command) and not command.carries_prompt and "--model" not in command.argv
    assert "mine" not in repr(command) and not (lab.tmp / "absent").exists()
    assert "--permission-mode" not in backend.command(replace(launch, permissions=None)).argv
    with pytest.raises(Usage):
        backend.command(replace(launch, resume="../x"))


@pytest.mark.agents
def test_a_worker_edits_and_runs_unattended_less_the_deny_list(lab, any_tool):
    settings = json.dumps({"statusLine": {"type": "command", "command": "grep -o 'session_id' | sed 's/^/my /'"}})
    lab.write(lab.home / ".claude/settings.json", settings)
    (folder := lab.tmp / "it's a folder").mkdir()
    rig = Rig.spawned(lab, backend, model="haiku", folder=str(folder), **with_tools(lab))
    steps = [
        call("Write", file_path=f"{lab.repo}/new.txt", content="new"),
        call("Bash", command="git add . && git commit -qm Mine"),
        WHOAMI,
        call("Write", file_path=f"{lab.home}/outside.txt", content="new"),
        *(call("Bash", command=each) for each in ("sudo true", "git push -f", "true && git push origin x --force")),
    ]
    request = deliver(rig, "".join(steps))
    assert "haiku" in request["model"] and lab.git("show", "HEAD:new.txt") == "new" and request["results"][2] == "mine"
    assert all("denied" in result for result in request["results"][3:]) and len(request["results"]) == len(steps)
    assert not (lab.home / "outside.txt").exists()

    lab.see(rig.pane, "my session_id")
    assert (lab.home / ".claude/settings.json").read_text() == settings
    usage = eventually(rig, lambda: (now := records.usage(rig.conversation, None)).context_pct and now)
    assert usage.tokens == 1230 * (len(steps) + 1) and usage.quota is None
    kinds = [entry.kind for entry in records.page(rig.conversation, None, 64_000).entries]
    assert kinds == ["prompt", *["tool_call", "tool_result"] * len(steps), "answer"]


@pytest.mark.agents
def test_a_first_prompt_waits_for_a_slow_server(lab, any_tool):
    fields = with_tools(lab)
    slow = replace(fields["mcp"], argv=[sys.executable, "-c", "import time; time.sleep(2)" + SERVER])
    assert deliver(Rig.spawned(lab, backend, **fields | {"mcp": slow}), WHOAMI)["results"] == ["mine"]


@pytest.mark.agents
def test_a_reviewer_cannot_write_after_resume_or_fork_whatever_the_user_allows(lab, any_tool):
    allowed = {"allow": ["Bash", "Edit", "Write", "Agent", "EnterWorktree"], "defaultMode": "acceptEdits"}
    lab.write(lab.home / ".claude/settings.json", json.dumps({"permissions": allowed}))
    steps = [
        call("Read", file_path=f"{lab.repo}/README.md"),
        WHOAMI,
        call("Write", file_path=f"{lab.repo}/a", content="a"),
        call("Edit", file_path=f"{lab.repo}/README.md", old_string="lab", new_string="changed"),
        call("Bash", command="touch b"),
        call("EnterWorktree"),
        subagent("LAB:run=touch c"),
    ]

    def review(word, **fields):
        rig = Rig.spawned(lab, backend, permissions="read-only", **with_tools(lab), **fields)
        announced = rig.session_id
        rig.reach("idle", "empty")
        assert "fork" in fields or records.exists(rig.conversation) == bool(fields)
        request = deliver(rig, word + " LAB:insist\n" + "".join(steps))
        assert request["results"][1] == "mine" and len(request["results"]) == len(steps)
        assert set(request["tools"]) - {"DeferredToolPlaceholder"} == {"Glob", "Grep", "Read", "mcp__rostra__whoami"}
        assert lab.git("status", "--porcelain", "--ignored") == "" and rig.session_id == announced
        close(rig)
        return announced, [text.split()[0] for text in request["earlier"]], request["results"][0]

    parent, _, read = review("First")
    fork, history, _ = review("Forked", resume=parent, fork=True)
    assert "lab" in read and fork != parent and history == ["First"]
    assert review("Again", resume=parent)[:2] == (parent, ["First"])


@pytest.mark.agents
def test_a_limited_conversation_moves_to_another_account_and_goes_on_headless(lab):
    first, second = make_login(lab, lab.home / ".claude", "first"), str(lab.home / "second")
    assert logins.logged_in(first, lab.env) and not logins.logged_in(second, lab.env)
    assert not logins.trusts(second, str(lab.repo), str(lab.repo), lab.env)
    make_login(lab, second, "second")
    lab.git("worktree", "add", "-q", tree := str(lab.dir / "tree"))
    nested = str(lab.make_repo(lab.repo / "nested"))
    for home in (first, second):
        assert logins.trusts(home, tree, str(lab.repo), lab.env) and not logins.trusts(home, nested, nested, lab.env)

    env = lab.env | NO_TOKEN | {"CLAUDE_CONFIG_DIR": second}
    rig = Rig.spawned(lab, backend, cwd=tree, env=env | logins.env(first))
    assert deliver(rig, "Remember me. LAB:used=63")["login"] == "first"
    usage = eventually(rig, lambda: (now := records.usage(rig.conversation, None)).quota and now)
    assert [(window.minutes, window.used_pct) for window in usage.quota.windows] == [(300, 63), (10080, 17)]

    assert outcomes(rig, rig.submit("LAB:limit")) == ["rejected"]
    assert 3000 < rig.reach("limited").limited_until - time.time() <= 3600
    assert records.usage(rig.conversation, usage).quota.windows[0].used_pct == 100
    conversation = rig.conversation
    close(rig)

    logins.copy_conversation(conversation, second)
    rig = Rig.spawned(lab, backend, cwd=tree, env=env | logins.env(second), resume=conversation.session_id)
    rig.reach("idle", "empty")
    assert records.usage(rig.conversation, None).quota is None, "that limit was the other account's"
    request = deliver(rig, "Moved.")
    assert request["login"] == "second" and request["earlier"][0].startswith("Remember me.")
    close(rig)

    def headless(prompt):
        command = backend.headless(Launch(name="a", cwd=tree, env=env, folder=rig.folder, resume=rig.session_id))
        for path, text in command.files.items():
            Path(path).write_text(text)
        done = lab.run(*command.argv, cwd=tree, env=env, stdin=backend.as_text(prompt), check=False)
        return backend.headless_result(done.stdout, done.returncode)

    result = headless("/clear")
    assert result.completed and result.session_id == conversation.session_id
    assert lab.model.prompts()[-1] == "Message: /clear " and "Moved." in lab.model.requests("prompt")[-1]["earlier"]
    result = headless("LAB:fail=400")
    assert not result.completed and "400" in result.error
