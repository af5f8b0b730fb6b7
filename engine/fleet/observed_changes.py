"""Store what an observation pass saw. Several observers may run at once, and the newest observation wins."""

import time

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.fleet.state_rules import Changes
from rostra.engine.store import events


def save(ctx: Context, began: float, seen: list[tuple[Member, Changes]], new: list[Member]) -> list[Member]:
    """Store the changes and the new members, and return each member as this pass saw it.

    With no change, nothing is written.
    """
    differing = [(member, _differences(member, changes)) for member, changes in seen]
    if new or any(changes for _, changes in differing):
        with ctx.store.transaction():
            for member in new:
                if MEMBERS.get(ctx.store, member.id) is None:
                    MEMBERS.insert(ctx.store, member)
                    events.record(ctx.store, "member.found", member_id=member.id, backend=member.backend)
            for (member, changes), (_, differences) in zip(seen, differing, strict=True):
                if differences:
                    _write(ctx, began, member, changes)
    return [replace(member, **differences) for member, differences in differing]


def _differences(member: Member, changes: Changes) -> Changes:
    differences = {name: value for name, value in changes.items() if getattr(member, name) != value}
    if "state" in differences:
        differences["state_since"] = differences["progress_at"] = time.time()
    elif member.state_since > time.time() + 1:
        # The clock was set back.
        differences["state_since"] = time.time()
    state, watched = changes.get("state", member.state), changes.get("watched", member.watched)
    finished = member.state in ("busy", "waiting") and state == "idle" and member.progress_at is not None
    unseen = (member.unseen or finished) and not watched and state != "busy" and (member.asleep or not member.stopped)
    return differences | ({"unseen": unseen} if unseen != member.unseen else {})


def _write(ctx: Context, began: float, seen: Member, changes: Changes) -> None:
    stored = MEMBERS.get(ctx.store, seen.id)
    # A look from the future means that the clock was set back.
    if stored is None or stored.launch != seen.launch or stored.ended or began < stored.looked_at <= time.time():
        return
    # Another observer has had the second look that this one asks for.
    if changes.get("reason_code") == "settling" and stored.state != "starting":
        return
    differences = _differences(stored, changes)
    if stored.named:
        differences.pop("name", None)
    member = MEMBERS.update(ctx.store, stored, looked_at=began, **differences)
    if "state" in differences:
        ids = {"run_id": member.run_id, "member_id": member.id, "task_id": member.task_id}
        events.record(ctx.store, "member.state", **ids, name=member.name, state=member.state, was=stored.state)
