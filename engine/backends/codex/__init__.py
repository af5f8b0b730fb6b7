"""The backend for OpenAI's Codex CLI."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rostra.engine.backends import marks
from rostra.engine.backends.base import Backend, Sight, SlashState
from rostra.engine.backends.codex import (
    command_rules,
    dialogs,
    editor,
    guest_home,
    hooks,
    keys,
    model_offers,
    start_limits,
    state,
    user_settings,
)
from rostra.engine.backends.codex import launch as command_line
from rostra.engine.backends.codex.logins import CodexLogins, read_settings
from rostra.engine.backends.codex.records import CodexRecords
from rostra.engine.backends.codex.screen import needs_two_escapes, parse_title, shows_hook_rejection
from rostra.engine.backends.values import Command, Dialog, Headless, Launch, Problem, Reading
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.screen import Screen

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process


class Codex(Backend):
    name = "codex"
    program = "codex"
    install_hint = "npm install -g @openai/codex"
    tested_version = "0.177.3"
    enforcement = "the kernel, through Codex's sandbox"
    has_sandbox = takes_images = takes_effort = True
    preset_arguments = tuple(f"{option}={key}=*" for option in ("-c", "--config") for key in command_line.PRESET_KEYS)
    outer_marks = marks.CODEX
    endpoint_variables = ("OPENAI_BASE_URL", "CODEX_OSS_BASE_URL")
    records = CodexRecords()
    logins = CodexLogins()

    def home(self, env: Mapping[str, str]) -> str:
        return user_settings.find_home(env)

    def skills_folder(self, env: Mapping[str, str]) -> str:
        return os.path.join(self.home(env), "skills")

    def command(self, launch: Launch) -> Command:
        return command_line.interactive_command(launch)

    def prepare(self, launch: Launch) -> None:
        command_rules.copy_missing_rules(launch)
        if launch.sandbox:
            make_private_folder(user_settings.locate_tmux_folder(launch))

    def read_start_limits(self, argv: Sequence[str], cwd: str) -> list[str]:
        return start_limits.read_start_limits(argv)

    def read_endpoint(self, env: Mapping[str, str], argv: Sequence[str] = ()) -> dict[str, str]:
        options = user_settings.list_provider_options(argv, self.home(env))
        return super().read_endpoint(env) | dict.fromkeys(options, "")

    def add_user_rules(self, launch: Launch, command: Command) -> Command:
        # Where a subcommand has a `-c` of its own, Codex drops those that come before the subcommand.
        at = command.argv.index("-c") if "-c" in command.argv else 1
        options = hooks.build_options(launch) + (
            [] if command.argv[1] == "exec" else model_offers.build_options(launch)
        )
        return replace(command, argv=[*command.argv[:at], *options, *command.argv[at:]])

    def find_limiting_settings(self, launch: Launch) -> list[Problem]:
        return user_settings.find_problems(launch.env, launch.cwd, launch.usual_home)

    def find_sandbox_problems(self, launch: Launch) -> list[Problem]:
        return user_settings.find_sandbox_problems(launch)

    def find_rule_against(self, launch: Launch, command: str) -> str | None:
        return command_rules.find_rule_against(launch, command)

    def export_rules(self, launch: Launch) -> dict[str, str]:
        return guest_home.export_rules(launch)

    def prepare_home(self, env: Mapping[str, str], project: str | None, *, is_new: bool) -> None:
        guest_home.prepare_home(env, project, is_new=is_new)

    def headless(self, launch: Launch) -> Command:
        return command_line.headless_command(launch)

    def headless_result(self, stdout: str, exit_code: int) -> Headless:
        return command_line.headless_result(stdout, exit_code)

    def recognises(self, process: "Process") -> bool:
        return command_line.is_interactive(process.argv) and process.name.lstrip(".").startswith("codex")

    def look(self, sight: Sight) -> Reading:
        return state.read_state(sight)

    def as_text(self, prompt: str) -> str:
        return editor.escape_prompt(prompt)

    def pieces(self, text: str, screen: Screen) -> list[str]:
        return editor.split_pastes(text)

    def holds(self, sight: Sight, text: str) -> bool:
        return self.holds_with_images(sight, 0, text)

    def holds_with_images(self, sight: Sight, count: int, text: str) -> bool:
        return not parse_title(sight.screen).asking and editor.holds(sight.screen, text, images=count)

    def find_submit_keys(self, sight: Sight) -> Sequence[str]:
        chord, _ = keys.find_submit_chord(sight.conversation.home, sight.conversation.cwd, sight.process.argv)
        return (chord or "").split()

    def find_interrupt_keys(self, sight: Sight) -> Sequence[str]:
        chord, _ = keys.find_interrupt_chord(sight.conversation.home, sight.conversation.cwd, sight.process.argv)
        return [chord] * (2 if chord == "Escape" and needs_two_escapes(sight.screen) else 1) if chord else []

    def shows_rejection(self, sight: Sight, text: str) -> bool:
        return shows_hook_rejection(sight.screen, text)

    def typing_problems(self, env: Mapping[str, str], cwd: str, argv: Sequence[str] = ()) -> list[Problem]:
        return keys.find_problems(self.home(env), cwd, argv)

    def shell_input(self, command: str) -> tuple[list[str], str]:
        return ["!"], editor.avoid_mention_menu(command)

    def holds_shell(self, sight: Sight, command: str) -> bool:
        return not parse_title(sight.screen).asking and editor.holds(
            sight.screen, editor.avoid_mention_menu(command), shell=True
        )

    def read_slash_command(self, sight: Sight, text: str) -> SlashState:
        return "absent" if parse_title(sight.screen).asking else editor.read_slash_command(sight.screen, text)

    def answer_keys(self, dialog: Dialog, number: int) -> list[str]:
        return dialogs.answer_keys(dialog, number)

    def problems(self, env: Mapping[str, str]) -> list[Problem]:
        path = os.path.join(self.home(env), "config.toml")
        try:
            read_settings(self.home(env))
        except ValueError as error:
            return [Problem("codex_config", "error", f"Codex cannot start with {path}: {error}", f"Correct {path}.")]
        return []


backend = Codex()
