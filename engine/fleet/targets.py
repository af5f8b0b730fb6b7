"""Resolve what a user typed to one member, and check members' names."""

import difflib
import re

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.fleet import freshness, observe
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.system import processes
from rostra.engine.system.text import keep_words

PREFIX_LENGTH = 4


def resolve(ctx: Context, target: str, *, probe: bool = True, observed: freshness.Freshness | None = None) -> Member:
    """Return the one member that `target` names.

    The fleet is observed first, since an agent that has just started may make a name ambiguous. A call that
    changes nothing looks only at a member that is named exactly. A read may pass `probe=False` to trust a fresh
    observation, or pass what its own refresh returned as `observed`.
    """
    if probe and not (observed or ctx.executing) and (member := _find_by_given_name(ctx, target)):
        return observe.look_at_member(ctx, member.id).member
    seen = observed or freshness.refresh(ctx, probe=probe)
    # An exact id or name goes before any other kind of match.
    near = MEMBERS.select(ctx.store, "id = ?1 OR name = ?1", target) if not target.startswith("%") else []
    matches = _matches(near or MEMBERS.select(ctx.store), target, ctx.project)
    if not matches and seen != "LIVE":
        return resolve(ctx, target)
    if not matches:
        alike = difflib.get_close_matches(target, {row[0] for row in ctx.store.rows("SELECT name FROM members")}, n=1)
        hint = f"Did you mean `{alike[0]}`?" if alike else "See `rostra active`."
        raise NotFound("target_not_found", f"No member is called `{target}`. {hint}")
    if len(matches) > 1:
        shown = ("id", "name", "backend", "state", "pane_id", "cwd")
        listed = "; ".join(f"{m.id} ({m.backend}:{m.name}, {m.state}, pane {m.pane_id}, {m.cwd})" for m in matches[:10])
        raise Refused(
            "ambiguous_target",
            f"`{target}` fits {len(matches)} members. Name one by its id or its pane: {listed}.",
            next_action="choose_candidate",
            candidates=[{name: getattr(member, name) for name in shown} for member in matches],
        )
    return matches[0]


def resolve_recipient(ctx: Context, target: str) -> Member:
    """Return the member that a prompt is for, without observing the whole fleet where that could change nothing.

    That is so for a running member, named by its id or its given name, that the supervisor has just seen ready. The
    guard looks at it again before it types.
    """
    member = _find_by_given_name(ctx, target) if ctx.executing else None
    if member and not member.blocker and processes.find(member.pid, member.started):
        return member
    return resolve(ctx, target)


def _find_by_given_name(ctx: Context, target: str) -> Member | None:
    """Return the one member with this id or given name, if the supervisor has just observed the fleet."""
    if not freshness.is_fresh(ctx, ctx.socket):
        return None
    matches = _matches(MEMBERS.select(ctx.store, "id = ?1 OR name = ?1", target), target, ctx.project)
    return matches[0] if len(matches) == 1 and matches[0].named else None


def _matches(everyone: list[Member], target: str, project: str) -> list[Member]:
    if exact := [member for member in everyone if member.id == target]:
        return exact
    if re.fullmatch(r"%\d+", target):
        there = [member for member in everyone if member.pane_id == target]
        if not (living := [member for member in there if not member.ended]):
            return sorted(there, key=lambda member: member.state_since)[-1:]
        # Pane ids start again with each server, so the caller may mean the one from before.
        return living + [m for m in there if m.state == "lost" and m.server not in {each.server for each in living}]
    named = [member for member in everyone if target in (member.name, f"{member.backend}:{member.name}")]
    if named:
        return _prefer_current([member for member in named if member.project == project] or named)
    if len(target) < PREFIX_LENGTH:
        return []
    return _prefer_current([m for m in everyone if m.id.startswith(target) or (m.session_id or "").startswith(target)])


def _prefer_current(members: list[Member]) -> list[Member]:
    """Drop ended members that were never named, unless no others remain, so that they make no living one ambiguous."""
    return [member for member in members if member.named or not member.ended] or members


def check_name(ctx: Context, name: str, project: str, *, but: str | None = None) -> None:
    """Check that a member of this project may take the name. `but` is the id of a member that may already have it."""
    if (
        not 0 < len(name) <= 64
        or keep_words(name, ".-") != name.rstrip(".-")
        or name == "operator"
        or name.startswith("mb-")
    ):
        rule = "up to 64 letters, digits, `_`, `.` and `-`, with no `.` or `-` first; not `operator` or `mb-…`"
        raise Usage("invalid_name", f"`{name[:80]}` cannot be a member's name. Use {rule}.")
    for other in _prefer_current(MEMBERS.select(ctx.store, "name = ? AND project = ?", name, project)):
        if other.id != but and (other.named or not other.ended):
            way = f"`rostra resume {name}` or `rostra member delete {name}`" if other.ended else "choose another name"
            raise Refused("name_taken", f"This project already has a member `{name}` ({other.state}): {way}.")


def free_name(ctx: Context, stem: str, project: str, but: str = "") -> str:
    """Return the first unused name of `stem`, `stem-2` and so on.

    `but` is the id of a member that may already have it.
    """
    taken = {row[0] for row in ctx.store.rows("SELECT name FROM members WHERE project = ? AND id != ?", project, but)}
    stem = keep_words(stem, ".-")[:56] or "member"
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem}-{n}" if n > 1 else stem) not in taken)
