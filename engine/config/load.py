"""Reading the global config file."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from rostra.engine import limits
from rostra.engine.config import paths
from rostra.engine.config.schema import Config
from rostra.engine.errors import BadConfig

Shape = TypeVar("Shape", bound=msgspec.Struct)


def read_toml(path: str) -> dict[str, Any]:
    """Empty if there is no such file."""
    if not os.path.exists(path):
        return {}
    import tomllib

    try:
        with open(path, "rb") as file:
            data = file.read(limits.CONFIG_BYTES + 1)
        if len(data) > limits.CONFIG_BYTES:
            raise BadConfig("config_too_large", f"{path} is larger than the limit of 1 MiB.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadConfig("invalid_config", f"{path}: {error}") from None


def convert(path: str, data: Mapping[str, Any], shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise BadConfig("invalid_config", f"{path}: {error}") from None


def global_config(env: Mapping[str, str]) -> Config:
    path = paths.config_file(env)
    data = read_toml(path)
    return convert(path, data, Config) if data else Config()
