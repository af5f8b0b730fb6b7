from pathlib import Path

import pytest

from tests.lab.fleet import call, free, row
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.loop.ideas import turn
from tests.tui.terminal import Terminal

PROMPT = """LAB:run=case $PWD in *standin-3*) seq 2 >good;; *standin-2*) seq 9 >good;; *) echo 1 >bad;; esac"""


def ranking(name="cache"):
    return [(each["name"], each["check"]) for each in call("race show", name=name)["entries"]]


@pytest.mark.slow
def test_entries_are_checked_ranked_compared_and_one_is_kept(lab):
    use_standin(lab)
    lab.configure('[workspace]\nvalidate = "test -f good"')
    started = call("race start", name="cache", prompt=PROMPT, coding_agent=["standin"] * 3)
    first, second, third = (each["name"] for each in started["entries"])
    until(lambda: ranking() == [(third, "passed"), (second, "passed"), (first, "failed")], ranking)
    assert call("race start", 5, name="cache", prompt="x", coding_agent=["standin"] * 2)["reason_code"] == "name_taken"
    assert call("race keep", 5, name="cache", entry="standin")["reason_code"] == "ambiguous_target"
    assert call("race keep", 4, name="cache", entry="nobody")["reason_code"] == "entry_not_found"

    turn(first, "mv bad good")
    until(lambda: ranking()[0] == (first, "passed"), ranking)
    desk = Terminal(lab, "rostra", size=(160, 40))
    desk.see("C compare")
    desk.keys("C")
    until(
        lambda: any(all(name in line for name in (second, third)) for line in desk.screen.split("\n")),
        lambda: desk.screen,
    )

    folders = [Path(each["worktree"]) for each in started["entries"]]
    assert call("race keep", name="cache", entry=second)["discarded"] == [first, third]
    assert [folder.exists() for folder in folders] == [False, True, False] and row(second)["state"] == "idle"
    assert "1" not in lab.tmux("list-panes", "-aF", "#{pane_dead}"), "The discarded leave no dead window"
    call("workspace restore", name=first)
    assert (folders[0] / "good").read_text() == "1\n"


@pytest.mark.agents
@pytest.mark.long
def test_the_real_agents_each_get_the_prompt_and_are_checked(lab):
    lab.configure('[workspace]\nvalidate = "test -f good"')
    backends = ["claude", "codex", "opencode"]
    call("race start", name="cache", prompt="LAB:run=touch good", coding_agent=backends)
    wanted = {(f"cache-{backend}", "passed") for backend in backends}
    until(lambda: set(ranking()) == wanted, ranking, seconds=180, pause=1)
    assert free("cache-codex")["permissions"] == "workspace-write" and not (lab.repo / "good").exists()


def test_a_race_that_cannot_start_leaves_nothing(lab):
    use_standin(lab)
    for wrong in ({"coding_agent": ["standin"]}, {"coding_agent": ["standin", "nobody"]}, {"base": "nowhere"}):
        refused = call("race start", None, **{"name": "cache", "prompt": "x", "coding_agent": ["standin"] * 2} | wrong)
        assert refused["status"] == "blocked"
    assert call("race show")["entries"] == call("active")["members"] == [] and lab.git("branch") == "* main"
