"""The demo's project, its tasks and what the stand-ins write for each. The words are in `shop.toml`."""

import tomllib
from pathlib import Path

import msgspec


class Edit(msgspec.Struct):
    path: str
    text: str
    below: str = ""
    """What it goes below; without this, it is appended."""


class Job(msgspec.Struct, kw_only=True):
    title: str
    key: str = ""
    group: str = ""
    after: list[str] = []
    description: str = ""
    routine: bool = False
    """The lead lands it."""
    pace: float
    """Seconds for each edit."""
    approach: str
    reads: str = "shop/catalog.py"
    asks: str | None = None
    """A command that it wants leave to run."""
    edits: list[Edit]
    summary: str


_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
FILES: dict[str, str] = _DATA["files"]
ERRANDS: dict[str, str] = _DATA["errands"]
"""Prompts for the member that has no task, with their answers."""
JOBS = {job.title: job for job in msgspec.convert(_DATA["job"], list[Job])}


def plan() -> str:
    """For `task import`."""
    fields = ("key", "title", "group", "description", "after")
    tables = [
        [f"{name} = {msgspec.json.encode(getattr(job, name)).decode()}" for name in fields] for job in JOBS.values()
    ]
    return "\n".join(line for table in tables for line in ("[[task]]", *table))


def improvised(number: str, title: str) -> Job:
    """For a task that the user made."""
    note = Edit(f"notes/task-{number}.md", f"# {title}\n\nA real agent would have done this.\n")
    return Job(
        title=title,
        pace=4,
        approach="My script lacks this task, so I leave a note.",
        edits=[note],
        summary="Left a note.",
    )
