"""The options by which a user restricted a Codex that they started themselves."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence

from rostra.engine.backends.command_options import read_options
from rostra.engine.backends.jsonl import Record

_KEYS = {"-s": "sandbox_mode", "--sandbox": "sandbox_mode"} | dict.fromkeys(
    ("-a", "--ask-for-approval"), "approval_policy"
)
_RESTRICTING = re.compile(
    r"\s*(sandbox_mode|sandbox_workspace_write|default_permissions|permissions|approval_policy|web_search|features)\b"
)
_PROFILE = "--profile="


def read_start_limits(argv: Sequence[str]) -> list[str]:
    """Return those options, the weakest first: the profile, then each setting as `key=value`."""
    profiles = [_PROFILE + value for _, value in read_options(argv, ("-p", "--profile"))]
    settings = [value for _, value in read_options(argv, ("-c", "--config")) if _RESTRICTING.match(value)]
    return profiles + settings + [f"{_KEYS[name]}={value}" for name, value in read_options(argv, _KEYS)]


def list_layers(limits: Sequence[str], home: str, read_file: Callable[[str], Record]) -> Iterator[Record]:
    """Yield the settings that each option stands for."""
    for limit in limits:
        if limit.startswith(_PROFILE):
            yield read_file(os.path.join(home, f"{limit.removeprefix(_PROFILE)}.config.toml"))
            continue
        try:
            yield tomllib.loads(limit)
        except ValueError:
            # A value that is not TOML counts as a string.
            key, _, value = limit.partition("=")
            layer: object = value.strip()
            for part in reversed(key.strip().split(".")):
                layer = {part: layer}
            assert isinstance(layer, dict)
            yield layer
