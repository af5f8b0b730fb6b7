"""Members, their dialogs and their accounts."""

import os
import signal
import sys
import time

import pytest

from rostra.engine.accounts import capacity
from rostra.engine.context import Context
from rostra.engine.delivery import handoff
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import record_files
from rostra.engine.hosts.messages import File
from rostra.engine.lifecycle import launch, stopping
from tests.backends.claude.logins import make_login
from tests.lab import standin
from tests.lab.fleet import arrives, call, free, hand, reach
from tests.lab.lab import until
from tests.refusals.asserting import raises, refuse
from tests.work import team as crew


def start(lab, name="ada"):
    standin.use_standin(lab)
    made = call("member create", name=name, coding_agent="standin")
    free(name)
    return made


@pytest.mark.slow
def test_no_key_is_pressed_for_a_wrong_answer(lab, monkeypatch):
    start(lab)
    refuse("no_dialog", "No dialog is open", "member answer", target="ada", number=1)
    call("member seen", target="ada")
    assert lab.rostra("attach", "--next", code=None)["reason_code"] == "none_waiting"
    hand("ada", "LAB:ask=touch allowed", wait=0)
    dialog = until(lambda: reach("ada", state="waiting")["dialog_id"])
    refuse("no_such_option", "only 2 options", "member answer", target="ada", number=3, dialog=dialog)
    refuse("dialog_id_required", dialog, "member answer", target="ada", number=1)
    with Context() as ctx:
        monkeypatch.setattr(type(ctx.backend("standin")), "answer_keys", lambda *_: [])
    refuse("dialog_still_open", "same dialog", "member answer", target="ada", number=1, dialog=dialog)
    assert not (lab.repo / "allowed").exists()


@pytest.mark.slow
def test_a_turn_that_cannot_be_interrupted_or_stopped(lab, monkeypatch):
    start(lab)
    hand("ada", "LAB:slow=300", wait=0), reach("ada", state="busy")
    with Context() as ctx:
        monkeypatch.setattr(type(ctx.backend("standin")), "find_interrupt_keys", lambda *_: [])
    refuse("no_interrupt_key", "rostra doctor", "member interrupt", target="ada")
    monkeypatch.setattr(stopping, "stop", lambda ctx, members, *_, **__: list(members))
    refuse("stop_timeout", "ada", "member stop", target="ada", force=True)
    assert reach("ada")["state"] == "busy"


@pytest.mark.slow
def test_a_fault_after_a_prompt_is_stored_does_not_invite_a_second_one(lab, monkeypatch):
    start(lab)
    monkeypatch.setattr(handoff, "wait_for_proof", lambda *_: 1 / 0)
    receipt = refuse("handoff_interrupted", "is stored as", "handoff", target="ada", prompt="once")
    arrives(receipt["item_id"], delivery_state="submitted_exact_tab")
    assert standin.received(lab) == ["once"]


@pytest.mark.slow
def test_an_agent_that_was_found_in_a_shell(lab):
    standin.use_standin(lab)
    pane = lab.pane()
    lab.type(pane, f"{sys.executable} -IS {standin.__file__}\n")
    reach(pane, state="idle")
    refuse("no_mailbox", "member adopt", "send", target=pane, message="Hello")
    refuse("not_in_tmux", "no pane", "fleet create")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMUX_PANE", pane)
        refuse("backend_mismatch", "is standin, not codex", "fleet create", coding_agent="codex")

    os.kill(crew.process({"member_id": reach(pane)["id"]}).pid, signal.SIGSTOP)
    lab.see(pane, "Stopped")
    refuse("target_unreachable", "no key was pressed", "member answer", target=pane, number=1)


@pytest.mark.agents
def test_when_no_member_can_be_resumed(lab, monkeypatch):
    call("member create", name="ada"), hand("ada", "Hello"), free("ada")
    lab.tmux("kill-server"), reach("ada", state="lost")

    def fail(*_, **__):
        raise Unavailable("tmux_failed", "tmux could not open a window.")

    monkeypatch.setattr(launch, "start", fail)
    (row,) = refuse("resume_failed", "Resumed 0 of 1", "resume", all=True)["members"]
    assert row["outcome"] == "failed"


@pytest.mark.agents
def test_when_every_account_is_at_its_limit(lab, monkeypatch):
    for label in ("one", "two"):
        make_login(lab, lab.dir / label)
        call("auth save", label=label, coding_agent="claude", home=str(lab.dir / label))
    call("auth use", label="one")
    found = capacity.of_all_accounts

    def list_empty(*arguments):
        for each in found(*arguments):
            each.capacity, each.limited_until = "EMPTY", time.time() + 7300
            yield each

    monkeypatch.setattr(capacity, "of_all_accounts", list_empty)
    refuse("all_accounts_empty", "reset in 2h", "auth rotate", coding_agent="claude")
    assert [each["label"] for each in call("auth list", coding_agent="claude")["accounts"] if each["chosen"]] == ["one"]


@pytest.mark.parametrize("name", ["../out", "/out", "a/../../out", ".git/config", ""])
def test_another_machine_writes_only_into_its_folder(tmp_path, name):
    with raises("bad_answer", "Another machine sent"):
        record_files.write_parts(str(tmp_path / "in"), [File(name=name, offset=0, data=b"x")])
    assert list(tmp_path.iterdir()) == []
