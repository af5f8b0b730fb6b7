"""Claude Code as a backend."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING

import msgspec

from rostra.engine.backends import marks
from rostra.engine.backends.base import Backend, Sight, SlashState
from rostra.engine.backends.claude import (
    guest_home,
    home_paths,
    keys,
    pasting,
    sandbox,
    screens,
    start_limits,
    state,
    user_settings,
)
from rostra.engine.backends.claude import launch as commands
from rostra.engine.backends.claude.logins import ClaudeLogins
from rostra.engine.backends.claude.records import ClaudeRecords
from rostra.engine.backends.claude.usage import STATUS_FILE
from rostra.engine.backends.command_patterns import find_matching_rule
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.program_names import unwrap_name
from rostra.engine.backends.values import BackgroundSession, Command, Dialog, Headless, Launch, Problem, Reading
from rostra.engine.system.screen import Screen

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process

# As the native installer names it, and as a script for node.
_PROGRAM = re.compile(r"(^|/)(claude/versions/[^/]+|claude-code/cli[\w-]*\.c?js)$")
_NO_EDITOR = {
    *("-p", "--print", "-h", "--help", "-v", "--version", "--chrome-native-host"),
    *("--bg", "--background", "--bg-pty-host", "--bg-spare"),
}
_SUBCOMMANDS = {
    *("accept-program", "agents", "attach", "auth", "auto-mode", "daemon", "doctor", "gateway", "import", "install"),
    *("kill", "logs", "mcp", "plugin", "plugins", "purge", "remote-control", "respawn", "rm", "setup-token", "stop"),
    *("ultrareview", "update", "upgrade"),
}


def _list_files(launch: Launch) -> list[user_settings.SettingsFile]:
    return user_settings.list_files(launch.env, launch.cwd, launch.usual_home)


class Claude(Backend):
    name = "claude"
    program = commands.PROGRAM
    install_hint = "npm install -g @anthropic-ai/claude-code"
    tested_version = "2.1.358"
    enforcement = "Claude Code's own permission rules, not the kernel"
    has_sandbox = confines_only_commands = reports_when_ready = takes_images = takes_effort = True
    preset_arguments = (
        *(f"--{each}=*" for each in ("append-system-prompt", "append-system-prompt-file", "fallback-model", "betas")),
        *(f"--{each}=*" for each in ("system-prompt", "system-prompt-file", "disallowedTools", "disallowed-tools")),
        *("--disable-slash-commands", "--no-chrome"),
    )
    outer_marks = marks.CLAUDE
    endpoint_variables = (
        "ANTHROPIC_*BASE_URL",
        "ANTHROPIC_FOUNDRY_RESOURCE",
        *(f"CLAUDE_CODE_USE_{each}" for each in ("BEDROCK", "VERTEX", "FOUNDRY")),
    )
    clear_keys = ("C-c",)
    status_files = (STATUS_FILE,)
    records = ClaudeRecords()
    logins = ClaudeLogins()

    def home(self, env: Mapping[str, str]) -> str:
        return home_paths.home(env)

    def skills_folder(self, env: Mapping[str, str]) -> str:
        return os.path.join(home_paths.home(env), "skills")

    def command(self, launch: Launch) -> Command:
        return commands.interactive_command(launch)

    def find_limiting_settings(self, launch: Launch) -> list[Problem]:
        files = _list_files(launch)
        problems = user_settings.find_problems(files, launch.mcp.name) if launch.mcp else []
        return problems + (self.logins.find_overrides(files, self.home(launch.env)) if launch.usual_home else [])

    def find_sandbox_problems(self, launch: Launch) -> list[Problem]:
        return sandbox.find_problems(launch, _list_files(launch))

    def needs_system_sandbox(self, launch: Launch) -> bool:
        return not sandbox.find_own_sandbox(_list_files(launch))

    def list_own_paths(self, launch: Launch) -> dict[str, bool]:
        return sandbox.list_own_paths(launch)

    def confine(self, launch: Launch, command: Command, prefix: list[str], env: dict[str, str]) -> Command:
        sandbox.write_shell(launch, _list_files(launch), prefix, env)
        return command

    def would_ask(self, launch: Launch) -> bool:
        return user_settings.asks_by_default(_list_files(launch))

    def find_rule_against(self, launch: Launch, command: str) -> str | None:
        rules = [
            *(rule for file in _list_files(launch) for rule in user_settings.list_rules(file, "deny", "ask")),
            *start_limits.list_denials(launch.start_limits),
        ]
        return find_matching_rule(rules, command)

    def read_start_limits(self, argv: Sequence[str], cwd: str) -> list[str]:
        return start_limits.read_start_limits(argv, cwd)

    def export_rules(self, launch: Launch) -> dict[str, str]:
        return guest_home.export_rules(_list_files(launch), launch.cwd)

    def prepare_home(self, env: Mapping[str, str], project: str | None, *, is_new: bool) -> None:
        guest_home.prepare_home(env, project, is_new=is_new)

    def headless(self, launch: Launch) -> Command:
        return commands.headless_command(launch)

    def headless_result(self, stdout: str, exit_code: int) -> Headless:
        result = None
        with suppress(ValueError, RecursionError):
            result = msgspec.json.decode(stdout.strip().rpartition("\n")[2])
        # With the user's `verbose` setting it is a list of all messages.
        result = dig(result, -1, kind=dict) or result
        session_id = dig(result, "session_id", kind=str)
        if exit_code == 0 and dig(result, "subtype", kind=str) == "success" and not dig(result, "is_error", kind=bool):
            return Headless(completed=True, session_id=session_id)
        status = dig(result, "api_error_status", kind=int)
        error = f"the provider answered {status}" if status else f"Claude Code exited {exit_code} without an answer"
        return Headless(completed=False, session_id=session_id, error=error)

    def recognises(self, process: "Process") -> bool:
        argv = process.argv
        if argv and os.path.basename(argv[0]) in ("node", "bun"):
            argv = argv[next((index for index, word in enumerate(argv) if index and word[:1] != "-"), 0) :]
        if not argv or not (unwrap_name(argv[0]) == "claude" or _PROGRAM.search(argv[0])):
            return False
        options = list(takewhile(lambda word: word != "--", argv[1:]))
        has_editor = _NO_EDITOR.isdisjoint(options) and _SUBCOMMANDS.isdisjoint(options[:1])
        # The sessions of its daemon have terminals of their own, and may have any arguments.
        return has_editor and process.env.get("CLAUDE_CODE_SESSION_KIND") != "bg"

    def look(self, sight: Sight) -> Reading:
        return state.read_state(sight)

    def list_background_sessions(self, home: str) -> list[BackgroundSession]:
        return state.list_background_sessions(home)

    def as_text(self, prompt: str) -> str:
        return pasting.escape_prompt(prompt)

    def pieces(self, text: str, screen: Screen) -> list[str]:
        return pasting.split_pastes(text, screen.height)

    def holds(self, sight: Sight, text: str) -> bool:
        return self.holds_with_images(sight, 0, text)

    def holds_with_images(self, sight: Sight, count: int, text: str) -> bool:
        return pasting.editor_holds(sight.screen, text, images=count) and state.read_state(sight).state == "idle"

    def find_submit_keys(self, sight: Sight) -> Sequence[str]:
        return keys.find_submit_keys(sight.conversation.home)

    def find_interrupt_keys(self, sight: Sight) -> Sequence[str]:
        box = screens.find_editor(sight.screen)
        return keys.find_interrupt_keys(sight.conversation.home, inserting=bool(box and screens.is_inserting(box)))

    def typing_problems(self, env: Mapping[str, str], cwd: str, argv: Sequence[str] = ()) -> list[Problem]:
        return keys.find_problems(env, argv)

    def shell_input(self, command: str) -> tuple[list[str], str]:
        # A typed `!` does nothing in vim's normal mode.
        return [], "!" + pasting.escape_shell_command(command)

    def holds_shell(self, sight: Sight, command: str) -> bool:
        return (
            pasting.editor_holds(sight.screen, pasting.escape_shell_command(command), shell=True)
            and state.read_state(sight).state == "idle"
        )

    def read_slash_command(self, sight: Sight, text: str) -> SlashState:
        return pasting.read_slash_command(sight.screen, text) if state.read_state(sight).state == "idle" else "absent"

    def answer_keys(self, dialog: Dialog, number: int) -> list[str]:
        if number < 10 and not isinstance(dialog, screens.UnnumberedDialog):
            return [str(number)]
        steps = number - (dialog.selected or 1)
        return ["Down" if steps > 0 else "Up"] * abs(steps) + ["Enter"]
