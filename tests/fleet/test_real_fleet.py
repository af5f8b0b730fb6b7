"""The real agents, started by hand and by Rostra."""

import os
import signal
import tomllib

import psutil
import pytest

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS
from tests.conftest import each_agent
from tests.lab.fleet import arrives, call, free, hand, reach, row
from tests.lab.lab import until

SETTINGS = (".claude/settings.json", ".config/opencode/opencode.json")
BY_HAND = {
    "claude": "claude --permission-mode default",
    "codex": "codex --ask-for-approval on-request",
    "opencode": """OPENCODE_PERMISSION='{"bash": "ask"}' opencode""",
}


def agent(member_id):
    with Context() as ctx:
        return psutil.Process(MEMBERS.get(ctx.store, member_id).pid)


def snapshot(lab):
    files = {name: (lab.home / name).read_bytes() for name in SETTINGS}
    # Codex itself notes under [tui] which tips it has shown.
    files["codex"] = tomllib.loads((lab.home / ".codex/config.toml").read_text()) | {"tui": None}
    return files, [lab.tmux("show-options", scope) for scope in ("-s", "-g", "-gw")], lab.tmux("show-environment", "-g")


def layout(lab, pane):
    return lab.tmux("list-windows", "-t", pane, "-F", "#{window_id} #{window_active} #{window_layout}")


@each_agent(long=["opencode"])
def test_a_found_and_a_spawned_agent_in_one_folder(lab, backend):
    lab.write(lab.home / ".claude/settings.json", '{"env": {"MINE": "1"}}')
    lab.env["OF_THE_SERVER"] = "1"
    shell = lab.pane()
    del lab.env["OF_THE_SERVER"]
    bystander = lab.pane("sh", "-c", "stty raw -echo; cat > keys")
    before, windows = snapshot(lab), layout(lab, shell)
    lab.keys(shell, BY_HAND[backend], "Enter")
    outer = {"OF_THE_CALLER": "1", "CLAUDECODE": "1", "CLAUDE_CODE_CHILD_SESSION": "1", "CODEX_THREAD_ID": "x"}
    spawned = lab.rostra("member", "create", "ours", "--coding-agent", backend, "--wait", 90, "-x", env=outer)
    found = reach(shell, state="idle", origin="found", backend=backend, name="repo", branch="main")
    env = agent(spawned["member_id"]).environ()
    assert env.keys() & {"OF_THE_SERVER", *outer} == {"OF_THE_CALLER"}
    assert {each["id"] for each in call("dash")["members"]} == {found["id"], spawned["member_id"]}

    for target, prompt in [(shell, "I am found"), ("ours", "I am ours"), (shell, "the same"), ("ours", "the same")]:
        free(target)
        assert hand(target, prompt)["delivery_state"] == "accepted_exact_turn"
    same = [each["earlier"][-1].strip() for each in lab.model.requests("prompt") if "the same" in each["text"]]
    assert same == ["I am found", "I am ours"]
    assert None is not row(shell)["session_id"] != row("ours")["session_id"]
    assert until(lambda: row("ours")["memory_bytes"]) > 10_000_000
    assert until(lambda: row("ours")["tokens"]) > 0

    free(shell)
    asked = hand(shell, "LAB:ask=touch started; until [ -e go ]; do sleep 0.2; done")
    reach(shell, state="waiting")
    dialog = call("member answer", target=shell, execute=False)["dialog_id"]
    assert row("ours")["state"] == "idle"
    call("member answer", target=shell, number=1, dialog=dialog)
    reach(shell, state="busy")
    lab.write("go", "")
    arrives(asked["item_id"])
    reach(shell, state="idle", unseen=True)

    agent(found["id"]).terminate()
    reach(shell, state="exited")
    assert hand(shell, "touch typed", code=5)["reason_code"] == "target_not_alive"
    assert "touch typed" not in lab.screen(shell)
    assert (snapshot(lab), layout(lab, shell)) == (before, windows)
    assert (lab.home / ".opencode/agents/rostra.md").exists() == (backend == "opencode")

    os.kill(agent(spawned["member_id"]).pid, signal.SIGKILL)
    reach("ours", state="exited")
    assert lab.tmux("display", "-p", "-t", spawned["pane_id"], "#{pane_dead}") == "1"
    assert hand("ours", "to a dead pane", code=5)["reason_code"] == "target_not_alive"
    assert lab.screen(bystander) == "" and (lab.repo / "keys").read_text() == ""


def test_a_pane_id_that_a_new_server_uses_again_is_refused(lab, backend):
    old = call("member create", name="a", coding_agent=backend, wait=0)["pane_id"]
    until(lambda: row("a")["memory_bytes"])
    lab.tmux("kill-server")
    until(lambda: "no server" in lab.run("tmux", "ls", check=False).stderr)
    assert lab.pane("sh", "-c", "stty raw -echo; cat > keys") == old
    reach("a", state="lost")
    for target in ("a", old):
        assert hand(target, "hello", code=5)["reason_code"] == "target_not_alive"
    assert (lab.repo / "keys").read_text() == ""


def test_a_launch_that_fails_says_why(lab, backend):
    broken = {"claude": ".claude.json", "codex": ".codex/config.toml", "opencode": ".config/opencode/opencode.json"}
    lab.write(lab.home / broken[backend], "{{{")
    receipt = lab.rostra("member", "create", "a", "--coding-agent", backend, "-x", code=None)
    if backend == "claude":
        # It asks what to do about the file, which is for a person to answer.
        assert (receipt["status"], receipt["state"]) == ("warning", "waiting")
    else:
        assert receipt["reason_code"] == "launch_failed"
        assert os.path.basename(broken[backend]) in receipt["output"]


@pytest.mark.agents
def test_the_dry_run_shows_the_launch_and_leaves_no_trace(lab):
    def argv(backend, *more):
        words = ["member", "create", "a", "--coding-agent", backend, "--prompt-file", "-", *more]
        return lab.rostra(*words, stdin="secret words")["argv"]

    claude, codex, opencode = argv("claude"), argv("codex", "--model", "a b"), argv("opencode")
    assert claude[:5] == ["claude", "--permission-mode", "dontAsk", "--name", "a"] and "--model" not in claude
    assert codex[:5] == ["codex", "--ask-for-approval", "never", "--sandbox", "workspace-write"] and "a b" in codex
    assert opencode == ["opencode", "--agent", "rostra"] and "secret" not in str([claude, codex])
    lab.rostra("member", "create", "a", "--coding-agent", "opencode", "--model", "bare", "-x", code=2)
    assert not (lab.home / ".opencode").exists() and call("active")["members"] == []
