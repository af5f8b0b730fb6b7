"""Every release opens the stores of all earlier ones. `store-N.sql` is one of format N, from `make_store.py`."""

import pkgutil
import sqlite3
import zlib
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from rostra import engine
from rostra.engine.context import Context, supervisor_control
from rostra.engine.store import database
from rostra.engine.store.table import Table
from rostra.engine.supervisor.duties import prune_store
from rostra.engine.work.assignment.questions import OPEN_QUESTIONS
from rostra.engine.workspace.worktrees import WORKTREES
from tests.lab.fleet import call

FORMATS = range(1, database.FORMAT + 1)
SCHEMA = "SELECT name, sql FROM sqlite_master ORDER BY name"
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
RENAMED = {"setbacks": "failed_attempts"}
MOVED_TO = {
    "assignments": "(SELECT *, reported_launch AS mourned FROM assignments_with_worktree)",
    "integrations": "integrations_with_verdict",
    "target_checks": "(SELECT *, target_commit AS [commit], 0 AS mended_at FROM verdicts)",
    "worktrees": """(SELECT w.*, unpack(packed_copies) AS copied,
        iif(v.id IS NULL, NULL, json_object('verdict', iif(passed, 'passed', 'failed'),
        'tree', work_tree, 'target_commit', target_commit, 'command', command, 'at', json(printf('%.6f', at)),
        'output', output)) AS last_check FROM worktrees w LEFT JOIN verdicts v ON v.id = 'vd-' || w.id)""",
}
"""Where a table's columns of an earlier format are read today."""


def script(number):
    return Path(__file__).with_name(f"store-{number}.sql").read_text()


def contents(db):
    db.row_factory = sqlite3.Row
    return {name: [dict(row) for row in db.execute(f"SELECT * FROM {name}")] for (name,) in db.execute(TABLES)}


@pytest.fixture(params=FORMATS)
def before(request, lab, monkeypatch):
    """Puts the fixture in the store's place, with its made-up paths inside the lab. Gives its rows by table."""
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    path = lab.write(lab.home / ".local/state/rostra/store.db", "")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script(request.param).replace("/srv/shop", str(lab.repo)).replace("/srv/", f"{lab.dir}/"))
        return {RENAMED.get(name, name): rows for name, rows in contents(db).items()}


@pytest.mark.parametrize("number", FORMATS)
def test_a_released_schema_is_never_edited(number):
    with closing(sqlite3.connect(":memory:")) as then, closing(sqlite3.connect(":memory:")) as now:
        then.executescript(script(number)), now.create_function("compress", 1, zlib.compress)
        for step in range(1, number + 1):
            now.executescript("".join(database._statements(step)))
        assert dict(now.execute(SCHEMA)) == dict(then.execute(SCHEMA)), "Put the change in a new folder of schema/."
        assert all(contents(then).values()), "Every table needs rows: add them in make_store.py."


def test_every_row_is_kept_and_decodes(before):
    modules = [import_module(each.name) for each in pkgutil.walk_packages(engine.__path__, "rostra.engine.")]
    tables = {each for module in modules for each in vars(module).values() if isinstance(each, Table)}
    tables -= {OPEN_QUESTIONS, WORKTREES}  # These read only some rows of their tables.
    with Context() as ctx:
        assert ctx.store.value("PRAGMA user_version") == database.FORMAT
        ctx.store._db.create_function("unpack", 1, lambda packed: zlib.decompress(packed).decode() if packed else "[]")
        for name, rows in before.items():
            columns = ", ".join(f"[{column}]" for column in rows[0])
            now = [dict(row) for row in ctx.store.rows(f"SELECT {columns} FROM {MOVED_TO.get(name, name)}")]
            assert [row for row in rows if row not in now] == []
        decoded = {table.name: len(table.select(ctx.store)) for table in tables if table.name in before}
    assert len(decoded) >= 18 and decoded == {name: len(before[name]) for name in decoded}


def test_the_verbs_read_it(before):
    def column(rows, name):
        return sorted(row[name] for row in rows)

    assert column(call("member list")["members"], "name") == ["ada", "worker-1", "worker-2", "worker-3"]
    assert [(task["title"], task["state"]) for task in call("task list")["tasks"]] == [
        ("Add the cart", "closed"),
        ("Price in €", "submitted"),
        ("Round the total", "in_progress"),
        ("Drop the fax", "canceled"),
        ("Ship it", "open"),
    ]
    assert "It's 'quoted'" in str(call("task show", task="1").values()).replace("\\", "")
    letters = call("inbox", after=0)["messages"]
    assert [(each["sender"], each["acknowledged"]) for each in letters] == [("worker-1", True), ("worker-2", False)]
    assert column(call("inbox list", all=True)["items"], "id") == column(before["items"], "id")
    assert column(call("receipts", limit=1000)["receipts"], "command") == column(before["receipts"], "command")
    assert len(call("events", all=True, limit=1000)["events"]) == len(before["events"])
    accounts = {each["label"]: each["chosen"] for each in call("auth list")["accounts"] if each["label"] != "default"}
    assert accounts == {"personal": False, "work": True}
    assert column(call("run list")["runs"], "state") == ["stopped"]


def test_in_time_only_history_is_dropped(before, monkeypatch):
    monkeypatch.setattr(prune_store, "RETENTION_DAYS", -36500)
    with Context(supervisor=True) as ctx:

        def left(table):
            return ctx.store.value(f"SELECT count(*) FROM {table}")

        prune_store.Duty(ctx).tick()
        assert [left(table) for table in ("events", "receipts", "integrations")] == [0, 0, 0]
        assert left("mail") == sum(each["stage"] in ("new", "announced") for each in before["mail"]) > 0
        assert left("items") == sum(each["stage"] != "done" for each in before["items"]) > 0
        for table in ("members", "runs", "tasks", "assignments", "worktrees", "failed_attempts"):
            assert left(table) == len(before[table])
        ctx.store.change("UPDATE tasks SET state = 'canceled'")
        ctx.store.change("DELETE FROM members")
        prune_store.Duty(ctx).tick()
        assert (left("failed_attempts"), left("mail")) == (0, 0)
