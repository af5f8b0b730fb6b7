"""Print JSON, and run simple `--json` queries without click.

Scripts poll those, and click would be a quarter of their cost.
"""

import sys
from collections.abc import Mapping
from typing import Any

import msgspec

from rostra.engine.context import Context
from rostra.engine.dispatch import catalog
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.errors import Usage


def print_json(value: Mapping[str, Any], *, indent: bool = False) -> None:
    try:
        data = msgspec.json.encode(value)
    except UnicodeEncodeError:
        # A file's name need not be UTF-8.
        import json

        data = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    sys.stdout.buffer.write((msgspec.json.format(data) if indent else data) + b"\n")
    sys.stdout.buffer.flush()


def run_simple_query(name: str, token: str | None) -> int | None:
    """Run `rostra NAME --json` and return its exit code. Return None unless NAME is a query that needs no arguments."""
    try:
        verb = catalog.load(name)
    except Usage:
        return None
    if verb.name != name or verb.mutates or "bare" in verb.options or any(field.required for field in verb.fields):
        return None
    with Context(token=token) as ctx:
        receipt, code = invoke(ctx, name)
    print_json(receipt)
    return code
