import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system import shell
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.lifetime import creation
from rostra.engine.workspace.worktrees import WORKTREES
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.workspace.team import call, files_in

ODD = ["-rf", "a b", "quo\"te's", "new\nline", "tab\t", "é☃", ":(glob)*", "*", "back\\slash"]


def test_copies_are_there_and_never_committed(team, lab):
    team.commit({"conf/tracked.local": "committed"})
    for name in (".env", "conf/deep/a.local", "conf/tracked.local", "private"):
        lab.write(name, "mine")
    lab.configure("[workspace]\ncopy = ['.env', 'conf/**/*.local', '../home', 'none*']")
    worker = team.worker("one")
    assert worker.worktree.copied == {".env", "conf/deep/a.local"}
    assert (worker.path / ".env").read_text() == "mine"
    assert (worker.path / "conf/tracked.local").read_text() == "committed"
    assert worktrees.is_clean(team.ctx, worker.worktree.path)
    worker.write({"work": "1", ".env": "edited"}).git("add", ".env")
    assert [file["path"] for file in worker.call("diff")["files"]] == ["work"]
    assert worker.call("commit", message="Work")["files"] == ["work"]
    assert worker.git("show", "--name-only", "--format=") == "work"
    assert worker.call("commit", message="Again")["reason_code"] == "nothing_to_commit"

    team.commit({".env": "tracked now", "conf/deep/a.local": "tracked now"})
    assert worker.call("sync", 5)["files"] == [".env"]
    worker.write({".env": None}).call("sync")
    assert (worker.path / "conf/deep/a.local").read_text() == "tracked now"


def test_racers_get_their_own_branch_and_port(team, lab):
    lab.git("branch", "rostra/same-lock/deeper")
    plans = [creation.plan_worktree(team.ctx, str(lab.repo), "same.lock", "main") for _ in range(4)]
    assert not os.path.exists(plans[0].path)

    def create(plan):
        with Context() as ctx:
            return creation.create_worktree(ctx, plan)

    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(create, plans))
    assert sorted(each.branch for each in made) == [f"rostra/same-lock-{n}" for n in range(2, 6)]
    assert len({each.port for each in made}) == 4
    team.commit({"later": ""})
    review = create(creation.plan_worktree(team.ctx, str(lab.repo), "review", made[0].base, detached=True))
    assert review.branch is None and worktrees.tip(team.ctx, review.path) == made[0].base != team.tip()


@pytest.mark.slow
def test_a_hung_setup_ends_whole_and_its_output_is_kept(team, lab):
    hang = "echo begun | tee half; trap '' TERM; timeout 600 sleep 600 & sleep 600"
    lab.configure(f'[workspace]\nsetup = "{hang}"\ntimeout_seconds = 1')
    with pytest.raises(Refused) as raised:
        creation.create_worktree(team.ctx, creation.plan_worktree(team.ctx, str(lab.repo), "one", "main"))
    assert (raised.value.reason_code, raised.value.fields["output"]) == ("setup_timeout", "begun\n")
    assert [(each.state, each.setup_output) for each in WORKTREES.select(team.ctx.store)] == [("failed", "begun\n")]
    until(lambda: not list(lab.processes()))
    assert len(call("clean")["removed"]) == 1


def test_a_commands_output_is_bounded_and_it_gets_no_token(lab):
    env = lab.env | {"ROSTRA_TOKEN": "x", "GIT_DIR": "/nowhere"}
    ran = shell.run('echo "[$ROSTRA_TOKEN$GIT_DIR]"; cat; seq 500000; sleep 600 & exit 3', str(lab.repo), env, 60)
    assert ran.exit_code == 3 and len(ran.output) < 25 * 1024
    assert ran.output.startswith("[]\n1\n") and ran.output.endswith("500000\n") and "bytes left out" in ran.output


def test_settings_variables_and_odd_names_change_nothing(team, lab, monkeypatch):
    other = lab.make_repo(lab.dir / "other")
    hook = lab.write(lab.dir / "hooks/post-commit", f"#!/bin/sh\ntouch {lab.dir}/hooked\nexit 1\n")
    hook.chmod(0o755)
    for name in ("pre-commit", "post-checkout", "post-merge", "reference-transaction"):
        shutil.copy(hook, hook.parent / name)
    settings = (
        f"[core]\nhooksPath = {hook.parent}\nquotePath = true\n[color]\nui = always\ndiff = always\n"
        "[diff]\nnoprefix = true\nexternal = false\nrenames = false\n[commit]\ngpgSign = true\n[gpg]\nprogram = false\n"
        "[merge]\nff = false\nverifySignatures = true\n[status]\nshowUntrackedFiles = no\n"
        "[user]\nuseConfigOnly = true\n"
        '[branch "main"]\nmergeOptions = --squash\n[branch "rostra/one"]\nmergeOptions = --no-commit\n'
    )
    lab.write(lab.home / ".gitconfig", settings)
    lab.configure("[workspace]\nhooks = false\nsign = false")
    lab.git("-c", "core.hooksPath=/dev/null", "tag", "main")
    untouched = files_in(other / ".git")
    for name, value in (("GIT_DIR", ".git"), ("GIT_WORK_TREE", ""), ("GIT_INDEX_FILE", ".git/index")):
        monkeypatch.setenv(name, str(other / value))
    names = [*ODD, os.fsdecode(b"latin\xe9")]
    one, two = team.worker("one", {name: f"{name!a}\n" for name in names}), team.submitted("two", {"b": ""})
    diff = one.call("diff")
    assert sorted(file["path"] for file in diff["files"]) == sorted([*ODD, "latin\\xe9"])
    assert "+++ b/é☃\n" in diff["text"] and "␛" not in diff["text"]
    assert [file["path"] for file in one.call("diff", path=["*"])["files"]] == ["*"]
    one.commit("--amend\n\n# $(true)")
    two.integrate()
    assert one.call("sync")["reason_code"] == "synced" and worktrees.is_clean(team.ctx, one.worktree.path)
    one.submit().integrate()
    assert {*names, "b"} < set(os.listdir(lab.repo)) and lab.git("status", "--porcelain", "-uall") == ""
    assert not (lab.dir / "hooked").exists() and files_in(other / ".git") == untouched


def test_reads_leave_the_repository_as_it_was(team, lab):
    one, two = team.worker("one", {"new": "1"}), team.worker("two", {"new": "2"})
    os.utime(one.path / "README.md", (1, 1))
    # Taking a lock, even for a moment, changes the time of its folder.
    own = [lab.repo / ".git", *(lab.repo / ".git/worktrees").iterdir()]
    before = files_in(lab.repo / ".git"), [folder.stat().st_mtime_ns for folder in own]

    def read():
        assert not worktrees.is_clean(team.ctx, one.worktree.path)
        assert "+1" in call("diff", assignment=one.id)["text"]
        assert call("conflicts")["conflicts"][0]["paths"] == ["new"]
        assert two.call("commit", execute=False, message="Work")["files"] == ["new"]

    read()
    assert (files_in(lab.repo / ".git"), [folder.stat().st_mtime_ns for folder in own]) == before
    for folder in own:
        (folder / "index.lock").touch()
    read()


def test_commit_takes_every_kind_of_change_in_the_callers_worktree_only(team, lab):
    team.commit({"file": "1", "folder/a": "1", "linked/a": "1", "manual": "<<<<<<< example\nold\n"})
    one, two = (
        team.worker("one", {"file": None, "file/inside": "2", "manual": "<<<<<<< example\nmine\n"}),
        team.worker("two"),
    )
    for name in ("folder", "linked"):
        shutil.rmtree(one.path / name)
    one.write({"folder": "2"})
    (one.path / "linked").symlink_to("file")
    lab.make_repo(one.path / "nested")
    assert one.call("commit", 5, message="Work")["reason_code"] == "nested_repository"
    shutil.rmtree(one.path / "nested/.git")
    assert two.call("commit", 6, message="Work", assignment=one.id)["reason_code"] == "not_your_worktree"
    assert call("commit", 5, message="Work")["reason_code"] == "no_worktree"
    one.call("commit", 2, message=" \n")
    team.commit({"manual": "<<<<<<< example\ntheirs\n"})
    assert one.call("sync", 5)["reason_code"] == "dirty_worktree"
    one.commit()
    assert one.git("status", "--porcelain") == ""
    assert one.call("sync")["files"] == ["manual"]
    one.write({"manual": "<<<<<<< example\nmine\n"}).commit()
    assert one.call("sync")["reason_code"] == "up_to_date"


def test_diff_pages_and_shows_what_was_submitted(team, lab):
    team.commit({"old": "moved\n" * 20})
    lines = "".join(f"line {n}\n" for n in range(15000))
    worker = team.worker(
        "one", {"big": lines, "old": None, "renamed": "moved\n" * 20, "blob": "\0", "README.md": "\x1b[2J"}
    )
    team.commit({"of-others": "x"})
    pages = [call("diff", assignment=worker.id)]
    assert [tuple(file.values())[:5] for file in pages[0]["files"]] == [
        ("README.md", "modified", 1, 1, None),
        ("big", "added", 15000, 0, None),
        ("blob", "added", None, None, None),
        ("renamed", "renamed", 0, 0, "old"),
    ]
    while pages[-1]["has_more"]:
        pages.append(call("diff", assignment=worker.id, after=pages[-1]["next_cursor"]))
    whole = "".join(page["text"] for page in pages)
    assert len(pages) == 3 and lines.replace("line", "+line") in whole and "\x1b" not in whole
    call("diff", 2, assignment=worker.id, after="junk")
    worker.submit().write({"afterwards": ""})
    assert worker.call("diff", 5, after=pages[0]["next_cursor"])["reason_code"] == "diff_changed"
    worker.integrate()
    assert call("diff", assignment=worker.id)["files"] == pages[0]["files"]


def test_diff_of_a_folder_with_no_commit_or_no_git(lab, monkeypatch):
    monkeypatch.chdir(lab.write(lab.dir / "young/a", "1\n").parent)
    assert call("diff", 5)["reason_code"] == "not_a_repository"
    lab.git("init", "-q", cwd=lab.dir / "young")
    assert [file["path"] for file in call("diff")["files"]] == ["a"]


@pytest.mark.slow
def test_members_with_worktrees_collide_commit_and_are_cleaned(lab):
    use_standin(lab)
    lab.configure("[workspace]\nsetup = 'echo $ROSTRA_PORT > ../$ROSTRA_PORT'")
    create = ("member", "create", "--coding-agent", "standin", "--worktree")
    assert not os.path.exists(lab.rostra(*create, "one")["worktree"])
    one, two = (lab.rostra(*create, name, "-x") for name in ("one", "two"))
    assert (one["branch"], one["cwd"]) == ("rostra/one", one["worktree"])
    lab.write(Path(two["cwd"], "port"), "uncommitted\n")
    work = "LAB:run=echo $ROSTRA_PORT > port && rostra workspace commit --message Port -x"
    lab.rostra("handoff", "one", "--prompt-file", "-", "--wait", "0", "-x", stdin=work)
    until(lambda: lab.git("log", "-1", "--format=%s", "rostra/one") == "Port")
    assert Path(one["cwd"], "..", lab.git("show", "rostra/one:port")).exists()
    assert "+uncommitted" in lab.rostra("workspace", "diff", "two")["text"]
    with Context() as ctx:
        until(lambda: ctx.store.value("SELECT paths FROM conflicts") == '["port"]')
    Path(two["cwd"], "port").unlink()
    assert lab.rostra("workspace", "clean", "-x")["removed"] == []
    lab.rostra("member", "stop", "two", "-x")
    assert [each["name"] for each in lab.rostra("workspace", "clean", "-x")["removed"]] == ["two"]
