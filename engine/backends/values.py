"""The values that pass between the engine and a backend."""

import hashlib
from typing import Literal

from msgspec import Struct

State = Literal["starting", "idle", "busy", "waiting", "limited", "exited", "lost", "unknown"]
Permissions = Literal["read-only", "workspace-write", "interactive", "own"]
"""A member's permission profile. With `own`, the agent runs as its user has set it up."""
ImposedPermissions = Literal["read-only", "workspace-write", "interactive"]


class McpServer(Struct, frozen=True):
    """Rostra's stdio MCP server. It must get the agent's value of each variable in `env_names`."""

    name: str
    argv: list[str]
    env_names: list[str]


class Sandbox(Struct, frozen=True):
    """What a member's commands may do besides writing in its folder. The user's stricter settings still hold."""

    network: bool
    writable: tuple[str, ...]
    """Full paths of folders."""


class Launch(Struct, frozen=True, kw_only=True):
    """What the engine asks a backend to start."""

    name: str
    cwd: str
    env: dict[str, str]
    """The agent's environment, with the account's home already in it."""
    folder: str
    """A private folder of this member, for launch files and for signals from the agent. It survives a resume."""
    permissions: ImposedPermissions | None = "workspace-write"
    """The permission profile. None leaves the user's settings as they are: for `own`, and for a found member."""
    model: str | None = None
    effort: str | None = None
    """The reasoning effort, as the agent names it."""
    extra_arguments: tuple[str, ...] = ()
    """A preset's arguments, each of which `Backend.preset_arguments` allows."""
    prompt: str | None = None
    """The first prompt, already made safe by `as_text`."""
    resume: str | None = None
    """The conversation to open."""
    fork: bool = False
    """Whether to open a copy of `resume`."""
    mcp: McpServer | None = None
    sandbox: Sandbox | None = None
    """None leaves the agent's sandbox as its permission profile has it."""
    is_contained: bool = False
    """Whether the whole machine is its sandbox, as a pod is."""
    usual_home: str | None = None
    """The home that the operator's own agent uses, if the member's account has another. Its denials hold here too."""
    start_limits: tuple[str, ...] = ()
    """What `Backend.read_start_limits` gave for a found member. It is empty once the member has a profile."""


class Command(Struct, kw_only=True):
    """How a backend wants its agent started."""

    argv: list[str]
    env: dict[str, str] = {}
    """Variables to add to the launch's environment."""
    files: dict[str, str] = {}
    """Path and text of each file to write before the start; all are in the launch's folder."""
    mcp_env_file: str | None = None
    """A file in that folder for the MCP server's variables, if the agent may not pass its own on."""
    session_id: str | None = None
    """The conversation's id, where it is known beforehand."""
    carries_prompt: bool = False
    """Whether `argv` holds the prompt. If not, it goes by handoff."""


class Dialog(Struct, frozen=True):
    """A question with options that the agent shows and waits on."""

    question: str
    """Enough text to tell this dialog from the next, such as the command to approve. It must not change while open."""
    options: tuple[str, ...]
    selected: int | None = None
    """The highlighted option, counted from 1."""

    @property
    def id(self) -> str:
        words = "".join("\0".join([self.question, *self.options]).split())
        return "dg-" + hashlib.sha256(words.encode()).hexdigest()[:10]


class Reading(Struct, frozen=True, kw_only=True):
    """The state of a running agent, read from one snapshot of its pane. When in doubt, it is `unknown`."""

    state: Literal["starting", "idle", "busy", "waiting", "limited", "unknown"]
    reason: str | None = None
    """Why it is in any state but idle and busy, in a few words of ours; never text from the screen."""
    editor: Literal["empty", "draft", "unknown"] = "unknown"
    """What the editor holds.

    `empty` needs proof that the ordinary editor has the focus and holds nothing: no menu, search or shell mode.
    """
    dialog: Dialog | None = None
    session_id: str | None = None
    name: str | None = None
    """A name that the user gave the agent."""
    limited_until: float | None = None
    retrying: bool = False
    """Whether it is busy only with waiting to repeat a request that its provider failed."""


class Conversation(Struct, frozen=True, kw_only=True):
    """Where to look for a member's record."""

    home: str
    cwd: str
    session_id: str | None = None
    folder: str | None = None
    """The launch's folder, for a spawned member."""


class Turn(Struct, frozen=True, kw_only=True):
    """A prompt in the vendor's own record."""

    session_id: str
    id: str
    """An id that never changes and is unique among all conversations."""
    outcome: Literal["submitted", "answered", "rejected", "blocked"]
    """`answered`: the model began to answer. `rejected`: the provider gave an error before that. `blocked`: one of the
    user's hooks kept it from the model.
    """
    ended: bool
    images: int = 0
    """How many images the record shows with the prompt."""


class BackgroundSession(Struct, frozen=True, kw_only=True):
    """A conversation that runs in the vendor's own background service, with no pane."""

    id: str
    """What the vendor's commands call it."""
    pid: int
    argv: list[str]
    """The command line that it would have had in a pane."""
    reading: Reading
    watched: bool
    """Whether a terminal is attached to it."""


class Entry(Struct, frozen=True, kw_only=True):
    """One item of a conversation's log."""

    kind: Literal["prompt", "answer", "tool_call", "tool_result", "error"]
    text: str
    """The text, not yet redacted and at most `ENTRY_CHARS` long."""
    at: float | None = None


ENTRY_CHARS = 8000


class Page(Struct, frozen=True, kw_only=True):
    """A stretch of a conversation's log, and the cursor that continues it."""

    entries: list[Entry]
    next_cursor: str
    has_more: bool


class Window(Struct, frozen=True):
    """One usage limit of an account."""

    minutes: int
    used_pct: float
    resets_at: float | None = None


class Quota(Struct, frozen=True):
    """How much of each of its limits an account has used."""

    windows: tuple[Window, ...]
    at: float
    """When the agent reported it."""


class Refusal(Struct, frozen=True):
    """A call that the agent refused because of its permission profile, without asking anyone."""

    tool: str
    remedy: str
    at: float


class Usage(Struct, frozen=True, kw_only=True):
    """What a conversation has used so far."""

    tokens: int | None = None
    context_pct: float | None = None
    quota: Quota | None = None
    refused: Refusal | None = None
    """The last refusal since the last prompt."""
    cursor: str | None = None
    """How far the record was read. It comes back with the next call, so that only what is new is read."""


class Headless(Struct, frozen=True, kw_only=True):
    """The result of a turn that ran without a pane."""

    completed: bool
    session_id: str | None = None
    error: str | None = None


class Problem(Struct, frozen=True):
    """A fault in a backend's set-up, for `doctor` to report."""

    name: str
    status: Literal["warning", "error"]
    message: str
    remedy: str
