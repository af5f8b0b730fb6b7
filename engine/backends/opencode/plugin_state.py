"""What our TUI plugin, plugin.js, says about a spawned agent."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from rostra.engine.backends.base import Sight


class PluginReport(msgspec.Struct, frozen=True):
    """The state that the plugin last wrote to its file."""

    ready: bool
    opened: bool
    """Whether this process has shown a conversation yet."""
    status: str
    menu: bool
    session_id: str | None = None
    retry_message: str = ""
    retry_at: float = 0
    """When opencode will try again, in milliseconds since the epoch."""
    editor: str | None = None
    """The digest of the text in the field that has the focus."""

    def editor_is(self, text: str) -> bool:
        return self.editor == hashlib.sha256(text.encode(errors="replace")).hexdigest()


def read(sight: Sight) -> PluginReport | None:
    """Return the plugin's last report, or None for a found agent and while the plugin is not running."""
    if folder := sight.conversation.folder:
        with suppress(OSError, ValueError), open(f"{folder}/signal-{sight.process.pid}.json", "rb") as file:
            # Pids are used again. The system gives the start only to within a second.
            if os.fstat(file.fileno()).st_mtime >= sight.process.created_at - 1:
                return msgspec.json.decode(file.read(), type=PluginReport)
    return None


def clear(folder: str) -> None:
    for path in Path(folder).glob("signal-*.json"):
        path.unlink(missing_ok=True)


def context_sizes(folder: str | None) -> dict[str, float]:
    """Return each model's context size in tokens, by `provider/model`, as the agent last knew it."""
    if folder:
        with suppress(OSError, ValueError):
            return msgspec.json.decode(Path(folder, "context-sizes.json").read_bytes(), type=dict[str, float])
    return {}
