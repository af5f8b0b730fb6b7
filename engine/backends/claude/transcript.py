"""What the records of a transcript mean."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from rostra.engine.backends import jsonl
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import ENTRY_CHARS, Entry

_INTERRUPTED = ("[Request interrupted by user]", "[Request interrupted by user for tool use]")
_SWITCH = re.compile(r"<local-command-stdout>(Login successful|Set model to)")
NOT_TYPED = ("<local-command-", "<bash-stdout>", "<bash-stderr>", "<task-notification>")
"""How output starts that is recorded in the place of a prompt."""
_COMMAND_PART = re.compile(r"<command-(?:name|args)>(.*?)</command-", re.DOTALL)
_LIMIT_SEARCH_BYTES = 1024 * 1024


def time_of(record: Record) -> float | None:
    try:
        return datetime.fromisoformat(record["timestamp"]).timestamp()
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def kind_of(record: Record) -> str | None:
    """Return the record's type, or None if it belongs to a subagent."""
    return None if record.get("isSidechain") else dig(record, "type", kind=str)


def _blocks(content: Any) -> list[Record]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []


def _text(content: Any) -> str:
    return "\n".join(text for block in _blocks(content) if (text := dig(block, "text", kind=str)))


def _content(record: Record) -> Any:
    return dig(record, "message", "content", kind=(str, list))


def prompt_of(record: Record) -> str | None:
    """Return the record's text, if it is input that starts a turn or was queued into a running one."""
    kind = kind_of(record)
    if kind == "attachment" and dig(record, "attachment", "type", kind=str) == "queued_command":
        return _text(record["attachment"].get("prompt")) or None
    if kind != "user" or record.get("isMeta") or record.get("isCompactSummary") or is_interruption(record):
        return None
    return _text(_content(record)) or None


def count_images(record: Record) -> int:
    queued = dig(record, "attachment", "prompt", kind=list)
    return sum(block.get("type") == "image" for block in _blocks(queued or _content(record)))


def format_as_typed(prompt: str) -> str:
    """Return a recorded prompt as it was typed. A command, of the agent's or for the shell, is recorded in tags."""
    if prompt.startswith("<bash-input>"):
        return "!" + prompt.removeprefix("<bash-input>").removesuffix("</bash-input>")
    return " ".join(_COMMAND_PART.findall(prompt) if prompt.startswith("<command-") else ()).strip() or prompt


def is_interruption(record: Record) -> bool:
    return kind_of(record) == "user" and "promptSource" not in record and _text(_content(record)) in _INTERRUPTED


def is_error(record: Record) -> bool:
    return kind_of(record) == "assistant" and bool(record.get("isApiErrorMessage"))


def is_answer(record: Record) -> bool:
    """Return whether a model wrote the record. Claude Code also writes messages of its own in the model's place."""
    model = dig(record, "message", "model", kind=str)
    return kind_of(record) == "assistant" and not is_error(record) and model not in (None, "<synthetic>")


def is_hook_rejection(record: Record) -> bool:
    """Return whether the record says that a hook kept a prompt from the model."""
    ending = dig(record, "promptSubmitEnding", "ending", "kind", kind=str)
    return kind_of(record) == "system" and ending in ("blocked_by_hook", "stopped_by_hook")


def dropped_prompt(record: Record) -> str | None:
    """Return what a hook's rejection quotes of a prompt that has no record of its own. It may quote nothing."""
    if not is_hook_rejection(record) or dig(record, "promptSubmitEnding", "promptKept", kind=bool):
        return None
    start = dig(record, "promptHookNotice", "promptAt", kind=int)
    # The offset counts in UTF-16.
    content = (dig(record, "content", kind=str) or "").encode("utf-16-le", "replace")
    return content[2 * start :].decode("utf-16-le", "replace") if start else ""


def ends_turn(record: Record) -> bool:
    finished = kind_of(record) == "system" and record.get("subtype") == "turn_duration"
    return finished or is_error(record) or is_interruption(record)


def to_entries(record: Record) -> Iterator[Entry]:
    """Yield the log entries that a record holds."""

    def entry(kind: Any, text: str) -> Entry:
        return Entry(kind=kind, text=text[:ENTRY_CHARS], at=time_of(record))

    if is_error(record) or is_interruption(record):
        yield entry("error", _text(_content(record)))
    elif is_hook_rejection(record):
        yield entry("error", dig(record, "content", kind=str) or "")
    elif prompt := prompt_of(record):
        yield entry("tool_result" if prompt.startswith(NOT_TYPED) else "prompt", format_as_typed(prompt))
    elif kind_of(record) in ("user", "assistant"):
        for block in _blocks(_content(record)):
            if block.get("type") == "tool_use":
                yield entry("tool_call", f"{block.get('name')} {json.dumps(block.get('input'), ensure_ascii=False)}")
            elif block.get("type") == "tool_result":
                yield entry("tool_result", _text(block.get("content")))
            elif is_answer(record) and (text := _text([block])):
                yield entry("answer", text)


def exceeded_limit(record: Record) -> Record:
    """Return the usage limit that refused this request, with `resetsAt` and `rateLimitType`; empty if none did."""
    limit: Record = dig(record, "quotaLimits", kind=dict) or {}
    timed = dig(limit, "resetsAt", kind=(int, float))
    return limit if is_error(record) and limit.get("status") == "rejected" and timed else {}


def limited_until(path: str, since: float) -> float | None:
    """Return when the usage limit ends, if one refused the last request."""
    for record, _ in jsonl.read_backward(path, _LIMIT_SEARCH_BYTES):
        # The limit was that of one login, and perhaps of one model.
        if _SWITCH.match(prompt_of(record) or ""):
            return None
        if kind_of(record) == "assistant":
            return exceeded_limit(record).get("resetsAt") if (time_of(record) or 0) >= since else None
    return None
