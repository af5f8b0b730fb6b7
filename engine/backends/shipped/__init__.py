"""The descriptions that come with Rostra. Each file holds what a user would put in `[backends.NAME]`."""

import os
import tomllib

import msgspec

from rostra.engine.backends.custom_settings import CustomBackend
from rostra.engine.backends.described.agent import Described
from rostra.engine.backends.shipped.gemini import Gemini
from rostra.engine.backends.shipped.pi import Pi

_CLASSES: dict[str, type[Described]] = {"gemini": Gemini, "pi": Pi}


def locate(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), f"{name}.toml")


def load(name: str) -> Described:
    with open(locate(name), "rb") as file:
        settings = msgspec.convert(tomllib.load(file)["backends"][name], CustomBackend)
    return _CLASSES.get(name, Described)(name, settings)
