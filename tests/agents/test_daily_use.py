"""The four described agents in a user's day, judged by git and by what the model received."""

import json
import re
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from rostra.engine.context import Context
from rostra.engine.lifecycle import choices
from tests.conversations.talking import command, history, say, start, stored
from tests.lab import described_agents
from tests.lab.fleet import arrives, call, free, hand, reach, row
from tests.lab.lab import until
from tests.tui.terminal import Terminal
from tests.work.team import create, do, spawn, task

pytestmark = pytest.mark.agents
DENY_TOUCH = '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch"\ndecision = "deny"\npriority = 1\n'


def each_of(*names, in_ci=()):
    params = [pytest.param(name, marks=[] if name in in_ci else [pytest.mark.long]) for name in names]
    return pytest.mark.parametrize("name", params)


def results(lab, marker):
    rows = [each for each in lab.model.requests("tool_result") if marker in each["text"]]
    return rows[-1]["results"] if rows else []


def approve_all(name):
    """Answer as a person would, until the member's turn has ended."""

    def is_done():
        if row(name)["state"] == "waiting":
            dialog = call("member answer", None, target=name, execute=False)
            if "dialog_id" in dialog:
                call("member answer", None, target=name, number=1, dialog=dialog["dialog_id"])
        return row(name)["unseen"] and row(name)["state"] == "idle"

    until(is_done, lambda: call("member capture", target=name), pause=0.5)


@each_of(*described_agents.NAMES, in_ci=["pi"])
def test_from_an_idea_through_a_reboot_to_a_landed_change(lab, use_agent, name):
    use_agent(name)
    with Context() as ctx:
        ctx.begin_executing()
        last = {"model": None, "permissions": "workspace-write", "worktree": False, "account": None}
        choices.remember_choice(ctx, str(lab.repo), coding_agent=name, **last)
    lab.model.direct = lambda turn: (
        "LAB:run=echo hello > greeting.txt\nLAB:say=Wrote it.\nLAB:cached=200" if "Greet" in turn.prompt else None
    )
    desk = Terminal(lab, "rostra", size=(140, 40))
    desk.see("No agents yet")
    desk.keys("n")
    desk.type("Greet people")
    desk.see(f"{name} · your own permissions · new worktree greet-people")
    desk.keys("Enter")
    desk.see("Started greet-people", 180)
    approve_all("greet-people")
    member = free("greet-people")
    assert Path(member["cwd"], "greeting.txt").read_text() == "hello\n"
    assert [each["delivery_state"] for each in call("inbox list", all=True)["items"]] == ["accepted_exact_turn"]
    desk.see("Wrote it.")
    desk.see("+1 -0")
    # Qwen Code writes its record some time after its screen.
    log = until(lambda: "Wrote it" in (text := call("logs", target="greet-people")["text"]) and text, "the answer")
    assert re.findall(r":\d\d (\w+): ", log) == ["prompt", "tool_call", "tool_result", "answer"], log

    lab.type(member["pane_id"], "a draft")
    reach("greet-people", held_because="draft_in_editor")
    waiting, before = hand("greet-people", "word-after")["item_id"], stored("greet-people")
    agents = psutil.Process(before.pane_pid).children(recursive=True)
    lab.tmux("kill-server")
    # Copilot CLI outlives its terminal for a while, but not a reboot.
    for process in agents:
        with suppress(psutil.Error):
            process.kill()
    until(lambda: [each["outcome"] for each in call("resume", all=True, execute=False)["members"]] == ["planned"])
    (resumed,) = call("resume", all=True, wait=120)["members"]
    assert (resumed["outcome"], resumed["context_preserved"]) == ("resumed", True), resumed
    arrives(waiting)
    (request,) = [each for each in lab.model.requests("prompt") if "word-after" in each["text"]]
    assert "Greet people" in request["earlier"]
    assert free("greet-people")["session_id"] == before.session_id

    found = call("search", words=["greet", "people"], wait=60)["hits"]
    assert [(each["backend"], each["session_id"]) for each in found] == [(name, before.session_id)]
    until(lambda: stored("greet-people").usage.tokens >= 3 * 1230, lambda: stored("greet-people").usage)
    spent = call("cost", coding_agent=name, wait=60)["total"]
    # Qwen Code makes calls of its own, and records one of them in its own time.
    more = (spent["output_tokens"] - 90) // 30
    assert more == 0 or (name, more) == ("qwen", 1)
    counts = spent["input_tokens"], spent["cache_read_tokens"], spent["output_tokens"]
    assert counts == (3200 + 1200 * more, 400, 90 + 30 * more)
    # pi states the cost, and Gemini's model has a known price.
    assert bool(spent["usd"]) == (name in ("pi", "gemini")), spent

    desk.keys("d")
    desk.see("+ hello")
    desk.keys("L")
    desk.see("enter do it")
    desk.keys("Enter")
    desk.see("Landed 1 file")
    assert (lab.repo / "greeting.txt").read_text() == "hello\n" and not Path(member["cwd"]).exists()


@each_of("copilot", "pi", "qwen", in_ci=["pi"])
def test_a_task_is_finished_with_the_tools(lab, use_agent, name):
    use_agent(name)
    steps = do("workspace_commit", message="Work") + do("finish", status="completed", summary="Done.")
    first = create("Write the file", description=f"LAB:run=echo first > work.txt\n{steps}")
    worker = spawn(first, coding_agent=name)
    until(lambda: task(first)["state"] == "submitted", lambda: (results(lab, "Write"), lab.screen(worker["pane_id"])))
    assert lab.git("show", "HEAD:work.txt", cwd=worker["worktree"]) == "first"
    assert not [each for each in lab.processes() if "rostra_tk_" in " ".join(each.cmdline())]


@each_of(*described_agents.NAMES, in_ci=["pi"])
def test_a_new_conversation_an_interrupt_and_a_fork(lab, use_agent, name):
    pane = start("a", use_agent(name))["pane_id"]
    say(lab, "a", "old")
    old = stored("a").session_id
    command(lab, pane, "/clear" if name == "gemini" else "/new")
    until(lambda: not stored("a").session_sure or stored("a").session_id != old, lambda: lab.screen(pane))
    free("a")
    arrives(hand("a", "word-new")["item_id"])
    assert history(lab, "new") == [] and free("a")["session_id"] not in (None, old)

    if name in ("pi", "qwen"):
        assert call("fork", target="a", name="b", wait=120)["context_preserved"]
        free("b")
        assert say(lab, "b", "forked") == ["new"]
    else:
        assert call("fork", 5, target="a")["reason_code"] in ("fork_unsupported", "conversation_unknown")

    hand("a", "LAB:slow=600", wait=0)
    lab.see(pane, "tick")
    reach("a", state="busy")
    assert call("member interrupt", target="a")["reason_code"] == "turn_interrupted"
    reach("a", state="idle")


def deny_touch(lab, name):
    """Have the user's own settings allow commands, but deny `touch`."""
    if name == "gemini":
        lab.write(lab.home / ".gemini/policies/mine.toml", DENY_TOUCH)
    elif name == "qwen":
        file = lab.home / ".qwen/settings.json"
        rules = {"allow": ["Bash", "Edit"], "deny": ["Bash(touch *)"]}
        file.write_text(json.dumps(json.loads(file.read_text()) | {"permissions": rules}))
    else:
        hook = """grep -q touch && echo '{"permissionDecision":"deny","permissionDecisionReason":"no"}'; exit 0"""
        hooks = {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": hook}]}}
        lab.write(lab.home / ".copilot/hooks/mine.json", json.dumps(hooks))


@each_of("gemini", "copilot", "qwen")
def test_the_users_denials_hold_under_every_profile(lab, use_agent, name):
    deny_touch(lab, use_agent(name))
    for profile in ("workspace-write", "interactive", *(["read-only"] if name != "gemini" else [])):
        start(profile, name, permissions=profile)
        steps = [f"touch denied-{profile}", *([f"mkdir made-{profile}"] if profile != "interactive" else [])]
        hand(profile, "".join(f"LAB:run={step}\n" for step in steps) + "LAB:insist")
        until(lambda p=profile, s=steps: len(results(lab, f"denied-{p}")) == len(s), lambda: call("active"))
        free(profile)
        call("member stop", target=profile, force=True)
    assert [path.name for path in lab.repo.glob("*-*")] == ["made-workspace-write"]
