"""Changing one key of a config file, and nothing else in it."""

import json
import os
import re
import stat
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from rostra.engine import limits
from rostra.engine.config import global_checks, layers, load, paths, schema_errors
from rostra.engine.config.layers import Layer
from rostra.engine.config.schema import Config, ProjectFile
from rostra.engine.config.schema_errors import Key, KeyProblem
from rostra.engine.errors import BadConfig, Refused, Usage
from rostra.engine.system.files import write_private

BOM = "\ufeff"


class FileEdit(NamedTuple):
    """A checked change to a config file, not yet written."""

    path: str
    before: str
    after: str
    value: Any
    remaining: list[KeyProblem]
    """What was wrong with the file already, and still is."""


def parse_key(text: str) -> Key:
    data: Any = None
    with suppress(BadConfig):
        data = load.parse_toml("", f"{text} = 0") if "\n" not in text else None
    key: list[str] = []
    while isinstance(data, dict) and len(data) == 1:
        ((name, data),) = data.items()
        key.append(name)
    if not key or data != 0:
        raise Usage("invalid_key", f"`{text[:80]}` is no key. Write it as in TOML, such as `limits.concurrent`.")
    return tuple(key)


def _candidate_values(text: str) -> list[Any]:
    """Return what the typed text may mean: a TOML value, or a string without its quotes."""
    with suppress(BadConfig, TOMLKitError, ValueError, RecursionError):
        tomlkit.value(text)
        return [load.parse_toml("", f"value = {text}")["value"], text]
    return [text]


def _find_problems(path: str, text: str, project: str | None) -> list[KeyProblem]:
    data = load.parse_toml(path, text)
    if project is None:
        return schema_errors.find_problems(data, Config) or list(
            global_checks.find_problems(msgspec.convert(data, Config))
        )
    ours = Layer("global", paths.config_file(os.environ), load.read_toml(paths.config_file(os.environ)))
    layers.build_stack(ours, Layer("project", path, {}))
    return schema_errors.find_problems(data, ProjectFile) or layers.project_problems(ours, Layer("project", path, data))


def _without_empty(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {name: kept for name, value in data.items() if (kept := _without_empty(value)) != {}}


def _set_key(root: MutableMapping[str, Any], key: Key, value: Any) -> None:
    """Set a nested key, or remove it if `value` is None."""
    if value is None and not schema_errors.has_key(root, key):
        return
    for at, name in enumerate(key[:-1]):
        if not isinstance(root.get(name), dict):
            for inner in reversed(key[at + 1 :]):
                value = {inner: value}
            root[name] = value
            return
        root = root[name]
    if value is None:
        del root[key[-1]]
    else:
        root[key[-1]] = value


def _to_toml_value(value: Any) -> Any:
    """Convert a value for tomlkit, which would otherwise write an escape character that tomllib cannot read."""
    if isinstance(value, str):
        return tomlkit.value(json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f"))
    return value


def _set_in_place(text: str, key: Key, value: Any) -> str:
    document = tomlkit.parse(text)
    _set_key(document, key, _to_toml_value(value))
    return document.as_string()


def _set_as_dotted_key(text: str, key: Key, value: Any) -> str:
    """Insert the setting as a dotted key, above the first line that is not a comment."""
    head = re.match(r"(?:[ \t]*(?:#.*)?\n)*", text)
    at = head.end() if head else 0
    return (
        f"{text[:at]}{schema_errors.dotted_key(key)} = {tomlkit.item(_to_toml_value(value)).as_string()}\n{text[at:]}"
    )


def _edited_text(path: str, before: str, key: Key, value: Any) -> str:
    wanted = load.parse_toml(path, before)
    _set_key(wanted, key, value)
    crlf = "\r\n" in before and "\n" not in before.replace("\r\n", "")
    plain = before.removeprefix(BOM).replace("\r\n", "\n") if crlf else before.removeprefix(BOM)
    # tomlkit can misplace a new table among dotted keys, so each way is judged by what it reads back as.
    for way in (_set_in_place, _set_as_dotted_key):
        with suppress(TOMLKitError, BadConfig, ValueError):
            after = way(plain, key, value).replace("\n", "\r\n" if crlf else "\n")
            after = BOM + after if before.startswith(BOM) else after
            # A digest makes nan equal itself.
            if layers.digest(_without_empty(load.parse_toml(path, after))) == layers.digest(_without_empty(wanted)):
                return after
    raise Refused(
        "edit_unsafe", f"`{schema_errors.dotted_key(key)}` cannot be changed safely as {path} is laid out. Edit it."
    )


def prepare(key: Key, text: str | None, project: str | None) -> FileEdit:
    """Work out and check the change of one key, in the project's file or else the global one.

    If `text` is None, unset the key. Faults elsewhere in the file may stay.
    """
    path = paths.project_file(project) if project else paths.config_file(os.environ)
    before = load.read_text(path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise Refused("file_read_only", f"{path} is read-only.")
    old = _find_problems(path, before, project)
    first: list[KeyProblem] = []
    for value in [None] if text is None else _candidate_values(text):
        after = _edited_text(path, before, key, value)
        if len(after.encode()) > limits.CONFIG_BYTES:
            raise BadConfig("config_too_large", f"{path} would be larger than the limit of 1 MiB.")
        found = _find_problems(path, after, project)
        # Mending a file's shape can bring to light faults of meaning that were there all along.
        near = [each for each in found if not old or each.key[: len(key)] == key[: len(each.key)]]
        # With a fault of its own gone, `[keys]` may show its next one; taking a key out is always a step forward.
        new = [each for each in near if (each not in old or each.key == key) and not (old and value is None)]
        if not new:
            return FileEdit(path, before, after, value, found)
        first = first or new
    message = f"{schema_errors.format_problem(path, first[0], None)} Nothing was written."
    raise BadConfig("invalid_config", message, file=path, key=schema_errors.dotted_key(first[0].key))


def write(edit: FileEdit, new_mode: int) -> None:
    """Write the change to the file. A symlink is followed, so that a file kept among dotfiles stays there."""
    path = os.path.realpath(edit.path)
    write_private(path, edit.after, stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else new_mode)


def prepare_additions(project: str, table: str, settings: Mapping[str, Any]) -> FileEdit:
    """Work out the project's file with several valid settings added to one table."""
    path = paths.project_file(project)
    before = after = load.read_text(path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise Refused("file_read_only", f"{path} is read-only.")
    for name, value in settings.items():
        after = _edited_text(path, after, (table, name), value)
    return FileEdit(path, before, after, settings, [])
