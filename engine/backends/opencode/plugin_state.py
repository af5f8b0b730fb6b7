"""What our TUI plugin, plugin.js, says about a spawned agent."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from rostra.engine.backends.base import Sight


class Signal(msgspec.Struct, frozen=True):
    ready: bool
    opened: bool
    """Whether this process has shown a conversation yet, and begun on its first prompt if it had one."""
    status: str
    menu: bool
    session_id: str | None = None
    retry_message: str = ""
    retry_at: float = 0
    """In milliseconds."""
    editor: str | None = None
    """The digest of the text in the field that has the focus."""

    def editor_is(self, text: str) -> bool:
        return self.editor == hashlib.sha256(text.encode(errors="replace")).hexdigest()


def read(sight: Sight) -> Signal | None:
    """None for a found agent, and while the plugin is not running."""
    if folder := sight.conversation.folder:
        with suppress(OSError, ValueError), open(f"{folder}/signal-{sight.process.pid}.json", "rb") as file:
            # Pids are used again. The system gives the start only to within a second.
            if os.fstat(file.fileno()).st_mtime >= sight.process.created_at - 1:
                return msgspec.json.decode(file.read(), type=Signal)
    return None


def clear(folder: str) -> None:
    for path in Path(folder).glob("signal-*.json"):
        path.unlink(missing_ok=True)


def context_sizes(folder: str | None) -> dict[str, float]:
    """Tokens by `provider/model`, as the agent last knew them."""
    if folder:
        with suppress(OSError, ValueError):
            return msgspec.json.decode(Path(folder, "context-sizes.json").read_bytes(), type=dict[str, float])
    return {}
