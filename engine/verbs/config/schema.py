from typing import Annotated, Any, Literal

from msgspec import Struct

from rostra.engine.config import json_schema
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query


class Request(Struct):
    target: Annotated[Literal["project", "global", "lock", "effective"], arg("Which kind of config to describe.")] = (
        "project"
    )


class Schema(Result, kw_only=True):
    json_schema: dict[str, Any]


@query(
    Request,
    Schema,
    "config:read",
    any_config=True,
    bare="json_schema",
    examples=["rostra config schema", "rostra config schema --target global"],
)
def verb(ctx: Context, request: Request) -> Schema:
    """Print the JSON Schema of a config file, for editors."""
    return Schema(json_schema=json_schema.build(request.target))
