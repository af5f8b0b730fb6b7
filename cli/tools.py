"""Turn verbs into MCP tools: their names, their schemas and their calls. Nothing here needs the SDK."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.fields import Field
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import catalog, receipts
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.errors import Usage

TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}
OF_MUTATIONS = {
    "execute": {"type": "boolean", "description": "true does it; false is a dry run, which changes nothing."},
    "operation_id": {"type": "string", "description": "Optional op-<ULID>. The same id again does nothing again."},
}
OF_LISTINGS = {"offset": {"type": "integer", "description": "The last page's `next_offset`."}}


def tool_name(verb_name: str) -> str:
    return verb_name.replace(" ", "_").replace("-", "_")


def argument_name(field: Field) -> str:
    if field.positional:
        return field.name
    return field.flag[2:].removesuffix("-file" if field.file else "").replace("-", "_")


@cache
def load_verbs() -> list[Verb]:
    """Return the verbs that can be tools."""
    return [verb for verb in catalog.load_all() if not verb.options.get("terminal")]


def offered(token: str | None) -> list[Verb]:
    """Return the verbs that the caller may use as tools."""
    with Context(token=token) as ctx:
        return [verb for verb in load_verbs() if ctx.may(verb.capability)]


def _field_schema(field: Field) -> dict[str, Any]:
    """Return a field's JSON schema, in plain types only: some providers refuse `anyOf`, `$ref` and null."""
    one: dict[str, Any] = {"type": TYPES[field.type]} | ({"enum": list(field.choices)} if field.choices else {})
    default = f" Default: {field.default}." if field.default else ""
    return ({"type": "array", "items": one} if field.many else one) | {"description": field.help + default}


def _is_listing(verb: Verb) -> bool:
    """Return whether a verb answers with a table, and has no pages of its own."""
    return not verb.mutates and "columns" in verb.options and not any(f.name.startswith("after") for f in verb.fields)


def input_schema(verb: Verb) -> dict[str, Any]:
    properties = {argument_name(field): _field_schema(field) for field in verb.fields}
    required = [argument_name(field) for field in verb.fields if field.required]
    if verb.mutates:
        properties, required = properties | OF_MUTATIONS, [*required, "execute"]
    elif _is_listing(verb):
        properties |= OF_LISTINGS
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def describe_for(ctx: Context) -> list[dict[str, Any]]:
    """Return the caller's tools, as the fields of the SDK's `Tool`."""
    return [_describe_verb(verb) for verb in load_verbs() if ctx.may(verb.capability)]


@cache
def _describe_verb(verb: Verb) -> dict[str, Any]:
    hints = {"read_only_hint": not verb.mutates, "destructive_hint": verb.options.get("dangerous", False)}
    name, schema = tool_name(verb.name), input_schema(verb)
    return {"name": name, "description": verb.help, "input_schema": schema, "annotations": hints}


def find_verb(tool: str) -> Verb:
    for name in catalog.verb_names():
        if tool_name(name) == tool and not (verb := catalog.load(name)).options.get("terminal"):
            return verb
    raise Usage("unknown_verb", f"There is no tool `{tool}`.")


def call(
    token: str | None, tool: str, arguments: Mapping[str, Any], *, cwd: str | None = None, pid: int | None = None
) -> Outcome:
    """Run a tool and return its receipt.

    The caller is identified anew, so a token that has ended since the server started is refused.
    """
    schema, given, execute, operation_id = "rostra.error.v1", dict(arguments), False, None
    try:
        verb = find_verb(tool)
        schema = verb.schema
        if verb.mutates:
            execute, operation_id = given.pop("execute", None), given.pop("operation_id", None) or None
            if not isinstance(execute, bool):
                raise Usage("invalid_arguments", "`execute` is required: true to do it, false for a dry run.")
        offset = given.pop("offset", 0) or 0 if _is_listing(verb) else None
        if offset is not None and (type(offset) is not int or offset < 0):
            raise Usage("invalid_arguments", "`offset` takes the `next_offset` of the page before.")
        names = {argument_name(field): field.name for field in verb.fields}
        if unknown := sorted(given.keys() - names.keys() - set(names.values())):
            there = ", ".join(input_schema(verb)["properties"]) or "none"
            raise Usage("invalid_arguments", f"Unknown argument `{unknown[0]}`. There are: {there}.")
    except Usage as error:
        return receipts.of_error(schema, error)
    with Context(token=token, cwd=cwd, pid=pid) as ctx:
        ctx.page_bytes = limits.TOOL_PAGE_BYTES
        fields = {names.get(name, name): value for name, value in given.items()}
        outcome = invoke(ctx, verb.name, fields, execute=execute, operation_id=operation_id and str(operation_id))
        return (
            outcome
            if offset is None
            else outcome._replace(receipt=pages.take_lists(outcome.receipt, offset, ctx.page_bytes))
        )
