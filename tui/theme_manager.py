"""Applies a theme to the app, and applies it again when its file or the config is saved."""

import math
import os
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.color import Color as RichColor
from rich.terminal_theme import TerminalTheme
from textual.app import App
from textual.color import Color
from textual.theme import Theme

from rostra.engine.config import paths
from rostra.engine.config.load import global_config
from rostra.engine.errors import BadConfig
from rostra.tui import styled_text, theme_files

if TYPE_CHECKING:
    from rostra.tui.app import Shell

_ANSI = ("border", "bad", "good", "warn", "accent", "special", "info", "text")
_PALETTE = [RichColor.from_ansi(number).get_truecolor() for number in range(16, 256)]


class ThemeManager:
    def __init__(self, shell: "Shell", name: str) -> None:
        self._shell, self.name, self._configured = shell, name, name
        self._stamps = self._saved()
        self.show(name)

    def show(self, name: str) -> None:
        """Apply a theme without saving the choice. A broken theme leaves the colours as they were, and is reported."""
        shell = self._shell
        try:
            chosen = theme_files.load_theme(theme_files.WITHOUT_COLOUR if shell.no_color else name)
            shell.troubles.pop("theme", None)
        except BadConfig as error:
            shell.troubles["theme"] = error.message
            if shell.theme == "own":
                return
            chosen = theme_files.Theme(colors=theme_files.read_built_in(theme_files.DEFAULT))
        if shell.few_colors:
            chosen = replace(chosen, colors={role: _nearest_ansi_color(value) for role, value in chosen.colors.items()})
        styled_text.set_colors(chosen.colors, few=shell.few_colors, plain=shell.no_color)
        shell.register_theme(_to_textual_theme(chosen))
        if not shell.get_theme("own").ansi:  # type: ignore[union-attr]
            rgb = {role: Color.parse(chosen.colors[role]).rgb for role in ("background", *_ANSI)}
            shell.ansi_theme_dark = shell.ansi_theme_light = TerminalTheme(
                rgb["background"],
                rgb["text"],
                [rgb[role] for role in _ANSI],
                [_blend_grey(rgb), *(rgb[role] for role in _ANSI[1:])],
            )
        shell.set_reactive(App.theme, "own")
        shell.mutate_reactive(App.theme)
        shell.stylesheet.set_variables(shell.get_css_variables())
        for screen in shell.screen_stack:
            screen.query("*").refresh()

    def follow_files(self) -> None:
        """Reload the theme and the keys if the config or the theme's file has changed."""
        if (stamps := self._saved()) == self._stamps:
            return
        try:
            config = global_config(os.environ)
        except BadConfig:
            # Every read reports this one.
            return
        if config.ui.theme != self._configured:
            self.name = self._configured = config.ui.theme
        self._stamps = self._saved() if self.name != stamps[0] else stamps
        self._shell.keymap.remap(config)
        self._shell.commands = config.commands
        self.show(self.name)

    def _saved(self) -> tuple[str, list[int]]:
        own = os.path.join(paths.config_folder(os.environ), "themes", f"{self.name}.toml")
        watched = (paths.config_file(os.environ), own, theme_files.built_in_path(self.name))
        return self.name, [os.stat(path).st_mtime_ns if os.path.exists(path) else 0 for path in watched]


def _nearest_ansi_color(value: str) -> str:
    """Return the closest of a terminal's 256 colours. Rich's own choice turns a dark, tinted grey into teal or navy."""
    if not value.startswith("#"):
        return value
    return min(_PALETTE, key=partial(math.dist, Color.parse(value).rgb)).hex


def _blend_grey(rgb: dict[str, tuple[int, int, int]]) -> tuple[int, int, int]:
    return Color(*rgb["text"]).blend(Color(*rgb["background"]), 0.45).rgb


def _to_textual_theme(chosen: theme_files.Theme) -> Theme:
    colors = chosen.colors
    muted = colors["text"] if colors["muted"] == "dim" else colors["muted"]
    selection = colors["border"] if colors["selection"] == "reverse" else colors["selection"]
    variables = {"edge": colors["border"], "muted": muted, "input-selection-background": selection}
    variables |= {"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"}
    variables |= {
        f"input-cursor-{part}": colors[role] for part, role in (("background", "surface"), ("foreground", "text"))
    }
    return Theme(
        "own",
        primary=colors["accent"],
        secondary=colors["info"],
        accent=colors["special"],
        warning=colors["warn"],
        error=colors["bad"],
        success=colors["good"],
        foreground=colors["text"],
        background=colors["background"],
        surface=colors["surface"],
        panel=colors["surface"],
        dark=chosen.dark,
        ansi=colors["background"].startswith("ansi_"),
        variables=variables | {"input-cursor-text-style": "reverse"},
    )
