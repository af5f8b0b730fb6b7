"""The demo's project, its tasks, and the edits that the stand-ins make for each. The content is in `shop.toml`."""

import tomllib
from pathlib import Path

import msgspec


class Edit(msgspec.Struct):
    path: str
    text: str
    below: str = ""
    """The text to insert it after. If empty, it is appended to the file."""


class ScriptedTask(msgspec.Struct, kw_only=True):
    title: str
    key: str = ""
    group: str = ""
    after: list[str] = []
    description: str = ""
    routine: bool = False
    """Whether the lead lands it without the user."""
    pace: float
    """Seconds for each edit."""
    approach: str
    reads: str = "shop/catalog.py"
    asks: str | None = None
    """A command that the worker asks permission to run."""
    edits: list[Edit]
    summary: str


_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
FILES: dict[str, str] = _DATA["files"]
ERRANDS: dict[str, str] = _DATA["errands"]
"""Prompts for the member that has no task, with their answers."""
JOBS = {job.title: job for job in msgspec.convert(_DATA["job"], list[ScriptedTask])}
IDEAS = {idea.title: idea for idea in msgspec.convert(_DATA["idea"], list[ScriptedTask])}
"""Changes that belong to no plan, by the prompt that asks for each."""


def plan_toml() -> str:
    """Return the demo's tasks as a plan for `task import`."""
    fields = ("key", "title", "group", "description", "after")
    tables = [
        [f"{name} = {msgspec.json.encode(getattr(job, name)).decode()}" for name in fields] for job in JOBS.values()
    ]
    return "\n".join(line for table in tables for line in ("[[task]]", *table))


def improvise_task(name: str, title: str) -> ScriptedTask:
    """Make up a script for a task or an idea of the user's."""
    note = Edit(f"notes/{name}.md", f"# {title}\n\nA real agent would have done this.\n")
    return ScriptedTask(
        title=title,
        pace=4,
        approach="My script lacks this task, so I leave a note.",
        edits=[note],
        summary="Left a note.",
    )
