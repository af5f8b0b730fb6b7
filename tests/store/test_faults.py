"""The store under many writers, and on a machine in trouble."""

import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.store import database, events
from rostra.engine.supervisor.duties import prune_store
from tests.conftest import unavailable
from tests.lab import seal
from tests.lab.fleet import call

WRITERS = """
import os, sys
from rostra.engine.dispatch import catalog, operations
from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
catalog.load("task create")
gate, opened = os.pipe()
for writer in range(32):
    if os.fork() == 0:
        os.close(opened)
        os.read(gate, 1)
        for n in range(5):
            with Context() as ctx:
                outcome = invoke(ctx, "task create", {"title": f"{writer}.{n}"}, execute=True)
            if outcome.exit_code:
                print(outcome, flush=True)
        os._exit(0)
os.close(opened)
sys.exit(any([os.wait()[1] for _ in range(32)]))
"""


@pytest.fixture
def store(lab, monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    call("task create", title="Kept")
    return lab.home / ".local/state/rostra/store.db"


@pytest.fixture
def small_disk(lab, monkeypatch):
    if not seal.has_namespaces():
        unavailable("A small disk is mounted inside Linux namespaces, which are not to be had here.")
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    (disk := lab.dir / "disk").mkdir()
    lab.run("mount", "-t", "tmpfs", "-o", "size=2m", "small", disk)
    lab.configure(f'[storage]\npath = "{disk}/store.db"')
    call("task create", title="Kept")
    yield disk
    lab.run("umount", "--lazy", disk)


def titles():
    return [task["title"] for task in call("task list", limit=1000)["tasks"]]


@pytest.mark.slow
def test_32_writers_on_a_new_store_lose_nothing(lab):
    assert lab.run(sys.executable, "-Pc", WRITERS).stdout == ""
    assert sorted(titles()) == sorted(f"{writer}.{n}" for writer in range(32) for n in range(5))
    assert len(call("run list")["runs"]) == 1


@pytest.mark.parametrize("fault", ["store_damaged", "store_too_new", "store_foreign"])
def test_a_store_that_is_not_ours_to_write_is_left_as_it_is(lab, store, fault):
    if fault == "store_damaged":
        store.write_bytes(b"not a database" * 1000)
    else:
        with closing(sqlite3.connect(store)) as db:
            db.execute(f"PRAGMA user_version = {99 if fault == 'store_too_new' else 0}")
    before = store.read_bytes()
    for receipt in (call("active", code=7), call("task create", title="New", code=7)):
        assert receipt["reason_code"] == fault and str(store) in receipt["message"]
    assert store.read_bytes() == before


def test_a_full_disk_is_said_and_loses_nothing(lab, small_disk):
    before = (small_disk / "store.db").read_bytes()
    lab.run("dd", "if=/dev/zero", f"of={small_disk}/filler", check=False)
    assert call("task create", title="New", code=7)["reason_code"] == "disk_full"
    assert (small_disk / "store.db").read_bytes() == before
    (small_disk / "filler").unlink()
    assert titles() == ["Kept"]


def test_an_unwritable_folder_is_said(lab, small_disk):
    lab.run("mount", "-o", "remount,ro", small_disk)
    receipt = call("task create", title="New", code=7)
    assert receipt["reason_code"] == "store_unwritable" and str(small_disk) in receipt["message"]


def test_a_migration_that_fails_leaves_the_old_format_whole(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "FORMAT", database.FORMAT + 1)
        patch.setattr(database, "_statements", lambda number: ["DELETE FROM tasks", "not SQL"])
        call("task list", code=1)
    assert titles() == ["Kept"]


@pytest.mark.parametrize(
    "words", [("handoff", "a", "--prompt-file"), ("member", "create", "a", "--prompt-file"), ("task", "import")]
)
def test_endless_input_is_refused_under_a_memory_cap(lab, words):
    def cap():
        # macOS refuses a limit below the address space that its system libraries reserve.
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (128 << 20, 128 << 20))

    done = subprocess.run(
        ["rostra", *words, "/dev/zero", "-x"], env=lab.env, preexec_fn=cap, capture_output=True, text=True
    )
    assert done.returncode == 2 and "limit" in done.stderr, done.stderr


def test_old_events_and_receipts_are_dropped_and_tasks_are_not(store):
    with Context(supervisor=True) as ctx:
        for table in ("events", "receipts"):
            ctx.store.change(f"UPDATE {table} SET at = ?", time.time() - (prune_store.RETENTION_DAYS + 1) * 86400)
        events.record(ctx.store, "new")
        prune_store.Duty(ctx).tick()
        assert [event.kind for event in events.EVENTS.select(ctx.store)] == ["new"]
    assert call("receipts")["receipts"] == [] and titles() == ["Kept"]
