"""Turn a verb's fields into click options and arguments."""

import sys
from collections.abc import Mapping
from typing import Any

import click

from rostra.engine import limits
from rostra.engine.declaration.fields import Field
from rostra.engine.declaration.verb import Verb
from rostra.engine.system.warm import caller


class SingleOption(click.Option):
    """An option that takes one value, and is an error if it is given twice."""

    def add_to_parser(self, parser: Any, ctx: click.Context) -> None:
        parser.add_option(obj=self, opts=self.opts, dest=self.name, action="append", nargs=1)

    def consume_value(self, ctx: click.Context, opts: Mapping[str, Any]) -> Any:
        if not (values := opts.get(self.name or "")):
            return super().consume_value(ctx, opts)
        if len(values) > 1 and not ctx.resilient_parsing:
            raise click.UsageError(f"{self.opts[0]} was given {len(values)} times, and takes one value.", ctx)
        return super().consume_value(ctx, {self.name or "": values[-1]})


def _store_shared_option(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value not in (None, False):
        context.obj[option.name] = value


def _completer(kind: str | None) -> Any:
    def complete(context: click.Context, _: click.Parameter, typed: str) -> Any:
        from rostra.cli import completion

        return completion.candidates(str(kind), typed, context.obj)

    return complete if kind not in (None, "prose") else None


def shared_options() -> list[click.Parameter]:
    """Return the options that may stand before or after the verb."""
    keep: dict[str, Any] = {"expose_value": False, "callback": _store_shared_option}
    return [
        SingleOption(
            ["--host"], metavar="NAME", help="Run it on that host.", shell_complete=_completer("host"), **keep
        ),
        click.Option(["--json", "--ai", "json"], is_flag=True, help="Print the receipt as one JSON object.", **keep),
    ]


def _read_text(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    # Completion parses the line too, and must not wait on stdin.
    if path is None or context.resilient_parsing:
        return None
    if path == "/dev/tty" or (path in ("-", "/dev/stdin") and sys.stdin.isatty()):
        # The kernel stops only the terminal's own processes from reading it in the background.
        caller.move_there()
        click.echo("Type the text, then press Ctrl-D on a line of its own.", err=True)
    try:
        with click.open_file(path, "rb") as file:
            data = file.read(limits.CONFIG_BYTES + 1)
        if len(data) > limits.CONFIG_BYTES:
            # Long enough for the engine to refuse it with the field's own limit.
            return str(data.decode("ascii", "replace"))
        return str(data.decode("utf-8-sig"))
    except OSError as error:
        raise click.BadParameter(f"{path}: {error.strerror}. Give a file, or `-` for stdin.") from None
    except UnicodeDecodeError as error:
        raise click.BadParameter(f"{path} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from None


def field_help(field: Field) -> str:
    """Return a field's help, with notes on files, choices, its default and repetition."""
    default = f"{field.default:g}" if isinstance(field.default, float) else field.default
    notes = [
        "A file, or `-` for stdin." if field.file else "",
        f"One of {', '.join(field.choices)}." if field.choices else "",
        f"Default: {default}." if field.default and field.type is not bool else "",
        "May repeat." if field.many else "",
    ]
    return " ".join(filter(None, [field.help, *notes]))


def _parameter(field: Field) -> click.Parameter:
    name = f"_{field.name}"
    if field.type is bool:
        return click.Option([field.flag, name], is_flag=True, help=field.help)
    common: dict[str, Any] = {
        "type": click.Choice(field.choices) if field.choices else field.type,
        "required": field.required,
        "callback": _read_text if field.file else None,
        "shell_complete": _completer("path" if field.file else field.kind),
    }
    if field.positional:
        metavar = (field.metavar if field.required else f"[{field.metavar}]") + ("..." if field.many else "")
        return click.Argument([name], nargs=-1 if field.many else 1, metavar=metavar, **common)
    return (click.Option if field.many else SingleOption)(
        [field.flag, name], multiple=field.many, metavar=field.metavar, help=field_help(field), **common
    )


def for_verb(verb: Verb) -> list[click.Parameter]:
    parameters = [_parameter(field) for field in verb.fields]
    if verb.mutates:
        parameters += [
            click.Option(["--execute", "-x"], is_flag=True, help="Do it. Without this, it is a dry run."),
            SingleOption(["--operation-id"], metavar="op-ULID", help="The same id again does nothing again."),
        ]
    if verb.options.get("follow"):
        parameters.append(click.Option(["--follow"], is_flag=True, help="Keep printing what is new."))
    return parameters + shared_options()
