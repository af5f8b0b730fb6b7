"""The keys that submit and interrupt in Codex, from `[tui.keymap]` at each level of its settings."""

import os
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from rostra.engine.backends import key_bindings
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Problem

_SYSTEM_FILE = "/etc/codex/config.toml"


def _read_keymaps(home: str, cwd: str, argv: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """Yield each source of settings that has a keymap, and that keymap, the strongest first."""
    words = [part for word in argv for part in (word.split("=", 1) if word.startswith("--") else [word])]
    options = list(pairwise(words))[::-1]
    for value in (value for flag, value in options if flag in ("-c", "--config") and value.startswith("tui")):
        # A value that is not TOML counts as a string.
        yield from _parse_keymap("its -c option", value) or _parse_keymap(
            "its -c option", value.replace("=", '="', 1) + '"'
        )
    folders = [Path(cwd), *Path(cwd).parents]
    depth = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    paths = [os.path.join(folder, ".codex/config.toml") for folder in folders[: depth + 1]]
    paths += [os.path.join(home, f"{value}.config.toml") for flag, value in options if flag in ("-p", "--profile")]
    for path in [*paths, os.path.join(home, "config.toml"), _SYSTEM_FILE]:
        with suppress(OSError, ValueError):
            yield from _parse_keymap(path, Path(path).read_text(encoding="utf-8-sig"))


def _parse_keymap(source: str, text: str) -> list[tuple[str, Record]]:
    with suppress(ValueError):
        if "keymap" in text and (keymap := dig(tomllib.loads(text), "tui", "keymap", kind=dict)):
            return [(source, keymap)]
    return []


def _find_chord(keymaps: list[tuple[str, Record]], settings: Sequence[str], usual: str) -> tuple[str | None, str]:
    """Return the keys of the first of these settings that is set, and where it is set."""
    for setting in settings:
        for source, keymap in keymaps:
            if (bound := dig(keymap, *setting.split("."), kind=(str, list))) is not None:
                bindings = [bound] if isinstance(bound, str) else map(str, bound)
                return key_bindings.choose_chord(bindings, usual), f"tui.keymap.{setting} in {source}"
    return usual, ""


def find_submit_chord(home: str, cwd: str, argv: Sequence[str]) -> tuple[str | None, str]:
    return _find_chord(list(_read_keymaps(home, cwd, argv)), ("composer.submit", "global.submit"), "Enter")


def find_interrupt_chord(home: str, cwd: str, argv: Sequence[str]) -> tuple[str | None, str]:
    return _find_chord(list(_read_keymaps(home, cwd, argv)), ("chat.interrupt_turn",), "Escape")


def find_problems(home: str, cwd: str, argv: Sequence[str]) -> list[Problem]:
    return key_bindings.report_unbound(
        "codex", find_submit_chord(home, cwd, argv), find_interrupt_chord(home, cwd, argv)
    )
