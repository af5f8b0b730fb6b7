"""Commands and flags, made from the verb declarations."""

import sys
import time
from importlib import import_module
from typing import Any

import click

from rostra.cli import output
from rostra.engine import VERSION, limits
from rostra.engine.core import catalog
from rostra.engine.core.context import Context
from rostra.engine.core.fields import Field
from rostra.engine.core.invoke import invoke
from rostra.engine.core.receipts import Outcome
from rostra.engine.core.verb import Verb

PANES = ("dash", "map", "brain")
OWN_COMMANDS = {"mcp": "rostra.cli.mcp_server", "relay": "rostra.cli.relay"}
"""Commands that are no verbs, each with the module that defines `command`."""
SETTINGS = {"help_option_names": ["-h", "--help"]}


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value:
        context.obj[option.name] = value


def _shared() -> list[click.Parameter]:
    """Options that may stand before or after the verb."""
    keep: dict[str, Any] = {"expose_value": False, "callback": _remember}
    return [
        click.Option(["--host"], metavar="NAME", help="Run it on that host.", **keep),
        click.Option(["--json", "--ai", "json"], is_flag=True, help="Print the receipt as one JSON object.", **keep),
    ]


def _read_text(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    if path is None:
        return None
    try:
        with click.open_file(path, "rb") as file:
            data = file.read(limits.CONFIG_BYTES + 1)
        if len(data) > limits.CONFIG_BYTES:
            # Long enough for the engine to refuse it with the field's own limit.
            return data.decode("ascii", "replace")
        return str(data.decode("utf-8-sig"))
    except OSError as error:
        raise click.BadParameter(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise click.BadParameter(f"{path} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from None


def _parameter(field: Field) -> click.Parameter:
    kind: Any = click.Choice(field.choices) if field.choices else field.type
    name = f"_{field.name}"
    if field.positional:
        metavar = (field.metavar if field.required else f"[{field.metavar}]") + ("..." if field.many else "")
        return click.Argument(
            [name], type=kind, required=field.required, nargs=-1 if field.many else 1, metavar=metavar
        )
    if field.type is bool:
        return click.Option([field.flag, name], is_flag=True, help=field.help)
    note = " `-` reads stdin." if field.file else f" Default: {field.default}." if field.default else ""
    return click.Option(
        [field.flag, name],
        type=kind,
        required=field.required,
        multiple=field.many,
        metavar=None if field.choices else field.metavar,
        help=field.help + note,
        callback=_read_text if field.file else None,
    )


def _parameters(verb: Verb) -> list[click.Parameter]:
    parameters = [_parameter(field) for field in verb.fields]
    if verb.mutates:
        parameters += [
            click.Option(["--execute", "-x"], is_flag=True, help="Do it. Without this, it is a dry run."),
            click.Option(["--operation-id"], metavar="op-ULID", help="The same id again does nothing again."),
        ]
    if verb.options.get("follow"):
        parameters.append(click.Option(["--follow"], is_flag=True, help="Keep printing what is new."))
    return parameters + _shared()


def run(verb: Verb, values: dict[str, Any]) -> int:
    shared = click.get_current_context().obj
    as_json = shared.get("json", False)
    if verb.name in PANES and not (as_json or shared.get("host")) and sys.stdin.isatty() and sys.stdout.isatty():
        from rostra.tui import launch

        return launch.run(verb.name, token=shared["token"])
    arguments = {field.name: value for field in verb.fields if (value := values.get(f"_{field.name}")) != ()}

    def call() -> Outcome:
        with output.Progress() as progress, Context(token=shared["token"], progress=progress.show) as ctx:
            execute, operation_id = values.get("execute", False), values.get("operation_id")
            return invoke(
                ctx, verb.name, arguments, execute=execute, operation_id=operation_id, host=shared.get("host")
            )

    outcome = call()
    output.show(verb, outcome, as_json=as_json)
    while values.get("follow") and outcome.exit_code == 0:
        time.sleep(0 if outcome.receipt["has_more"] else 0.5)
        arguments = {**arguments, "after": outcome.receipt["next_cursor"], "tail": None}
        outcome = call()
        if outcome.receipt.get("next_cursor") != arguments["after"]:
            output.show(verb, outcome, as_json=as_json)
    if (argv := outcome.receipt.get("terminal_argv")) and not as_json and outcome.receipt["reason_code"] != "dry_run":
        from rostra.engine.system import terminal

        return 7 if terminal.hand_over(argv, outcome.receipt.get("terminal_env", {})) else 0
    return outcome.exit_code


def _command(verb: Verb) -> click.Command:
    examples = "\n".join(f"  {line}" for line in verb.options.get("examples", ()))
    return click.Command(
        verb.name.split()[-1],
        params=_parameters(verb),
        callback=lambda **values: run(verb, values),
        help=verb.help,
        short_help=verb.summary,
        epilog=examples and f"\b\nExamples:\n{examples}",
    )


class Group(click.Group):
    """The verbs of one folder. Its own verb, if it has one, runs when no other is named."""

    def __init__(self, group: str) -> None:
        self._group, self._own = group, "default" in catalog.modules(group)
        parameters = _parameters(catalog.load(group)) if self._own else _shared()
        super().__init__(
            group,
            params=parameters,
            callback=self._run,
            help=catalog.group_help(group),
            invoke_without_command=self._own,
        )

    def _run(self, **values: Any) -> int | None:
        return None if click.get_current_context().invoked_subcommand else run(catalog.load(self._group), values)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [word for word in catalog.modules(self._group) if word != "default"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(catalog.load(f"{self._group} {cmd_name}")) if cmd_name in self.list_commands(ctx) else None


class Root(click.Group):
    """Watch a fleet of coding agents in tmux, and hand them prompts with proof.

    With no command, open the dash. A command that changes something is a dry run until you add -x.
    """

    def __init__(self) -> None:
        super().__init__(
            "rostra",
            params=_shared(),
            callback=self._run,
            help=self.__doc__,
            invoke_without_command=True,
            context_settings=SETTINGS,
        )
        click.version_option(VERSION, prog_name="rostra", message="%(prog)s %(version)s")(self)

    def _run(self) -> int | None:
        return None if click.get_current_context().invoked_subcommand else run(catalog.load("dash"), {})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*catalog.modules(), *OWN_COMMANDS])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in OWN_COMMANDS:
            command: click.Command = import_module(OWN_COMMANDS[cmd_name]).command
            return command
        if cmd_name not in catalog.modules():
            return None
        return Group(cmd_name) if catalog.is_group(cmd_name) else _command(catalog.load(cmd_name))
