"""Identify the caller and decide what they may do. This stops mistakes, not a hostile process of the same user."""

import hashlib
import os
from collections.abc import Iterable
from fnmatch import fnmatchcase

from rostra.engine.declaration.verb import ANYONE, OPERATOR
from rostra.engine.errors import NotPermitted
from rostra.engine.store.database import Store
from rostra.engine.store.member_row import LIVE, MEMBERS, Member
from rostra.engine.system.processes import Process

TOKEN_VARIABLE = "ROSTRA_TOKEN"
EVERY_MEMBER = ("send:operator",)


def token_hash(token: str) -> str:
    return hashlib.sha256(os.fsencode(token)).hexdigest()


def identify_caller(store: Store, token: str | None, pid: int) -> Member | None:
    """Return the calling member, or None for the operator."""
    if token is not None:
        if member := MEMBERS.first(store, "token_hash = ?", token_hash(token)):
            return member
        message = f"{TOKEN_VARIABLE} is not the token of a running member. A stop or a resume ends a token."
        raise NotPermitted("invalid_token", message)
    if adopted := {member.pid: member for member in MEMBERS.select(store, f"adopted AND {LIVE}")}:
        for ancestor in Process(pid).ancestors():
            if (member := adopted.get(ancestor.pid)) and member.started == ancestor.started:
                return member
    return None


def has_capability(held: Iterable[str], capability: str) -> bool:
    """Return whether these held patterns grant a capability. Asking for `spawn:*` accepts any `spawn:` capability."""
    if capability in (ANYONE, OPERATOR):
        return capability == ANYONE
    return any(
        fnmatchcase(capability, pattern) or (capability.endswith(":*") and pattern.startswith(capability[:-1]))
        for pattern in (*held, *EVERY_MEMBER)
    )
