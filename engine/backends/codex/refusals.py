"""Finding in a rollout the MCP calls that Codex refused because its approval policy lets it ask no one."""

from rostra.engine.backends import jsonl
from rostra.engine.backends.codex.rollouts import kind_of, time_of
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.values import Refusal

_SEARCH_BYTES = 1024 * 1024


def find_refusal(path: str, seen: int, before: Refusal | None) -> Refusal | None:
    """Return the last refusal since the last prompt. `before` is the answer for the first `seen` bytes."""
    for record, end in jsonl.read_backward(path, _SEARCH_BYTES):
        if end <= seen:
            break
        if (kind := kind_of(record)) == "UserMessage":
            return None
        item = dig(record, "payload", "item", kind=dict) or {}
        # The record has no code for the cause, and only advice depends on it.
        if kind == "McpToolCall" and "requires approval" in (dig(item, "error", "message", kind=str) or ""):
            server, tool = item.get("server"), item.get("tool")
            setting = f'`approval_mode = "approve"` under `[mcp_servers.{server}.tools.{tool}]`'
            remedy = f"To allow it, put {setting} in Codex's config.toml, then stop and resume the member."
            return Refusal(f"{server}.{tool}", remedy, time_of(record) or 0)
    return before if seen else None
