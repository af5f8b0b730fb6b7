"""Generate the command reference from the verb declarations. `make reference` writes it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rostra.cli import help_text, parameters, tools
from rostra.cli.commands import OWN_COMMANDS, Root
from rostra.engine import skills
from rostra.engine.config import json_schema
from rostra.engine.declaration.verb import ANYONE, OPERATOR, Result, Verb
from rostra.engine.dispatch import catalog

INTRODUCTION = """\
# Command reference

Generated from the verbs by `make reference`. [The command line](command-line.md) has the rules that they all share.

Every verb takes `--json` and `--host NAME`. A verb that changes something is a dry run until `--execute` (`-x`), and
takes `--operation-id op-ULID`. Every receipt has `schema`, `status`, `reason_code`, `next_action` and `message`.

| Exit code | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
|---|---|---|---|---|---|---|---|---|
| Means | ok, warning | internal | usage | configuration | not found | refused | not permitted | unavailable, unknown |
"""
SETTINGS = "The keys of the global file. `[archetypes.NAME.roles.NAME]` takes the same ones as `[roles.NAME]`."
WHO = {ANYONE: "Anyone may use it.", OPERATOR: "For the operator alone."}


def _verb_section(verb: Verb) -> list[str]:
    rows, usage = [], f"rostra {verb.name}"
    for field in verb.fields:
        shown = field.label if field.positional or field.type is bool else f"{field.flag} {field.metavar}"
        usage += f" {shown}" if field.required else f" [{shown}]" if field.positional else ""
        rows.append(f"| `{shown}` | {parameters.field_help(field).replace('|', '&#124;')} |")
    if verb.options.get("follow"):
        rows.append("| `--follow` | Keep printing what is new. |")
    own = [f"`{name}`" for name in verb.result.__struct_encode_fields__ if name not in Result.__struct_fields__]
    facts = [
        "Changes something." if verb.mutates else "Only reads.",
        WHO.get(verb.capability, f"A member needs `{verb.capability}`."),
        "" if verb.options.get("terminal") else f"MCP tool `{tools.tool_name(verb.name)}`.",
        "" if verb.options.get("bare") else f"Receipt `{verb.schema}`{': ' if own else ''}{', '.join(own)}.",
    ]
    examples = "\n".join(verb.options.get("examples", ()))
    return [
        f"### `{usage}`",
        verb.help,
        "\n".join(["| Argument | Meaning |", "|---|---|", *rows]) if rows else "",
        " ".join(filter(None, facts)),
        examples and f"```sh\n{examples}\n```",
    ]


def _setting_rows(schema: dict[str, Any], table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for name, key in table["properties"].items():
        named = key.get("additionalProperties", {})
        if inner := key.get("$ref") or named.get("$ref"):
            path = f"{prefix}{name}.{'NAME.' if named else ''}"
            yield from _setting_rows(schema, schema["$defs"][inner.rpartition("/")[2]], path)
        else:
            default = "" if key.get("default") is None else f"`{json.dumps(key['default'])}`"
            default = "required" if name in table["required"] else default
            choices = f" One of {', '.join(key['enum'])}." if "enum" in key else ""
            yield f"| `{prefix}{name}` | {default} | {key.get('description', '')}{choices} |"


def render_reference() -> str:
    root, verbs = Root(), catalog.load_all()
    context, parts = click.Context(root), [INTRODUCTION.rstrip()]
    for title, words in help_text.group_into_sections(list(root.summaries(context))).items():
        parts.append(f"## {title}")
        for word in words:
            if word in OWN_COMMANDS and (command := root.get_command(context, word)):
                usage = " ".join(["rostra", word, *command.collect_usage_pieces(context)[1:]])
                parts += [
                    f"### `{usage}`",
                    "\n".join(line.strip() for line in (command.help or "").strip().split("\n")),
                ]
            parts += [part for verb in verbs if verb.name.split()[0] == word for part in _verb_section(verb)]
    schema = json_schema.build("global")
    rows = [row for row in _setting_rows(schema, schema) if not row.startswith("| `archetypes.")]
    parts += ["## Settings", SETTINGS, "\n".join(["| Key | Default | Meaning |", "|---|---|---|", *rows])]
    return "\n\n".join(filter(None, parts)) + "\n"


def render_pages() -> dict[str, str]:
    """Return the generated pages by their paths in the repository.

    The one for models joins the skills and the reference.
    """
    text = render_reference()
    lessons = [skill.split("---\n", 2)[2].strip() for skill in skills.read_shipped().values()]
    whole = "\n\n".join([*lessons, text.replace("](command-line.md)", "](docs/command-line.md)")])
    return {"docs/reference.md": text, "llms-full.txt": whole}


if __name__ == "__main__":
    for path, page in render_pages().items():
        Path(path).write_text(page, encoding="utf-8")
