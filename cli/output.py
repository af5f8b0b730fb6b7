"""Receipts on a terminal or in a pipe."""

import os
import re
import select
import shlex
import sys
from collections.abc import Mapping
from typing import Any, Self, TextIO

import click

from rostra.cli.plain import print_json
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import catalog, receipts
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.errors import Usage
from rostra.engine.system.text import visible

TEXTS = ("text", "output")
NO_DETAIL = ("schema", "status", "reason_code", "next_action", "message", "warnings", *TEXTS)


def width_of(stream: TextIO) -> int | None:
    """None if it is no terminal."""
    return (os.get_terminal_size(stream.fileno()).columns or 80) if stream.isatty() else None


def wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _say(text: str, stream: TextIO) -> None:
    """Styles are taken out where they are not wanted. All that others wrote must be `visible` by now."""
    click.echo(text, stream, color=wants_color(stream))


def _wrapped(message: str, stream: TextIO, used: int = 0) -> str:
    """On a terminal, between words. A `command` stays on one line, so that it can be copied."""
    if (width := width_of(stream)) is None:
        return visible(message)
    lines = []
    for paragraph in visible(message).split("\n"):
        line = ""
        for word in re.findall(r" *(?:`[^`]*`|\S)+", paragraph):
            if line and used + len(line + word) > width:
                lines.append(line)
                line, word, used = "", word.lstrip(), 0
            line += word
        lines.append(line)
        used = 0
    return "\n".join(lines)


def pause(seconds: float) -> None:
    """Sleep, but end at once if the reader of a pipe has gone: there may be nothing more to write for hours."""
    watch = select.poll()
    watch.register(sys.stdout, 0)
    if any(event & (select.POLLERR | select.POLLHUP) for _, event in watch.poll(0)):
        raise BrokenPipeError
    select.select([], [], [], seconds)


class Progress:
    """One line on stderr, if that is a terminal, which is gone when the work is."""

    def __enter__(self) -> Self:
        self._shown = False
        return self

    def show(self, words: str) -> None:
        if (width := width_of(sys.stderr)) and os.environ.get("TERM") != "dumb":
            from rostra.cli import tables

            self._shown = True
            click.echo(f"\r\x1b[K{tables.cut(tables.one_line(words) + '…', width - 1)}", nl=False, err=True)

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo("\r\x1b[K", nl=False, err=True)


def failure(outcome: Outcome, *, as_json: bool) -> int:
    if as_json:
        print_json(outcome.receipt)
    else:
        message = _wrapped(outcome.receipt["message"], sys.stderr, len("error: "))
        _say(f"{click.style('error:', fg='red', bold=True)} {message}", sys.stderr)
    return outcome.exit_code


def usage_error(error: click.ClickException, *, as_json: bool) -> int:
    if isinstance(error, click.exceptions.NoArgsIsHelpError) and not as_json:
        error.show()
        return 2
    context = getattr(error, "ctx", None)
    verb = context and getattr(context.command, "verb", None)
    message = " ".join(error.format_message().split())
    if verb and "unexpected extra argument" in message and f"member {verb.name}" in catalog.names():
        message += f". Did you mean `rostra member {verb.name}`?"
    if context:
        message += f"{'' if message[-1:] in '.?' else '.'} See `{context.command_path} --help`."
    outcome = receipts.of_error(verb.schema if verb else "rostra.error.v1", Usage("invalid_arguments", message))
    return failure(outcome, as_json=as_json)


class Printer:
    def __init__(self, verb: Verb, *, as_json: bool, follow: bool = False, colored: bool | None = False) -> None:
        """`colored` says that the text's own colour sequences were asked for."""
        self._verb, self._as_json, self._follow, self._colored = verb, as_json, follow, colored
        self._headed = False

    def show(self, outcome: Outcome) -> None:
        receipt, bare = outcome.receipt, self._verb.options.get("bare")
        if bare and bare in receipt:
            return print_json(receipt[bare], indent=not self._as_json)
        if self._as_json:
            return print_json(receipt)
        stream = sys.stderr if outcome.exit_code else sys.stdout
        dry = receipt["reason_code"] == "dry_run"
        if outcome.exit_code:
            failure(outcome, as_json=False)
        elif receipt["message"]:
            color = "yellow" if receipt["status"] != "ok" else None
            _say(click.style(_wrapped(receipt["message"], stream), fg=color), stream)
        lists = self._verb.options.get("columns", {})
        if dry or not (receipt["message"] or lists or any(name in receipt for name in TEXTS)):
            self._details(receipt, dry)
        for at, name in enumerate(name for name in lists if receipt.get(name)):
            from rostra.cli import tables

            table = tables.render(receipt[name], lists[name], width_of(stream), head=not self._headed)
            _say("\n" * bool(at) + table, stream)
            self._headed = self._follow
        for name in TEXTS:
            if receipt.get(name):
                self._text(receipt[name], stream)
        return self._next_step(receipt, dry)

    def _details(self, receipt: Mapping[str, Any], dry: bool) -> None:
        """The plain fields that the message does not tell already."""
        from rostra.cli import tables

        rows, told = {}, f"{receipt['message']} {receipt.get('text') or ''}"
        for name, value in receipt.items():
            if name in NO_DETAIL or value in (None, "", [], ()) or isinstance(value, dict):
                continue
            many = isinstance(value, list | tuple)
            if (many and isinstance(value[0], dict)) or (dry and (isinstance(value, bool) or name.endswith("_id"))):
                continue
            text = visible(shlex.join(value)) if name.endswith("argv") else tables.cell(name, value)
            if not (dry and all(str(each) in told for each in (value if many else [value]))):
                rows[name.replace("_", " ")] = text
        for name, text in rows.items():
            _say(f"{'  ' * dry}{click.style(name.ljust(max(map(len, rows))), dim=True)}  {text}", sys.stdout)

    def _text(self, text: str, stream: TextIO) -> None:
        if not self._colored:
            return click.echo(visible(text).removesuffix("\n"), stream)
        from rostra.engine.system.screen import SGR

        # `split` gives text and a sequence's numbers in turn.
        parts = [f"\x1b[{part}m" if at % 2 else visible(part) for at, part in enumerate(SGR.split(text))]
        return click.echo("".join(parts) + "\x1b[0m", stream, color=True)

    def _next_step(self, receipt: Mapping[str, Any], dry: bool) -> None:
        if dry:
            _say(f"To do it, run the same command with {click.style('-x', bold=True)}.", sys.stdout)
        elif receipt.get("has_more") and not self._follow and not receipt["message"]:
            # A page that has a message says there how to go on.
            flags = {field.flag for field in self._verb.fields}
            known = {"--after": receipt.get("next_cursor"), "--revision": receipt.get("revision")}
            words = [f"{flag} {shlex.quote(str(value))}" for flag, value in known.items() if value and flag in flags]
            how = f": add {visible(' '.join(words))}" if words else ""
            _say(click.style(f"There is more{how}.", dim=True), sys.stderr)
