"""Find the mistakes in a description that its schema cannot express."""

import os
import re
from collections.abc import Iterator
from operator import attrgetter

from rostra.engine.backends.custom_settings import CustomBackend

Mistake = tuple[tuple[str, ...], str]
"""A key inside the table, and what is wrong with it."""

_SIGNS = ("busy", "waiting", "limited", "starting", "rejected", "process", "title.busy", "title.waiting")
"""The patterns that must not match everything."""
_PATTERNS = (
    *("idle", *_SIGNS),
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
    "record.log": ("pid",),
}
"""What each key must contain, if it is set."""
_OPTIONAL_PLACEHOLDERS = {"record.live": ("id", "folder"), "record.files": ("id", "id8")}
_ARGUMENTS = (
    *("launch.prompt", "launch.session", "launch.resume", "launch.fork", "tools.args"),
    *("permissions.workspace_write", "permissions.interactive", "permissions.read_only"),
)
_KEY_NAME = re.compile(
    r"(?is)([CMS]-|\^)*(.|\x1b.+|0x[0-9a-f]+|F\d\d?|KP.+|Enter|Escape|B?Tab|B?Space|Up|Down|Left|Right|Home|End"
    r"|IC|DC|Insert|Delete|[NP]Page|PageUp|PageDown|PgUp|PgDn)"
)
"""tmux types any other name as text."""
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
    ("record.log", "record.live"),
    ("record.log", "record.log_opened"),
    ("record.log_opened", "record.log"),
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
    yield from _check_arguments(settings)
    yield from _check_fields(settings)
    for key in ("submit", "interrupt", "between_pastes"):
        names = getattr(settings.editor, key)
        for name in " ".join(names).split(" ") if key == "interrupt" else names:
            if not _KEY_NAME.fullmatch(name):
                yield ("editor", key), f"has `{name}`, which is not tmux's name for a key, such as Enter, Escape or C-j"


def _check_patterns(settings: CustomBackend) -> Iterator[Mistake]:
    patterns = {tuple(key.split(".")): attrgetter(key)(settings) for key in _PATTERNS}
    for rows in _ROWS:
        when = getattr(settings.record, rows).when
        patterns |= {("record", rows, "when", field): pattern for field, pattern in when.items()}
    patterns |= {("record", rows, "added"): getattr(settings.record, rows).added for rows in _ROWS[:-1]}
    patterns |= {("record", "usage", "unrecorded", key): each for key, each in settings.record.usage.unrecorded.items()}
    patterns |= {("settings", "limits", key, "value"): each.value for key, each in settings.settings.limits.items()}
    for key, pattern in (*patterns.items(), *((("permissions", "kept"), each) for each in settings.permissions.kept)):
        try:
            compiled = re.compile(pattern or "")
        except (re.error, OverflowError, RecursionError) as error:
            yield key, f"is no regular expression: {error}"
        else:
            if pattern and ".".join(key) in _SIGNS and compiled.search("") and compiled.search("\0"):
                yield key, "matches any text. Look for a `|` at its end, or one that needs a backslash"


def _check_arguments(settings: CustomBackend) -> Iterator[Mistake]:
    for key in (*_ARGUMENTS, *_OPTIONAL_PLACEHOLDERS):
        value, known = attrgetter(key)(settings), (*_PLACEHOLDERS.get(key, ()), *_OPTIONAL_PLACEHOLDERS.get(key, ()))
        words = [value] if isinstance(value, str) else value or ()
        if unknown := [name for word in words for name in re.findall(r"\{(\w+)\}", word) if name not in known]:
            hint = ". A * stands for any name" if key in _OPTIONAL_PLACEHOLDERS else ""
            yield tuple(key.split(".")), f"has {{{unknown[0]}}}, which Rostra does not fill in there{hint}"
        if joined := [word for word in words if re.match(r"-[\w-]+ ", word)]:
            yield tuple(key.split(".")), f"has `{joined[0]}` as one argument. Make each word an item of the list"


def _check_fields(settings: CustomBackend) -> Iterator[Mistake]:
    """Check that fields are not written as for jq or JSONPath."""
    names = ["session", "folder", "live_session", "id", "time", "hidden"]
    names += [f"{rows}.{key}" for rows in _ROWS[:-1] for key in ("when", "text")]
    names += [f"usage.{key}" for key in ("when", "model", "input", "output", "cache_read", "cache_write", "usd")]
    for key in names:
        value = attrgetter(key)(settings.record)
        for field in [value] if isinstance(value, str) else value or ():
            if re.search(r"^\$?\.|\.$|\.\.|\[[\d*]*\]", field):
                yield (
                    ("record", *key.split(".")),
                    f"has the field `{field}`. Write it like `content.0.text`",
                )


def _check_files(settings: CustomBackend) -> Iterator[Mistake]:
    record = settings.record
    for key, path in (("files", record.files), ("live", record.live), ("log", record.log)):
        if path and (os.path.isabs(path) or re.search(r"^[~$]|^\.\.?/|\*\*|[?\[]", path)):
            yield ("record", key), "must be a path inside `record.home`, with no wildcard but a single *"
    if "$" in record.home:
        yield ("record", "home"), "cannot hold a variable. Give a path below your home, or use `record.home_variable`"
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
