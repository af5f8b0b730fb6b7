"""Reading a TOML file into its schema class, with errors that name the file, the line and the key."""

import os
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from rostra.engine import limits
from rostra.engine.config import forge_token, paths
from rostra.engine.config.schema import Config
from rostra.engine.errors import BadConfig

Shape = TypeVar("Shape", bound=msgspec.Struct)


def read_text(path: str) -> str:
    """Return the file's text unchanged, with any BOM and CRLF, or an empty string if there is no such file."""
    if not os.path.lexists(path):
        return ""
    if not os.path.isfile(path):
        raise BadConfig("invalid_config", f"{path} is not a file, or is a link to none.", file=path)
    try:
        with open(path, "rb") as file:
            data = file.read(limits.CONFIG_BYTES + 1)
        if len(data) > limits.CONFIG_BYTES:
            raise BadConfig("config_too_large", f"{path} is larger than the limit of 1 MiB.", file=path)
        return data.decode()
    except OSError as error:
        raise BadConfig("invalid_config", f"{path}: {error.strerror}.", file=path) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadConfig("invalid_config", f"{path}:{line}: not UTF-8. Save the file as UTF-8.", file=path) from None


def parse_toml(path: str, text: str) -> dict[str, Any]:
    if not text:
        return {}
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        raise BadConfig("invalid_config", f"{path} is not valid TOML: {error}.", file=path) from None
    except RecursionError:
        raise BadConfig("invalid_config", f"{path} is nested too deeply.", file=path) from None


def read_toml(path: str) -> dict[str, Any]:
    """Return the file's data, which is empty if there is no such file."""
    return parse_toml(path, read_text(path))


def convert(path: str, data: Mapping[str, Any], shape: type[Shape]) -> Shape:
    """Convert the data to the schema class `shape`, or raise `BadConfig` with its faults."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError:
        from rostra.engine.config import schema_errors

        raise schema_errors.build_error(path, schema_errors.find_problems(data, shape)) from None


def global_config(env: Mapping[str, str]) -> Config:
    """Read the global file. If it names a Gitea, this also takes that token out of the process's environment."""
    path = paths.config_file(env)
    data = read_toml(path)
    forge_token.withhold(config := convert(path, data, Config) if data else Config())
    return config


def valid_global_tables(env: Mapping[str, str]) -> Config:
    """Return a config of only the global file's valid tables, for verbs that must work while the rest is wrong."""
    kept = {}
    with suppress(BadConfig):
        for key, value in read_toml(paths.config_file(env)).items():
            with suppress(msgspec.ValidationError):
                msgspec.convert({key: value}, Config)
                kept[key] = value
    forge_token.withhold(config := msgspec.convert(kept, Config))
    return config
