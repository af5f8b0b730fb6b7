"""Prompts to the real agents, judged by what the model received."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from rostra.engine.system.ids import new_id
from tests.lab.fleet import arrives, call, free, hand, item, reach
from tests.lab.lab import until

BIG = "\n".join(f"Zeile {n}: größer, 日本語 und émoji 🙂, then plain words to fill the line up" for n in range(480))
LOOKALIKES = ["!touch ran", "/clear", "exit", "look at @x", "it costs $x", "ends in \\"]
DIE_BEFORE_ENTER = """
import os, sys
from rostra.cli import command_line
from rostra.engine.system.tmux import Tmux
Tmux.press = lambda *_: os.kill(os.getpid(), 9)
sys.exit(command_line.run(sys.argv[1:]))
"""


def sent(lab, text):
    return [prompt.strip() for prompt in lab.model.prompts(text)]


def test_prompts_arrive_once_whole_and_as_text(lab, backend):
    assert len(BIG.encode()) > 40_000
    created = call("member create", name="a", coding_agent=backend, prompt=f"First\n{BIG}", wait=0)
    assert created["state"] == "starting"
    early = hand("a", "while starting")
    assert (early["route"], early["reason_code"]) == ("inbox_queue", "busy_target_queued")
    arrives(created["item_id"])
    arrives(early["item_id"])
    assert sent(lab, "") == [f"First\n{BIG}", "while starting"]

    free("a")
    (lab.dir / "big").write_bytes(b"\xef\xbb\xbf" + f"Second\n{BIG}\n".replace("\n", "\r\n").encode())
    receipt = lab.rostra("handoff", "a", "--prompt-file", lab.dir / "big", "--wait", 90, "-x")
    assert (receipt["delivery_state"], receipt["prompt_delivered"]) == ("accepted_exact_turn", True)
    assert sent(lab, "Second") == [f"Second\n{BIG}"]

    for receipt in [hand("a", prompt) for prompt in LOOKALIKES]:
        arrives(receipt["item_id"])
    got = sent(lab, "")[3:]
    assert len(got) == len(LOOKALIKES) and all(map(str.__contains__, got, LOOKALIKES)), got
    assert not (lab.repo / "ran").exists()

    free("a")
    call("member exec", target="a", command="touch ran")
    until((lab.repo / "ran").exists)

    free("a")
    assert hand("a", "dry", execute=False)["reason_code"] == "dry_run"
    same = new_id("op")
    with ThreadPoolExecutor() as pool:
        receipts = list(pool.map(lambda _: hand("a", "only once", operation_id=same), range(3)))
    assert receipts == [hand("a", "only once", operation_id=same)] * 3
    arrives(receipts[0]["item_id"])

    free("a")
    rejected = hand("a", "LAB:fail=400")
    assert (rejected["status"], rejected["reason_code"]) == ("warning", "provider_rejected")
    free("a")
    assert item(rejected["item_id"])["delivery_state"] == "submitted_exact_tab"
    assert (len(sent(lab, "only once")), sent(lab, "dry")) == (1, [])

    same = new_id("op")
    argv = ["handoff", "a", "--prompt-file", "-", "--operation-id", same, "-x"]
    killed = subprocess.run([sys.executable, "-Pc", DIE_BEFORE_ENTER, *argv], input=b"cut off", env=lab.env)
    assert killed.returncode == -9
    unknown = lab.rostra(*argv, stdin="cut off", code=7)
    assert (unknown["delivery_state"], unknown["next_action"]) == ("delivery_unknown", "inspect_before_retry")
    behind = hand("a", "behind it")
    assert behind["held_because"] == "unknown_delivery"
    assert sent(lab, "cut off") == []
    # A person sends what was left in the editor: that is the proof, and the queue moves on.
    lab.keys(created["pane_id"], "Enter")
    arrives(unknown["item_id"])
    arrives(behind["item_id"])
    assert (sent(lab, "cut off"), sent(lab, "behind it")) == (["cut off"], ["behind it"])

    stored = json.dumps([call("receipts", limit=100), call("inbox list", all=True)])
    assert "Zeile" not in stored and "only once" not in stored


def test_nothing_is_typed_until_the_way_is_clear(lab, backend):
    pane = call("member create", name="a", coding_agent=backend, permissions="interactive", wait=90)["pane_id"]
    # Codex may go back to `starting` while it loads its tools. After a turn, it has.
    arrives(hand("a", "Warm up.")["item_id"])
    free("a")

    def held(prompt, because):
        receipt = hand("a", prompt)
        assert (receipt["delivery_state"], receipt["held_because"]) == ("queued_not_sent", because)
        assert call("inbox deliver")["session_mutated"] is False
        assert call("inbox triage")["items"][0]["held_because"] == because
        assert prompt not in lab.screen(pane)
        return receipt["item_id"]

    lab.type(pane, "my draft")
    lab.see(pane, "my draft")
    first = held("after the draft", "draft_in_editor")
    lab.keys(pane, "Home")
    second = held("also after it", "draft_in_editor")
    lab.keys(pane, "Enter")
    arrives(first)
    arrives(second)
    assert sent(lab, "") == ["Warm up.", "my draft", "after the draft", "also after it"]

    free("a")
    lab.tmux("copy-mode", "-t", pane)
    waiting = held("after copy mode", "tmux_mode")
    lab.keys(pane, "-X", "cancel")
    arrives(waiting)

    free("a")
    hand("a", "LAB:ask=touch started; until [ -e go ]; do sleep 0.2; done; echo whole")
    reach("a", state="waiting")
    waiting = held("after the turn", "dialog_open")
    dialog = call("member answer", target="a", execute=False)
    assert len(dialog["options"]) >= 2
    assert call("member answer", target="a", number=1, dialog="dg-other", code=5)["reason_code"] == "dialog_changed"
    assert not (lab.repo / "started").exists()
    call("member answer", target="a", number=1, dialog=dialog["dialog_id"])
    until((lab.repo / "started").exists)
    reach("a", state="busy")
    last = held("after that", "busy")
    lab.write("go", "")
    arrives(waiting)
    arrives(last)
    assert "whole" in lab.model.requests("tool_result")[0]["results"][0]
    assert [len(sent(lab, text)) for text in ("after copy mode", "after the turn", "after that")] == [1, 1, 1]

    free("a")
    hand("a", "LAB:ask=touch declined")
    reach("a", state="waiting")
    dialog = call("member answer", target="a", execute=False)
    call("member answer", target="a", number=len(dialog["options"]), dialog=dialog["dialog_id"])
    free("a")
    assert not (lab.repo / "declined").exists()

    assert call("member interrupt", target="a", code=5)["reason_code"] == "no_running_turn"
    hand("a", "LAB:slow=600", wait=0)
    lab.see(pane, "tick") if backend == "opencode" else until(lambda: sent(lab, "LAB:slow"))
    reach("a", state="busy")
    assert call("member interrupt", target="a")["reason_code"] == "turn_interrupted"
    reach("a", state="idle")
