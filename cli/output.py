"""Print receipts to a terminal or a pipe."""

import json
import os
import select
import shlex
import sys
from collections.abc import Mapping
from typing import Any, Self, TextIO

import click
import msgspec

from rostra.cli.terminal_text import terminal_width, wants_color, wrap_message
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import catalog, receipts
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.errors import Usage
from rostra.engine.system.screen import SGR
from rostra.engine.system.text import escape_controls

TEXTS = ("text", "output")
NO_DETAIL = ("schema", "status", "reason_code", "next_action", "message", "would", "notes", "warnings", *TEXTS)


def print_json(value: Mapping[str, Any], *, indent: bool = False) -> None:
    try:
        data = msgspec.json.encode(value)
    except UnicodeEncodeError:
        # A file's name need not be UTF-8.
        data = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    sys.stdout.buffer.write((msgspec.json.format(data) if indent else data) + b"\n")
    sys.stdout.buffer.flush()


def _print_styled(text: str, stream: TextIO) -> None:
    """Print text, without its styles where they are not wanted.

    Text that others wrote must have been through `visible`.
    """
    click.echo(text, stream, color=wants_color(stream))


def pause(seconds: float) -> None:
    """Sleep, but raise at once if the reader of a pipe has gone: there may be nothing more to write for hours."""
    watch = select.poll()
    # macOS reports nothing of a descriptor for which no event is asked. This one never happens on a pipe.
    watch.register(sys.stdout, select.POLLRDBAND)
    if any(event & (select.POLLERR | select.POLLHUP) for _, event in watch.poll(0)):
        raise BrokenPipeError
    select.select([], [], [], seconds)


class ProgressLine:
    """A line of progress on stderr, if that is a terminal. It is erased when the work ends."""

    def __enter__(self) -> Self:
        self._shown = False
        return self

    def show(self, words: str) -> None:
        if (width := terminal_width(sys.stderr)) and os.environ.get("TERM") != "dumb":
            from rostra.cli import tables

            self._shown = True
            click.echo(f"\r\x1b[K{tables.truncate(tables.one_line(words) + '…', width - 1)}", nl=False, err=True)

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo("\r\x1b[K", nl=False, err=True)


def print_failure(outcome: Outcome, *, as_json: bool) -> int:
    """Print the receipt of a failure, and return its exit code."""
    if as_json:
        print_json(outcome.receipt)
    else:
        message = wrap_message(outcome.receipt["message"], sys.stderr, len("error: "))
        _print_styled(f"{click.style('error:', fg='red', bold=True)} {message}", sys.stderr)
    return outcome.exit_code


def print_usage_error(error: click.ClickException, *, as_json: bool) -> int:
    """Print one of click's errors as a failure, and return the exit code."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError) and not as_json:
        error.show()
        return 2
    context = getattr(error, "ctx", None)
    verb = context and getattr(context.command, "verb", None)
    message = " ".join(error.format_message().split())
    if verb and "unexpected extra argument" in message and f"member {verb.name}" in catalog.verb_names():
        message += f". Did you mean `rostra member {verb.name}`?"
    if context:
        message += f"{'' if message[-1:] in '.?' else '.'} See `{context.command_path} --help`."
    outcome = receipts.of_error(verb.schema if verb else "rostra.error.v1", Usage("invalid_arguments", message))
    return print_failure(outcome, as_json=as_json)


class ReceiptPrinter:
    def __init__(self, verb: Verb, *, as_json: bool, follow: bool = False, colored: bool | None = False) -> None:
        """Set up printing for one verb. `colored` says that the text's own colour sequences were asked for."""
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
            print_failure(outcome, as_json=False)
        elif receipt["message"]:
            color = "yellow" if receipt["status"] != "ok" else None
            _print_styled(click.style(wrap_message(receipt["message"], stream), fg=color), stream)
        # A refusal may have a list of paths under the name of one of the verb's tables.
        declared = self._verb.options.get("columns", {})
        lists = {name: each for name, each in declared.items() if not isinstance((receipt.get(name) or [{}])[0], str)}
        if dry or not (receipt["message"] or lists or any(name in receipt for name in TEXTS)):
            self._details(receipt, dry)
        for at, name in enumerate(name for name in lists if receipt.get(name)):
            from rostra.cli import tables

            table = tables.render(receipt[name], lists[name], terminal_width(stream), head=not self._headed)
            _print_styled(("\n" if at else "") + table, stream)
            self._headed = self._follow
        for name in TEXTS:
            if receipt.get(name):
                self._text(receipt[name], stream)
        return self._next_step(receipt, dry)

    def _details(self, receipt: Mapping[str, Any], dry: bool) -> None:
        """Print the simple fields that the message does not already mention."""
        from rostra.cli import tables

        rows, told = {}, f"{receipt['message']} {receipt.get('text') or ''}"
        for name, value in receipt.items():
            if name in NO_DETAIL or value in (None, "", [], ()) or isinstance(value, dict):
                continue
            many = isinstance(value, list | tuple)
            unmade = isinstance(value, bool) or (name.endswith("_id") and name != "change_id")
            if (many and isinstance(value[0], dict)) or (dry and unmade):
                continue
            text = escape_controls(shlex.join(value)) if name.endswith("argv") else tables.format_cell(name, value)
            if name == "body":
                text = escape_controls(value)
            if not (dry and all(str(each) in told for each in (value if many else [value]))):
                rows[name.replace("_", " ")] = text
        for name, text in rows.items():
            label = ("  " if dry else "") + name.ljust(max(map(len, rows))) + "  "
            _print_styled(click.style(label, dim=True) + text.replace("\n", "\n" + " " * len(label)), sys.stdout)

    def _text(self, text: str, stream: TextIO) -> None:
        if not self._colored:
            return click.echo(escape_controls(text).removesuffix("\n"), stream)
        # `split` gives text and a sequence's numbers in turn.
        parts = [f"\x1b[{part}m" if at % 2 else escape_controls(part) for at, part in enumerate(SGR.split(text))]
        return click.echo("".join(parts) + "\x1b[0m", stream, color=True)

    def _next_step(self, receipt: Mapping[str, Any], dry: bool) -> None:
        if dry:
            _print_styled(f"To do it, run the same command with {click.style('-x', bold=True)}.", sys.stdout)
        elif receipt.get("has_more") and not self._follow and not receipt["message"]:
            # A page that has a message says there how to go on.
            flags = {field.flag for field in self._verb.fields}
            known = {"--after": receipt.get("next_cursor"), "--revision": receipt.get("revision")}
            words = [f"{flag} {shlex.quote(str(value))}" for flag, value in known.items() if value and flag in flags]
            how = f": add {escape_controls(' '.join(words))}" if words else ""
            _print_styled(click.style(f"There is more{how}.", dim=True), sys.stderr)
