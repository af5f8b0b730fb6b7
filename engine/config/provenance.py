"""Settings key by key: which layer gave each, and how to show them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rostra.engine.config.layers import Layer
from rostra.engine.config.schema_errors import Key, dotted_key, has_key


class Source(Struct):
    layer: str
    """`default`, `global`, `archetype` or `project`."""
    file: str | None


def walk_settings(table: Mapping[str, Any], key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Yield each setting's key and value.

    A table's own keys come before those of the tables in it, as TOML requires.
    """
    for name, value in table.items():
        if not isinstance(value, dict):
            yield (*key, name), value
    for name, value in table.items():
        if isinstance(value, dict):
            yield from walk_settings(value, (*key, name))


def find_sources(settings: Mapping[str, Any], layers: Sequence[Layer]) -> dict[str, Source]:
    """Return the layer that gave each setting, by dotted key."""

    def source(key: Key) -> Source:
        layer = next((layer for layer in reversed(layers) if has_key(layer.data, key)), layers[0])
        return Source(layer.name, layer.path)

    return {dotted_key(key): source(key) for key, _ in walk_settings(settings)}


def as_toml(settings: Mapping[str, Any], notes: Mapping[str, Source] = {}) -> str:
    """Format settings as TOML, with the layer from `notes` as a comment.

    Unset keys are left out, since TOML has no null.
    """
    import tomlkit

    lines: list[str] = []
    table: Key = ()
    for key, value in walk_settings(settings):
        if value is None:
            continue
        if key[:-1] != table:
            table = key[:-1]
            lines += ["", f"[{dotted_key(table)}]"]
        note = notes.get(dotted_key(key))
        line = f"{dotted_key(key[-1:])} = {tomlkit.item(value).as_string()}"
        lines.append(f"{line:<40}  # {note.layer}" if note else line)
    return "\n".join(lines).lstrip("\n")
