"""`n` starts the agent while the person types."""

import os

import psutil
import pytest

from rostra.engine.context import Context
from rostra.engine.dispatch import screen_support
from rostra.engine.work.spawn import standby
from tests.lab import crashes
from tests.lab.fleet import arrives, call, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.reliability.wreck import rows
from tests.tui.terminal import Terminal

USUAL = {"coding_agent": "standin", "worktree": True}


def start_ahead(**arguments):
    with Context() as ctx:
        return screen_support.start_ahead(ctx, USUAL | arguments)


def drop(member_id=None):
    with Context() as ctx:
        ctx.begin_executing()
        standby.drop_standbys(ctx, member_id)


def describe_traces(lab):
    panes = lab.run("tmux", "list-panes", "-a", check=False).stdout
    stored = rows("SELECT name FROM members UNION ALL SELECT name FROM present_worktrees")
    return lab.git("for-each-ref"), lab.git("worktree", "list"), panes, stored, rows("SELECT 1 FROM removed_worktrees")


def wait_for_standby(state="idle"):
    return until(
        lambda: (
            call("active") and rows("SELECT id, pane_id FROM members WHERE standby IS NOT NULL AND state = ?", state)
        )
    )[0]


def test_it_is_hidden_until_it_gets_its_name_branch_and_prompt(lab, backend):
    member_id = start_ahead(coding_agent=backend)
    assert wait_for_standby()[0] == member_id
    assert (call("dash")["members"], call("dash")["worktrees"], call("brain")["advice"]) == ([], [], [])
    made = call(
        "member create", coding_agent=backend, worktree=True, prompt="Fix rounding\nLAB:run=git branch --show-current"
    )
    assert (made["member_id"], made["name"], made["branch"]) == (
        member_id,
        "fix-rounding-lab",
        "rostra/fix-rounding-lab",
    )
    arrives(made["item_id"])
    assert "rostra/fix-rounding-lab" in until(lambda: lab.model.requests("tool_result"))[0]["results"][0]
    assert reach(member_id)["branch"] == made["branch"]
    drop(member_id)
    assert [each["name"] for each in call("workspace list")["worktrees"]] == ["fix-rounding-lab"]
    assert lab.git("branch", "--format=%(refname:short)").split() == ["main", "rostra/fix-rounding-lab"]


@pytest.mark.parametrize("change", ["commit", "permissions", "config", "copied", "ended", "used"])
def test_it_is_not_taken_if_a_new_one_would_differ(lab, change):
    use_standin(lab), lab.configure("[workspace]\ncopy = ['.env']"), lab.write(".env", "old")
    member_id, (_, pane) = start_ahead(), wait_for_standby()
    if change == "commit":
        lab.git("commit", "--allow-empty", "-m", "Later")
    elif change == "config":
        lab.configure("branch_prefix = 'mine/'")
    elif change == "copied":
        lab.write(".env", "new")
    elif change == "ended":
        lab.tmux("kill-pane", "-t", pane)
    elif change == "used":
        lab.type(pane, "my own words"), lab.see(pane, "my own words")
    made = call("member create", prompt="Hello", **USUAL, permissions="own" if change == "permissions" else None)
    assert made["member_id"] != member_id and lab.git("rev-parse", made["branch"]) == lab.git("rev-parse", "main")
    drop(member_id)
    assert {each["id"] for each in call("active")["members"]} == {made["member_id"], *[member_id] * (change == "used")}


@pytest.mark.parametrize("by_person", [False, True])
def test_only_what_a_person_has_written_there_stays_restorable(lab, by_person):
    use_standin(lab), lab.write(".git/hooks/post-checkout", "#!/bin/sh\necho made >generated").chmod(0o755)
    member_id, _ = start_ahead(), wait_for_standby()
    if by_person:
        lab.write(f"{rows('SELECT path FROM worktrees')[0][0]}/mine", "Mine")
    drop(member_id)
    assert len(rows("SELECT 1 FROM removed_worktrees")) == by_person


def test_none_is_started_where_setup_would_run_or_it_is_turned_off(lab):
    use_standin(lab), lab.configure("[workspace]\nsetup = 'touch ~/ran'")
    assert start_ahead() is None and not (lab.home / "ran").exists()
    lab.configure("[ui]\nstart_ahead = false")
    assert start_ahead(worktree=False) is None and rows("SELECT 1 FROM members") == []


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
def test_one_whose_dash_is_killed_at_any_step_is_removed(lab):
    use_standin(lab), call("task create", title="Makes the store")
    before, matrix, cut = describe_traces(lab), crashes.Matrix(), True
    while cut:
        cut = matrix.kill(start_ahead)
        until(lambda: drop() or describe_traces(lab) == before, lambda: describe_traces(lab))
    assert matrix.reached("store_member", "_add_to_repository", "Tmux.open_window")


@pytest.mark.agents
def test_in_the_dash_escape_leaves_nothing_and_enter_only_sends_the_prompt(lab):
    desk = Terminal(lab, "rostra")
    desk.see("? help"), until(lambda: call("status") and os.path.exists(lab.home / ".local/state/rostra/store.db"))
    before = describe_traces(lab)
    desk.keys("n"), wait_for_standby()
    agent = psutil.Process(rows("SELECT pid FROM members")[0][0])
    desk.keys("Escape")
    until(lambda: describe_traces(lab) == before, lambda: describe_traces(lab))
    assert not agent.is_running() and not lab.model.prompts()

    desk.keys("n")
    member_id, _ = wait_for_standby()
    desk.type("Add totals"), desk.see("new worktree add-totals"), desk.keys("Enter")
    assert reach("add-totals", state="idle", unseen=True)["id"] == member_id and lab.model.prompts() == ["Add totals"]
    desk.see("add-totals → main")
