"""Repositories and machines that are not as a fresh `git init` leaves them."""

import os
import shlex
import sys
from pathlib import Path

import pytest

from rostra.engine.context import supervisor_control
from tests.conftest import unavailable
from tests.lab import seal
from tests.lab.fleet import call, reach
from tests.lab.standin import use_standin
from tests.work import team as crew
from tests.workspace import layouts


@pytest.fixture(autouse=True)
def unsupervised(lab, monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    use_standin(lab)


def find_problems():
    return {each["name"]: each for each in call("doctor")["checks"] if each["status"] in ("warning", "error")}


@pytest.mark.slow
@pytest.mark.parametrize("layout", layouts.LAYOUTS[1:])
def test_a_worker_works_wherever_git_keeps_the_repository(lab, layout):
    project = layouts.arrange(lab, layout)
    lab.write("Makefile", "test:\n\ttest -e .env && test ! -e bad\n")
    lab.run("sh", "-c", "git add . && git commit -qm Make && echo secret > .env")
    assert call("init")["file"] == str(lab.repo / "rostra.toml")
    worker = crew.spawn(crew.create())
    assert Path(worker["worktree"], ".env").exists() and "GIT_CONFIG_PARAMETERS" in crew.process(worker).environ()
    crew.submit(worker, "README.md")
    lab.git("update-index", "--skip-worktree", "README.md")
    mine = lab.write("README.md", "mine")
    assert call("workspace integrate", 5, target="worker-1")["files"] == ["README.md"]
    mine.write_text("lab\n")
    lab.git("update-index", "--no-skip-worktree", "README.md")
    assert call("workspace integrate", target="worker-1")["validated"] and mine.read_text() == "done\n"

    os.chdir(worker["worktree"])
    assert [run["project"] for run in call("run list")["runs"]] == [str(project)]
    assert [each["name"] for each in call("workspace list")["worktrees"]] == ["worker-1"]
    os.chdir(lab.repo)
    call("stop")
    call("task close", None, task="1", summary="Done.")
    idea = call("member create", name="idea", coding_agent="standin", worktree=True)["worktree"]
    Path(idea, "bad").touch()
    assert call("workspace check", 5, target="idea")["reason_code"] == "validate_failed"
    call("workspace discard", target="idea")
    call("workspace restore", name="idea")
    assert lab.git("status", "--porcelain", cwd=idea) == "?? .env\n?? bad"


@pytest.mark.slow
@pytest.mark.parametrize("in_worktree", [True, False])
def test_a_renamed_repository_is_named_with_its_worker_and_the_remedy(lab, in_worktree):
    worker = crew.spawn(crew.create()) if in_worktree else call("member create", name="ada", coding_agent="standin")
    name = reach(worker["member_id"], state="idle")["name"]
    lab.run("cp", "-a", lab.repo, lab.dir / "copy")
    os.chdir(lab.dir / "copy")
    assert "project_moved" not in find_problems()

    os.chdir(renamed := lab.repo.rename(lab.dir / "renamed"))
    stopped, found = call("stop"), find_problems()["project_moved"]
    assert (stopped["reason_code"], stopped["status"]) == ("project_moved", "warning")
    remedy = shlex.join(["mv", str(renamed), str(lab.repo)])
    for text in (stopped["message"], found["message"] + found["remedy"], call("workspace list")["message"]):
        assert name in text and remedy in text and f"rostra member stop {worker['member_id']} -x" in text
    lab.run(*shlex.split(remedy), cwd=lab.dir)
    assert "project_moved" not in find_problems() and call("stop")["stopped"] == [name]


@pytest.fixture
def fill_disk(lab):
    """Puts the store, the worktrees and git's folder on a small disk. Gives a function that fills it."""
    if not seal.has_namespaces():
        unavailable("A small disk is mounted inside Linux namespaces, which are not to be had here.")
    (disk := lab.dir / "disk").mkdir()
    lab.run("mount", "-t", "tmpfs", "-o", "size=8m", "small", disk)
    lab.configure(f'[storage]\npath = "{disk}/store.db"')
    lab.run("sh", "-c", f"mv .git {disk}/git && echo 'gitdir: {disk}/git' > .git")
    yield lambda: lab.run("sh", "-c", f"cat /dev/zero >> {disk}/filler", check=False)
    lab.run("umount", "--lazy", disk)


@pytest.mark.slow
def test_stop_and_clean_run_on_a_full_disk(lab, fill_disk):
    lab.write(".gitignore", "build/\n")
    lab.run("sh", "-c", "git add . && git commit -qm Ignore")
    made = [call("member create", name=name, coding_agent="standin", worktree=True) for name in ("done", "busy")]
    done, busy = (Path(each["worktree"]) for each in made)
    lab.write(done / "build/large", "x" * 1_000_000), lab.write(busy / "work", "not committed")
    fill_disk()
    assert call("task create", 7, title="New")["reason_code"] == "disk_full" and "disk" in find_problems()
    stopped = call("stop")
    assert (stopped["status"], stopped["stopped"]) == ("ok", ["done", "busy"])
    fill_disk()
    assert [each["name"] for each in call("workspace clean")["removed"]] == ["done"]
    call("task create", title="There is room again")
    call("workspace restore", name="done")
    assert (busy / "work").read_text() == "not committed" and (done / "README.md").exists()


@pytest.mark.slow
def test_stop_ends_the_agents_even_with_no_spare_space(lab, fill_disk):
    worker = crew.spawn(crew.create())
    process = crew.process(worker)
    (lab.dir / "disk/store.db.spare").unlink()
    fill_disk()
    stopped = call("stop")
    assert (stopped["stopped"], stopped["warnings"]) == (["worker-1"], ["not_recorded"])
    assert not process.is_running() or process.status() == "zombie"
    (lab.dir / "disk/filler").unlink()
    assert call("stop")["state"] == "stopped"


def test_doctor_names_each_setting_of_the_repository_that_limits_worktrees(lab, monkeypatch):
    usual = set(find_problems())
    lab.write(".gitattributes", "*.md filter=large\n")
    lab.git("update-index", "--add", "--cacheinfo", f"160000,{lab.git('rev-parse', 'HEAD')},vendor")
    settings = {"filter.large.smudge": "not-installed --x", "filter.large.required": "true"}
    for name, value in (settings | {"core.logAllRefUpdates": "false"}).items():
        lab.git("config", name, value)
    lab.write("env/bin/python", f'#!/bin/sh\nexec {sys.executable} "$@"\n').chmod(0o755)
    record = f'{{"url": "{lab.repo.as_uri()}", "dir_info": {{"editable": true}}}}'
    lab.write("env/lib/python3/site-packages/shop-1.dist-info/direct_url.json", record)
    monkeypatch.setenv("PATH", f"{lab.repo}/env/bin:{lab.env['PATH']}")
    lab.configure("[workspace]\nvalidate = 'python -I -m pytest'")
    found = {name: each["message"] + each["remedy"] for name, each in find_problems().items() if name not in usual}
    expected = {
        "filter": "filter.large.smudge",
        "submodules": "vendor",
        "reflog": "core.logAllRefUpdates",
        "validate": "python -I",
    }
    assert found.keys() == expected.keys() and all(expected[name] in found[name] for name in found)
