"""Profiles, tools, resume, fork, headless turns and accounts, against the real Codex."""

import fnmatch
import json
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from msgspec.structs import replace

from rostra.engine.backends.codex import backend, launch
from rostra.engine.backends.values import Launch, McpServer, Window
from rostra.engine.errors import Unavailable
from rostra.engine.system import rpc
from tests.backends.codex.driving import close, say, slash
from tests.backends.codex.logins import make_home
from tests.backends.rig import Rig
from tests.lab.lab import until

SERVER = """
import json, os, sys
tool = {"name": "who", "description": "Who", "inputSchema": {"type": "object"}}
for line in sys.stdin:
    request = json.loads(line)
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "rostra", "version": "1"}},
        "tools/list": {"tools": [tool]},
        "tools/call": {"content": [{"type": "text", "text": f"I am {os.environ['MEMBER']}{sys.argv[1][-1]}"}]},
    }.get(request["method"], {})
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
"""
MCP = McpServer("rostra", [sys.executable, "-c", SERVER, 'a "b" \\ 🙂'], ["MEMBER"])
WORK = "LAB:run=touch {}\nLAB:tool=rostra.who {{}}"


def spawn(lab, member, **fields):
    return Rig.spawned(lab, backend, mcp=MCP, env=lab.env | {"MEMBER": member} | fields.pop("env", {}), **fields)


def work(rig, member):
    """Whether it could write. Its MCP call must succeed either way."""
    say(rig, WORK.format(member))
    assert f"I am {member}🙂" in rig.lab.model.requests("tool_result")[-1]["results"][-1]
    return any(rig.lab.dir.glob(f"*/{member}"))


def history(lab):
    return "\n".join(lab.model.requests("prompt")[-1]["earlier"])


@pytest.mark.agents
def test_a_conversation_through_resume_fork_headless_and_another_account(lab):
    config = lab.home / ".codex/config.toml"
    settings = tomllib.loads(config.read_text())
    rig = spawn(lab, "writer", model="lab-model")
    assert work(rig, "writer")
    assert lab.model.requests("prompt")[-1]["model"] == "lab-model"
    say(rig, "LAB:run=env")
    inside = {line.split("=")[0] for line in lab.model.requests("tool_result")[-1]["results"][0].splitlines()}
    marks = {name for pattern in backend.outer_marks for name in fnmatch.filter(inside, pattern)}
    assert marks == set(fnmatch.filter(inside, "CODEX_*")) != set()
    usage = backend.records.usage(rig.conversation, None)
    assert (usage.tokens, [window.used_pct for window in usage.quota.windows]) == (5 * 1230, [42, 17])
    kinds = [entry.kind for entry in backend.records.tail(rig.conversation, 50_000).entries]
    assert kinds[-4:] == ["prompt", "tool_call", "tool_result", "answer"]
    parent = rig.conversation
    close(rig)

    worktree = lab.dir / "work tree"
    lab.git("worktree", "add", "-qb", "work", worktree)
    assert backend.logins.trusts(parent.home, str(worktree), str(lab.repo), lab.env)
    rig = spawn(lab, "reader", resume=parent.session_id, permissions="read-only", cwd=str(worktree))
    assert not work(rig, "reader")
    assert rig.session_id == parent.session_id
    assert "touch writer" in history(lab)
    close(rig)

    rig = spawn(lab, "fork", resume=parent.session_id, fork=True, permissions="interactive", cwd=str(worktree))
    assert work(rig, "fork")
    assert (worktree / "fork").exists()
    assert "touch reader" in history(lab)
    say(rig, "rewound")
    rig.reach("idle", "empty")
    for key, sign in [("Escape", "esc again"), ("Escape", "rewind"), ("Enter", "reverted")]:
        lab.keys(rig.pane, key)
        lab.see(rig.pane, sign)
    lab.keys(rig.pane, "C-c")
    assert say(rig, "LAB:limit").outcome == "rejected"
    fork = rig.conversation
    assert fork.session_id != parent.session_id
    close(rig)

    def headless(prompt):
        fields = {"name": "x", "cwd": str(lab.repo), "env": lab.env, "folder": str(lab.tmp)}
        command = backend.headless(Launch(resume=parent.session_id, permissions="read-only", mcp=MCP, **fields))
        mark = backend.records.mark(parent)
        done = lab.run(*command.argv, stdin=prompt, env={"MEMBER": "headless"}, check=False)
        [turn] = backend.records.turns(parent, mark, prompt)
        return backend.headless_result(done.stdout, done.returncode), turn.outcome

    result, outcome = headless(WORK.format("headless"))
    assert (result.completed, result.session_id, outcome) == (True, parent.session_id, "answered")
    assert "I am headless" in lab.model.requests("tool_result")[-1]["results"][-1]
    assert not (lab.repo / "headless").exists()
    assert "touch writer" in history(lab)
    assert "touch fork" not in history(lab)
    result, outcome = headless("LAB:limit")
    assert (result.completed, "usage limit" in result.error, outcome) == (False, True, "rejected")

    other = str(make_home(lab, "second"))
    assert backend.logins.logged_in(other, {})
    backend.logins.copy_conversation(fork, other)
    rig = spawn(lab, "moved", resume=fork.session_id, permissions=None, env=backend.logins.env(other))
    work(rig, "moved")
    assert lab.model.requests("prompt")[-1]["login"] == "second"
    assert all(f"touch {member}" in history(lab) for member in ("writer", "reader", "fork"))
    assert "rewound" not in history(lab)
    moved = rig.conversation
    slash(rig, "/side")
    until(lambda: rig.look().state == "unknown", "the side chat")
    assert rig.session_id == fork.session_id
    close(rig)

    backend.logins.copy_conversation(moved, fork.home)
    rig = spawn(lab, "back", resume=fork.session_id)
    say(rig, "home again")
    assert lab.model.requests("prompt")[-1]["login"] == "made-up"
    assert "touch moved" in history(lab)

    # However it is started, Codex notes there which of its own notices it has shown.
    after = tomllib.loads(config.read_text())
    assert set(after.pop("tui", {})) <= {"screen_reader_detection_done", "model_availability_nux"}
    assert after == settings


class Limits(BaseHTTPRequestHandler):
    def do_GET(self):
        window = {"used_percent": 61, "limit_window_seconds": 18000, "reset_after_seconds": 9, "reset_at": 2000000000}
        usage = {"plan_type": "pro", "rate_limit": {"allowed": True, "limit_reached": False, "primary_window": window}}
        self.send_response(200 if self.path.endswith("/usage") else 404)
        self.end_headers()
        self.wfile.write(json.dumps(usage).encode())

    def log_message(self, *_):
        pass


@pytest.mark.agents
def test_probe_asks_for_a_subscriptions_limits(lab):
    with ThreadingHTTPServer(("127.0.0.1", 0), Limits) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        home = make_home(lab, "paid", usage_url=f"http://127.0.0.1:{server.server_port}")
        quota = backend.logins.probe(str(home), lab.env)
        server.shutdown()
    assert quota.windows == (Window(300, 61, 2000000000),)
    assert backend.logins.probe(str(make_home(lab, "key")), lab.env) is None
    assert lab.model.requests() == []


def test_probe_without_codex_says_so(tmp_path):
    with pytest.raises(Unavailable, match="could not be run"):
        backend.logins.probe(str(tmp_path), {"PATH": str(tmp_path)})


def test_a_server_that_hangs_is_ended():
    with pytest.raises(Unavailable, match="did not answer"), rpc.start_server(["/bin/sleep", "600"], {}, 0.1) as server:
        server.call("initialize")


def test_the_command_line():
    base = Launch(name="x", cwd="/repo", env={}, folder="/folder", prompt="Do it")
    command = backend.command(base)
    assert command.argv[:6] == ["codex", "--ask-for-approval", "never", "--sandbox", "workspace-write", "--no-daemon"]
    assert not command.carries_prompt and "Do it" not in repr(command)
    assert not {"--sandbox", "--ask-for-approval"} & set(backend.command(replace(base, permissions=None)).argv)


@pytest.mark.parametrize("name", ["CODEX_HOME", "CODEX_API_KEY", "CODEX_SQLITE_HOME", "CODEX_CA_CERTIFICATE"])
def test_the_users_own_variables_are_no_marks(name):
    assert not any(fnmatch.fnmatch(name, pattern) for pattern in backend.outer_marks)


def test_only_the_interactive_agent_is_recognised():
    for line in ["codex", "/bin/codex resume ID", "codex -m exec", "codex -- exec", "codex fix -h", "codex -p e fork"]:
        assert launch.is_interactive(line.split()), line
    others = ["codex exec hi", "codex -c a=b e", "codex app-server --listen x", "node /bin/codex", "codex --version"]
    for line in [
        *others,
        "codex-linux-sandbox -- sh",
        "codex --codex-run-as-apply-patch x",
        "codex-code-mode-host",
        "",
    ]:
        assert not launch.is_interactive(line.split()), line
