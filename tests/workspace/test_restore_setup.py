"""A restore whose `setup` fails or is cut off says so, can be finished, and loses no ignored file."""

import re
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.system.ids import new_id
from tests.lab import crashes, fleet
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.workspace.team import call

SETUP = """mkdir -p local made node_modules; touch node_modules/b; echo new | tee dev.db later.db .env local/.env
echo half >made/a; touch $LAB_DIR/began
while test -e $LAB_DIR/slow; do sleep 0.05; done; test ! -e $LAB_DIR/offline && echo whole >made/a"""

MINE = ("dev.db", ".env", "local/.env")


@pytest.fixture
def path(team, lab):
    team.commit({".gitignore": "*.db\n.env\nlocal/\nmade/\nnode_modules/\n"})
    lab.write(".env", "copied"), lab.write("local/.env", "copied")
    lab.configure(f"[workspace]\ncopy = ['.env', 'local/.env']\nsetup = '''{SETUP}'''")
    worker = team.worker("one").retire()
    time.sleep(0.02)
    worker.write(dict.fromkeys(MINE, "mine"))
    call("discard", target="one")
    (lab.dir / "began").unlink()
    return worker.path


def holds_mine(folder):
    return all((folder / name).read_text() == "mine" for name in MINE)


def test_what_the_user_wrote_outlasts_the_setup_of_each_restore(path):
    for _ in range(2):
        assert "as they were" in call("restore", name="one")["message"] and holds_mine(path)
        assert set(call("discard", target="one")["files"]) == {"made/", "node_modules/", "later.db"}


def test_what_someone_writes_during_setup_is_kept_and_other_files_stay_open(lab, path):
    offline = lab.write(lab.dir / "offline", "")
    call("restore", name="one")
    offline.unlink(), (lab.dir / "began").unlink()
    slow = lab.write(lab.dir / "slow", "")
    with open(path / "open.db", "w") as held, ThreadPoolExecutor() as other:
        restore = other.submit(call, "restore", name="one")
        until((lab.dir / "began").exists)
        (path / "dev.db").write_text("during"), slow.unlink()
        kept = Path(re.search(r"during `setup` is in (\S+)\.", restore.result()["message"])[1])
        held.write("after")
    assert [(kept / "dev.db").read_text(), (path / "open.db").read_text()] == ["during", "after"] and holds_mine(path)


def test_a_log_that_setup_leaves_is_not_applied_to_the_users_database(team, lab):
    script = """import os, sqlite3
db = sqlite3.connect("app.db")
db.executescript("PRAGMA journal_mode = WAL; DROP TABLE IF EXISTS t; CREATE TABLE t (x)")
os._exit(0)
"""
    team.commit({".gitignore": "*.db*\nnode_modules/\n", "seed.py": script})
    lab.configure(f"[workspace]\nsetup = 'mkdir -p node_modules; touch node_modules/a; {sys.executable} seed.py'")
    database = team.worker("one").retire().path / "app.db"
    assert database.with_name("app.db-wal").exists()
    time.sleep(0.02)
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("INSERT INTO t VALUES (42)")
    call("discard", target="one"), call("restore", name="one")
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("SELECT x FROM t").fetchall() == [(42,)]


def read_setup():
    return [each["setup"] for each in call("list")["worktrees"]]


@pytest.mark.parametrize(
    ("verb", "arguments"), [("restore", {"name": "one"}), ("run", {"target": "one", "setup": True})]
)
def test_a_setup_that_failed_is_shown_and_finished(lab, path, verb, arguments):
    offline = lab.write(lab.dir / "offline", "")
    receipt = call("restore", name="one")
    assert "setup_failed" in receipt["warnings"] and "come from a new" not in receipt["message"]
    assert read_setup() == ["failed"] and holds_mine(path)
    use_standin(lab)
    started = fleet.call("member create", name="new", coding_agent="standin", permissions="own", dir=str(path))
    assert "setup_failed" in started["warnings"] and "workspace restore one" in started["message"]

    lab.write(path / "later.db", "written since"), offline.unlink()
    call(verb, **arguments)
    assert read_setup() == [None] and "needs no restore" in call("restore", 4, name="one")["message"]
    assert [(path / name).read_text() for name in ("later.db", "made/a")] == ["written since", "whole\n"]
    assert holds_mine(path)
    # With an agent there, even `made/` may be its work.
    assert call("discard", target="one")["files"] == ["node_modules/"]


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
def test_a_kill_during_setup_keeps_what_it_overwrote(team, lab, path):
    slow = lab.write(lab.dir / "slow", "")
    request = partial(call, "restore", name="one", operation_id=new_id("op"))
    team.ctx.close()
    process = crashes.start(request)
    until((lab.dir / "began").exists)
    process.kill(), process.join(), slow.unlink()
    assert read_setup() == ["failed"]
    copies = Path(re.search(r"copies are in (\S+)\.", request()["message"])[1])
    assert holds_mine(copies) and read_setup() == [None]


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
def test_killed_at_any_step_the_same_command_finishes_it(team, path):
    matrix = crashes.Matrix()
    while True:
        request = partial(call, "restore", name="one", operation_id=new_id("op"))
        team.ctx.close()
        if not matrix.kill(request):
            break
        Duty(team.ctx).tick()
        found = re.findall(r"copies are in (\S+)\.", request()["message"])
        assert (path / "made/a").read_text() == "whole\n" and read_setup() == [None]
        for name in MINE:
            assert "mine" in [each.read_text() for top in (path, *map(Path, found)) for each in top.glob(name)]
            (path / name).write_text("mine")
        call("discard", target="one")
        # What a later try made is kept, like the user's own files.
        for each in path.parents[1].glob(".removed/*/made/a"):
            each.unlink(), each.parent.rmdir()
    assert len(matrix.positions) >= 10
