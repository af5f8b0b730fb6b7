"""Finding and reading rollouts, the files in which Codex records each thread."""

import os
import re
import time
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from rostra.engine.backends import jsonl
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Quota, Window

ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Rewinding a conversation continues it in a new file, whose name ends in a second id.
NAME = re.compile(rf"rollout-[\dT-]{{19}}-({ID})(?:_({ID}))?\.jsonl")
# A conversation that an older Codex began keeps that format when it is resumed.
_OLD_KINDS = {"user_message": "UserMessage", "agent_message": "AgentMessage"}


class RolloutHeader(NamedTuple):
    """What the first line of a rollout says about its thread."""

    cwd: str | None
    root: str | None
    """The conversation that it belongs to: its own id, unless it is a subagent's thread."""
    subagent: bool
    """Whether it is a subagent's thread. A side chat counts as one."""
    base: str | None
    """The rollout that holds its earlier history, for a fork or after a rewind."""


def _mtime_and_size(path: str) -> tuple[int, int]:
    try:
        stat = os.stat(path)
    except OSError:
        return 0, 0
    return stat.st_mtime_ns, stat.st_size


def modified_at(path: str) -> float:
    return _mtime_and_size(path)[0] / 1e9


def list_folder(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def find_all(home: str, *containing: str) -> list[str]:
    """Return the paths of the rollouts whose name contains any of these strings, oldest first."""
    folders = [os.path.join(home, "sessions")]
    for _ in ("year", "month", "day"):
        folders = [f"{folder}/{name}" for folder in folders for name in list_folder(folder)]
    paths = []
    for day in folders:
        # A folder's time is too coarse to show a second change soon after the first.
        changed = modified_at(day)
        listing = _cached_listing(day, changed) if time.time() - changed > 2 else "/".join(list_folder(day))
        if wanted := [part for part in containing if part in listing]:
            names = (name for name in listing.split("/") if any(part in name for part in wanted))
            paths += [f"{day}/{name}" for name in names if NAME.fullmatch(name)]
    return paths


@lru_cache(maxsize=4096)
def _cached_listing(folder: str, _version: float) -> str:
    return "/".join(list_folder(folder))


def thread_of(path: str) -> str | None:
    found = NAME.fullmatch(os.path.basename(path))
    return found[1] if found else None


def find(home: str, thread: str | None) -> str | None:
    """Return the path of the thread's newest rollout, if any."""
    paths = [path for path in find_all(home, thread) if thread_of(path) == thread] if thread else []
    return paths[-1] if paths else None


def read_header(path: str) -> RolloutHeader | None:
    """Return the rollout's header, or None until its first line is complete."""
    with suppress(LookupError):
        return _cached_header(path)
    return None


@lru_cache(maxsize=1024)
def _cached_header(path: str) -> RolloutHeader:
    record, _ = next(jsonl.read_forward(path), ({}, 0))
    meta = record["payload"]
    side_chat = bool(dig(meta, "attached_thread", kind=bool))
    return RolloutHeader(
        cwd=dig(meta, "cwd", kind=str),
        root=dig(meta, "forked_from_id" if side_chat else "session_id", kind=str) or _find_old_root(meta),
        subagent=side_chat or dig(meta, "source", "subagent", kind=object) is not None,
        base=dig(meta, "history_base", "thread_id", kind=str),
    )


def _find_old_root(meta: Record) -> str | None:
    """Return the conversation of a header in the older format, which has no `session_id`."""
    parent: str | None = dig(meta, "source", "subagent", "thread_spawn", "parent_thread_id", kind=str)
    return parent or dig(meta, "id", kind=str)


def kind_of(record: Record) -> str:
    """Return the most specific of a record's three types, under its present name."""
    outer, inner = dig(record, "type", kind=str), dig(record, "payload", "type", kind=str)
    if inner == "item_completed":
        return str(dig(record, "payload", "item", "type", kind=str))
    if outer == "event_msg" and inner in _OLD_KINDS:
        return _OLD_KINDS[inner]
    return str(inner if outer in ("event_msg", "response_item") else outer)


def message_of(record: Record) -> str:
    """Return the text of a `UserMessage` or an `AgentMessage`, in either format."""
    content = dig(record, "payload", "item", "content", kind=(str, list))
    return text_of(content or dig(record, "payload", "message", kind=str))


def time_of(record: Record) -> float | None:
    try:
        return datetime.fromisoformat(dig(record, "timestamp", kind=str) or "").timestamp()
    except (ValueError, OverflowError):
        return None


def is_from_model(record: Record) -> bool:
    if kind_of(record) == "message":
        return bool(dig(record, "payload", "role", kind=str) == "assistant")
    return kind_of(record) in ("AgentMessage", "reasoning", "function_call", "custom_tool_call", "web_search_call")


def text_of(content: object) -> str:
    if isinstance(content, list):
        return "".join(dig(part, "text", kind=str) or "" for part in content)
    return content if isinstance(content, str) else ""


def quota_of(record: Record) -> Quota | None:
    """Return the account's main quota from a record. A quota that some models have of their own is ignored."""
    limits = dig(record, "payload", "rate_limits", kind=dict)
    if dig(limits, "limit_id", kind=str) not in (None, "codex"):
        return None
    found, at = parse_windows(limits, "window_minutes", "used_percent", "resets_at"), time_of(record)
    return Quota(found, at) if found and at else None


def parse_windows(limits: object, minutes: str, used: str, reset: str) -> tuple[Window, ...]:
    """Read the usage limits, given the names of their three fields.

    The rollout and the app server spell these differently.
    """
    rows = [
        [dig(limits, name, key, kind=(int, float)) for key in (minutes, used, reset)]
        for name in ("primary", "secondary")
    ]
    return tuple(Window(int(length), pct, at) for length, pct, at in rows if length and pct is not None)


class ThreadStatus(NamedTuple):
    """A thread's status, according to the end of its rollout."""

    started_at: float = 0.0
    """When its last turn started."""
    running: bool = False
    limit: Record | None = None
    """The last record of a turn that hit the usage limit, if the model has not answered since."""
    resets_at: float | None = None


def read_status(path: str) -> ThreadStatus:
    return _cached_status(path, _mtime_and_size(path))


@lru_cache(maxsize=512)
def _cached_status(path: str, _version: tuple[int, int]) -> ThreadStatus:
    running: bool | None = None
    started_at, limit, resets_at, settled = 0.0, None, None, False
    for record, _ in jsonl.read_backward(path, within=16 * 1024 * 1024):
        name = kind_of(record)
        if name in ("task_complete", "turn_aborted"):
            running = running or False
            began = dig(record, "payload", "started_at", kind=(int, float))
            started_at = started_at or began or time_of(record) or 0.0
            error = dig(record, "payload", "error", "codex_error_info", kind=str)
            if error == "usage_limit_exceeded" and not (limit or settled):
                limit = record
        elif name == "task_started":
            running = running is not False
            started_at = started_at or time_of(record) or 0.0
            settled = settled or running or limit is not None
        elif name == "token_count" and limit and not settled and (found := quota_of(record)):
            full = [window.resets_at for window in found.windows if window.used_pct >= 100 and window.resets_at]
            resets_at, settled = max(full, default=None), True
        elif is_from_model(record):
            if running is None:
                running, started_at = True, time_of(record) or 0.0
            settled = True
        if settled and running is not None:
            break
    return ThreadStatus(started_at, bool(running), limit, resets_at)


def thread_names(home: str) -> dict[str, str]:
    """Return the name of each named thread, by its id."""
    path = os.path.join(home, "session_index.jsonl")
    return _cached_thread_names(path, _mtime_and_size(path))


@lru_cache(maxsize=8)
def _cached_thread_names(path: str, _version: tuple[int, int]) -> dict[str, str]:
    rows = ((dig(row, "id", kind=str), dig(row, "thread_name", kind=str)) for row, _ in jsonl.read_forward(path))
    return {thread: name for thread, name in rows if thread and name}
