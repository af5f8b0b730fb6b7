"""Keeps what was typed and not sent in a private file, so that it outlasts the TUI however that ends."""

import json
import threading
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from rostra.engine.system.files import write_private


class DraftFile:
    def __init__(self, path: str) -> None:
        self._path, self._lock = path, threading.Lock()
        self.saved = self._load()

    def _load(self) -> dict[str, str]:
        with suppress(OSError, msgspec.DecodeError), open(self._path, "rb") as file:
            return msgspec.json.decode(file.read(), type=dict[str, str])
        return {}

    def save(self, drafts: Mapping[str, str]) -> None:
        """Save the drafts that have changed. The rest are left alone, because another TUI may have saved them."""
        with self._lock:
            changed = {
                key: drafts.get(key, "") for key in {*self.saved, *drafts} if drafts.get(key) != self.saved.get(key)
            }
            if changed:
                write_private(
                    self._path, json.dumps({key: text for key, text in (self._load() | changed).items() if text})
                )
            self.saved = dict(drafts)
