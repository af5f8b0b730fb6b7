"""JSON Schemas of the files. Each key's description is the docstring under it."""

import ast
import inspect
from itertools import pairwise
from typing import Any

import msgspec

from rostra.engine.backends import custom_settings
from rostra.engine.config import lock, schema

SHAPES: dict[str, type[msgspec.Struct]] = {
    "project": schema.ProjectFile,
    "global": schema.Config,
    "lock": lock.Lock,
    "effective": schema.Config,
}


def _read_descriptions() -> dict[tuple[str, str], str]:
    """Return each key's docstring, by class and key.

    Python keeps no docstring of an attribute, so they are read from the source.
    """
    found = {}
    for module in (schema, custom_settings, lock):
        for table in ast.parse(inspect.getsource(module)).body:
            if isinstance(table, ast.ClassDef):
                for key, below in pairwise(table.body):
                    if isinstance(key, ast.AnnAssign) and isinstance(below, ast.Expr):
                        words = ast.literal_eval(below.value).split()
                        found[table.name, ast.unparse(key.target)] = " ".join(words)
    return found


def build(target: str) -> dict[str, Any]:
    """Build the JSON Schema for one of `SHAPES`.

    `effective` describes the `settings` of `config show --effective`, in which every key is present.
    """
    shape, descriptions = SHAPES[target], _read_descriptions()
    tables = msgspec.json.schema(shape)["$defs"]
    for name, table in tables.items():
        for key, value in table["properties"].items():
            if (name, key) in descriptions:
                value["description"] = descriptions[name, key]
        if target == "effective":
            table["required"] = list(table["properties"])
    top = tables.pop(shape.__name__) | {"title": f"Rostra's {target} settings"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": tables}
