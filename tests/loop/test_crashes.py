"""The crash matrix of the loop's verbs. That of undo is in `test_undo.py`."""

from pathlib import Path

import pytest

from tests.lab import crashes
from tests.lab.fleet import call, row
from tests.lab.lab import until
from tests.lab.standin import received
from tests.reliability.test_crashes import wreck
from tests.reliability.wreck import rows

__all__ = ["wreck"]
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(crashes.FORK_WARNING)]
SOME_OR_ALL = pytest.mark.parametrize("most", [6, pytest.param(1000, marks=pytest.mark.long)])


def discard_all(wreck):
    for (path,) in rows("SELECT path FROM present_worktrees"):
        call("workspace discard", target=path)
    assert not wreck.agents() and len(wreck.lab.git("worktree", "list").splitlines()) == 1


def test_member_command(wreck, lab):
    pane = call("member create", name="ada", coding_agent="standin")["pane_id"]
    while again := wreck.kill("member command", target="ada", command=(text := f"/do{len(wreck.matrix.positions)}")):
        receipt = wreck.recover(again)
        lab.type(pane, "?")
        lab.see(pane, "?")
        lab.keys(pane, "C-u")
        until(lambda: "?" not in lab.screen(pane))
        if receipt["delivery_state"] == "submitted_exact_tab":
            assert received(lab).count(text) == 1
        else:
            assert receipt["reason_code"] == "delivery_unknown" and received(lab).count(text) <= 1
            call("inbox resolve", id=receipt["item_id"], **{"as": "not-delivered"})
            wreck.supervise()
    assert len(set(received(lab))) == len(received(lab)) and wreck.matrix.reached("Tmux.paste", "Tmux.press")


@SOME_OR_ALL
def test_create_on_an_existing_branch(wreck, lab, most):
    tip = lab.git("commit-tree", "-p", "HEAD", "-m", "Theirs", "HEAD^{tree}")
    lab.git("branch", "theirs", tip)
    while len(wreck.matrix.positions) < most and (
        again := wreck.kill("member create", coding_agent="standin", branch="theirs")
    ):
        wreck.recover(again)
        assert len(wreck.agents()) <= 1
        discard_all(wreck)
        assert lab.git("rev-parse", "theirs") == tip
    assert wreck.matrix.reached("Git.attempt")


@SOME_OR_ALL
def test_race_start(wreck, lab, most):
    while len(wreck.matrix.positions) < most:
        name = f"race{len(wreck.matrix.positions)}"
        if not (again := wreck.kill("race start", name=name, prompt=name, coding_agent=["standin"] * 2)):
            break
        wreck.recover(again)
        there = {path for (path,) in rows("SELECT path FROM present_worktrees")}
        assert {each["worktree"] for each in call("race show")["entries"]} == there
        assert received(lab).count(name) <= len(wreck.agents()) <= 2
        discard_all(wreck)
    assert wreck.matrix.reached("race_entries.add", "Git.attempt")


@SOME_OR_ALL
def test_race_keep(wreck, lab, most):
    while len(wreck.matrix.positions) < most:
        name = f"race{len(wreck.matrix.positions)}"
        kept, other = call("race start", name=name, prompt=name, coding_agent=["standin"] * 2)["entries"]
        files = [lab.write(Path(each["worktree"], "work"), each["name"]) for each in (kept, other)]
        wreck.supervise()
        if not (again := wreck.kill("race keep", name=name, entry=kept["name"])):
            break
        assert wreck.recover(again)["reason_code"] == "race_decided"
        assert [file.exists() for file in files] == [True, False] and len(wreck.agents()) == 1
        call("workspace restore", name=other["name"])
        assert [file.read_text() for file in files] == [kept["name"], other["name"]]
        discard_all(wreck)
    assert wreck.matrix.reached("discard_worktree")


def test_init(wreck, lab):
    lab.write("Cargo.toml", "")
    lab.git("add", ".")
    while again := wreck.kill("init"):
        receipt = wreck.recover(again)
        assert (lab.repo / "rostra.toml").read_text().count('validate = "cargo test"') == 1
        assert receipt.get("trusted") or "rostra config trust" in receipt["message"]
        (lab.repo / "rostra.toml").unlink()
    assert wreck.matrix.reached("os.replace")


def test_workspace_return(wreck, lab):
    lab.configure("[workspace]\nvalidate = 'echo It is broken; false'")
    lab.write(Path(call("member create", name="ada", coding_agent="standin", worktree=True)["cwd"], "a"), "")
    call("workspace commit", target="ada", message="Work")
    call("workspace check", 5, target="ada")
    before = 0
    while again := wreck.kill("workspace return", target="ada"):
        lab.keys(row("ada")["pane_id"], "C-u")  # The stand-in's screen is unreadable while it holds several lines.
        if (receipt := wreck.recover(again))["reason_code"] == "delivery_unknown":
            call("inbox resolve", id=receipt["item_id"], **{"as": "not-delivered"})
            wreck.supervise()
        assert len(received(lab)) - before in ((1,) if receipt["status"] == "ok" else (0, 1))
        before = len(received(lab))
    assert wreck.matrix.reached("Tmux.paste", "Tmux.press")


@pytest.mark.long
def test_workspace_run(wreck, lab):
    def count_servers():
        return sum(each.cmdline() == ["sleep", "987"] for each in lab.processes() if each.status() != "zombie")

    lab.configure("[workspace]\nrun = 'exec sleep 987'")
    call("member create", name="ada", coding_agent="standin", worktree=True)
    while again := wreck.kill("workspace run", target="ada"):
        assert wreck.recover(again)["running"] and count_servers() == 1
        if again := wreck.kill("workspace run", target="ada", stop=True):
            assert not wreck.recover(again)["running"]
        assert count_servers() == 0
    assert wreck.matrix.reached("Tmux.open_window", "Process.send")
