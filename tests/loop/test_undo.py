"""Checkpoints and undo in worktrees whose files the test writes. `test_real_loop.py` has the agents' turns."""

import os
import time
from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checkpoint import checkpoints
from tests.lab import crashes
from tests.lab.fleet import call, free, hand, reach, row
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.loop.ideas import history, start
from tests.workspace.team import files_in
from tests.workspace.test_any_worktree import add_member


class Story:
    def __init__(self, team):
        self.team, self.lab, self.path = team, team.lab, add_member(team, "idea")
        self.worktree = worktrees.find_by_path(team.ctx, str(self.path))
        checkpoints.take_checkpoint(team.ctx, self.worktree, "start")

    def sh(self, script):
        return self.lab.run("sh", "-ec", script, cwd=self.path).stdout

    def turn(self, script):
        """Run a script as a turn, and return the files after it."""
        self.sh(script)
        checkpoints.take_checkpoint(self.team.ctx, self.worktree, "turn", always=True)
        return files_in(self.path)

    def undo(self, code=0, **options):
        return call("workspace undo", code, target="idea", **options)


def test_undo_steps_back_keeps_what_it_overwrites_and_can_be_undone(team):
    team.commit({".gitignore": "*.log\n", "old": "old\n"})
    team.lab.write(".env", "SECRET=1\n")
    team.lab.configure('[workspace]\ncopy = [".env"]')
    story = Story(team)
    assert story.undo(5)["reason_code"] == "nothing_to_undo"
    begun = files_in(story.path)
    first = story.turn("echo 1 > 'a b'; ln -s old link; mkdir d; echo 1 > d/x; chmod +x old")
    story.turn("echo 2 > 'a b'; git add 'a b'; rm -r old d; echo file > d")
    story.turn("true")
    story.sh("echo mine >> README.md")
    edited, untouched = files_in(story.path), "git ls-files -s; git for-each-ref refs/heads refs/stash"
    before = story.sh(untouched)
    assert story.undo(execute=False)["to"] == 1 and len(history("idea")) == 4

    undone = story.undo()
    assert (undone["to"], undone["kept"], undone["told"], files_in(story.path)) == (1, 4, ["idea"], first)
    assert os.access(story.path / "old", os.X_OK) and story.sh(untouched) == before
    assert story.undo()["to"] == 0 and files_in(story.path) == begun
    assert story.undo(5)["reason_code"] == story.undo(5, to=0)["reason_code"] == "nothing_to_undo"
    assert story.undo(4, to=99)["reason_code"] == "checkpoint_not_found"
    story.undo(to=4)
    assert files_in(story.path) == edited

    story.turn("echo noise > a.log")
    listed = history("idea")
    assert [each["kind"] for each in listed] == ["start", *["turn"] * 3, "edits", *["undo"] * 3, "turn"]
    assert [each["files"] for each in listed[2:5]] == [["a b", "d", "d/x", "old"], [], ["README.md"]]
    assert "+mine" in call("workspace history", target="idea", number=4)["text"]
    stored = story.sh("git gc -q --prune=now; git rev-list --objects --all")
    assert ".env" not in stored and "a.log" not in stored and listed[2]["commit"] in stored


def test_ignored_files_are_never_lost_or_stored(team):
    team.commit({".gitignore": "secret\n"})
    story = Story(team)
    story.turn("echo key > secret; echo tracked > out")
    story.turn("rm out; echo out > .gitignore")
    story.sh("echo precious > out")
    undone = story.undo()
    assert undone["set_aside"] == ["out"] and Path(undone["set_aside_in"], "out").read_text() == "precious\n"
    assert story.sh("cat secret out") == "key\ntracked\n"
    assert "precious" not in story.sh("git log -p --all")
    story.undo(to=undone["kept"])
    assert story.sh("cat secret out") == "key\nprecious\n"


def test_the_turns_commits_go_too_but_what_came_from_the_target_is_not_taken_back(team):
    story = Story(team)
    team.commit({"theirs": "1\n"})
    story.turn("echo 1 > ours; git add ours; git commit -qm Ours; git merge -q --no-edit main")
    tip = story.sh("git rev-parse HEAD")
    undone = story.undo()
    assert story.sh("git log --format=%s main..; git status --short; ls") == "README.md\ntheirs\n"
    story.undo(to=undone["kept"])
    assert (story.sh("git rev-parse HEAD"), story.sh("git status --short")) == (tip, "")


def test_checkpoints_last_as_long_as_the_worktree_can_be_restored(team):
    story = Story(team)
    story.turn("echo 1 > a")
    call("workspace discard", target="idea")
    checkpoints.prune(team.ctx)
    call("workspace restore", name="idea")
    assert story.undo()["files"] == ["a"]
    call("workspace discard", target="idea")
    team.ctx.store.change("DELETE FROM removed_worktrees")
    checkpoints.prune(team.ctx)
    assert team.lab.git("for-each-ref", "refs/rostra/checkpoints") == ""
    assert checkpoints.CHECKPOINTS.count(team.ctx.store) == 0


@pytest.mark.filterwarnings(crashes.FORK_WARNING)
def test_an_undo_that_is_killed_anywhere_is_done_once(team):
    story, matrix, killed = Story(team), crashes.Matrix(), True
    while killed:
        before, operation = story.turn("echo 1 >> a"), new_id("op")
        story.turn("echo 2 >> a")
        story.sh("echo mine > b")
        team.ctx.store.change("DELETE FROM items")
        team.ctx.close()
        killed = matrix.kill(lambda operation=operation: story.undo(operation_id=operation))
        number = story.undo(operation_id=operation)["kept"]
        kept = history("idea")[number]
        assert files_in(story.path) == before and story.sh(f"git show {kept['commit']}:b") == "mine\n"
        assert len(prompt_queue.open_items(team.ctx)) == 1
    assert matrix.reached("write_commit", "undoing.undo")


@pytest.mark.slow
def test_each_turn_of_an_agent_with_no_record_is_kept_in_a_worktree_of_the_users(lab):
    use_standin(lab)
    lab.git("worktree", "add", "-q", "-b", "own", lab.dir / "own")
    folder = start(dir=str(lab.dir / "own"), worktree=False)
    for name in "ab":
        hand("idea", f"LAB:run=touch {name}")
    free("idea")
    assert len(history("idea")) == 3
    lab.write(folder / "mine", "")
    hand("idea", "LAB:ask=touch c")
    reach("idea", state="waiting")
    assert call("workspace undo", 5, target="idea")["reason_code"] == "member_busy"
    lab.keys(row("idea")["pane_id"], "1")
    free("idea")
    assert [(each["kind"], each["files"]) for each in history("idea")] == [
        *(("start", []), ("turn", ["a"]), ("turn", ["b"]), ("edits", ["mine"]), ("turn", ["c"]))
    ]
    assert call("workspace undo", target="idea")["files"] == ["c"]
    until(lambda: "has run an undo" in received(lab)[-1])
    free("idea")

    with Context() as ctx:
        worktree = worktrees.find_by_path(ctx, str(folder))
        member = MEMBERS.first(ctx.store, "name = 'idea'")
        until(lambda: checkpoints.find_last(ctx, worktree.id).kind == "turn")
        last = checkpoints.find_last(ctx, worktree.id)
        # tmux gives the time of a pane's output in whole seconds.
        until(lambda: time.time() > last.at + 1)
        lab.keys(member.pane_id, "LAB:run=touch d", "Enter")
        until(lambda: checkpoints.find_last(ctx, worktree.id).tree != last.tree)
        assert checkpoints.find_last(ctx, worktree.id).kind == "turn"
