"""Making, changing, landing and removing worktrees."""

import os

from rostra.engine.lifecycle import discarding
from rostra.engine.work.result import wrapping_up
from rostra.engine.workspace.change import open_operations, snapshots
from rostra.engine.workspace.lifetime import copying, creation, removal
from tests.forge.work import push_as_colleague
from tests.lab.fleet import call
from tests.lab.standin import use_standin
from tests.refusals.asserting import refuse
from tests.workspace.ideas import Idea


def fail(*_, **__):
    raise OSError("Input/output error")


def test_a_worktree_that_cannot_be_made_leaves_nothing(team, lab, origin, monkeypatch):
    use_standin(lab)
    new = {"name": "ada", "coding_agent": "standin", "worktree": True}
    lab.git("init", "-q", lab.dir / "empty")
    refuse("no_commit", "Commit first", "member create", dir=str(lab.dir / "empty"), **new)
    lab.git("branch", "old"), team.commit({"a": ""}), lab.git("push", "-q", "origin", "main:old", "main:twice")
    refuse("branch_behind", "lacks commits of `origin/old`", "member create", branch="origin/old", **new)
    lab.git("remote", "add", "-f", "second", origin)
    refuse("ambiguous_branch", "origin/twice, second/twice", "member create", branch="twice", **new)
    with monkeypatch.context() as patch:
        patch.setattr(creation, "PORTS", ())
        refuse("no_free_port", "workspace clean", "member create", **new)
    assert len(lab.git("worktree", "list").splitlines()) == 1
    lab.configure('[workspace]\ncopy = [".env"]'), lab.write(".env", "A=1")
    monkeypatch.setattr(copying, "copy_paths", fail)
    refuse("copy_failed", "Input/output error", "member create", **new)
    assert call("workspace clean")["removed"] and len(lab.git("worktree", "list").splitlines()) == 1


def test_a_worktree_that_cannot_be_removed_or_restored_keeps_its_files(team, lab, monkeypatch):
    idea = Idea(team, files={"a": "1\n"})
    lab.git("worktree", "lock", idea.path)
    refuse("worktree_locked", "git worktree unlock", "workspace discard", target="idea")
    lab.git("worktree", "unlock", idea.path)
    with monkeypatch.context() as patch:
        patch.setattr(removal, "_move_aside", fail)
        refuse("remove_failed", "and stays", "workspace discard", target="idea")
    assert (idea.path / "a").read_text() == "1\n"

    idea.call("discard")
    other = lab.write(idea.path / "a", "another's")
    refuse("path_taken", "Move it away", "workspace restore", name="idea")
    assert other.read_text() == "another's"
    other.unlink(), call("workspace restore", name="idea")
    assert other.read_text() == "1\n"


def test_a_file_that_cannot_be_dropped_or_read(team, lab, monkeypatch):
    idea = Idea(team, files={"a": "1\n"})
    refuse("file_not_changed", "README.md", "workspace drop", target="idea", path="README.md")
    lab.run("truncate", "-s", "200M", big := idea.path / "big")
    refuse("file_too_large", "big", "workspace drop", target="idea", path="big")
    big.unlink()

    monkeypatch.setattr(open_operations, "INDEX_SECONDS", 0.05)
    lock = lab.write(idea.git("rev-parse", "--path-format=absolute", "--git-path", "index.lock"), "")
    refuse("checkout_locked", str(lock), "workspace commit", target="idea", message="Work")
    lock.unlink()

    # The tests may run as root, who can read any file.
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and str(path) != str(idea.path / "a"))
    monkeypatch.setattr(snapshots, "stage_changes", lambda git, *_: git.run("add", "missing"))
    refuse("file_unreadable", "chmod", "workspace commit", target="idea", message="Work")


def test_an_undo_that_conflicts_with_what_was_synced_and_landed_since(team):
    idea = Idea(team, files={"README.md": "mine\n"})
    idea.end_turn(), idea.write({"README.md": "lab\n"}).end_turn()
    team.commit({"README.md": "theirs\n"}), idea.call("sync"), idea.commit({"a": ""}).land()
    number = idea.call("history")["checkpoints"]
    first = min(each["number"] for each in number if each["kind"] == "turn")
    refuse("undo_conflict", "README.md", "workspace undo", target="idea", to=first)
    assert (idea.path / "README.md").read_text() == "theirs\n"


def test_work_that_has_no_way_onto_its_target(team, lab):
    idea, before = Idea(team).commit({"a": "1\n"}), team.tip()
    idea.git("reset", "-q", "--hard", idea.git("commit-tree", "-m", "Anew", "HEAD^{tree}"))
    refuse("unrelated_history", "no history with main", "workspace integrate", target="idea", no_validate=True)
    lab.git("switch", "-q", "--detach")
    Idea(team, "loose")
    refuse("no_target", "detached", "workspace sync", target="loose")
    refuse("no_branch", "--branch", "project sync")
    assert team.tip() == before


def test_work_that_builds_on_a_commit_which_the_target_has_dropped(team, lab):
    idea, start = Idea(team).commit({"a": "1\n"}), team.tip()
    idea.call("integrate", no_validate=True)
    team.commit({"mistake": "wrong\n"}), idea.call("sync")
    idea.commit({"mistake": "still wrong\n"}), lab.git("reset", "-q", "--hard", start)
    refuse("dropped_commit", "git rebase --onto", "workspace integrate", target="idea", no_validate=True)
    assert team.tip() == start


def test_a_remote_that_is_missing_refuses_or_has_moved(team, lab, origin):
    Idea(team).commit({"a": "1\n"})
    refuse("no_remote", "only: origin", "workspace push", target="idea", remote="orign")
    refuse("not_pushed", "no remote branch", "workspace sync", target="idea", source="pushed")
    hook = lab.write(origin / "hooks/pre-receive", "#!/bin/sh\necho Not today >&2; exit 1")
    hook.chmod(0o755)
    refuse("push_refused", "Not today", "workspace push", target="idea")
    hook.unlink(), push_as_colleague(lab, "main", {"theirs": ""})
    mine = team.commit({"mine": ""})
    refuse("branches_diverged", "1 commit ahead", "project sync")
    origin.rename(lab.dir / "away")
    refuse("remote_failed", "Could not", "project sync")
    assert team.tip() == mine


def test_a_landed_worktree_stays_while_its_member_holds_unsent_text(team, monkeypatch):
    idea = Idea(team).commit({"a": "1\n"})
    idea.call("integrate", no_validate=True)
    planned = discarding.plan_discard(team.ctx, idea.worktree)
    monkeypatch.setattr(wrapping_up, "_describe_unsent", lambda *_: "idea has a draft in its editor.")
    assert wrapping_up.clean_up(team.ctx, planned, idea.git("rev-parse", "HEAD")) == ([], False)
    assert "a draft" in team.ctx.warnings["worktree_kept"] and idea.path.exists()
