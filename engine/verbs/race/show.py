from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.fleet import freshness
from rostra.engine.work.result import races


class Request(Struct):
    name: Annotated[str | None, arg("The race; by default the project's newest.", positional=True)] = None
    cached: Annotated[bool, arg("Run no git, and show what the supervisor last read.")] = False


class Race(Result, kw_only=True):
    name: str | None
    prompt: str | None
    """The start of its prompt."""
    entries: list[races.EntryView]
    races: list[str]
    """The project's undecided races, oldest first."""


COLUMNS = ("rank", "name", "backend", "model", "state", "check", "added", "removed")


@query(Request, Race, "workspace:read", columns={"entries": COLUMNS}, examples=["rostra race show cache"])
def verb(ctx: Context, request: Request) -> Race:
    """Rank a race's entries by `validate`, then by size.

    Among those with the same verdict the smallest change comes first, and one that changed no line comes last.
    """
    names = races.list_names(ctx)
    if request.name is None and not names:
        return Race(message="There is no race here.", name=None, prompt=None, entries=[], races=[])
    entries = races.find_entries(ctx, names[-1] if request.name is None else request.name)
    if not request.cached:
        freshness.refresh(ctx)
    name, views = entries[0].race, races.rank_entries(ctx, entries, cached=request.cached)
    kept = next((view.name for view in views if view.kept), None)
    message = f"{kept} was kept." if kept else f"Keep one with `rostra race keep {name} ENTRY -x`."
    return Race(message=message, name=name, prompt=entries[0].prompt, entries=views, races=names)
