"""Ids: a short prefix for the kind of thing, and a ULID."""

import hashlib

from ulid import ULID

ID_PATTERN = "[0-7][0-9A-HJKMNP-TV-Z]{25}"


def new_id(prefix: str) -> str:
    return f"{prefix}-{ULID()}"


def derived_id(prefix: str, *facts: object) -> str:
    """Return an id computed from `facts`, so that all who see the same facts get the same id."""
    return f"{prefix}-{ULID.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:16])}"
