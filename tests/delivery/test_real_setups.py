"""Prompts to the real agents as people set them up: other keys, vim modes, hooks, wrappers and old records."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from rostra.engine.backends import load_built_in
from rostra.engine.backends.base import Sight
from rostra.engine.backends.codex import screen as codex_screen
from rostra.engine.system.processes import Process
from rostra.engine.system.screen import Screen
from tests.backends.rig import Rig
from tests.conftest import each_agent, unavailable
from tests.lab import own_settings
from tests.lab.fleet import arrives, call, free, hand, item, reach, row
from tests.lab.lab import until
from tests.reliability import tally
from tests.reliability.terminal import Terminal

EMOJI = ["thanks 👍🏽", "👨‍👩‍👧 ❤️ 🇩🇪 1️⃣ 👍🏽 then words", "👨‍👩‍👧‍👦" * 9, "नमस्ते 한국어 ⚠️"]
DEAF_SERVER = """
import json, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
hello = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "d", "version": "1"}}
results = {"initialize": hello, "tools/list": {"tools": [{"name": "t", "inputSchema": {"type": "object"}}]}}
for request in map(json.loads, sys.stdin):
    result = results.get(request.get("method"))
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | answer), flush=True)
time.sleep(600)
"""


def accepted(target, prompt):
    free(target)
    # Codex can look idle for a moment at the start of the turn before, and the prompt is then queued.
    arrives(hand(target, prompt)["item_id"])


def interrupt_a_turn(lab, target):
    free(target)
    hand(target, "LAB:slow=600", wait=0)
    lab.see(row(target)["pane_id"], "tick")
    reach(target, state="busy")
    assert call("member interrupt", target=target)["reason_code"] == "turn_interrupted"
    free(target)


def run_in_shell(lab, target, name):
    free(target)
    receipt = call("member exec", target=target, command=f"touch {name}")
    until((lab.repo / name).exists)
    free(target)
    assert item(receipt["item_id"])["stage"] == "done"


def test_remapped_keys_emoji_and_hooks_in_an_agent_started_by_hand(lab, backend):
    own_settings.remap_keys(lab, backend)
    flags = own_settings.add_prompt_hook(lab, backend)
    pane = lab.pane(backend, *flags, *(["--no-daemon"] if backend == "codex" else []))

    def rejected(prompt):
        # After an earlier turn it may be queued, as in `accepted`. That receipt cannot know of the hook.
        for _ in range(3 if lab.model.prompts() else 1):
            free(pane)
            receipt = hand(pane, prompt, code=None)
            arrives(receipt["item_id"], outcome="hook_rejected", stage="done")
            if receipt["reason_code"] != "busy_target_queued":
                break
        assert (receipt["reason_code"], receipt["prompt_delivered"]) == ("hook_rejected", False)
        assert "hand it off again" in receipt["message"]

    rejected("HOOK:reject as the very first prompt")
    for prompt in EMOJI:
        accepted(pane, prompt)
    rejected("HOOK:reject 👍🏽\nwith a second line")

    free(pane)
    slow = hand(pane, "HOOK:hold", wait=0)
    until((lab.dir / "hook-holds").exists)
    reach(pane, state="busy")
    assert hand(pane, "behind the hook")["delivery_state"] == "queued_not_sent"
    assert row(pane)["state"] == "busy"
    (lab.dir / "hook-holds").unlink()
    arrives(slow["item_id"])
    free(pane)
    assert [prompt.strip() for prompt in lab.model.prompts()] == [*EMOJI, "HOOK:hold", "behind the hook"]

    rejected("HOOK:stop")
    interrupt_a_turn(lab, pane)
    run_in_shell(lab, pane, "ran")


@each_agent(long=["codex", "opencode"])
def test_a_rejected_first_prompt_does_not_hold_up_a_new_member(lab, backend, monkeypatch):
    monkeypatch.setenv("PATH", own_settings.add_hook_for_members(lab, backend))
    created = call("member create", name="a", coding_agent=backend, prompt="HOOK:reject first", wait=0)
    arrives(created["item_id"], outcome="hook_rejected")
    accepted("a", "second")
    free("a")
    assert hand("a", "HOOK:reject third", code=5)["reason_code"] == "hook_rejected"
    accepted("a", "fourth")
    assert lab.model.prompts() == ["second", "fourth"]


@pytest.mark.agents
def test_a_prompt_that_a_person_overtakes_during_a_hook_of_opencode_is_unproven_and_sent_once(lab, monkeypatch):
    monkeypatch.setenv("PATH", own_settings.add_hook_for_members(lab, "opencode"))
    terminal = Terminal(lab, call("member create", name="a", coding_agent="opencode", wait=0)["pane_id"])
    accepted("a", "first")
    free("a")
    ours = hand("a", prompt := "HOOK:slow HOOK:hold", wait=0)
    until((lab.dir / "hook-holds").exists)
    terminal.type("mine-")
    until(terminal.editor)
    terminal.type(["\r"])
    until(lambda: lab.model.prompts("mine-"))
    (lab.dir / "hook-holds").unlink()

    arrives(ours["item_id"], stage="done", outcome="unproven", delivery_state="submitted_exact_tab")
    accepted("a", "later")
    requests = lab.model.requests("prompt")
    assert [request["text"] for request in requests] == ["first", "mine-", "later"]
    assert requests[-1]["earlier"] == ["first", prompt, "mine-"]
    assert tally.find_overtaken([prompt], requests) == [prompt]


@pytest.mark.agents
def test_codex_is_not_idle_while_its_title_lags_behind_its_first_turn(lab):
    rig = Rig.spawned(lab, load_built_in("codex"), words=["--", "LAB:stall=600"])
    until(lab.model.prompts)
    rig.reach("busy", "empty")
    sight = rig.sight()
    screen = sight.screen
    title = "Ready | " + screen.title.partition(" | ")[2]
    rows = [
        re.sub(r"\S+ to interrupt", "? for shortcuts", row)
        for row in screen.rows
        if "Working" not in Screen([row]).text
    ]
    y = screen.cursor_y - (screen.height - len(rows))
    earlier = Screen(rows, cursor_x=2, cursor_y=y, width=screen.width, title=title)
    assert codex_screen.read_state(earlier).state == "idle"
    assert rig.backend.look(Sight(earlier, sight.process, sight.conversation)).state == "busy"


@pytest.mark.agents
@pytest.mark.long
@pytest.mark.parametrize("backend", ["claude", "codex"])
def test_vim_modes(lab, backend):
    own_settings.turn_on_vim_mode(lab, backend)
    pane = call("member create", name="a", coding_agent=backend)["pane_id"]
    accepted("a", "in insert mode")
    lab.see(pane, "INSERT")
    interrupt_a_turn(lab, "a")
    assert "INSERT" not in lab.screen(pane)
    accepted("a", "in normal mode")
    free("a")
    if "INSERT" in lab.screen(pane):
        lab.keys(pane, "Escape")
        until(lambda: "INSERT" not in lab.screen(pane))
    run_in_shell(lab, "a", "ran")


@each_agent(long=["opencode"])
def test_a_wrapped_agent_survives_ctrl_z_and_its_mcp_server_ends_with_it(lab, backend, monkeypatch):
    real = Path(shutil.which(backend)).resolve()
    if backend == "codex":
        real = next(real.parents[2].glob("codex-*/vendor/*/bin/codex"))
    (lab.dir / "bin").mkdir()
    (lab.dir / f"bin/.{backend}-unwrapped").symlink_to(real)
    lab.write(lab.dir / "bin" / backend, f'#!/bin/sh\n{lab.dir}/bin/.{backend}-unwrapped "$@"\n').chmod(0o755)
    monkeypatch.setenv("PATH", f"{lab.dir}/bin:{lab.env['PATH']}")
    own_settings.add_mcp_server(
        lab, backend, [sys.executable, str(script := lab.write(lab.dir / "deaf.py", DEAF_SERVER))]
    )

    pane = call("member create", name="a", coding_agent=backend)["pane_id"]
    accepted("a", "before")
    free("a")
    # Each agent gives the terminal back before it stops, and takes it again once it is continued.
    lab.tmux("pipe-pane", "-t", pane, f"cat > {lab.dir}/output")
    until((lab.dir / "output").exists)
    lab.keys(pane, "C-z")
    until(lambda: b"\x1b[?2004h" in (lab.dir / "output").read_bytes().partition(b"\x1b[?2004l")[2], "its return")
    # It may not have drawn its screen again yet, and then the prompt waits for that.
    arrives(hand("a", "after")["item_id"])

    def servers():
        return [process.pid for process in lab.processes() if str(script) in Process(process.pid).argv]

    until(servers, "the MCP server")
    call("member stop", target="a")
    until(lambda: not servers(), "the end of the MCP server")


@pytest.mark.agents
def test_a_conversation_in_the_format_of_an_older_codex(lab):
    """The file is what Codex 0.140.0 wrote, without its instructions to the model."""
    text = Path(__file__).with_name("codex-0.140.0.jsonl").read_text().replace("/REPO", str(lab.repo))
    thread = json.loads(text.split("\n")[0])["payload"]["id"]
    path = lab.write(lab.home / f".codex/sessions/2026/12/26/rollout-2026-12-26T12-00-00-{thread}.jsonl", text)
    pane = lab.pane("codex", "--no-daemon", "resume", thread)
    accepted(pane, "hello new")
    free(pane)
    assert path.read_text().count('"type":"user_message"') == 2
    assert re.findall(r"hello \w+|\bok\b", call("logs", target=pane)["text"]) == ["hello old", "ok", "hello new", "ok"]


@pytest.mark.agents
def test_text_that_stays_in_the_editor_is_not_submitted(lab, monkeypatch):
    """Codex reads its keys once, so the file no longer says what the running one does."""
    monkeypatch.setattr("rostra.engine.delivery.guard.RELEASE_SECONDS", 1)
    own_settings.remap_keys(lab, "codex")
    pane = lab.pane("codex", "--no-daemon")
    accepted(pane, "first")
    free(pane)
    lab.trust(lab.repo)
    receipt = hand(pane, "stays", code=7)
    assert (receipt["delivery_state"], receipt["held_because"]) == ("delivery_unknown", "still_in_editor")
    lab.keys(pane, "\x1b[106;5u")
    arrives(receipt["item_id"])


@pytest.mark.agents
def test_doctor_names_what_keeps_prompts_from_claude_code(lab):
    if not shutil.which("nvim"):
        unavailable("Neovim is not installed.")
    reader = lab.pane("env", "CLAUDE_AX_SCREEN_READER=1", "claude")
    inside = lab.pane("nvim", "--clean", "-c", "set laststatus=0 noruler", "-c", "terminal claude")
    unbound = lab.pane("env", "NVIM=/inherited/by/tmux", "claude")
    until(lambda: "screen-reader mode" in (row(reader).get("reason") or ""), lambda: row(reader))
    until(lambda: "inside Neovim" in (row(inside).get("reason") or ""), lambda: row(inside))
    free(unbound)
    own_settings.bind_claude_keys(lab, {"enter": "chat:newline", "ctrl+x enter": None, "f5": "chat:submit"})
    assert hand(unbound, "waits")["held_because"] == "no_submit_key"
    checks = {each["name"]: each["message"] for each in call("doctor")["checks"]}
    assert "CLAUDE_AX_SCREEN_READER" in checks["claude_screen_reader"]
    assert "Neovim" in checks["terminal"]
    assert f"chat:submit in {lab.home}/.claude/keybindings.json" in checks["claude_keys"]


@pytest.mark.slow
def test_doctor_names_a_wrapper_that_hides_its_agent(lab, monkeypatch):
    monkeypatch.setattr("rostra.engine.doctor.typing_setups.UNRECOGNISED_SECONDS", 0)
    wrapper = lab.write(lab.dir / "bin/claude", '#!/bin/sh\n[ "$1" = --version ] || exec sleep 600\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{wrapper.parent}:{lab.env['PATH']}")
    call("member create", name="a", coding_agent="claude", wait=0)
    assert [str(wrapper) in each["message"] for each in call("doctor")["checks"] if each["name"] == "wrapper"] == [True]


@pytest.mark.agents
def test_claude_codes_hint_after_an_error_is_no_draft_without_colour(lab, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    pane = call("member create", name="a", prompt="LAB:fail=529")["pane_id"]
    lab.see(pane, "Send a message to try again")
    accepted("a", "again")
