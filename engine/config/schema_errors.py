"""Finding and describing every fault in a file's data, key by key. msgspec alone stops at the first fault and hides the
names of tables.
"""

import difflib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, get_args, get_origin

import msgspec

from rostra.engine import backends
from rostra.engine.backends import shipped
from rostra.engine.config import load
from rostra.engine.config.schema import Config, ProjectFile, ProjectRole, Role
from rostra.engine.errors import BadConfig

Key = tuple[str, ...]
MOST_SHOWN = 5
MOST_PARSES = 40
OF_GLOBAL_FILE: dict[Any, type[msgspec.Struct]] = {ProjectFile: Config, ProjectRole: Role}
TOML_WORDS = {
    "`str`": "a string",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


class KeyProblem(NamedTuple):
    """A fault in one key of a config file."""

    key: Key
    words: str
    """What is wrong, worded to follow the key in a sentence."""


def dotted_key(key: Sequence[str]) -> str:
    """Format a key as TOML spells it."""
    return ".".join(
        part if re.fullmatch(r"[\w-]+", part, re.ASCII) else json.dumps(part, ensure_ascii=False) for part in key
    )


def find_problems(data: Any, shape: Any) -> list[KeyProblem]:
    return list(_walk(data, shape, ()))


def _walk(value: Any, shape: Any, key: Key) -> Iterator[KeyProblem]:
    try:
        msgspec.convert(value, shape)
        return
    except msgspec.ValidationError as failure:
        reason = str(failure)
    inner: list[KeyProblem] = []
    if isinstance(value, dict) and get_origin(shape) is dict:
        inner = [found for name, each in value.items() for found in _walk(each, get_args(shape)[1], (*key, name))]
    elif isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        inner = list(_walk_table(value, shape, key))
    yield from inner or [KeyProblem(key, _reword_error(reason, shape))]


def _walk_table(table: Mapping[str, Any], shape: type[msgspec.Struct], key: Key) -> Iterator[KeyProblem]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    for name, value in table.items():
        if name in fields:
            yield from list(_walk(value, fields[name].type, (*key, name))) or _post_init_problems(name, value, shape)
        elif name in OF_GLOBAL_FILE.get(shape, shape).__struct_encode_fields__:
            may = "A project may only choose an archetype, tighten limits and roles, and set [workspace]"
            yield KeyProblem((*key, name), f"belongs in the global config. {may}")
        else:
            near = difflib.get_close_matches(name[:100], fields, n=1)
            hint = f"Did you mean `{near[0]}`?" if near else f"There are: {', '.join(fields) or 'none'}"
            yield KeyProblem((*key, name), f"is an unknown key. {hint}")
    for name, field in fields.items():
        if field.required and name not in table:
            yield KeyProblem((*key, name), f"is missing{_explain_replacement(key)}")


def _explain_replacement(key: Key) -> str:
    """Return a hint for a table that seems meant to change only a part of a shipped description."""
    if len(key) != 2 or key[0] != "backends" or key[1] not in backends.SHIPPED:
        return ""
    return f". Your table replaces the whole description, so start from a copy of {shipped.locate(key[1])}"


def _post_init_problems(name: str, value: Any, shape: type[msgspec.Struct]) -> list[KeyProblem]:
    """Return the faults that `Config.__post_init__` finds in one table."""
    try:
        if shape is Config:
            msgspec.convert({name: value}, shape)
    except msgspec.ValidationError as failure:
        return [KeyProblem((name,), f"is wrong: {str(failure).rstrip('.')}")]
    return []


def _reword_error(reason: str, shape: Any) -> str:
    if reason.startswith("Invalid enum value"):
        choices = [choice for each in get_args(shape) for choice in get_args(each) or [each] if isinstance(choice, str)]
        return f"must be one of {', '.join(choices)}" if choices else f"is wrong: {reason}"
    if "matching regex" in reason:
        return "holds a character that it cannot have"
    reason = re.sub(r" - at `\$\[(\d+)]`", lambda found: f" (item {int(found[1]) + 1})", reason.replace(" | null", ""))
    for word, plain in TOML_WORDS.items():
        reason = reason.replace(word, plain)
    if not reason.startswith("Expected "):
        return f"is wrong: {reason}"
    return "must be " + reason.removeprefix("Expected ").replace(", got ", ", not ")


def has_key(data: Any, key: Sequence[str]) -> bool:
    return not key or (isinstance(data, dict) and key[0] in data and has_key(data[key[0]], key[1:]))


def find_line(path: str, key: Key) -> int | None:
    """Return the line on which a key is set, if it can be found. tomllib keeps no positions, so this is the last line
    that names the key and before which the file does not have it.
    """
    found = None
    with suppress(BadConfig):
        text = load.read_text(path)
        if not key or not has_key(load.parse_toml(path, text), key):
            return find_line(path, key[:-1]) if key else None
        lines = text.split("\n")
        for tried, at in enumerate(at for at, line in enumerate(lines) if key[-1] in line):
            if tried == MOST_PARSES:
                return None
            with suppress(BadConfig):
                if has_key(load.parse_toml(path, "\n".join([*lines[:at], ""])), key):
                    break
                found = at + 1
    return found


def format_problem(path: str, problem: KeyProblem, line: int | None) -> str:
    subject = f"`{dotted_key(problem.key)[:200]}`" if problem.key else "The file"
    end = "" if problem.words.endswith("?") else "."
    return f"{path}{f':{line}' if line else ''}: {subject} {problem.words[:400]}{end}"


def build_error(path: str, problems: Sequence[KeyProblem], reason_code: str = "invalid_config") -> BadConfig:
    lines = [find_line(path, problem.key) for problem in problems[:MOST_SHOWN]]
    said = [format_problem(path, problem, line) for problem, line in zip(problems, lines, strict=False)]
    said += [f"And {len(problems) - MOST_SHOWN} more."] if len(problems) > MOST_SHOWN else []
    return BadConfig(reason_code, "\n".join(said), file=path, key=dotted_key(problems[0].key), line=lines[0])
