"""The receipt of a verb that acts on one member."""

from typing import Any

from rostra.engine.declaration.verb import Result
from rostra.engine.fleet.members import Member


class MemberResult(Result, kw_only=True):
    target: str
    member_id: str
    state: str
    session_mutated: bool = False


def about(member: Member) -> dict[str, Any]:
    """Return the fields of a `MemberResult` that describe this member."""
    return {"target": member.name, "member_id": member.id, "state": member.state}
