"""A description as a backend."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rostra.engine.backends.base import Backend, Sight
from rostra.engine.backends.command_patterns import find_matching_rule
from rostra.engine.backends.custom_settings import CustomBackend
from rostra.engine.backends.described import launching, screens, user_settings
from rostra.engine.backends.described.mistakes import find_mistakes
from rostra.engine.backends.described.records import DescribedRecords
from rostra.engine.backends.values import Command, Dialog, Launch, Problem, Reading
from rostra.engine.errors import BadConfig
from rostra.engine.system.screen import Screen

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process


class Described(Backend):
    records: DescribedRecords | None

    def __init__(self, name: str, settings: CustomBackend) -> None:
        self.name, self.program, self.settings = name, settings.command[0], settings
        self.install_hint, self.tested_version = settings.install_hint, settings.tested_version
        self.hides_start_limits = settings.permissions.hides_options
        self.enforcement, self.outer_marks = settings.permissions.enforced_by, settings.outer_marks
        self.interrupt_keys, self.submit_delay = settings.editor.interrupt, settings.editor.submit_delay
        self.keys_between_pastes, self.version_flag = settings.editor.between_pastes, settings.version_flag
        self.records = DescribedRecords(settings.record) if settings.record.files else None
        self.has_dialogs = bool(settings.waiting or settings.title.waiting)
        self.endpoint_variables = settings.endpoint_variables
        self.has_sandbox = bool(settings.permissions.workspace_write or not settings.permissions.asks)

    def home(self, env: Mapping[str, str]) -> str:
        record, usual = self.settings.record, super().home(env)
        named = env.get(record.home_variable or "") or record.home
        return os.path.normpath(os.path.join(usual, named.removeprefix("~/"))) if named else usual

    def plain_argv(self) -> list[str]:
        return list(self.settings.command)

    def command(self, launch: Launch) -> Command:
        return launching.build_command(self.name, self.settings, launch)

    def add_user_rules(self, launch: Launch, command: Command) -> Command:
        user_settings.require_rule_files(self.name, self.settings, launch.cwd)
        return command

    def read_start_limits(self, argv: Sequence[str], cwd: str) -> list[str]:
        return user_settings.read_start_limits(self.settings, argv)

    def find_limiting_settings(self, launch: Launch) -> list[Problem]:
        return list(user_settings.find_limits(self.name, self.settings, self.home(launch.env), launch.cwd, launch.env))

    def needs_system_sandbox(self, launch: Launch) -> bool:
        return self.has_sandbox

    def list_own_paths(self, launch: Launch) -> dict[str, bool]:
        home, usual = self.home(launch.env), super().home(launch.env)
        named = (usual + each[1:] if each.startswith("~/") else each for each in self.settings.permissions.writes)
        own = {launch.folder, *(os.path.normpath(os.path.join(home, each)) for each in named)} - {usual}
        # Copilot CLI does not start unless it can write the weaker of its two files.
        rules = (os.path.join(home, each) for each in self.settings.settings.files[-1:])
        return dict.fromkeys(own, True) | dict.fromkeys(rules, False)

    def would_ask(self, launch: Launch) -> bool:
        return self.settings.permissions.asks

    def find_rule_against(self, launch: Launch, command: str) -> str | None:
        rules = user_settings.list_denials(self.settings, self.home(launch.env), launch.cwd)
        return find_matching_rule([*rules, *(each.partition("=")[2] for each in launch.start_limits)], command)

    def recognises(self, process: "Process") -> bool:
        argv, (program, *arguments) = process.argv, self.settings.command
        if self.settings.process:
            found = bool(re.search(self.settings.process, " ".join(argv), re.MULTILINE))
        else:
            # A script's interpreter comes first.
            found = any(
                os.path.basename(word) == os.path.basename(program) and argv[at + 1 :][: len(arguments)] == arguments
                for at, word in enumerate(argv[:2])
            )
        return found and not self._runs_other_mode(argv)

    def _runs_other_mode(self, argv: list[str]) -> bool:
        """Look for an option anywhere before `--`, and for a subcommand after the program or its script."""
        words = argv[1 : argv.index("--")] if "--" in argv else argv[1:]
        options = [word.partition("=")[0] for word in words if word.startswith("-")]
        script = next((at for at, word in enumerate(words) if not word.startswith("-")), 0)
        first = script + 1 if words and os.sep in words[script] else 0
        return not set(self.settings.other_modes).isdisjoint([*options, *words[first : first + 1]])

    def look(self, sight: Sight) -> Reading:
        reading = screens.read_state(self.name, self.settings, sight.screen)
        return replace(reading, session_id=self.find_session(sight))

    def find_session(self, sight: Sight) -> str | None:
        """Return the id of the conversation that the agent is surely in."""
        if self.records is None:
            return None
        if self.settings.record.live:
            return self.records.files.find_open_session(sight.conversation, sight.process)
        launched = launching.read_launched_session(sight.conversation)
        return None if not launched or self.may_have_left(sight, launched) else launched

    def may_have_left(self, sight: Sight, session_id: str) -> bool:
        """Return whether the agent may be in another conversation than the one that it was started in."""
        assert self.records
        changed = self.records.files.list_changed(sight.conversation, sight.process.created_at)
        return any(header.session_id != session_id for header in changed)

    def as_text(self, prompt: str) -> str:
        editor = self.settings.editor
        risky = prompt.lstrip()[:1] in ("!", "/") or prompt.strip().lower() in ("exit", "quit")
        prefix = self.settings.text_prefix if risky or (editor.commands and re.search(editor.commands, prompt)) else ""
        # Only the end is searched, so that no pattern can take long over a huge prompt.
        return prefix + prompt + (" " if editor.completes and re.search(editor.completes, prompt[-500:]) else "")

    def pieces(self, text: str, screen: Screen) -> list[str]:
        return screens.split_paste(self.settings, text)

    def holds(self, sight: Sight, text: str) -> bool:
        return screens.editor_holds(self.settings, sight.screen, text)

    def shows_rejection(self, sight: Sight, text: str) -> bool:
        return screens.shows_rejection(self.settings, sight.screen, text)

    def find_submit_keys(self, sight: Sight) -> Sequence[str]:
        return self.settings.editor.submit

    def answer_keys(self, dialog: Dialog, number: int) -> list[str]:
        how = self.settings.editor.answer
        if how != "arrows":
            return [str(number), "Enter"] if how == "number-enter" else [str(number)]
        steps = number - (dialog.selected or 1)
        return ["Down" if steps > 0 else "Up"] * abs(steps) + ["Enter"]


_checked: dict[str, Described] = {}


def load_described(name: str, settings: CustomBackend) -> Described:
    """Return the backend for a user's table, or raise for its first mistake. A table is checked only once."""
    if (backend := _checked.get(name)) is None or backend.settings != settings:
        for inner, words in find_mistakes(settings):
            key = ".".join(("backends", name, *inner))
            raise BadConfig("invalid_config", f"`{key}` {words}. See `rostra config check`.", key=key)
        backend = _checked[name] = Described(name, settings)
    return backend
