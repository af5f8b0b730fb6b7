"""Prompts that were written and not sent, kept from one start of the TUI to the next in a private file."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from rostra.engine.system.files import write_private


def load(path: str) -> dict[str, str]:
    with suppress(OSError, msgspec.DecodeError), open(path, "rb") as file:
        return msgspec.json.decode(file.read(), type=dict[str, str])
    return {}


def save(path: str, earlier: Mapping[str, str], drafts: Mapping[str, Any]) -> None:
    """Only what has changed since `earlier`, because another TUI may have saved meanwhile."""
    changed = {key: drafts.get(key, "") for key in {*earlier, *drafts} if drafts.get(key) != earlier.get(key)}
    if prompts := {key: text for key, text in changed.items() if isinstance(text, str)}:
        with suppress(OSError):
            write_private(path, json.dumps({key: text for key, text in (load(path) | prompts).items() if text}))
