"""The migration of a store of format 1: its copy, kills, a full disk, readers and racers."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rostra.engine.errors import Unavailable
from rostra.engine.store.database import FORMAT, Store, copy_path
from tests.conftest import unavailable
from tests.lab import seal
from tests.lab.fleet import call

FIXTURE = Path(__file__).parents[1] / "release/store-1.sql"
KILLS = """
import itertools, os, shutil, signal, sqlite3, sys
from rostra.engine.store.database import Store

def step(*_):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(step)
    return db

for left in itertools.count():
    os.mkdir(f"killed-{left}")
    path = shutil.copy(sys.argv[1], os.path.abspath(f"killed-{left}"))
    if os.fork() == 0:
        sqlite3.connect = connect
        sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and step())
        Store(path).close()
        os._exit(0)
    if (code := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
        sys.exit(code)
"""
"""Migrates one copy of a store after another, and kills each one statement or file operation later than the last."""
RACERS = """
import os, sys
from rostra.engine.store.database import Store
gate, opened = os.pipe()
for number in range(12):
    if os.fork() == 0:
        os.close(opened)
        os.read(gate, 1)
        os._exit(Store(sys.argv[1], read_only=number % 3 == 0).value("SELECT count(*) FROM tasks") != 5)
os.close(opened)
sys.exit(any([os.wait()[1] for _ in range(12)]))
"""


def write_old_store(path):
    """Returns an open connection, whose last change is in the WAL alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript(f"PRAGMA synchronous = OFF; {FIXTURE.read_text()} PRAGMA journal_mode = WAL;")
    db.execute("UPDATE tasks SET title = 'In the WAL' WHERE number = 1")
    return db


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        schema = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
        rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in schema}
        return db.execute("PRAGMA user_version").fetchone()[0], schema, rows


def check_migrates(path, before):
    with closing(Store(str(path))) as store:
        assert store.value("PRAGMA user_version") == FORMAT
        assert store.value("SELECT title FROM tasks WHERE number = 1") == "In the WAL"
    copy = Path(copy_path(str(path), 1))
    assert dump(copy) == before and copy.stat().st_mode & 0o777 == 0o600
    assert not list(path.parent.glob("*draft*"))


@pytest.mark.slow
def test_a_kill_at_any_step_leaves_a_store_that_opens(lab):
    write_old_store(old := lab.dir / "store.db").close()
    before = dump(old)
    lab.run(sys.executable, "-Pc", KILLS, old, cwd=lab.dir)
    paths = list(lab.dir.glob("killed-*/store.db"))
    for path in paths:
        after = dump(path)
        assert after == before or after[0] == FORMAT
        assert not os.path.exists(copy_path(str(path), 1)) or dump(copy_path(str(path), 1)) == before
        check_migrates(path, before)
    assert len(paths) > 10


def test_racing_openers_make_one_whole_copy(lab):
    with closing(write_old_store(path := lab.dir / "store.db")):
        before = dump(path)
        lab.run(sys.executable, "-Pc", RACERS, path)
        check_migrates(path, before)


def test_doctor_reads_an_old_store_and_leaves_it(lab):
    write_old_store(path := lab.home / ".local/state/rostra/store.db").close()
    before = path.read_bytes()
    check = next(each for each in call("doctor", code=None)["checks"] if each["name"] == "store")
    assert check["status"] == "ok" and "format 1" in str(check)
    assert path.read_bytes() == before and os.listdir(path.parent) == ["store.db"]


def test_a_full_disk_leaves_the_old_store_and_no_half_copy(lab):
    if not seal.has_namespaces():
        unavailable("A small disk is mounted inside Linux namespaces, which are not to be had here.")
    (disk := lab.dir / "disk").mkdir()
    lab.run("mount", "-t", "tmpfs", "-o", "size=2m", "small", disk)
    try:
        with closing(write_old_store(path := disk / "store.db")):
            before = dump(path)
            space = os.statvfs(disk)
            (disk / "filler").write_bytes(bytes(space.f_bavail * space.f_frsize - 100_000))
            with pytest.raises(Unavailable, match="the disk is full"):
                Store(str(path))
            assert dump(path) == before and not list(disk.glob("*format*"))
            (disk / "filler").unlink()
            check_migrates(path, before)
    finally:
        lab.run("umount", "--lazy", disk)
