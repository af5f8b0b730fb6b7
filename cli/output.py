"""Receipts on a terminal or in a pipe."""

import sys
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

import click
import msgspec

from rostra.engine.core import receipts
from rostra.engine.core.receipts import Outcome
from rostra.engine.core.text import duration, visible
from rostra.engine.core.verb import Verb
from rostra.engine.errors import Usage


class Progress:
    """One line on stderr, if that is a terminal, which is gone when the work is."""

    def __enter__(self) -> Self:
        self._shown = False
        return self

    def show(self, words: str) -> None:
        if sys.stderr.isatty():
            self._shown = True
            click.echo(f"\r\x1b[K{visible(words)[:78]}…", nl=False, err=True)

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo("\r\x1b[K", nl=False, err=True)


def print_json(receipt: Mapping[str, Any]) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(receipt) + b"\n")
    sys.stdout.buffer.flush()


def usage_error(error: click.ClickException, *, as_json: bool) -> int:
    if as_json:
        print_json(receipts.of_error("rostra.error.v1", Usage("invalid_arguments", error.format_message())).receipt)
    else:
        error.show()
    return 2


def show(verb: Verb, outcome: Outcome, *, as_json: bool) -> None:
    receipt, failed = outcome.receipt, outcome.exit_code != 0
    if as_json:
        return print_json(receipt)
    if receipt["message"]:
        click.echo(visible(receipt["message"]), err=failed)
    for name, columns in verb.options.get("columns", {}).items():
        if receipt.get(name):
            click.echo(_table(receipt[name], columns), err=failed)
    for name in ("text", "output"):
        if receipt.get(name):
            click.echo(visible(receipt[name]), err=failed)
    return None


def _cell(column: str, value: Any) -> str:
    if isinstance(value, float) and (column == "at" or column.endswith(("_at", "_since"))):
        return duration(time.time() - value)
    return "-" if value is None else " ".join(visible(str(value)).split())


def _table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> str:
    cells = [
        [column.upper() for column in columns],
        *([_cell(name, row.get(name)) for name in columns] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
