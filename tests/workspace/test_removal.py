"""Removing a worktree loses nothing but caches and what `setup` made."""

import os
import re
import shutil
import time
from functools import partial
from pathlib import Path

import pytest

from rostra.engine.config.load import global_config
from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.lifetime import removed
from rostra.engine.workspace.worktrees import WORKTREES
from tests.lab import crashes
from tests.workspace.team import call, files_in


def collect_garbage(lab):
    lab.git("reflog", "expire", "--expire=now", "--all")
    lab.git("gc", "--quiet", "--prune=now")


def describe(worker):
    asked = ("status --porcelain --branch", "diff --cached", "log --format=%H")
    return files_in(worker.path), [worker.git(*words.split()) for words in asked]


def test_a_discarded_worktree_comes_back_whole_after_gc(team, lab):
    team.commit({".gitignore": ".env\n*.log\n", "a": "0\n"})
    lab.write(".env", "copied secret")
    lab.configure("[workspace]\ncopy = ['.env']")
    worker = team.submitted("one", {"a": "1\n"}).write({"b": "second\n"}).submit().retire()
    team.commit({"a": "main\n"})
    lab.run("git", "rebase", "main", cwd=worker.path, check=False)
    worker.write({"staged": "only in the index"}).git("add", "staged")
    worker.write({"staged": "newer", "new": "untracked", ".env": "edited secret"})
    before = describe(worker.write({"run.log": "ignored"}))

    assert call("discard", target="one", execute=False)["files"] == [] and worker.path.exists()
    call("discard", target="one")
    assert lab.git("for-each-ref", "refs/rostra") == ""
    assert not worker.path.exists() and "\n" not in lab.git("worktree", "list") + lab.git("branch")
    assert "secret" not in lab.run("sh", "-c", "git cat-file --batch-all-objects --batch | strings").stdout
    assert "workspace restore one" in call("diff", 4, target="one")["message"]
    collect_garbage(lab)
    call("restore", name="one")
    assert describe(worker) == before and lab.git("for-each-ref", "refs/rostra") == ""
    worker.write({"a": "both\n"}).git("add", "-A")
    worker.git("-c", "core.editor=true", "rebase", "--continue")
    assert worker.git("show", "rostra/one:b") == "second"
    assert call("restore", 4, name="one")["reason_code"] == "worktree_not_found"


def test_a_removal_keeps_all_but_caches_and_what_setup_made(team, lab):
    team.commit({".gitignore": "*.sqlite3\n.env\nlib/\n__pycache__/\nmade/\ndist/\n", "conf.ini": "old"})
    lab.configure("[workspace]\nsetup = 'mkdir made; touch made/a.js unused.sqlite3; echo new >dev.sqlite3'")
    other, worker = team.worker("other").retire(), team.worker("one").retire()
    worker.git("update-index", "--skip-worktree", "conf.ini")
    own = dict.fromkeys(("conf.ini", "dev.sqlite3", ".env", "web/lib/tax.js", "dist/app.js"), "mine")
    caches = {f"p{n}/__pycache__/a.pyc": "" for n in range(10)}
    time.sleep(0.02)
    worker.write(own | caches)
    assert call("diff", target="one")["ignored_sources"] == ["web/lib/tax.js"]
    for execute in (False, True):
        [row] = call("clean", target="one", execute=execute)["removed"]
        assert set(row["files"]) == {"made/", "unused.sqlite3", *(name.removesuffix("a.pyc") for name in caches)}
    call("restore", name="one")
    assert all((worker.path / name).read_text() == "mine" for name in own) and (worker.path / "made/a.js").exists()
    [row] = call("clean", target="one")["removed"]
    assert set(row["files"]) == {"made/", "unused.sqlite3"}
    assert other.path.exists()


def test_the_space_that_removed_worktrees_hold_is_shown_limited_and_purged(team, lab):
    lab.configure("[storage]\nrestore_gb = 0.005")
    team.ctx.config = global_config(os.environ)
    for name in ("old", "new"):
        team.worker(name).retire().write({"data": os.urandom(1_500_000).hex()})
        call("discard", target=name)
    assert [3e6 < each["bytes"] < 4e6 for each in call("list", removed=True)["removed"]] == [True, True]
    team.ctx.store.change("UPDATE removed_worktrees SET removed_at = removed_at - 2 * 86400")
    Duty(team.ctx).tick()
    planned = call("clean", purge=True, execute=False)
    assert "free the 3." in planned["would"] and "can no longer be restored: new." in planned["message"]
    assert call("clean", purge=True)["purged"] == ["new"] and call("restore", 4, name="new")
    assert lab.run("find", lab.home, "-size", "+2M").stdout == ""


def test_a_restore_leaves_a_newer_branch_and_worktree_of_the_same_name(team, lab):
    worker = team.submitted("one", {"a": "old"}).retire().write({"b": ""})
    call("discard", target="one")
    lab.git("worktree", "add", "-b", "rostra/one", lab.dir / "one")
    assert call("restore", name="one")["branch"] == "rostra/one-restored"
    assert worker.git("status", "--porcelain", "--branch") == "## rostra/one-restored\n?? b"
    assert lab.git("status", "--porcelain", "--branch", cwd=lab.dir / "one") == "## rostra/one"


@pytest.mark.parametrize("pruned", [False, True])
@pytest.mark.slow
def test_a_worktree_without_its_folder_is_discarded_and_restored(team, lab, pruned):
    worker = team.submitted("one", {"a": "work"}).retire()
    shutil.rmtree(worker.path)
    if pruned:
        lab.git("worktree", "prune")
    call("discard", target="one")
    collect_garbage(lab)
    call("restore", name="one")
    assert (worker.path / "a").read_text() == "work" and worker.git("status", "--porcelain") == ""


def test_what_is_not_rostras_stays(team, lab):
    lab.git("worktree", "add", "-b", "mine", lab.dir / "mine")
    assert call("discard", 5, target=str(lab.dir / "mine"))["reason_code"] == "made_by_hand"
    worker = team.submitted("one", {"a": ""})
    assert worker.call("discard", 6, target="one")["reason_code"] == "capability_denied"
    assert call("discard", 5, target="one")["reason_code"] == "assignment_open"
    WORKTREES.update(team.ctx.store, worker.retire().worktree, made_branch=False)
    call("discard", target="one")
    assert lab.git("show", "rostra/one:a") == "" and call("restore", name="one")["branch"] == "rostra/one"


def test_work_that_landed_elsewhere_is_cleaned_until_more_is_added(team, lab):
    one, two = (team.submitted(name, {name: ""}) for name in ("one", "two"))
    for each in (one, two):
        worktrees.record_landed_elsewhere(team.ctx, each.worktree, each.assignment.result)
    one.retire(), two.write({"more": ""}).submit().retire()
    assert [row["name"] for row in call("clean")["removed"]] == ["one"]


@pytest.mark.slow
def test_the_supervisor_deletes_what_has_expired(team, lab):
    old, new = (team.submitted(name, {name: ""}).retire() for name in ("old", "new"))
    call("discard", target="old"), call("discard", target="new")
    sql = "UPDATE removed_worktrees SET removed_at = removed_at - ? * 86400 WHERE worktree_id = ?"
    team.ctx.store.change(sql, 14.1, old.worktree.id), team.ctx.store.change(sql, 13.9, new.worktree.id)
    Duty(team.ctx).tick()
    assert [each.name for each in removed.list_restorable(team.ctx)] == ["new"]
    for folder in (
        old.path.parents[1] / ".removed",
        lab.repo / ".git/rostra/removed",
        team.ctx.path("snapshots"),
    ):
        assert os.listdir(folder) == [new.worktree.id]


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
@pytest.mark.parametrize("verb", ["discard", "restore"])
def test_killed_at_any_step_nothing_is_lost(team, lab, verb):
    worker = team.submitted("one", {"a": "1"}).retire().write({"staged": "1"})
    worker.git("add", "staged")
    before, matrix = describe(worker.write({"staged": "2"})), crashes.Matrix()
    arguments = {"discard": {"target": "one"}, "restore": {"name": "one"}}
    while True:
        if verb == "restore":
            call("discard", target="one")
        request = partial(call, verb, operation_id=new_id("op"), **arguments[verb])
        team.ctx.close()
        if not matrix.kill(request):
            break
        lab.git("worktree", "prune")
        collect_garbage(lab)
        if len(matrix.positions) % 2:
            Duty(team.ctx).tick()
        request()
        if verb == "discard":
            assert not worker.path.exists() and "\n" not in lab.git("worktree", "list") + lab.git("branch")
            call("restore", name="one")
        assert describe(worker) == before
    assert len(matrix.positions) >= 7


def test_an_ignored_folder_with_a_repository_in_it_is_kept(team, lab):
    team.commit({".gitignore": "build/\n.claude/\n"})
    worker = team.worker("one", {"build/CACHEDIR.TAG": "", ".claude/CACHEDIR.TAG": ""}).retire()
    worker.git("worktree", "add", ".claude/worktrees/sub")
    worker.write({".claude/worktrees/sub/work": "a subagent's"})
    assert call("clean")["removed"][0]["files"] == ["build/"]
    call("restore", name="one")
    assert (worker.path / ".claude/worktrees/sub/work").read_text() == "a subagent's"


def test_an_undo_keeps_what_a_filter_strips_and_writes_all_files_or_none(team, lab):
    for name, value in (("strip.clean", "grep -v output"), ("large.clean", "cat"), ("large.required", "true")):
        lab.git("config", f"filter.{name}", value)
    lab.git("config", "filter.large.smudge", "test ! -e $LAB_DIR/offline && cat")
    team.commit({".gitattributes": "*.nb filter=strip\n*.big filter=large\n", "a.nb": "code\n", "z.big": "old\n"})
    worker = team.worker("one").retire()
    checkpoints.take_checkpoint(team.ctx, worker.worktree, "start")
    before = files_in(worker.write({"a.nb": "more code\noutput of a long run\n", "z.big": "new\n", "b": ""}).path)
    offline = lab.write(lab.dir / "offline", "")
    assert call("undo", 5, target="one", to=0)["reason_code"] == "git_failed" and files_in(worker.path) == before
    offline.unlink()
    folder = Path(re.search(r"are in (\S+),", call("undo", target="one", to=0)["message"])[1])
    assert files_in(folder) == {folder / "a.nb": before[worker.path / "a.nb"]}
    assert (worker.path / "a.nb").read_text() == "code\n"
