"""The interface of a backend. Its methods only read, except `prepare`, `prepare_home` and `copy_conversation`."""

import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from rostra.engine.backends.values import (
    BackgroundSession,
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
    from rostra.engine.backends.history import History
    from rostra.engine.system.processes import Process
    from rostra.engine.system.screen import Screen

# Linux allows 128 KiB for one argument, and every user of the machine can read it.
ARGUMENT_BYTES = 16 * 1024
SlashState = Literal["absent", "shown", "chosen"]


@dataclass(frozen=True)
class Sight:
    """A snapshot of one pane: all that a backend gets to decide an agent's state."""

    screen: "Screen"
    process: "Process"
    """The agent's process, which `recognises` accepted."""
    conversation: Conversation
    """Where its record is, with the `session_id` last seen, if any."""


class Records(ABC):
    """Reads the vendor's stored conversations.

    They may be huge, half written or in a newer format, so read little and never fail.
    """

    @abstractmethod
    def exists(self, conversation: Conversation) -> bool:
        """Return whether the conversation is stored and can be resumed."""

    def holders(self, conversation: Conversation) -> list[int]:
        """Return the pids that have the conversation open, in tmux or not, according to the vendor's own files."""
        return []

    @abstractmethod
    def mark(self, conversation: Conversation) -> str:
        """Return a marker for the present end of the record.

        It is taken just before we type; `session_id` may be None.
        """

    @abstractmethod
    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        """Return the turns after `mark` whose whole prompt is `text`, oldest first.

        Ignore the changes that the vendor is known to make to a prompt. With no `session_id`, search every
        conversation in the folder `cwd`.
        """

    @abstractmethod
    def page(self, conversation: Conversation, after: str | None, chars: int) -> Page:
        """Return the entries after a cursor, or from the start, with at most `chars` of text.

        A bad cursor raises `Usage`.
        """

    @abstractmethod
    def tail(self, conversation: Conversation, chars: int) -> Page:
        """Return the last entries, at a cost that does not grow with the record."""

    @abstractmethod
    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        """Return the tokens, context and quota used so far. `before` is the last answer for this conversation."""

    def history(self) -> "History | None":
        """Return the reader of all conversations in a home. Without one, `search` and `cost` leave this backend out."""
        return None


class Logins(ABC):
    """Manages accounts, each of which is a vendor home of its own. No method reads out or copies a credential."""

    login_argv: tuple[str, ...]
    """The command for the vendor's own interactive login."""
    login_variables: tuple[str, ...] = ()
    """The variables that hold or locate the operator's usual login. A member of another account does not get them."""
    key_variables: tuple[str, ...] = ()
    """The variables that make the agent use an API key or another provider in place of any login."""

    @abstractmethod
    def env(self, home: str) -> dict[str, str]:
        """Return the variables that make the agent use that home."""

    @abstractmethod
    def logged_in(self, home: str, env: Mapping[str, str]) -> bool | None:
        """Return whether the home holds a login, or None if that cannot be told. `env` selects that home."""

    @abstractmethod
    def trusts(self, home: str, cwd: str, repository: str, env: Mapping[str, str]) -> bool:
        """Return whether the agent would start in `cwd` without a trust dialog. `repository` is the main checkout."""

    @abstractmethod
    def copy_conversation(self, conversation: Conversation, home: str) -> None:
        """Copy a conversation to another home, so that it can be resumed there."""

    def probe(self, home: str, env: Mapping[str, str]) -> Quota | None:
        """Ask the vendor for the account's present quota. This may itself spend quota."""
        return None


class Backend(ABC):
    """Starts one kind of agent, reads its state and gets prompts into its editor."""

    name: str
    program: str
    install_hint: str = ""
    tested_version: str | None = None
    version_flag: str = "--version"
    enforcement: str = "the agent's own rules"
    """What enforces a permission profile, in words for the user."""
    has_sandbox: bool = False
    """Whether it can be confined as `Launch.sandbox` asks, by its own sandbox or by the system's."""
    confines_only_commands: bool = False
    """Whether `confine` leaves the agent's own process outside the sandbox."""
    has_dialogs: bool = True
    """Whether Rostra can tell that the agent asks something."""
    submit_delay: float = 0
    """The seconds for which a paste must have shown before the submit key is pressed."""
    keys_between_pastes: tuple[str, ...] = ()
    """The keys that keep the editor from joining two of a prompt's `pieces` into one paste."""
    outer_marks: tuple[str, ...] = ()
    """Glob patterns of the variables that this agent sets for its children. A new member must not inherit them."""
    endpoint_variables: tuple[str, ...] = ()
    """Glob patterns of the variables that choose where the agent sends a conversation."""
    interrupt_keys: tuple[str, ...] = ("Escape",)
    """The keys that interrupt a turn. They are pressed one at a time, with a short pause between."""
    clear_keys: tuple[str, ...] = ()
    """The keys that empty the editor, for an agent that puts a prompt back there when a hook rejects it."""
    reports_when_ready: bool = False
    """Whether `look` itself waits for its start-up dialogs and its tools before it says idle."""
    idle_during_hooks: bool = False
    """Whether the agent looks idle while its hooks work on a submitted prompt. The engine then counts it as busy."""
    takes_images: bool = False
    """Whether pasting an image's path into the editor attaches that image."""
    takes_effort: bool = False
    preset_arguments: tuple[str, ...] = ()
    """Glob patterns of the arguments, as `--name=value`, that a preset may add. None can loosen a permission."""
    records: Records | None = None
    logins: Logins | None = None

    def home(self, env: Mapping[str, str]) -> str:
        """Return where an agent with this environment keeps its records."""
        return env.get("HOME") or os.path.expanduser("~")

    def home_env(self, home: str) -> dict[str, str]:
        """Return the variables that make the agent keep its records in `home`."""
        return self.logins.env(home) if self.logins else {}

    def skills_folder(self, env: Mapping[str, str]) -> str | None:
        return None

    def plain_argv(self) -> list[str]:
        """Return the command with which a person starts the agent."""
        return [self.program]

    @abstractmethod
    def command(self, launch: Launch) -> Command:
        """Build the command that starts the agent, or raise if the launch cannot work.

        It changes nothing, so a dry run calls it too.
        """

    def prepare(self, launch: Launch) -> None:  # noqa: B027
        """Set up whatever the agent needs, just before it starts."""

    hides_start_limits: bool = False
    """Whether the agent overwrites its command line, so that the options which restrict it cannot be read."""

    def read_start_limits(self, argv: Sequence[str], cwd: str) -> list[str]:
        """Return the options that restrict an agent that someone else started, to be kept when it is resumed.

        They are stored, so they must hold no secret.
        """
        return []

    def read_endpoint(self, env: Mapping[str, str], argv: Sequence[str] = ()) -> dict[str, str]:
        """Return a digest of each variable or option that chooses the provider. A value may hold a password."""
        named = (name for name in env if env[name] and any(fnmatchcase(name, each) for each in self.endpoint_variables))
        return {name: f"{zlib.crc32(os.fsencode(env[name].rstrip('/'))):08x}" for name in named}

    def add_user_rules(self, launch: Launch, command: Command) -> Command:
        """Return the command with those of the user's denials that only the agent's own program can tell.

        It is called after `prepare`, and not by a dry run.
        """
        return command

    status_files: tuple[str, ...] = ()
    """The files in `Launch.folder` from which its usage is read."""

    def export_rules(self, launch: Launch) -> dict[str, str]:
        """Return the files of a `Launch.usual_home` that keeps the user's denials in force on another machine.

        They must hold no login. Refuse if the agent cannot run there, or if a denial would be lost.
        """
        if self.records:
            message = f"{self.name} cannot run on another machine yet, because its record cannot follow it."
            raise Refused("remote_unsupported", message, next_action="choose_backend")
        return {}

    def prepare_home(self, env: Mapping[str, str], project: str | None, *, is_new: bool) -> None:  # noqa: B027
        """Have the agent trust a guest's project. In a home that `is_new`, also settle its first-run questions."""

    def headless(self, launch: Launch) -> Command:
        """Build the command that adds one turn to `launch.resume` without a pane. The prompt comes on stdin."""
        raise Refused("headless_unsupported", f"{self.name} has no headless mode.")

    def headless_result(self, stdout: str, exit_code: int) -> Headless:
        """Read how a headless turn ended from its output and exit code."""
        return Headless(completed=False)

    @abstractmethod
    def recognises(self, process: "Process") -> bool:
        """Return whether the process is the interactive agent itself, not a wrapper, daemon, helper or headless run."""

    @abstractmethod
    def look(self, sight: Sight) -> Reading:
        """Read the agent's state from a snapshot of its pane.

        This runs about once a second for each pane that changed, so it must start no program.
        """

    def list_background_sessions(self, home: str) -> list[BackgroundSession]:
        """Return the conversations of a home that run with no pane. It must start no program."""
        return []

    def build_background_command(self, action: Literal["attach", "stop"], session: str) -> list[str]:
        """Return the command that shows or ends one of `list_background_sessions`."""
        return [self.program, action, session]

    def as_text(self, prompt: str) -> str:
        """Add the smallest prefix or suffix that keeps the agent from taking the prompt for a command.

        The only control characters in `prompt` are newline and tab.
        """
        return prompt

    def pieces(self, text: str, screen: "Screen") -> list[str]:
        """Split `text` into pastes that reach the editor unchanged."""
        return [text]

    @abstractmethod
    def holds(self, sight: Sight, text: str) -> bool:
        """Return whether the editor holds exactly `text`, and Enter would submit it.

        This is checked after the paste.
        """

    def holds_with_images(self, sight: Sight, count: int, text: str) -> bool:
        """Return whether the editor holds that many images and then exactly `text`, which may be empty."""
        return not count and self.holds(sight, text)

    def find_submit_keys(self, sight: Sight) -> Sequence[str]:
        """Return the keys that submit the editor's text, as the user has bound them; none if no key can.

        They are tmux's names or escape sequences, and are pressed together.
        """
        return ("Enter",)

    def find_interrupt_keys(self, sight: Sight) -> Sequence[str]:
        """Return the keys that interrupt a turn just now, as the user has bound them; none if no key can.

        They are pressed one at a time. A space joins the keys of a chord.
        """
        return self.interrupt_keys

    def shows_rejection(self, sight: Sight, text: str) -> bool:
        """Return whether the screen says that a hook rejected `text`, for an agent whose record does not."""
        return False

    def shell_input(self, command: str) -> tuple[list[str], str]:
        """Return the keys to press and then the text to paste, so that Enter runs `command` in the agent's shell."""
        raise Refused("exec_unsupported", f"{self.name} has no shell mode.")

    def holds_shell(self, sight: Sight, command: str) -> bool:
        """Return whether the editor is in shell mode and holds exactly `command`, after `shell_input`."""
        return False

    def read_slash_command(self, sight: Sight, text: str) -> SlashState:
        """Return `shown` if the editor holds exactly `text`, and `chosen` if its menu also points at that command.

        A menu completes a name that it does not know to another, so Enter on a mere `shown` may run that one.
        """
        return "chosen" if self.holds(sight, text) else "absent"

    def answer_keys(self, dialog: Dialog, number: int) -> list[str]:
        """Return the keys that choose an option, counted from 1. They are pressed one at a time."""
        return [str(number)]

    def find_limiting_settings(self, launch: Launch) -> list[Problem]:
        """Return the user's settings that keep such a member from doing all that Rostra expects of it."""
        return []

    def find_sandbox_problems(self, launch: Launch) -> list[Problem]:
        """Return what keeps `launch.sandbox` from being applied as it stands. With an error, there is no sandbox."""
        if self.has_sandbox:
            if self.confines_only_commands or not (launch.sandbox and self.needs_system_sandbox(launch)):
                return []
            words = f"{self.name} must reach its model from inside the sandbox, so it keeps the network."
            return [] if launch.sandbox.network else [Problem(f"{self.name}_network", "warning", words, "")]
        message = f"{self.name} has no sandbox, so its commands can write wherever you can."
        return [Problem(f"{self.name}_no_sandbox", "warning", message, "A role's `backends` can leave it out.")]

    def needs_system_sandbox(self, launch: Launch) -> bool:
        """Return whether `launch.sandbox` is applied by `confine`, and not by the agent itself."""
        return False

    def list_own_paths(self, launch: Launch) -> dict[str, bool]:
        """Say of the agent's own folders and settings whether it may write to each in the system's sandbox."""
        return {launch.folder: True}

    def confine(self, launch: Launch, command: Command, prefix: list[str], env: dict[str, str]) -> Command:
        """Return the command in the system's sandbox. What runs after `prefix` is inside, and must get `env`."""
        return replace(command, argv=[*prefix, *command.argv], env=command.env | env)

    def would_ask(self, launch: Launch) -> bool:
        """Return whether the agent, on the user's own settings, would ask before it edits or runs a command."""
        return True

    def find_rule_against(self, launch: Launch, command: str) -> str | None:
        """Return a rule of the user's that names this shell command, and forbids it or asks first."""
        return None

    def problems(self, env: Mapping[str, str]) -> list[Problem]:
        """Return the faults in the agent's set-up, for `doctor` to report."""
        return []

    def typing_problems(self, env: Mapping[str, str], cwd: str, argv: Sequence[str] = ()) -> list[Problem]:
        """Return the settings that keep Rostra from typing into an agent that is started like this, for `doctor`."""
        return []
