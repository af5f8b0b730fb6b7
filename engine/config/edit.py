"""Changing one key of a config file, and nothing else in it."""

import json
import os
import re
import stat
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from rostra.engine import limits
from rostra.engine.config import global_checks, layers, load, paths, schema_errors
from rostra.engine.config.layers import Layer
from rostra.engine.config.schema import Config, ProjectFile
from rostra.engine.config.schema_errors import Key, Problem
from rostra.engine.errors import BadConfig, Refused, Usage
from rostra.engine.system.files import write_private

BOM = "\ufeff"


class Edit(NamedTuple):
    path: str
    before: str
    after: str
    value: Any
    remaining: list[Problem]
    """What was wrong with the file already, and still is."""


def parse_key(text: str) -> Key:
    data: Any = None
    with suppress(BadConfig):
        data = load.parse("", f"{text} = 0") if "\n" not in text else None
    key: list[str] = []
    while isinstance(data, dict) and len(data) == 1:
        ((name, data),) = data.items()
        key.append(name)
    if not key or data != 0:
        raise Usage("invalid_key", f"`{text[:80]}` is no key. Write it as in TOML, such as `limits.concurrent`.")
    return tuple(key)


def _readings(text: str) -> list[Any]:
    """What was typed may be a TOML value, or a string without its quotes."""
    with suppress(BadConfig, TOMLKitError, ValueError, RecursionError):
        tomlkit.value(text)
        return [load.parse("", f"value = {text}")["value"], text]
    return [text]


def _problems(path: str, text: str, project: str | None) -> list[Problem]:
    data = load.parse(path, text)
    if project is None:
        return schema_errors.find(data, Config) or list(global_checks.of_global(msgspec.convert(data, Config)))
    ours = Layer("global", paths.config_file(os.environ), load.read_toml(paths.config_file(os.environ)))
    layers.stack(ours, Layer("project", path, {}))
    return schema_errors.find(data, ProjectFile) or layers.project_problems(ours, Layer("project", path, data))


def _without_empty(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {name: kept for name, value in data.items() if (kept := _without_empty(value)) != {}}


def _put(root: MutableMapping[str, Any], key: Key, value: Any) -> None:
    """No value takes the key out."""
    if value is None and not schema_errors.holds(root, key):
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


def _item(value: Any) -> Any:
    """tomlkit would write the escape character in a way that tomllib does not read."""
    if isinstance(value, str):
        return tomlkit.value(json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f"))
    return value


def _in_place(text: str, key: Key, value: Any) -> str:
    document = tomlkit.parse(text)
    _put(document, key, _item(value))
    return document.as_string()


def _as_dotted_key(text: str, key: Key, value: Any) -> str:
    """Above the first line that is no comment."""
    head = re.match(r"(?:[ \t]*(?:#.*)?\n)*", text)
    at = head.end() if head else 0
    return f"{text[:at]}{schema_errors.dotted(key)} = {tomlkit.item(_item(value)).as_string()}\n{text[at:]}"


def _changed(path: str, before: str, key: Key, value: Any) -> str:
    wanted = load.parse(path, before)
    _put(wanted, key, value)
    crlf = "\r\n" in before and "\n" not in before.replace("\r\n", "")
    plain = before.removeprefix(BOM).replace("\r\n", "\n") if crlf else before.removeprefix(BOM)
    # tomlkit can misplace a new table among dotted keys, so each way is judged by what it reads back as.
    for way in (_in_place, _as_dotted_key):
        with suppress(TOMLKitError, BadConfig, ValueError):
            after = BOM * before.startswith(BOM) + way(plain, key, value).replace("\n", "\r\n" if crlf else "\n")
            # A digest makes nan equal itself.
            if layers.digest(_without_empty(load.parse(path, after))) == layers.digest(_without_empty(wanted)):
                return after
    raise Refused(
        "edit_unsafe", f"`{schema_errors.dotted(key)}` cannot be changed safely as {path} is laid out. Edit it."
    )


def prepare(key: Key, text: str | None, project: str | None) -> Edit:
    """In a project's file, else the global one; no text unsets the key. Faults elsewhere in the file may stay."""
    path = paths.project_file(project) if project else paths.config_file(os.environ)
    before = load.read_text(path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise Refused("file_read_only", f"{path} is read-only.")
    old = _problems(path, before, project)
    first: list[Problem] = []
    for value in [None] if text is None else _readings(text):
        after = _changed(path, before, key, value)
        if len(after.encode()) > limits.CONFIG_BYTES:
            raise BadConfig("config_too_large", f"{path} would be larger than the limit of 1 MiB.")
        found = _problems(path, after, project)
        # Mending a file's shape can bring to light faults of meaning that were there all along.
        near = [each for each in found if not old or each.key[: len(key)] == key[: len(each.key)]]
        # With a fault of its own gone, `[keys]` may show its next one; taking a key out is always a step forward.
        new = [each for each in near if (each not in old or each.key == key) and not (old and value is None)]
        if not new:
            return Edit(path, before, after, value, found)
        first = first or new
    message = f"{schema_errors.describe(path, first[0], None)} Nothing was written."
    raise BadConfig("invalid_config", message, file=path, key=schema_errors.dotted(first[0].key))


def write(edit: Edit, new_mode: int) -> None:
    """Through a link, so that a file kept among dotfiles stays there."""
    path = os.path.realpath(edit.path)
    write_private(path, edit.after, stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else new_mode)
