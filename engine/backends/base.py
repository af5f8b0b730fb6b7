"""The interface of a backend. Its methods read; only `prepare` and `copy_conversation` write."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rostra.engine.backends.values import (
    Command,
    Conversation,
    Dialog,
    Headless,
    Launch,
    Page,
    Problem,
    Quota,
    Reading,
    Turn,
    Usage,
)
from rostra.engine.errors import Refused

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process
    from rostra.engine.system.screen import Screen

# Linux allows 128 KiB for one argument, and every user of the machine can read it.
ARGUMENT_BYTES = 16 * 1024


@dataclass(frozen=True)
class Sight:
    """All that a backend gets for one look."""

    screen: "Screen"
    process: "Process"
    """The one that `recognises` accepted."""
    conversation: Conversation
    """With the `session_id` last seen, if any."""


class Records(ABC):
    """The vendor's stored conversations. They may be huge, torn or newer than we know: read little, and never fail."""

    @abstractmethod
    def exists(self, conversation: Conversation) -> bool:
        """Whether it can be resumed."""

    def holders(self, conversation: Conversation) -> list[int]:
        """The processes that the vendor's own files name as having it open, in tmux or not."""
        return []

    @abstractmethod
    def mark(self, conversation: Conversation) -> str:
        """The present end of the record, taken just before we type. `session_id` may be None."""

    @abstractmethod
    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        """Turns after `mark` whose whole prompt is `text`, but for the vendor's known changes; oldest first.

        With no `session_id`, those of every conversation in the folder `cwd`.
        """

    @abstractmethod
    def page(self, conversation: Conversation, after: str | None, chars: int) -> Page:
        """Entries after a cursor, or from the start, with at most `chars` of text. A bad cursor raises `Usage`."""

    @abstractmethod
    def tail(self, conversation: Conversation, chars: int) -> Page:
        """The last entries, at a cost that does not grow with the record."""

    @abstractmethod
    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        """Tokens, context and quota by now; `before` is the last answer for this conversation."""


class Logins(ABC):
    """An account is a vendor home of its own. No method reads out or copies a credential."""

    login_argv: tuple[str, ...]
    """The vendor's own interactive login."""

    @abstractmethod
    def env(self, home: str) -> dict[str, str]:
        """The variables that make the agent use that home."""

    @abstractmethod
    def logged_in(self, home: str, env: Mapping[str, str]) -> bool | None: ...

    @abstractmethod
    def trusts(self, home: str, cwd: str, repository: str, env: Mapping[str, str]) -> bool:
        """Whether the agent would start there without a trust dialog. `repository` is the main checkout."""

    @abstractmethod
    def copy_conversation(self, conversation: Conversation, home: str) -> None:
        """Make it resumable from another home."""

    def probe(self, home: str, env: Mapping[str, str]) -> Quota | None:
        """Ask the vendor now. This may spend quota."""
        return None


class Backend(ABC):
    name: str
    program: str
    install_hint: str = ""
    tested_version: str | None = None
    enforcement: str = "the agent's own rules"
    """What makes a permission profile hold."""
    outer_marks: tuple[str, ...] = ()
    """Glob patterns of the variables that this agent sets for its children. A new member must not inherit them."""
    interrupt_keys: tuple[str, ...] = ("Escape",)
    """Pressed one at a time, with a short pause between."""
    records: Records | None = None
    logins: Logins | None = None

    def home(self, env: Mapping[str, str]) -> str:
        """Where an agent with this environment keeps its records."""
        return env.get("HOME") or os.path.expanduser("~")

    def home_env(self, home: str) -> dict[str, str]:
        """The variables that make the agent keep its records there."""
        return self.logins.env(home) if self.logins else {}

    def skills_folder(self, env: Mapping[str, str]) -> str | None:
        return None

    @abstractmethod
    def command(self, launch: Launch) -> Command:
        """How to start it. Changes nothing, so a dry run calls it too; raises for a launch that cannot work."""

    def prepare(self, launch: Launch) -> None:  # noqa: B027
        """Called just before the start."""

    def headless(self, launch: Launch) -> Command:
        """How to add one turn to `launch.resume` without a pane. The prompt comes on stdin."""
        raise Refused("headless_unsupported", f"{self.name} has no headless mode.")

    def headless_result(self, stdout: str, exit_code: int) -> Headless:
        return Headless(completed=False)

    @abstractmethod
    def recognises(self, process: "Process") -> bool:
        """Whether this is the interactive agent itself: no wrapper, daemon, helper or headless run."""

    @abstractmethod
    def look(self, sight: Sight) -> Reading:
        """Called about once a second for each pane that changed, so it starts no program."""

    def as_text(self, prompt: str) -> str:
        """The prompt with the least prefix or suffix that keeps the agent from taking it for a command.

        It gets text whose only control characters are newline and tab.
        """
        return prompt

    def pieces(self, text: str, screen: "Screen") -> list[str]:
        """The pastes that bring `text` into the editor unchanged."""
        return [text]

    @abstractmethod
    def holds(self, sight: Sight, text: str) -> bool:
        """The second look: whether the editor has taken in all of `text` and no more, and Enter would submit it."""

    def shell_input(self, command: str) -> tuple[list[str], str]:
        """The keys to press and then the text to paste, so that Enter runs `command` in the agent's shell."""
        raise Refused("exec_unsupported", f"{self.name} has no shell mode.")

    def holds_shell(self, sight: Sight, command: str) -> bool:
        """The second look after `shell_input`."""
        return False

    def answer_keys(self, dialog: Dialog, number: int) -> list[str]:
        """The keys that choose an option, counted from 1. They are pressed one at a time."""
        return [str(number)]

    def problems(self, env: Mapping[str, str]) -> list[Problem]:
        return []
