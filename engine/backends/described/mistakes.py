"""Find the mistakes in a description that its schema cannot express."""

import os
import re
from collections.abc import Iterator
from operator import attrgetter

from rostra.engine.backends.custom_settings import CustomBackend

Mistake = tuple[tuple[str, ...], str]
"""A key inside the table, and what is wrong with it."""

_PATTERNS = (
    *("idle", "busy", "waiting", "limited", "process", "starting", "title.busy", "title.waiting"),
    *("editor.top", "editor.bottom", "editor.placeholder", "editor.folded", "editor.commands", "editor.completes"),
)
_ROWS = ("prompt", "answer", "error", "end", "tool_call", "tool_result", "usage")
_PLACEHOLDERS = {
    "launch.prompt": ("prompt",),
    "launch.session": ("id",),
    "launch.resume": ("id",),
    "launch.fork": ("id",),
    "tools.args": ("file",),
    "tools.text": ("command", "args"),
    "record.live": ("pid",),
}
"""What each key must contain, if it is set."""
_NEEDS = (
    ("editor.top", "editor.bottom"),
    ("editor.bottom", "editor.top"),
    *((key, "record.files") for key in ("launch.resume", "launch.fork", "record.home", "record.live")),
    *((f"record.{rows}.when", "record.files") for rows in _ROWS),
    *(
        ("record.files", key)
        for key in ("record.home", "record.prompt.when", "record.prompt.text", "record.answer.when")
    ),
    *((f"record.{rows}.text", f"record.{rows}.when") for rows in _ROWS[:-1]),
    ("record.usage.when", "record.usage.input"),
    ("record.usage.input", "record.usage.when"),
    ("launch.fork", "record.live"),
)
"""Pairs of a key, and another that it cannot work without."""


def find_mistakes(settings: CustomBackend) -> Iterator[Mistake]:
    yield from _check_patterns(settings)
    for key, names in _PLACEHOLDERS.items():
        text = "".join(attrgetter(key)(settings) or "")
        if missing := [name for name in names if text and f"{{{name}}}" not in text]:
            yield tuple(key.split(".")), f"must contain {{{missing[0]}}}"
    lacking = {other: key for key, other in _NEEDS if attrgetter(key)(settings) and not attrgetter(other)(settings)}
    for other, key in lacking.items():
        yield tuple(other.split(".")), f"is missing, and `{key}` needs it"
    yield from _check_files(settings)


def _check_patterns(settings: CustomBackend) -> Iterator[Mistake]:
    patterns = {tuple(key.split(".")): attrgetter(key)(settings) for key in _PATTERNS}
    for rows in _ROWS:
        when = getattr(settings.record, rows).when
        patterns |= {("record", rows, "when", field): pattern for field, pattern in when.items()}
    for key, pattern in patterns.items():
        try:
            re.compile(pattern or "")
        except (re.error, OverflowError, RecursionError) as error:
            yield key, f"is no regular expression: {error}"


def _check_files(settings: CustomBackend) -> Iterator[Mistake]:
    record = settings.record
    for key, path in (("files", record.files), ("live", record.live)):
        if path and (os.path.isabs(path) or path.startswith("~") or re.search(r"\*\*|[?\[]", path)):
            yield ("record", key), "must be a path inside `record.home`, with no wildcard but a single *"
    if record.files and "{id}" not in record.files:
        if "{id8}" not in record.files:
            yield ("record", "files"), "must contain {id} or {id8}"
        elif not record.session:
            yield ("record", "session"), "is missing, and {id8} needs it"
    if record.files and not (record.folder or record.folder_file):
        yield ("record", "folder"), "is missing, and `record.files` needs it or `record.folder_file`"
    if record.live and "{id}" not in record.live and not record.live_session:
        yield ("record", "live_session"), "is missing, and a `record.live` without {id} needs it"
    if any("=" in name or not name for name in settings.launch.env):
        yield ("launch", "env"), "has a name that no variable can have"
