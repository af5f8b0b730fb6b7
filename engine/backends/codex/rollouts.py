"""Where Codex keeps a thread's record, its rollout, and the facts that single records hold."""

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


class Head(NamedTuple):
    cwd: str | None
    root: str | None
    """The conversation that it belongs to: its own id, unless it is a subagent's thread."""
    subagent: bool
    """A side chat counts as one."""
    base: str | None
    """The rollout that holds its earlier history, for a fork or after a rewind."""


def _changed(path: str) -> tuple[int, int]:
    try:
        stat = os.stat(path)
    except OSError:
        return 0, 0
    return stat.st_mtime_ns, stat.st_size


def modified(path: str) -> float:
    return _changed(path)[0] / 1e9


def names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def every(home: str, *containing: str) -> list[str]:
    """The paths of the rollouts with any of these in their name, oldest first."""
    folders = [os.path.join(home, "sessions")]
    for _ in ("year", "month", "day"):
        folders = [f"{folder}/{name}" for folder in folders for name in names_in(folder)]
    paths = []
    for day in folders:
        # A folder's time is too coarse to show a second change soon after the first.
        changed = modified(day)
        listing = _listing(day, changed) if time.time() - changed > 2 else "/".join(names_in(day))
        if wanted := [part for part in containing if part in listing]:
            names = (name for name in listing.split("/") if any(part in name for part in wanted))
            paths += [f"{day}/{name}" for name in names if NAME.fullmatch(name)]
    return paths


@lru_cache(maxsize=4096)
def _listing(folder: str, _version: float) -> str:
    return "/".join(names_in(folder))


def thread_of(path: str) -> str | None:
    found = NAME.fullmatch(os.path.basename(path))
    return found[1] if found else None


def find(home: str, thread: str | None) -> str | None:
    paths = [path for path in every(home, thread) if thread_of(path) == thread] if thread else []
    return paths[-1] if paths else None


def head(path: str) -> Head | None:
    """None until the first line is whole."""
    with suppress(LookupError):
        return _head(path)
    return None


@lru_cache(maxsize=1024)
def _head(path: str) -> Head:
    record, _ = next(jsonl.forward(path), ({}, 0))
    meta = record["payload"]
    side_chat = bool(dig(meta, "attached_thread", kind=bool))
    return Head(
        cwd=dig(meta, "cwd", kind=str),
        root=dig(meta, "forked_from_id" if side_chat else "session_id", kind=str),
        subagent=side_chat or dig(meta, "source", "subagent", kind=object) is not None,
        base=dig(meta, "history_base", "thread_id", kind=str),
    )


def kind(record: Record) -> str:
    """The most specific of a record's three types."""
    outer, inner = dig(record, "type", kind=str), dig(record, "payload", "type", kind=str)
    if inner == "item_completed":
        return str(dig(record, "payload", "item", "type", kind=str))
    return str(inner if outer in ("event_msg", "response_item") else outer)


def moment(record: Record) -> float | None:
    try:
        return datetime.fromisoformat(dig(record, "timestamp", kind=str) or "").timestamp()
    except (ValueError, OverflowError):
        return None


def from_model(record: Record) -> bool:
    if kind(record) == "message":
        return bool(dig(record, "payload", "role", kind=str) == "assistant")
    return kind(record) in ("AgentMessage", "reasoning", "function_call", "custom_tool_call", "web_search_call")


def text_of(content: object) -> str:
    if isinstance(content, list):
        return "".join(dig(part, "text", kind=str) or "" for part in content)
    return content if isinstance(content, str) else ""


def quota(record: Record) -> Quota | None:
    """The account's main limit. Some models have another of their own."""
    limits = dig(record, "payload", "rate_limits", kind=dict)
    if dig(limits, "limit_id", kind=str) not in (None, "codex"):
        return None
    found, at = windows(limits, "window_minutes", "used_percent", "resets_at"), moment(record)
    return Quota(found, at) if found and at else None


def windows(limits: object, minutes: str, used: str, reset: str) -> tuple[Window, ...]:
    """The rollout and the app server spell the three fields differently."""
    rows = [
        [dig(limits, name, key, kind=(int, float)) for key in (minutes, used, reset)]
        for name in ("primary", "secondary")
    ]
    return tuple(Window(int(length), pct, at) for length, pct, at in rows if length and pct is not None)


class Standing(NamedTuple):
    """How a thread's record ends."""

    started_at: float = 0.0
    """Of its last turn."""
    running: bool = False
    limit: Record | None = None
    """The end of a turn that met the usage limit, if the model has not answered since."""
    resets_at: float | None = None


def standing(path: str) -> Standing:
    return _standing(path, _changed(path))


@lru_cache(maxsize=512)
def _standing(path: str, _version: tuple[int, int]) -> Standing:
    running: bool | None = None
    started_at, limit, resets_at, settled = 0.0, None, None, False
    for record, _ in jsonl.backward(path, within=16 * 1024 * 1024):
        name = kind(record)
        if name in ("task_complete", "turn_aborted"):
            running = running or False
            began = dig(record, "payload", "started_at", kind=(int, float))
            started_at = started_at or began or moment(record) or 0.0
            error = dig(record, "payload", "error", "codex_error_info", kind=str)
            if error == "usage_limit_exceeded" and not (limit or settled):
                limit = record
        elif name == "task_started":
            running = running is not False
            started_at = started_at or moment(record) or 0.0
            settled = settled or running or limit is not None
        elif name == "token_count" and limit and not settled and (found := quota(record)):
            full = [window.resets_at for window in found.windows if window.used_pct >= 100 and window.resets_at]
            resets_at, settled = max(full, default=None), True
        elif from_model(record):
            if running is None:
                running, started_at = True, moment(record) or 0.0
            settled = True
        if settled and running is not None:
            break
    return Standing(started_at, bool(running), limit, resets_at)


def thread_names(home: str) -> dict[str, str]:
    path = os.path.join(home, "session_index.jsonl")
    return _thread_names(path, _changed(path))


@lru_cache(maxsize=8)
def _thread_names(path: str, _version: tuple[int, int]) -> dict[str, str]:
    rows = ((dig(row, "id", kind=str), dig(row, "thread_name", kind=str)) for row, _ in jsonl.forward(path))
    return {thread: name for thread, name in rows if thread and name}
