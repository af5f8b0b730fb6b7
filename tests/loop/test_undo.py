"""Checkpoints and undo, mostly in worktrees whose files the test writes."""

import errno
import os
import time
from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.store import events
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import kept_objects, worktrees
from rostra.engine.workspace.checkpoint import checkpoint_timing, checkpoints, turn_changes
from tests.conftest import each_agent
from tests.lab import crashes
from tests.lab.fleet import arrives, call, free, hand, reach, row
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.loop.ideas import history, listed, start, turn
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
    edited, untouched = files_in(story.path), "git ls-files -s ':!a b'; git for-each-ref refs/heads refs/stash"
    before = story.sh(untouched)
    assert story.undo(execute=False)["to"] == 1 and len(history("idea")) == 4

    assert "edits that no turn made, in README.md" in story.undo(to=1, execute=False)["message"]
    undone, mine = story.undo(turn=2), {story.path / "README.md": edited[story.path / "README.md"]}
    assert (undone["to"], undone["kept"], undone["told"], files_in(story.path)) == (1, 4, ["idea"], first | mine)
    assert os.access(story.path / "old", os.X_OK) and story.sh(untouched) == before
    assert story.sh("git show ':a b'") == "1\n"
    assert story.undo(5, turn=2)["reason_code"] == "turn_differs"
    assert story.undo()["to"] == 0 and files_in(story.path) == begun | mine
    story.undo(to=0)
    assert story.undo(5)["reason_code"] == story.undo(5, to=0)["reason_code"] == "nothing_to_undo"
    assert story.undo(4, to=99)["reason_code"] == "checkpoint_not_found"
    story.undo(to=4)
    assert files_in(story.path) == edited

    story.turn("echo noise > a.log")
    points = history("idea")
    assert [each["kind"] for each in points] == ["start", *["turn"] * 3, "edits", *["undo"] * 4, "turn"]
    assert [each["files"] for each in points[2:5]] == [["a b", "d", "d/x", "old"], [], ["README.md"]]
    assert "+mine" in call("workspace history", target="idea", number=4)["text"]


def test_checkpoints_are_not_in_the_repository_and_outlast_its_gc(team):
    story, everything = Story(team), "git cat-file --batch-all-objects --batch | grep -ac hunter2 || true"
    story.turn("echo hunter2 > secret")
    assert story.sh(everything) == "0\n"
    story.turn("rm secret; echo 1 > a; git add a; git commit -qm First")
    story.turn("git commit -q --amend -m Second; echo 2 > a; git commit -qa --amend -m Third")
    story.sh("git reflog expire --expire=now --all; git gc -q --prune=now")
    assert (story.sh("git for-each-ref refs/rostra"), story.sh(everything)) == ("", "0\n")
    assert "+hunter2" in call("workspace diff", target="idea", checkpoint=1)["text"]
    story.undo()
    assert story.sh("git fsck --no-dangling; git log -1 --format=%s; git status --short; cat a") == "First\n1\n"


def test_the_refs_of_store_format_2_are_moved_out(team):
    story = Story(team)
    story.turn("echo hunter2 > secret")
    commit, kept = history("idea")[1]["commit"], kept_objects.locate(team.ctx, story.worktree.id)
    story.sh(f"cp {kept}/checkpoints/pack/* {team.lab.repo}/.git/objects/pack; rm -r {kept} secret")
    for each in history("idea"):
        story.sh(f"git update-ref refs/rostra/checkpoints/{story.worktree.id}/{each['number']} {each['commit']}")
    team.ctx.store.change("INSERT INTO unmoved_snapshots VALUES (?)", story.worktree.project)
    kept_objects.move_out_of_repositories(team.ctx)
    assert story.sh(f"git gc -q --prune=now; git for-each-ref refs/rostra; git cat-file -t {commit} || true") == ""
    story.undo(to=1)
    assert story.sh("cat secret") == "hunter2\n"


def test_edits_that_overlap_with_the_turn_are_asked_about_and_their_commit_stays(team):
    story = Story(team)
    story.turn("seq 20 > a")
    story.turn("sed -i s/^2$/two/ a")
    story.sh("sed -i s/^two$/mine/ a")
    refused = story.undo(5)
    assert (refused["reason_code"], refused["files"], refused["to"]) == ("undo_overlaps", ["a"], 1)
    story.sh("sed -i -e s/^mine$/two/ -e s/^19$/mine/ a; git add a; git commit -qm Mine")
    assert story.undo()["commits"] == 0
    assert story.sh("git log -2 --format=%s; sed -n '2p;19p' a") == "Take back a turn\nMine\n2\nmine\n"


def take_turn(story, script):
    """Run a script between the events of a turn, with no checkpoint after it."""
    member = MEMBERS.first(story.team.ctx.store, "name = 'idea'")
    time.sleep(2 * turn_changes.CLOCK_SECONDS)
    item_id = new_id("in")
    for kind in ("prompt.typing", "prompt.sent", "prompt.sent"):
        events.record(story.team.ctx.store, kind, member_id=member.id, item_id=item_id)
    story.sh(script)
    MEMBERS.update(story.team.ctx.store, member, state_since=time.time())
    time.sleep(turn_changes.CLOCK_SECONDS)


def test_a_late_checkpoint_credits_no_edit_to_the_agent_and_undo_crosses_no_gap_unasked(team):
    story = Story(team)
    story.sh("echo 1 > before")
    take_turn(story, "echo 1 > a")
    story.sh("echo 1 > after")
    kinds = [(each["kind"], each["files"]) for each in history("idea")[1:]]
    assert kinds == [("edits", ["before"]), ("turn", ["a"]), ("edits", ["after"])]
    assert story.undo()["files"] == ["a"]
    take_turn(story, "echo 1 > b"), take_turn(story, "echo 1 > c")
    refused = story.undo(5)
    assert refused["reason_code"] == "undo_crosses_gap" and story.undo(to=refused["to"])["files"] == ["b", "c"]


def test_a_checkpoint_keeps_what_it_can_and_a_failure_shows(team, monkeypatch):
    team.lab.git("config", "filter.broken.clean", "false"), team.lab.git("config", "filter.broken.required", "true")
    team.commit({".gitattributes": "*.bad filter=broken\n"})
    story = Story(team)
    story.turn("echo 1 > a; echo 1 > x.bad; echo 1 > z")
    assert (history("idea")[1]["files"], history("idea")[1]["skipped"]) == (["a", "z"], ["x.bad"])
    assert "x.bad" in listed("idea", cached=True)["checkpoint_trouble"]
    assert story.undo()["files"] == ["a", "z"] and (story.path / "x.bad").exists()

    def fill_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    story.sh("mv x.bad b")
    with monkeypatch.context() as patch:
        patch.setattr(kept_objects, "keep", fill_disk)
        checkpoint_timing.prepare_for_turn(team.ctx, MEMBERS.first(team.ctx.store, "name = 'idea'"))
    assert "No space" in team.ctx.warnings["checkpoint_failed"] == listed("idea", cached=True)["checkpoint_trouble"]
    story.turn("true")
    assert listed("idea", cached=True)["checkpoint_trouble"] is None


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


def open_a_conflict(team):
    story = Story(team)
    story.turn("echo ours > a; git add a; git commit -qm Ours")
    team.commit({"a": "theirs\n", "b": "theirs\n"})
    return story, lambda: story.sh("git status --short; git log --format=%s; git rev-parse -q MERGE_HEAD || :; cat a")


@pytest.mark.parametrize("ending", ["echo both > a; git commit -qam Merged", "git merge --abort"])
def test_an_undo_puts_a_merge_back_as_it_was_before_the_turn(team, ending):
    story, read = open_a_conflict(team)
    before = read()
    story.turn("git merge main || :")
    during = read()
    story.turn(ending)
    after = read()
    assert "AA a\nA  b" in during and "and reopen the merge" in story.undo(execute=False)["message"]
    kept = story.undo()["kept"]
    assert read() == during
    story.undo(to=kept)
    assert read() == after
    story.undo()
    assert read() == during and "and abort the open merge" in story.undo(execute=False)["message"]
    story.undo()
    assert read() == before


@pytest.mark.parametrize("how", ["merge", "rebase", "to"])
def test_a_turn_that_resolved_a_conflict_is_undone_with_its_merge(team, how):
    story, read = open_a_conflict(team)
    before = read()
    ending = "GIT_EDITOR=true git rebase --continue" if how == "rebase" else "git commit -qm Merged"
    story.turn(f"git {'rebase' if how == 'rebase' else 'merge'} main || :; echo wrong > a; git add a; {ending}")
    after, options = read(), {"to": 1} if how == "to" else {}
    assert "take back the merge of its target" in story.undo(execute=False, **options)["message"]
    kept = story.undo(**options)["kept"]
    assert read() == before
    story.undo(to=kept)
    assert read() == after


def test_going_back_past_a_sync_that_conflicts_takes_nothing_out_of_the_target(team):
    story = Story(team)
    story.turn("echo mine > README.md"), story.turn("git checkout README.md")
    team.commit({"README.md": "theirs\n", "b": ""}), call("workspace sync", target="idea"), story.undo(to=1)
    assert [each["path"] for each in call("workspace diff", target="idea")["files"]] == ["README.md"]
    assert call("workspace integrate", 5, target="idea", commit=True)["reason_code"] == "integration_conflict"


@pytest.mark.parametrize("later", ["landing", "commit"])
def test_a_resolved_conflict_is_not_undone_under_what_builds_on_it(team, later):
    story, read = open_a_conflict(team)
    story.turn("git merge main || :; echo both > a; git commit -qam Merged")
    if later == "commit":
        story.sh("echo mine > c; git add c; git commit -qm Mine")
    else:
        call("workspace integrate", target="idea")
    before = read()
    assert story.undo(5)["reason_code"] == "undo_conflict" and read() == before


def test_an_undo_commits_no_conflict_and_keeps_a_merge_that_was_begun_after_the_turn(team):
    story, read = open_a_conflict(team)
    story.sh("git merge main || :")
    assert story.undo(5)["reason_code"] == "merge_in_progress"
    story.turn("true"), story.turn("echo both > a; git commit -qam Merged")
    team.commit({"c": ""}), story.sh("git merge -q --no-edit main")
    before = read()
    assert "A merge was open at checkpoint" in story.undo(5)["message"] and read() == before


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
    assert not os.listdir(team.ctx.path("snapshots"))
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
        story.undo(operation_id=operation)
        assert files_in(story.path) == before | {story.path / "b": files_in(story.path)[story.path / "b"]}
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


@each_agent(long=["codex", "opencode"])
def test_each_delivered_turn_of_a_real_agent_is_undone_by_itself(lab, backend):
    made = call("member create", name="ada", coding_agent=backend, worktree=True, prompt="One.\nLAB:run=touch one")
    path = Path(made["worktree"])
    until((path / "one").exists), free("ada")
    sent = hand("ada", "Two.\nLAB:run=touch two")["item_id"]
    arrives(sent, stage="done"), free("ada")
    until(lambda: len(history("ada")) == 3)
    lab.write(path / "mine", "1")
    for gone, left in (("two", {"one", "mine"}), ("one", {"mine"})):
        assert call("workspace undo", target="ada")["files"] == [gone]
        assert {each.name for each in path.iterdir()} - {".git", "README.md"} == left
        until(lambda: not row("ada")["queued"]), free("ada")


@pytest.mark.agents
def test_the_notice_of_an_undo_is_no_commit_message(lab):
    folder = start("ada", "claude", prompt="Add a\nLAB:run=touch a; git add a; git commit -qm First")
    turn("ada", "touch b")
    call("workspace undo", target="ada")
    until(lambda: lab.model.prompts("has run an undo")), free("ada")
    (folder / "c").touch()
    assert call("workspace integrate", target="ada", commit=True, execute=False)["commit_message"] == "Add a"


@pytest.mark.agents
def test_an_undone_prompt_is_no_commit_message(lab):
    start("ada", "claude", prompt="Add a\nLAB:run=touch a")
    until(lambda: len(history("ada")) == 2), free("ada")
    call("workspace undo", target="ada")
    until(lambda: lab.model.prompts("has run an undo")), free("ada")
    for name in "bc":
        arrives(hand("ada", f"Add {name}\nLAB:run=touch {name}")["item_id"], stage="done"), free("ada")
    until(lambda: history("ada")[-1]["prompt"] == "Add c", lambda: history("ada"))
    assert call("workspace integrate", target="ada", commit=True, execute=False)["commit_message"] == "Add b"
