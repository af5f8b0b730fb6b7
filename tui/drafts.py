"""Keeps unsent prompts and review comments in a private file, from one start of the TUI to the next."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from rostra.engine.system.files import write_private


def load_drafts(path: str) -> dict[str, str]:
    with suppress(OSError, msgspec.DecodeError), open(path, "rb") as file:
        return msgspec.json.decode(file.read(), type=dict[str, str])
    return {}


def save_drafts(path: str, earlier: Mapping[str, str], drafts: Mapping[str, Any]) -> None:
    """Save the drafts that differ from `earlier`. The rest are left alone, because another TUI may have saved them."""
    changed = {key: drafts.get(key, "") for key in {*earlier, *drafts} if drafts.get(key) != earlier.get(key)}
    if prompts := {key: text for key, text in changed.items() if isinstance(text, str)}:
        with suppress(OSError):
            write_private(path, json.dumps({key: text for key, text in (load_drafts(path) | prompts).items() if text}))
