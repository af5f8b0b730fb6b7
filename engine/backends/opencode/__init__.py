"""The opencode backend."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rostra.engine.backends import marks
from rostra.engine.backends.base import Backend, Sight, SlashState
from rostra.engine.backends.command_options import read_options
from rostra.engine.backends.opencode import (
    agent_preset,
    dialogs,
    editor,
    keys,
    moving,
    plugin_state,
    state,
    user_settings,
)
from rostra.engine.backends.opencode import launch as launching
from rostra.engine.backends.opencode.records import OpencodeRecords
from rostra.engine.backends.opencode.screen import shows_send_failure
from rostra.engine.backends.program_names import unwrap_name
from rostra.engine.backends.values import Command, Dialog, Headless, Launch, Problem, Reading
from rostra.engine.system.screen import Screen

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process

_NOT_THE_TUI = re.compile(
    "acp|agent|attach|auth|completion|console|db|debug|export|generate|github|import|mcp|models|plug|plugin|pr|"
    "providers|run|serve|session|stats|uninstall|upgrade|web|x|-h|--help|-v|--version"
)
_TAKES_VALUE = re.compile("-[ms]|--(model|session|prompt|agent|port|hostname|log-level|mdns-domain|cors|replay-limit)")


def _find_rules(launch: Launch, tool: str, argument: str) -> list[tuple[str, str, str]]:
    return user_settings.find_deciding_rules(launch.env, launch.cwd, tool, argument)


class Opencode(Backend):
    name = program = "opencode"
    install_hint = "npm install -g opencode-ai"
    tested_version = "1.19.5"
    enforcement = "opencode's own permission rules, not the kernel"
    has_sandbox = takes_images = takes_effort = True
    preset_arguments = ("--log-level=*",)
    outer_marks = marks.OPENCODE
    endpoint_variables = ("OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "ANTHROPIC_BASE_URL", "OPENAI_BASE_URL")
    interrupt_keys = ("Escape", "Escape")
    idle_during_hooks = True
    records = OpencodeRecords()

    def home(self, env: Mapping[str, str]) -> str:
        folder = os.path.join(env.get("XDG_DATA_HOME") or os.path.join(super().home(env), ".local/share"), "opencode")
        return os.path.join(folder, env["OPENCODE_DB"]) if env.get("OPENCODE_DB") else folder

    def home_env(self, home: str) -> dict[str, str]:
        """A data folder holds the logins too, so it is named whole where that can be done."""
        if os.path.isdir(home):
            return {"XDG_DATA_HOME": os.path.dirname(home), "OPENCODE_DB": ""}
        return {"OPENCODE_DB": home}

    def command(self, launch: Launch) -> Command:
        return launching.interactive_command(moving.redirect_fork(launch, self.home(launch.env)))

    def read_start_limits(self, argv: Sequence[str], cwd: str) -> list[str]:
        return [f"{name}={value}" for name, value in read_options(argv, ["--agent"])]

    def prepare(self, launch: Launch) -> None:
        if launch.model:
            user_settings.require_model(launch.env, launch.cwd, launch.model)
        moving.place_conversation(launch, self.home(launch.env))
        plugin_state.clear(launch.folder)
        if launch.permissions == "workspace-write":
            agent_preset.install(launch.env)

    def add_user_rules(self, launch: Launch, command: Command) -> Command:
        return launching.add_user_rules(launch, command)

    def needs_system_sandbox(self, launch: Launch) -> bool:
        return True

    def list_own_paths(self, launch: Launch) -> dict[str, bool]:
        usual, home = {"DATA": ".local/share", "STATE": ".local/state", "CACHE": ".cache"}, super().home(launch.env)
        bases = (launch.env.get(f"XDG_{kind}_HOME") or os.path.join(home, each) for kind, each in usual.items())
        folders = [launch.folder, *(os.path.join(base, "opencode") for base in bases)]
        folders += [os.path.dirname(self.home(launch.env))] if launch.env.get("OPENCODE_DB") else []
        return dict.fromkeys(folders, True)

    def would_ask(self, launch: Launch) -> bool:
        return any(rule[1:] == ("*", "ask") for tool in ("bash", "edit") for rule in _find_rules(launch, tool, "x"))

    def find_rule_against(self, launch: Launch, command: str) -> str | None:
        found = (rule for rule in _find_rules(launch, "bash", command) if rule[1] != "*" and rule[2] != "allow")
        return next((f'"{pattern}": "{action}"' for _, pattern, action in found), None)

    def headless(self, launch: Launch) -> Command:
        return launching.headless_command(launch)

    def headless_result(self, stdout: str, exit_code: int) -> Headless:
        return launching.headless_result(stdout, exit_code)

    def recognises(self, process: "Process") -> bool:
        # A script of that name has it too, but its first argument is the interpreter.
        named = process.argv and unwrap_name(process.argv[0]) == "opencode"
        if not named or not process.name.lstrip(".").startswith("opencode"):
            return False
        free = [word for before, word in pairwise(process.argv) if not _TAKES_VALUE.fullmatch(before)]
        # With BUN_BE_BUN the same program runs language servers and formatters.
        return not any(map(_NOT_THE_TUI.fullmatch, free)) and "BUN_BE_BUN" not in process.env

    def look(self, sight: Sight) -> Reading:
        return state.read_state(sight)

    def as_text(self, prompt: str) -> str:
        return editor.escape_prompt(prompt)

    def pieces(self, text: str, screen: Screen) -> list[str]:
        return editor.split_pastes(text)

    def holds(self, sight: Sight, text: str) -> bool:
        return state.editor_holds(sight, text)

    def holds_with_images(self, sight: Sight, count: int, text: str) -> bool:
        return state.editor_holds(sight, text, images=count)

    def find_submit_keys(self, sight: Sight) -> Sequence[str]:
        return keys.find_submit_keys(keys.read_keybinds(sight.process.env, sight.conversation.cwd))

    def find_interrupt_keys(self, sight: Sight) -> Sequence[str]:
        return keys.find_interrupt_keys(keys.read_keybinds(sight.process.env, sight.conversation.cwd))

    def shows_rejection(self, sight: Sight, text: str) -> bool:
        return shows_send_failure(sight.screen)

    def typing_problems(self, env: Mapping[str, str], cwd: str, argv: Sequence[str] = ()) -> list[Problem]:
        return keys.find_problems(env, cwd)

    def shell_input(self, command: str) -> tuple[list[str], str]:
        return ["!"], editor.escape_prompt(command, after_quit=";")

    def holds_shell(self, sight: Sight, command: str) -> bool:
        return state.editor_holds(sight, self.shell_input(command)[1], shell=True)

    def read_slash_command(self, sight: Sight, text: str) -> SlashState:
        return state.read_slash_command(sight, text)

    def answer_keys(self, dialog: Dialog, number: int) -> list[str]:
        return dialogs.answer_keys(dialog, number)

    def problems(self, env: Mapping[str, str]) -> list[Problem]:
        return agent_preset.find_problems(env)


backend = Opencode()
