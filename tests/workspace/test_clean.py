import shutil
import subprocess

import pytest

from rostra.engine.fleet.members import MEMBERS
from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.workspace.lifetime import cleaning
from tests.workspace.team import call, files_in


def list_orphaned(ctx):
    """The worktrees that were found to hold work, but no live member or open assignment."""
    where = f"verdict NOT IN (?, 'in_use', 'assigned', 'locked') AND {cleaning.RETIRED}"
    return cleaning.WORKTREES.select(ctx.store, where, cleaning.REMOVABLE)


def reasons(receipt):
    return {each["name"]: each["reason"] for each in receipt["removed"] + receipt["kept"]}


@pytest.mark.slow
def test_it_removes_what_has_landed_under_any_id(team, lab):
    team.commit({".gitignore": "cache\n"})
    names = ("rebased", "picked", "squashed", "deleted")
    rebased, picked, squashed, deleted = (team.submitted(name, {name: "1\n"}) for name in names)
    squashed.write({"squashed": "2\n"}).submit()
    empty = team.worker("empty", {"cache/CACHEDIR.TAG": ""})
    team.commit({"other": ""})
    rebased.integrate()
    deleted.integrate()
    lab.git("cherry-pick", picked.assignment.result)
    team.commit({"rebased": "changed since\n", "picked": "changed since\n", "squashed": "2\n"})
    shutil.rmtree(deleted.path)
    workers = [worker.retire() for worker in (rebased, picked, squashed, deleted, empty)]

    Duty(team.ctx).tick()
    assert len(cleaning.list_removable(team.ctx)) == 5 and list_orphaned(team.ctx) == []
    MEMBERS.update(team.ctx.store, empty.member, state="idle")
    Duty(team.ctx).tick()
    empty.write({"resumed": ""}).retire()
    Duty(team.ctx).tick()
    assert [each.name for each in list_orphaned(team.ctx)] == ["empty"]
    empty.write({"resumed": None})
    before = team.state()
    assert ["cache/"] in [each["files"] for each in call("clean", execute=False)["removed"]]
    assert team.state() == before
    assert len(call("clean")["removed"]) == 5
    assert not any(worker.path.exists() for worker in workers) and cleaning.list_removable(team.ctx) == []
    assert lab.git("branch", "--format=%(refname:short)") == "main" and "\n" not in lab.git("worktree", "list")


def test_an_ignored_file_written_as_soon_as_the_worktree_is_ready_counts_as_work(team):
    team.commit({".gitignore": "notes\n"})
    for number in range(5):
        team.worker(f"quick{number}", {"notes/x": "mine"}).retire()
    assert [each["files"] for each in call("clean", execute=False)["removed"]] == [[]] * 5


@pytest.mark.slow
def test_it_removes_nothing_unlanded_dirty_in_use_or_foreign(team, lab):
    team.commit({".gitignore": ".env\n"})
    lab.write(".env", "mine")
    lab.configure("[workspace]\ncopy = ['.env']")
    team.worker("assigned")
    team.worker("dirty", {"new": "work"}).retire("recovered")
    team.worker("copy_edited", {".env": "work"}).retire()
    team.submitted("not_landed", {"a": ""}).retire("canceled")
    team.submitted("switched", {"b": ""}).retire().git("switch", "--detach", "main")
    detached = team.worker("detached", {"c": ""})
    detached.git("switch", "--detach")
    detached.submit().retire()
    team.submitted("undone", {"d": "work"}).write({"d": None}).submit().retire()
    rewound = team.submitted("rewound", {"e": ""})
    rewound.integrate()
    lab.git("reset", "--hard", "HEAD~")
    rewound.retire()
    shutil.rmtree(team.submitted("deleted", {"f": ""}).retire().path)
    (team.worker("unreadable", {"g": ""}).retire().path / ".git").unlink()
    lab.git("worktree", "lock", team.worker("locked").retire().path)
    used, opened = team.worker("in_use").retire(), team.worker("opened").retire()
    lab.git("worktree", "add", "-b", "rostra/foreign", used.path.parent / "foreign")
    before = team.state(), files_in(used.path.parent)

    with (opened.path / "README.md").open() as file:
        process = subprocess.Popen(["sleep", "600"], cwd=used.path, stdin=file)
    try:
        receipt = call("clean")
    finally:
        process.kill()
        process.wait()
    unlanded = dict.fromkeys(("not_landed", "switched", "detached", "undone", "rewound", "deleted"), "not_landed")
    own = {name: name for name in ("assigned", "dirty", "copy_edited", "unreadable", "locked", "in_use")}
    assert reasons(receipt) == unlanded | own | {"opened": "in_use"}
    assert (team.state(), files_in(used.path.parent)) == before
    assert {each.name for each in list_orphaned(team.ctx)} == {*unlanded, "dirty", "copy_edited", "unreadable"}


@pytest.mark.slow
def test_it_looks_into_submodules(team, lab):
    lab.git("config", "--global", "protocol.file.allow", "always")
    lab.git("submodule", "add", lab.make_repo(lab.dir / "library"), "library")
    lab.git("config", "submodule.library.ignore", "all")
    lab.git("commit", "-m", "Add a library")
    lab.configure("[workspace]\nsetup = 'git submodule update --init'")
    team.worker("clean").retire()
    team.worker("dirty", {"library/new": "work"}).retire()
    stashed = team.worker("stashed", {"library/README.md": "work"}).retire()
    lab.git("stash", cwd=stashed.path / "library")
    assert reasons(call("clean")) == {"clean": "removable", "dirty": "dirty", "stashed": "submodule_work"}
