"""Finds and reads themes, which are TOML files in the package and in the user's config folder."""

import os
from importlib import import_module
from pathlib import Path

import msgspec
from textual.color import Color, ColorParseError

from rostra.engine.config import paths
from rostra.engine.config.load import read_toml
from rostra.engine.errors import BadConfig

DEFAULT = "rostra"
WITHOUT_COLOUR = "terminal"
_BUILT_IN = Path(import_module("rostra.themes").__path__[0])
_EFFECTS = {"selection": "reverse", "muted": "dim"}


class Theme(msgspec.Struct, forbid_unknown_fields=True):
    description: str = ""
    dark: bool = True
    colors: dict[str, str] = {}


def find_themes() -> dict[str, Path]:
    """Return the theme files by name. A user's file hides a built-in one of the same name."""
    folders = (_BUILT_IN, Path(paths.config_folder(os.environ), "themes"))
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def built_in_path(name: str) -> str:
    return os.path.join(_BUILT_IN, f"{name}.toml")


def read_built_in(name: str) -> dict[str, str]:
    return dict(read_toml(built_in_path(name))["colors"])


def load_theme(name: str) -> Theme:
    """Read and check a theme. Colours that it leaves out come from the built-in dark or light theme."""
    if (path := find_themes().get(name)) is None:
        raise BadConfig("unknown_theme", f"There is no theme `{name}`. There are: {', '.join(find_themes())}.")
    try:
        theme = msgspec.convert(read_toml(str(path)), Theme)
        base = read_built_in(DEFAULT if theme.dark else "light")
        for role, value in theme.colors.items():
            if role not in base:
                raise ValueError(f"[colors] has no `{role}`. There are: {', '.join(base)}")
            if value != _EFFECTS.get(role):
                Color.parse(value)
    except (ValueError, ColorParseError) as error:
        raise BadConfig("invalid_theme", f"{path}: {error}.") from None
    return msgspec.structs.replace(theme, colors=base | theme.colors)
