from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import NotFound, Refused, join_sentences
from rostra.engine.fleet import observe
from rostra.engine.lifecycle import discarding
from rostra.engine.system.git import escape_undecodable
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import races
from rostra.engine.workspace import race_entries
from rostra.engine.workspace.lifetime import ignored_files, removal, removed
from rostra.engine.workspace.race_entries import RaceEntry
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class Request(Struct):
    name: Annotated[str, arg("The race.", positional=True)]
    entry: Annotated[str, arg("The entry to keep: its name, or its backend or model.", positional=True)]


class Kept(Result, kw_only=True):
    name: str
    kept: str
    worktree: str
    discarded: list[str]
    files: list[str] = []
    """The ignored files of the discarded worktrees, which go for good."""
    session_mutated: bool = False


def _choose(ctx: Context, entries: list[tuple[RaceEntry, Worktree]], asked: str) -> tuple[RaceEntry, Worktree]:
    ids = {row[0] for row in ctx.store.rows("SELECT id FROM members WHERE ? IN (name, id)", asked)}
    found = [pair for pair in entries if asked in (pair[1].name, pair[1].path) or pair[1].member_id in ids]
    found = found or [pair for pair in entries if asked in (pair[0].backend, pair[0].model)]
    names = ", ".join(worktree.name for _, worktree in found or entries)
    if not found:
        raise NotFound("entry_not_found", f"This race has no entry `{asked}`. There are: {names}.")
    if len(found) > 1:
        raise Refused("ambiguous_target", f"`{asked}` fits several entries. Name one of {names}.")
    return found[0]


@mutation(
    Request,
    Kept,
    "worktree:discard",
    dangerous=True,
    settle=lambda ctx, request: removal.finish_interrupted(ctx),
    examples=["rostra race keep cache cache-codex -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Kept]:
    """Keep one entry of a race, and discard the others.

    The kept one is then a worktree like any other. `workspace restore` brings a discarded one back.
    """
    observe.fleet(ctx)
    stored = races.find_entries(ctx, request.name)
    entries = [(each, worktree) for each in stored if (worktree := WORKTREES.get(ctx.store, each.worktree_id))]
    entry, winner = _choose(ctx, entries, request.entry)
    for _, worktree in entries:
        worktree_lookup.require_in_charge(ctx, worktree)
    others = [discarding.plan_discard(ctx, worktree) for _, worktree in entries if worktree is not winner]
    names = [each.worktree.name for each in others]
    ignored = [f"{each.worktree.name}/{name}" for each in others for name in each.ignored]
    way = removed.describe_restore(ctx, *names)
    files = [escape_undecodable(name) for name in ignored]
    notes = join_sentences(*(discarding.describe_effects(ctx, each) for each in others), way)
    preview = Kept(
        message=notes, name=request.name, kept=winner.name, worktree=winner.path, discarded=names, files=files
    )

    def execute() -> Kept:
        for each in others:
            discarding.discard_worktree(ctx, each)
        race_entries.mark_kept(ctx, entry)
        message = f"Kept {winner.name}" + (f" and discarded {', '.join(names)}. {way}" if others else ".")
        return replace(preview, reason_code="race_decided", message=message, session_mutated=bool(others))

    lost = ignored_files.describe_ignored(ignored)
    what = f"keep {winner.name}" + (f", and stop and discard {', '.join(names)}" if others else "")
    return Plan(f"{what}{lost and f'; {lost}'}", preview, execute)
