"""`setup` runs once for each state of its inputs, and what it made is never stale or shared."""

import os
import random
import shutil
import threading
from pathlib import Path

import psutil
import pytest

from rostra.engine.context import Context
from rostra.engine.supervisor.duties import spares as duty
from rostra.engine.workspace.checks import scratch
from rostra.engine.workspace.lifetime import creation, setup_keys, spares
from rostra.engine.workspace.worktrees import WORKTREES
from tests.lab import fleet
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.workspace.team import call

INSTALL = "mkdir -p deps/lib && cp lock deps/lib/version && echo $PWD > deps/home && ln -s lib deps/link"


@pytest.fixture
def project(lab, team):
    """A project whose `setup` notes each run, and which makes a folder that works only where it was made."""

    def configure(validate="true", inputs='["lock"]', more="", setup=INSTALL):
        keys = {"setup": f"echo $PWD >> {lab.dir}/setups; {setup}", "teardown": f"echo $PWD >> {lab.dir}/teardowns"}
        table = "".join(f"{key} = '''{value}'''\n" for key, value in (keys | {"validate": validate}).items())
        table += f"setup_inputs = {inputs}\n" * bool(inputs) + more
        lab.write("rostra.toml", f"[workspace]\n{table}")
        fleet.call("config trust")

    team.commit({"lock": "1\n", ".gitignore": "deps\n.env\nrostra.toml\n", "src/a": "a\n"})
    lab.configure("[sandbox]\nenabled = false")
    return configure


def read_log(lab, name):
    return (lab.dir / name).read_text().split() if (lab.dir / name).exists() else []


def tend_spares():
    with Context(supervisor=True) as ctx:
        tending = duty.Duty(ctx)
        while tending.tick():
            pass
        return WORKTREES.select(ctx.store, "kind = 'spare'")


def test_checks_share_one_setup_until_an_input_changes(lab, team, project):
    worker = team.worker("one")
    project('cmp lock deps/lib/version && test "$(cat deps/home)" = "$PWD" && cat src/a')
    for text in ("b", "c"):
        worker.write({"src/a": text})
        assert call("check", target="one")["output"] == text
    assert len(read_log(lab, "setups")) == 1
    worker.write({"lock": "2\n"})
    call("check", target="one")
    worker.write({"lock": "1\n"})
    call("check", target="one")
    assert len(read_log(lab, "setups")) == 2 and not read_log(lab, "teardowns")
    assert [each["name"] for each in call("clean")["kept"]] == ["one"]
    call("clean", purge=True)
    assert sorted(read_log(lab, "teardowns")) == sorted(read_log(lab, "setups"))
    assert len(lab.git("worktree", "list").splitlines()) == 2


@pytest.mark.parametrize(
    ("inputs", "setup", "warned"),
    [("", INSTALL, False), ('["lok"]', INSTALL, True), ('["lock"]', f"{INSTALL}; echo built >> README.md", True)],
)
def test_setup_runs_on_each_change_if_its_result_cannot_be_trusted(lab, team, project, inputs, setup, warned):
    worker = team.worker("one")
    project("cmp src/a deps/built", inputs, setup=f"{setup}; cp src/a deps/built")
    for text in ("b", "c"):
        worker.write({"src/a": text})
        assert ("setup_not_reused" in call("check", target="one").get("warnings", ())) == warned
    assert len(read_log(lab, "teardowns")) == len(read_log(lab, "setups"))


MISCHIEF = (
    "echo 1 > deps/new",
    "mkdir -p deps/lib/more/deep",
    "touch -r deps/home /tmp/t$$; echo 2 > deps/lib/version; touch -r /tmp/t$$ deps/lib/version; rm /tmp/t$$",
    "rm -rf deps/lib",
    "rm -rf deps",
    "rm -rf deps src; ln -s /etc deps",
    "chmod 500 deps",
    "ln -sfn .. deps/link",
    "echo x >> README.md; git update-index --assume-unchanged README.md",
    "echo x > stray; git add stray; git commit -qm Stray",
    "echo KEY=2 > .env",
    "git init -q inner",
    "git update-index --skip-worktree src/a; rm src/a",
    "rm .git",
)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_check_leaves_reaches_the_next(lab, team, project, seed):
    worker, script = team.worker("one", {"new": "1\n"}), lab.dir / "mischief"
    lab.write(".env", "KEY=1\n")
    look = "find . -printf '%p %y %m %l\\n' | sort; cat .env README.md deps/lib/version; git status -s; git ls-files -v"
    project(f"{look}; sh {script} >/dev/null 2>&1; true", more='copy = [".env"]')
    seen = set()
    for first in (*MISCHIEF[seed::3], "true"):
        lab.write(script, "\n".join([first, *random.Random(f"{seed}{first}").sample(MISCHIEF[:-2], 2)]))
        seen.add(call("check", target=worker.member.name)["output"])
    assert len(seen) == 1 and "./deps/lib/version f" in seen.pop() and len(read_log(lab, "setups")) == 1


def test_what_checks_share_is_not_set_up_by_the_code_of_one_change(lab, team, project):
    team.commit({"install": "true\n"})
    team.worker("one", {"install": "touch deps/passes\n"}), team.worker("two", {"src/a": "b"})
    project("test -e deps/passes", setup=f"{INSTALL}; sh install")
    call("check", None, target="one")
    assert call("check", 5, target="two")["reason_code"] == "validate_failed"


def test_a_changed_copy_or_command_is_set_up_anew(lab, team, project):
    team.worker("one", {"new": ""}), lab.write(".env", "1")
    project("cat .env", more='copy = [".env"]')
    call("check", target="one"), lab.write(".env", "2")
    assert call("check", target="one")["output"] == "2"
    project("cat deps/more", more='copy = [".env"]', setup=f"{INSTALL}; printf 3 > deps/more")
    assert call("check", target="one")["output"] == "3"
    assert len(read_log(lab, "setups")) - len(read_log(lab, "teardowns")) == min(3, scratch.count_slots())


def test_an_agent_gets_the_spare_and_no_one_else_does(lab, team, project):
    project("cat deps/lib/version", setup=f"{INSTALL}; nice > deps/nice")
    assert tend_spares() == [], "the project is not in use"
    first = team.worker("one", {"deps/lib/version": "spoilt"})
    (spare,) = tend_spares()
    tip = team.commit({"src/a": "later\n"})
    assert tend_spares() == [spare]
    second = team.worker("two")
    assert (str(second.path), second.worktree.port) == (spare.path, spare.port) and len(read_log(lab, "setups")) == 2
    assert (second.git("rev-parse", "HEAD"), second.git("branch", "--show-current")) == (tip, "rostra/two")
    assert [(second.path / "deps" / name).read_text() for name in ("lib/version", "nice")] == ["1\n", "19\n"]
    assert not second.git("status", "--porcelain") and team.worker("three").path not in (first.path, second.path)
    assert [each["name"] for each in call("list")["worktrees"]] == ["one", "two", "three"]
    second.write({"deps/lib/version": "spoilt", "new": ""})
    assert call("check", target="two")["output"] == "1\n"


def test_a_spare_that_no_longer_serves_is_torn_down(lab, team, project, monkeypatch):
    project(), team.worker("one")
    (old,) = tend_spares()
    team.commit({"lock": "2\n"})
    assert (team.worker("two").path / "deps/lib/version").read_text() == "2\n"
    (new,) = tend_spares()
    assert read_log(lab, "teardowns") == [old.path] and Path(new.path, "deps/lib/version").read_text() == "2\n"
    project(more="spare = false")
    assert tend_spares() == []
    project()
    assert tend_spares()
    lab.write("rostra.toml", (lab.repo / "rostra.toml").read_text().replace("mkdir", "touch x; mkdir"))
    assert tend_spares() == [], "its table is not trusted"
    project(), tend_spares(), monkeypatch.setattr(spares, "RECENT_SECONDS", 0)
    assert tend_spares() == [] and len(lab.git("worktree", "list").splitlines()) == 3


@pytest.mark.parametrize("gone", ["deps/lib", ""])
def test_a_spare_that_someone_has_deleted_from_is_set_up_again(lab, team, project, gone):
    project(), team.worker("one")
    shutil.rmtree(Path(tend_spares()[0].path, gone))
    (spare,) = tend_spares()
    second = team.worker("two")
    assert str(second.path) == spare.path and (second.path / "deps/lib/version").exists()


def test_a_fork_that_gets_the_spare_does_not_blame_setup_for_its_files(lab, team, project):
    project()
    work = team.worker("one", {"new": "1"}).commit()
    (spare,) = tend_spares()
    fork = creation.create_worktree(team.ctx, creation.plan_worktree(team.ctx, team.ctx.project, "fork"), files=work)
    assert fork.path == spare.path and Path(fork.path, "new").exists() and not team.ctx.warnings


def test_a_package_managers_new_file_or_a_new_install_script_counts_as_an_input(lab, team, project):
    def compute_key(files):
        return setup_keys.compute_key(team.ctx, team.ctx.project, team.commit(files))

    project(inputs='["**/package.json"]', setup="true && npm ci")
    first = compute_key({"package.json": "{}"})
    assert first == compute_key({"gen.js": ""}) != compute_key({".npmrc": "omit=dev"})
    assert compute_key({"package.json": '{"scripts": {"postinstall": "node gen.js"}}'}) is None
    project(inputs='["**/package.json", "gen.js"]', setup="true && npm ci")
    assert None is not compute_key({"other": ""}) != compute_key({"gen.js": "1"})


def test_a_spare_that_fails_is_not_tried_again_at_once_or_given_out(lab, team, project):
    project(setup=f'{INSTALL}; [ "$(nice)" != 19 ] || {{ echo no database; exit 1; }}'), team.worker("one")
    (spare,) = tend_spares()
    assert tend_spares() == [spare] and str(team.worker("two").path) != spare.path
    assert "no database" in str(fleet.call("doctor", code=None)["checks"])


def test_a_spare_is_set_up_in_the_sandbox(lab, team, project):
    project(setup=f"{INSTALL}; touch {lab.repo}/outside || true"), team.worker("one")
    os.unlink(lab.repo / "outside")
    config = Path(lab.env["HOME"], ".config/rostra/config.toml")
    config.write_text(config.read_text().replace("enabled = false", ""))
    assert [each.state for each in tend_spares()] == ["ready"] and not (lab.repo / "outside").exists()


def test_files_that_are_linked_from_a_store_are_not_shared(lab, team, project):
    lab.write(store := lab.dir / "store", "1")
    project(setup=f"mkdir deps && ln {store} deps/a")
    first, second = team.worker("one"), team.worker("two")
    with open(first.path / "deps/a", "a") as file:
        file.write("2")
    assert store.read_text() == (second.path / "deps/a").read_text() == "1"


def is_running(pid_file):
    pid = int(until(lambda: pid_file.exists() and pid_file.read_text()))
    return psutil.pid_exists(pid) and psutil.Process(pid).status() != "zombie"


def test_a_daemon_ends_with_its_check_and_that_of_setup_with_its_worktree(lab, team, project):
    def start(name):
        return f"setsid sh -c 'echo $$ > {lab.dir}/{name}; exec sleep 999' >/dev/null 2>&1 & sleep 0.3"

    project(start("of-check"), setup=start("of-setup-${PWD##*/}"))
    worker = team.worker("one", {"new": ""})
    call("check", target="one")
    assert not is_running(lab.dir / "of-check") and is_running(lab.dir / "of-setup-validate")
    worker.write({"new": None}).retire()
    assert [each["name"] for each in call("clean")["removed"]] == ["one"]
    assert not is_running(lab.dir / "of-setup-one") and read_log(lab, "teardowns") == [str(worker.path)]
    call("restore", name="one")
    assert is_running(lab.dir / "of-setup-one"), "what `teardown` dropped is set up again"


def test_a_failed_teardown_is_told_and_keeps_nothing(lab, team):
    lab.write("rostra.toml", '[workspace]\nteardown = "echo no such database; exit 3"\n'), fleet.call("config trust")
    team.worker("one").retire()
    receipt = call("discard", target="one")
    assert receipt["warnings"] == ["teardown_failed"] and "exited with 3: no such database" in receipt["message"]


def test_checks_queue(lab, team, project, monkeypatch):
    monkeypatch.setattr(scratch, "count_slots", lambda: 2)
    names = [team.worker(f"w{n}", {f"new{n}": ""}).member.name for n in range(5)]
    project(f"echo + >> {lab.dir}/log; sleep 0.5; echo - >> {lab.dir}/log")
    threads = [threading.Thread(target=call, args=["check"], kwargs={"target": name}) for name in names]
    [each.start() for each in threads], [each.join() for each in threads]
    log = read_log(lab, "log")
    assert len(log) == 10 and max(log[:at].count("+") - log[:at].count("-") for at in range(10)) <= 2
    assert len(read_log(lab, "setups")) <= 2


def test_a_setup_shows_while_it_runs_and_can_be_run_again(lab, team, project):
    gate, told = lab.dir / "gate", []
    project(setup=f"echo fetching; until [ -e {gate} ]; do sleep 0.1; done; echo half > deps; exit $(cat {gate})")

    def create():
        with Context(progress=told.append) as ctx, pytest.raises(Exception, match="member create --dir"):
            ctx.begin_executing()
            creation.create_worktree(ctx, creation.plan_worktree(ctx, ctx.project, "one"))

    def read_row():
        return next(iter(call("list", cached=True)["worktrees"]), {})

    (thread := threading.Thread(target=create)).start()
    until(lambda: read_row().get("setup_output") == "fetching")
    assert read_row()["setup"] == "running" and told[-1].endswith("s: fetching")
    refusal = fleet.call("member create", code=5, dir=(path := read_row()["path"]))
    assert refusal["reason_code"] == call("run", 5, target="one", setup=True)["reason_code"] == "setup_running"
    lab.write(gate, "1"), thread.join()
    lab.write(f"{path}/src/a", "b\n"), team.commit({"src/a": "c\n"})
    (row,) = call("list")["worktrees"]
    assert (row["setup"], row["added"], row["conflicts"]) == ("failed", 1, ["src/a"])
    assert fleet.call("member create", code=None, dir=path, coding_agent="claude")["status"] != "ok"
    lab.write(gate, "0")
    assert call("run", target="one", setup=True)["reason_code"] == "set_up" and read_row()["setup"] is None


def test_worktreeinclude_names_more_ignored_files_to_copy(lab, team):
    team.commit({".gitignore": "*.local\ncache\n", ".worktreeinclude": "\ufeff*.local\r\n!b.local\r\n\r\nnotes\r\n"})
    for name in ("a.local", "b.local", "deep/c.local", "notes", "cache"):
        lab.write(name, "1")
    worker = team.worker("one")
    assert worker.worktree.copied == {"a.local", "deep/c.local"} and (worker.path / "deep/c.local").exists()


@pytest.mark.slow
def test_a_member_that_runs_is_no_leftover(lab):
    use_standin(lab)
    folder = fleet.call("member create", name="first", coding_agent="standin", worktree=True)["cwd"]
    fleet.call("member create", name="second", coding_agent="standin", dir=folder)
    fleet.call("member stop", target="first")
    assert [each["reason"] for each in call("clean")["kept"]] == ["in_use"]
    shutil.rmtree(folder), call("restore", name="first")
    assert fleet.row("second")["state"] == "idle"


EDITS = {
    "tracked": "echo mine > src/a",
    "new": "echo mine > notes",
    "copied": "echo mine > .env",
    "committed": "echo mine > src/a && git commit -qam mine",
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("kind", ["spare", "check"])
def test_what_a_person_writes_in_a_prepared_worktree_stays_theirs(lab, team, project, kind, edit):
    worker = team.worker("one")
    lab.write(".env", "A=1")
    project("! grep -r mine src .env notes -s", more='copy = [".env"]')
    worker.write({"src/a": "b"})
    call("check", target="one")
    tend_spares()
    with Context() as ctx:
        theirs = WORKTREES.first(ctx.store, "kind = ?", kind).path
    lab.run("sh", "-c", EDITS[edit], cwd=theirs)
    with Context() as ctx:
        assert creation.create_worktree(ctx, creation.plan_worktree(ctx, str(lab.repo), "two")).path != theirs
    worker.write({"src/a": "c"})
    call("check", target="one")
    tend_spares()
    call("clean", purge=True)
    assert lab.run("grep", "-rl", "mine", ".", cwd=theirs).stdout
    assert [each["path"] for each in call("list")["worktrees"] if each["made_by_hand"]] == [theirs]
    assert theirs not in read_log(lab, "teardowns")
