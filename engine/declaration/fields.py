"""Describe and check the fields of a request, for flags, forms and tool arguments alike."""

import os
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import msgspec

from rostra.engine import limits
from rostra.engine.errors import Usage
from rostra.engine.system.files import resolve_path

Kind = Literal[
    "member",
    "worktree",
    "task",
    "assignment",
    "item",
    "backend",
    "preset",
    "role",
    "account",
    "host",
    "place",
    "path",
    "path_as_typed",
    "prose",
]
Request = TypeVar("Request", bound=msgspec.Struct)


def arg(
    help: str,
    *,
    positional: bool = False,
    flag: str | None = None,
    metavar: str | None = None,
    kind: Kind | None = None,
    file: bool = False,
    private: bool = False,
    least: float | None = None,
    most: float | None = None,
) -> msgspec.Meta:
    """Describes a field: `name: Annotated[str, arg("Its new name.", positional=True)]`.

    flag: the option's name, if it is not the field's. A list is an option that repeats.
    kind: what it names, for completion and pickers. A `path` is made absolute and resolved, a `path_as_typed` only
        absolute; `prose` may have many lines.
    file: on the command line the text comes from a file, `--NAME-file F` or `-`; elsewhere it is inline.
    private: a stored command line has a placeholder for it, as it has for a file.
    least, most: bounds of a number; `most` also bounds the bytes of a text, 64 KiB by default.
    """
    extra = {"positional": positional, "flag": flag, "metavar": metavar, "kind": kind, "file": file}
    return msgspec.Meta(description=help, extra=extra | {"private": private or file, "least": least, "most": most})


class Field(NamedTuple):
    name: str
    type: type
    """The field's type: str, int, float or bool. With `many`, it is the type of each element."""
    many: bool
    choices: tuple[str, ...]
    required: bool
    default: Any
    help: str
    positional: bool
    flag: str
    metavar: str
    kind: Kind | None
    file: bool
    private: bool
    least: float | None
    most: float | None

    @property
    def label(self) -> str:
        return self.metavar if self.positional else self.flag


@cache
def fields_of(request: type[msgspec.Struct]) -> list[Field]:
    return [_describe(info) for info in msgspec.structs.fields(request)]


def _describe(info: msgspec.structs.FieldInfo) -> Field:
    assert get_origin(info.type) is Annotated, f"{info.name} needs arg()"
    kind, meta = get_args(info.type)[:2]
    if get_origin(kind) in (Union, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    many = get_origin(kind) in (list, tuple)
    kind = get_args(kind)[0] if many else kind
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    default = info.default_factory() if callable(info.default_factory) else None if info.required else info.default
    extra = dict(meta.extra)
    extra["flag"] = "--" + (extra["flag"] or info.encode_name.replace("_", "-") + ("-file" if extra["file"] else ""))
    extra["metavar"] = extra["metavar"] or ("FILE" if extra["file"] else info.encode_name.upper())
    return Field(
        info.encode_name, str if choices else kind, many, choices, info.required, default, meta.description, **extra
    )


def parse(request: type[Request], arguments: Mapping[str, Any], cwd: str) -> Request:
    """Check a caller's arguments, given by field name, and build the request. None counts as not given."""
    fields = {field.name: field for field in fields_of(request)}
    given = {name: value for name, value in arguments.items() if value is not None}
    if unknown := sorted(given.keys() - fields.keys()):
        raise Usage("invalid_arguments", f"Unknown argument `{unknown[0]}`. There are: {', '.join(fields) or 'none'}.")
    for name, value in given.items():
        if isinstance(value, list | tuple):
            given[name] = [_check_value(fields[name], each, cwd) for each in value]
        else:
            given[name] = _check_value(fields[name], value, cwd)
    try:
        return msgspec.convert(given, request)
    except msgspec.ValidationError as error:
        raise Usage("invalid_arguments", f"{error}.".replace("$.", "")) from None


def _check_value(field: Field, value: Any, cwd: str) -> Any:
    if isinstance(value, str) and field.type is str:
        most = int(field.most or limits.MESSAGE_BYTES)
        try:
            size = len(value.encode())
        except UnicodeEncodeError:
            raise Usage("invalid_text", f"{field.label} is not valid UTF-8.") from None
        if size > most:
            raise Usage("input_too_large", f"{field.label} is larger than the limit of {most // 1024} KiB.")
        if "\0" in value:
            raise Usage("invalid_text", f"{field.label} holds a NUL character, so it is not text.")
        if field.kind == "path":
            return resolve_path(os.path.join(cwd, os.path.expanduser(value)))
        if field.kind == "path_as_typed":
            return os.path.join(cwd, os.path.expanduser(value))
    elif isinstance(value, int | float) and field.type in (int, float):
        least, greatest = (0 if field.least is None else field.least), (10**12 if field.most is None else field.most)
        if not least <= value <= greatest:
            bounds = (
                f"at least {least:g}" if field.most is None and value < least else f"from {least:g} to {greatest:g}"
            )
            raise Usage("invalid_arguments", f"{field.label} must be {bounds}.")
    return value
