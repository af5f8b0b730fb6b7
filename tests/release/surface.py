"""All that scripts may rely on, one fact a line. `python -m tests.release.surface` adds new facts to the record."""

from pathlib import Path

import msgspec.inspect as shapes

from rostra.cli import commands, tools
from rostra.engine import errors
from rostra.engine.config.schema import Config
from rostra.engine.dispatch import catalog

RECORD = Path(__file__).with_name("surface.txt")


def paths(shape, path=""):
    """Each field under a type, with the kinds of value that it has."""
    match shape:
        case shapes.StructType():
            for field in shape.fields:
                yield from paths(field.type, f"{path}.{field.encode_name}".lstrip("."))
        case shapes.UnionType():
            for each in shape.types:
                yield from [] if isinstance(each, shapes.NoneType) else paths(each, path)
        case shapes.Metadata():
            yield from paths(shape.type, path)
        case shapes.CollectionType():
            yield from paths(shape.item_type, f"{path}[]")
        case shapes.DictType():
            yield from paths(shape.value_type, f"{path}.*")
        case shapes.LiteralType():
            yield from (f"{path} = {value}" for value in shape.values)
        case _:
            yield f"{path}: {type(shape).__name__.removesuffix('Type').lower()}"


def facts():
    yield from (f"command {name}" for name in commands.OWN_COMMANDS)
    yield from (f"config {path}" for path in paths(shapes.type_info(Config)))
    yield from (f"exit {kind.__name__} {kind.exit_code}" for kind in errors.RostraError.__subclasses__())
    for verb in catalog.load_all():
        yield f"verb {verb.name}: {'mutation' if verb.mutates else 'read'} {verb.schema}"
        for place, field in enumerate(each for each in verb.fields if each.positional):
            yield f"verb {verb.name}: argument {place + 1} {field.name}"
        for field in verb.fields:
            yield from [] if field.positional else [f"verb {verb.name}: {field.flag} {field.type.__name__}"]
            yield from (f"verb {verb.name}: {field.label} = {choice}" for choice in field.choices)
            yield from [f"verb {verb.name}: requires {field.name}"] if field.required else []
        common = ("status", "reason_code", "next_action", "message")
        own = (path for path in paths(shapes.type_info(verb.result)) if path.split()[0].rstrip(":") not in common)
        yield from (f"receipt {verb.schema} {path}" for path in own)
        if not verb.options.get("terminal"):
            name = tools.tool_name(verb.name)
            yield from (f"tool {name} {each}".strip() for each in ["", *tools.input_schema(verb)["properties"]])


def recorded():
    return set(RECORD.read_text().splitlines()) if RECORD.exists() else set()


def new_requirements():
    """Arguments that a recorded verb has come to require, which would break its callers."""
    old = recorded()
    verbs = {line.partition(":")[0] for line in old}
    return {line for line in set(facts()) - old if ": requires " in line and line.partition(":")[0] in verbs}


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | set(facts()) - new_requirements())))
