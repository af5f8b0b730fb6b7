"""Lay out `--help`, and suggest commands for a word that is not one."""

import difflib
from collections.abc import Sequence

import click

from rostra.engine.dispatch import catalog

EVERY_DAY = {
    "dash": "See every agent; start, review and land with keys",
    "init": "Propose how to prepare, check and run this project",
    "member create": "Start an agent on a prompt, in a worktree if you like",
    "active": "List the agents, those that need you first",
    "attach": "Go to an agent's pane",
    "handoff": "Give an agent its next prompt",
    "workspace diff": "Read what it changed",
    "workspace undo": "Take its last turn back",
    "workspace integrate": "Commit, check, land and clean up",
    "workspace discard": "Stop it and remove its worktree",
}
SECTIONS = {
    "Watch the fleet": "dash map brain active summary logs attach wait advice",
    "Work with members": "member handoff inbox send resume fork race pr",
    "Look back": "search cost",
    "Run a team": "run task spawn assignment finish workspace project fleet status stop events",
    "For agents": "whoami prime progress mcp skills",
    "Accounts and machines": "auth host",
    "Setup and history": "init tmux service demo doctor backend config completion receipts",
}
EXAMPLES = (
    "rostra member create search --worktree --prompt-file task.md -x",
    "rostra workspace diff search",
    "rostra workspace integrate search --commit --clean -x",
    "rostra member create --help",
)
HABITS = {
    "ls": "list",
    "ps": "active",
    "rm": "delete",
    "remove": "delete",
    "add": "create",
    "new": "create",
    "kill": "stop",
    "get": "show",
    "merge": "integrate",
    "mail": "inbox",
    "prompt": "handoff",
}
"""Command words from other tools, each with Rostra's word for it."""

COMMON = ("member", "task")


def group_into_sections(words: Sequence[str]) -> dict[str, list[str]]:
    found = {title: [word for word in listed.split() if word in words] for title, listed in SECTIONS.items()}
    found["More"] = [word for word in words if not any(word in listed for listed in found.values())]
    return {title: listed for title, listed in found.items() if listed}


def write_list(formatter: click.HelpFormatter, title: str, rows: Sequence[tuple[str, str]]) -> None:
    if rows:
        with formatter.section(title):
            formatter.write_dl(rows)


def write_examples(formatter: click.HelpFormatter, examples: Sequence[str]) -> None:
    """Write the examples section. Its lines are never wrapped, so that they can be copied."""
    if examples:
        with formatter.section("Examples"):
            formatter.write("".join(f"  {line}\n" for line in examples))


def unknown_command_error(ctx: click.Context, group: str, typed: str, here: Sequence[str]) -> click.UsageError:
    """Build the error for an unknown command, with suggestions. `here` lists the words that are valid in its place."""
    word, everything = HABITS.get(typed, typed), catalog.verb_names()
    spelled = word.replace("-", " ").replace("_", " ")
    elsewhere = [name for name in everything if spelled in (name, name.split()[-1])]
    close = [word] if word in here else difflib.get_close_matches(word.lower(), here, n=2, cutoff=0.7)
    close = close or [each for each in here if word and each.startswith(word)]
    near = [f"{group} {each}".strip() for each in close]
    near = near if word in here else sorted(elsewhere, key=lambda name: name.split()[0] not in COMMON) or near
    near = ["active", *near] if word == "list" and not group else near
    if not near and (last := difflib.get_close_matches(word, {name.split()[-1] for name in everything}, 1, 0.8)):
        near = [name for name in everything if name.split()[-1] == last[0]]
    hint = f" Did you mean {' or '.join(f'`rostra {name}`' for name in near[:6])}?" if near else ""
    return click.UsageError(f"`{f'{group} {typed}'.strip()}` is not a command.{hint}", ctx)
