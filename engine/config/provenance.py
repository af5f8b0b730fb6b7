"""Settings key by key: which layer gave each, and how to show them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rostra.engine.config.layers import Layer
from rostra.engine.config.schema_errors import Key, dotted, holds


class Source(Struct):
    layer: str
    """`default`, `global`, `archetype` or `project`."""
    file: str | None


def leaves(table: Mapping[str, Any], key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """A table's own keys come before those of the tables in it, as TOML needs them."""
    for name, value in table.items():
        if not isinstance(value, dict):
            yield (*key, name), value
    for name, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, (*key, name))


def sources(settings: Mapping[str, Any], layers: Sequence[Layer]) -> dict[str, Source]:
    def source(key: Key) -> Source:
        layer = next((layer for layer in reversed(layers) if holds(layer.data, key)), layers[0])
        return Source(layer.name, layer.path)

    return {dotted(key): source(key) for key, _ in leaves(settings)}


def as_toml(settings: Mapping[str, Any], notes: Mapping[str, Source] = {}) -> str:
    """Keys that are not set are left out, since TOML has no null."""
    import tomlkit

    lines: list[str] = []
    table: Key = ()
    for key, value in leaves(settings):
        if value is None:
            continue
        if key[:-1] != table:
            table = key[:-1]
            lines += ["", f"[{dotted(table)}]"]
        note = notes.get(dotted(key))
        line = f"{dotted(key[-1:])} = {tomlkit.item(value).as_string()}"
        lines.append(f"{line:<40}  # {note.layer}" if note else line)
    return "\n".join(lines).lstrip("\n")
