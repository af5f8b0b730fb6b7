"""Build click commands from the verb declarations. Only the one that is called is loaded."""

import sys
from importlib import import_module
from typing import Any

import click

from rostra.cli import help_text, output, parameters
from rostra.engine import VERSION
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import catalog
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.system import terminal

PANES = ("dash", "map", "brain")
OWN_COMMANDS = {
    "completion": "rostra.cli.completion",
    "demo": "rostra.cli.demo",
    "mcp": "rostra.cli.mcp_command",
    "mcp-call": "rostra.cli.mcp_call_command",
    "relay": "rostra.cli.relay",
}
"""The commands that are not verbs, each with the module that defines its `command`."""
COMPLETE_VARIABLE = "_ROSTRA_COMPLETE"
SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
FOLLOW_SECONDS = 0.5


def run_verb(verb: Verb, values: dict[str, Any]) -> int:
    """Run a verb with the values that click parsed, print its receipt, and return the exit code."""
    shared = click.get_current_context().obj
    as_json = shared.get("json", False)
    if verb.name in PANES and not (as_json or shared.get("host")) and sys.stdin.isatty() and sys.stdout.isatty():
        from rostra.tui import launch

        popup, sidebar = bool(values.get("_popup")), bool(values.get("_sidebar"))
        return launch.run(verb.name, token=shared["token"], popup=popup, sidebar=sidebar)
    arguments = {field.name: value for field in verb.fields if (value := values.get(f"_{field.name}")) != ()}
    printer = output.ReceiptPrinter(
        verb, as_json=as_json, follow=values.get("follow", False), colored=arguments.get("color")
    )

    def call() -> Outcome:
        with output.ProgressLine() as progress, Context(token=shared["token"], progress=progress.show) as ctx:
            execute, operation_id = values.get("execute", False), values.get("operation_id")
            return invoke(
                ctx, verb.name, arguments, execute=execute, operation_id=operation_id, host=shared.get("host")
            )

    outcome = call()
    printer.show(outcome)
    while values.get("follow") and outcome.exit_code == 0:
        output.pause(0 if outcome.receipt["has_more"] else FOLLOW_SECONDS)
        arguments = {**arguments, "after": outcome.receipt["next_cursor"], "tail": None}
        outcome = call()
        if outcome.exit_code or outcome.receipt["next_cursor"] != arguments["after"]:
            printer.show(outcome)
    if (argv := outcome.receipt.get("terminal_argv")) and not as_json and outcome.receipt["reason_code"] != "dry_run":
        return 7 if terminal.run_interactive(argv, outcome.receipt.get("terminal_env", {})) else 0
    return outcome.exit_code


class VerbCommand(click.Command):
    def __init__(self, verb: Verb) -> None:
        self.verb = verb
        super().__init__(
            verb.name.split()[-1],
            params=parameters.for_verb(verb),
            callback=lambda **values: run_verb(verb, values),
            help=verb.help,
            short_help=verb.summary,
        )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(field.metavar, parameters.field_help(field)) for field in self.verb.fields if field.positional]
        help_text.write_list(formatter, "Arguments", rows)
        super().format_options(ctx, formatter)
        help_text.write_examples(formatter, self.verb.options.get("examples", ()))


class CommandMenu(click.Group):
    """A command with subcommands. Its own verb, if it has one, runs when no subcommand is named."""

    folder = ""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in (words := self.list_commands(ctx)) and not ctx.resilient_parsing:
            raise help_text.unknown_command_error(ctx, self.folder, args[0], words)
        return super().resolve_command(ctx, args)

    def summaries(self, ctx: click.Context) -> dict[str, str]:
        commands = {word: self.get_command(ctx, word) for word in self.list_commands(ctx)}
        return {
            word: (command.help or "").strip().partition("\n")[0].partition(". ")[0].rstrip(".")
            for word, command in commands.items()
            if command and not command.hidden
        }


class VerbGroup(CommandMenu):
    """The command for the verbs of one folder."""

    def __init__(self, group: str) -> None:
        self.folder = group
        self.verb = catalog.load(group) if "default" in catalog.modules_by_word(group) else None
        super().__init__(
            group,
            params=parameters.for_verb(self.verb) if self.verb else parameters.shared_options(),
            callback=self._run,
            help=catalog.group_help(group) + (f"\n\nWith no command: {self.verb.help}" if self.verb else ""),
            invoke_without_command=self.verb is not None,
        )

    def _run(self, **values: Any) -> int | None:
        return run_verb(self.verb, values) if self.verb and not click.get_current_context().invoked_subcommand else None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [word for word in catalog.modules_by_word(self.folder) if word != "default"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return VerbCommand(catalog.load(f"{self.folder} {cmd_name}")) if cmd_name in self.list_commands(ctx) else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        help_text.write_list(formatter, "Commands", list(self.summaries(ctx).items()))
        verbs = [catalog.load(name) for name in catalog.verb_names() if name.split()[0] == self.folder]
        help_text.write_examples(formatter, [line for verb in verbs for line in verb.options.get("examples", ())[:1]])


class Root(CommandMenu):
    """Watch a fleet of coding agents in tmux, and hand them prompts with proof.

    With no command, open the dash. A command that changes something is a dry run until you add -x.
    """

    def __init__(self) -> None:
        super().__init__(
            "rostra",
            params=parameters.shared_options(),
            callback=self._run,
            help=self.__doc__,
            invoke_without_command=True,
            context_settings=SETTINGS,
        )
        click.version_option(VERSION, prog_name="rostra", message="%(prog)s %(version)s")(self)

    def _run(self) -> int | None:
        return None if click.get_current_context().invoked_subcommand else run_verb(catalog.load("dash"), {})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*catalog.modules_by_word(), *OWN_COMMANDS])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in OWN_COMMANDS:
            command: click.Command = import_module(OWN_COMMANDS[cmd_name]).command
            return command
        if cmd_name not in catalog.modules_by_word():
            return None
        return VerbGroup(cmd_name) if catalog.is_group(cmd_name) else VerbCommand(catalog.load(cmd_name))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the commands of an ordinary day first. The others are only named, below the first screen."""
        help_text.write_list(formatter, "Every day", list(help_text.EVERY_DAY.items()))
        help_text.write_examples(formatter, help_text.EXAMPLES)
        sections = help_text.group_into_sections(list(self.summaries(ctx)))
        rows = [(title, ", ".join(words)) for title, words in sections.items()]
        help_text.write_list(formatter, "All commands, each with its own --help", rows)
        click.Command.format_options(self, ctx, formatter)
