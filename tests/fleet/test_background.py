"""A session of `claude --bg` is a member with no pane."""

import json

import pytest

from tests.lab.fleet import arrives, call, hand, reach, row
from tests.lab.lab import until
from tests.tui.terminal import Terminal

pytestmark = pytest.mark.agents


def list_own(lab):
    return json.loads(lab.run("claude", "agents", "--json").stdout)


def test_it_is_listed_reviewed_attached_stopped_and_resumed_but_never_typed_into(lab):
    lab.git("worktree", "add", "-b", "idea", folder := lab.dir / "idea")
    lab.trust(lab.repo, folder)
    start = ("claude", "--bg", "--name", "job", "--disallowedTools=WebFetch", "--permission-mode=default")
    lab.run(*start, "LAB:run=echo new > made.txt", cwd=folder)
    member, (own,) = reach("job", state="waiting"), list_own(lab)
    assert (member["session_id"], member["cwd"], member["pane_id"]) == (own["sessionId"], own["cwd"], None)
    assert hand("job", "Hello", code=None)["reason_code"] == "in_background"

    desk = Terminal(lab, "rostra")
    desk.see("job runs in the background")
    desk.keys("Enter")
    desk.see("Do you want to proceed?")
    until(lambda: desk.keys("1") or (folder / "made.txt").exists(), pause=1)
    reach("job", state="idle")
    assert call("attach", target="job")["pane_id"] == lab.tmux("list-panes", "-aF", "#{pane_id}")
    assert [each["name"] for each in call("active")["members"]] == ["job"]
    assert "+new" in call("workspace diff", target="job")["text"]

    call("member stop", target="job")
    assert row("job")["state"] == "exited" and not [each for each in list_own(lab) if each.get("pid")]
    assert "WebFetch" in " ".join(call("resume", target="job", execute=False)["argv"])
    call("resume", target="job")
    arrives(hand("job", "Again")["item_id"])
    assert lab.model.requests("prompt")[-1]["earlier"]
