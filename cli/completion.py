"""Provide `rostra completion SHELL`, and look up the names that it completes."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click
from click.shell_completion import CompletionItem, get_completion_class

from rostra.cli.commands import COMPLETE_VARIABLE
from rostra.cli.tables import one_line, truncate
from rostra.engine import backends
from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.hosts import places
from rostra.engine.work.run import runs

Names = Iterable[Iterable[str]]
"""Pairs of a name and a few words about it."""
PLAIN = re.compile(r"\w[\w.-]*")
"""The names that are safe to offer. bash inserts a candidate unquoted, and a found member's name can be anything."""
MOST = 200


def _list_from_verb(ctx: Context, verb: str, field: str) -> list[dict[str, Any]]:
    return list(invoke(ctx, verb).receipt.get(field, []))


def _members(ctx: Context, typed: str) -> Names:
    for member in _list_from_verb(ctx, "active", "members"):
        about = f"{member['backend']}, {member['state']}"
        yield member["name"], about
        if typed or not PLAIN.fullmatch(member["name"]):
            yield member["id"], f"{member['name']}, {about}"


def _worktrees(ctx: Context, typed: str) -> Names:
    yield from _members(ctx, typed)
    if ctx.may("workspace:read"):
        alone = "kind = 'work' AND name NOT IN (SELECT name FROM members)"
        yield from ctx.store.rows(f"SELECT name, path FROM present_worktrees WHERE {alone}")


def _rows_of_current_run(ctx: Context, sql: str) -> list[Any]:
    run = runs.current(ctx) if ctx.may("task:read") else None
    return ctx.store.rows(sql, run.id) if run else []


def _tasks(ctx: Context, typed: str) -> Names:
    sql = "SELECT id, number, key, title FROM tasks WHERE run_id = ? ORDER BY state IN ('closed', 'canceled'), number"
    for task in _rows_of_current_run(ctx, sql):
        for name in [task["id"], str(task["number"]), task["key"] or ""] if typed else [task["id"]]:
            yield name, task["title"]


def _assignments(ctx: Context, typed: str) -> Names:
    return _rows_of_current_run(ctx, "SELECT id, member_name FROM assignments WHERE run_id = ? ORDER BY rowid DESC")


def _roles(ctx: Context, typed: str) -> Names:
    run = runs.current(ctx)
    policy = runs.policy(run) if run else layers.effective_policy(ctx.project)
    return [(name, role.permissions) for name, role in policy.roles.items()]


SOURCES: dict[str, Callable[[Context, str], Names]] = {
    "member": _members,
    "worktree": _worktrees,
    "task": _tasks,
    "assignment": _assignments,
    "role": _roles,
    "item": lambda ctx, _: [
        (item["id"], f"for {item['target']}") for item in _list_from_verb(ctx, "inbox list", "items")
    ],
    "preset": lambda ctx, _: [(name, preset.backend) for name, preset in ctx.config.presets.items()],
    "backend": lambda ctx, _: [(name, "") for name in backends.names(ctx.config.backends)],
    "account": lambda ctx, _: [
        (each["label"], each["backend"]) for each in _list_from_verb(ctx, "auth list", "accounts")
    ],
    "place": lambda ctx, _: [(name, "") for name in places.list_names(ctx)] if ctx.caller is None else [],
    "host": lambda ctx, _: ctx.store.rows("SELECT name, ssh_target FROM hosts") if ctx.caller is None else [],
}


def candidates(kind: str, typed: str, shared: Mapping[str, Any]) -> list[CompletionItem]:
    """Return the completions of `typed` for an argument of this kind. On any error there are none."""
    if kind in ("path", "path_as_typed"):
        return [CompletionItem(typed, type="file")]
    # With --host, the names are another machine's.
    if kind not in SOURCES or (shared.get("host") and kind != "host"):
        return []
    try:
        with Context(token=shared["token"], busy_seconds=1) as ctx:
            found = {name: about for name, about in SOURCES[kind](ctx, typed) if name.startswith(typed)}
    except Exception:
        # An error in the middle of the line being typed helps no one; the command itself will tell it.
        return []
    names = [name for name in found if PLAIN.fullmatch(name)][:MOST]
    return [CompletionItem(name, help=truncate(one_line(found[name]), 60) or None) for name in names]


@click.command(
    "completion",
    epilog="\b\nExamples:\n"
    '  eval "$(rostra completion bash)"    # in ~/.bashrc\n'
    '  eval "$(rostra completion zsh)"     # in ~/.zshrc, after compinit\n'
    "  rostra completion fish > ~/.config/fish/completions/rostra.fish",
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> int:
    """Print the script that completes commands, member names and task ids in a shell."""
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "rostra", COMPLETE_VARIABLE).source())
    return 0
