"""Each table is written only by the package that owns it, and read only from that layer or above."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from rostra.engine.store.database import MEMORY, Store
from rostra.engine.store.table import Table

ROOT = Path(__file__).parents[2]
OWNERS = {
    "store": "events receipts",
    "config": "trusted_workspaces",
    "fleet": "members accounts account_choices account_spellings activities",
    "accounts": "quota_samples",
    "history": "member_sessions",
    "delivery": "items",
    "mail": "mail",
    "hosts": "hosts leases",
    "workspace": "worktrees removed_worktrees integrations conflicts checkpoints worktree_summaries race_entries "
    "pushes verdicts allowances unmoved_snapshots",
    "forge": "forge_repositories pull_requests issue_links",
    "lifecycle": "account_moves launch_choices",
    "work": "runs run_projects tasks task_edges assignments spawns questions inspections drives",
    "drive": "failed_attempts nights",
    "advice": "snoozes",
    "notify": "notified",
}
OWNER = {table: package for package, tables in OWNERS.items() for table in tables.split()}
WRITES = {name for name in vars(Table) if name[0] != "_"} - {"select", "first", "get", "count"}
SQL_WRITE = re.compile(r"\b(?:(?<!VACUUM )INTO|(?<!DO )UPDATE(?: OR \w+)?|DELETE\s+FROM)\s+\W?(\w*)")


def sources():
    paths = [path for folder in ("engine", "cli", "tui") for path in (ROOT / folder).rglob("*.py")]
    return {path.relative_to(ROOT): ast.parse(path.read_text()) for path in paths}


def table_constants(trees):
    """The name of each `Table` constant, with its table."""
    return {
        node.targets[0].id: node.value.args[0].value
        for tree in trees
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "Table"
    }


def written(tree, constants):
    """The tables that a module writes. One whose name is computed counts as a table that no one owns."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr in WRITES:
            if table := constants.get(ast.unparse(node.value).rpartition(".")[2]):
                yield table
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from SQL_WRITE.findall(node.value)


def test_every_table_has_an_owner_that_the_manual_names():
    tables = Store(MEMORY).rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    assert {row[0] for row in tables} == set(OWNER)
    lines = (ROOT / "docs/contributing/architecture.md").read_text().splitlines()
    for table, package in OWNER.items():
        assert any(line.startswith(f"| `{package}` |") and f"`{table}`" in line for line in lines), table


def test_the_scan_finds_each_kind_of_write():
    code = """
members.MEMBERS.update(store, row)
MEMBERS.select(store)
store.change("DELETE FROM mail WHERE 1")
store.change(f"UPDATE {table} SET x = 1")
"""
    assert sorted(written(ast.parse(code), {"MEMBERS": "members"})) == ["", "mail", "members"]


@pytest.mark.slow
def test_only_its_owner_writes_a_table():
    trees = sources()
    constants = table_constants(trees.values())
    del trees[Path("engine/store/table.py")]
    writes = {(path, table) for path, tree in trees.items() for table in written(tree, constants)}
    # The index is a file of its own, and triggers in the store write `member_sessions`.
    index = (ROOT / "engine/history/index.sql").read_text()
    indexed = {"stays", *re.findall(r"CREATE (?:VIRTUAL )?TABLE (\w+)", index)}
    writes = {(path, table) for path, table in writes if path.parts[1] != "history" or table not in indexed}
    writes.add((Path("engine/history"), "member_sessions"))
    strays = [f"{path} writes `{table}`" for path, table in writes if path.parts[:2] != ("engine", OWNER.get(table))]
    assert sorted(strays) == []
    assert {table for _, table in writes} == set(OWNER)


@pytest.mark.slow
def test_no_package_reads_a_table_of_a_higher_layer():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    layers = next(each["layers"] for each in contracts if each.get("exhaustive"))
    depth = {package.strip(): at for at, layer in enumerate(layers) for package in layer.split("|")}
    # A context holds its caller, so the store declares a member's row.
    owners = OWNER | {"members": "store", "present_worktrees": "workspace", "assignments_with_worktree": "work"}
    strays = {
        f"{path} reads `{table}`"
        for path, tree in sources().items()
        if path.parts[0] == "engine"
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for table in re.findall(r"\b(?:FROM|JOIN)\s+(\w+)", node.value)
        if table in owners and owners[table] != path.parts[1] and depth[owners[table]] <= depth[path.parts[1]]
    }
    assert sorted(strays) == []
