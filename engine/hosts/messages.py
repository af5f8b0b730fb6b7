"""What passes between the operator's machine, which is the home, and a machine that runs members for it as guests.

Both have the same release, so these may change freely. The home trusts nothing that it is sent.
"""

from typing import Any

from msgspec import Struct

from rostra.engine.backends.values import Dialog, Permissions, State, Usage
from rostra.engine.config.schema import Sandbox
from rostra.engine.store.member_row import ReasonCode

BEAT_SECONDS = 5
"""The longest time between two lines of a `Watch`, in either direction."""
SILENT_SECONDS = 20
"""How long either side of a `Watch` may be silent before the other takes it for gone."""


class File(Struct):
    name: str
    """A relative path."""
    data: bytes
    offset: int = 0
    """Where `data` goes in the file."""
    changed_at: float = 0
    is_executable: bool = False


class Project(Struct, kw_only=True):
    """A project as the other machine needs it. A git pack with what it lacks follows the request."""

    folder: str
    """A name that no other project of any home has."""
    object_format: str
    shallow: str
    """The commits at which a shallow clone's history ends."""
    branches: dict[str, str]
    identity: dict[str, str]
    """Git's `user.name` and `user.email`."""
    excludes: bytes
    """What the operator's git ignores besides the project's own `.gitignore` files."""
    workspace: dict[str, Any]
    copies: list[File]
    sandbox: Sandbox
    is_pod: bool
    unattended: bool


class Survey(Struct, tag=True):
    """Asks what the machine has of a project, and what is wrong with its tools and these agents."""

    folder: str
    backends: list[str] = []
    is_pod: bool = False
    is_thorough: bool = False
    """Whether to find the agents' versions and logins too, which takes a moment."""


class Agent(Struct):
    version: str | None
    logged_in: bool | None


class Surveyed(Struct):
    commits: list[str]
    problems: list[str]
    agents: dict[str, Agent]


class Start(Struct, tag=True, kw_only=True):
    project: Project
    id: str
    name: str
    backend: str
    permissions: Permissions | None
    capabilities: tuple[str, ...]
    model: str | None
    effort: str | None
    extra_arguments: tuple[str, ...]
    resume: str | None
    earlier: list[str]
    """The ids of the member's earlier guests, the latest first. A host has kept their ignored files."""
    branch: str | None
    side_branches: dict[str, str]
    snapshot: str
    """The worktree's state, as `workspace.remote.states` describes it."""
    subfolder: str
    rules: dict[str, str]
    """The files that hold the operator's denials for this agent."""
    records: list[File]


class Started(Struct):
    cwd: str
    warnings: dict[str, str]


class Check(Struct, tag=True, kw_only=True):
    project: Project
    commit: str
    since: str | None
    command: str
    timeout_seconds: float


class Type(Struct, tag=True, kw_only=True):
    """Asks for a queue's item to be typed now, if nothing blocks that. No item is typed twice."""

    id: str
    item_id: str
    kind: str
    body: str
    images: list[File]


class Update(Struct, tag=True, kw_only=True):
    """Brings what was changed at home, to be merged with what the guest has changed meanwhile."""

    id: str
    base: str
    applied: str | None
    """This and `base` are what the home has had from the last `Report`."""
    snapshot: str
    pack: bytes
    branches: dict[str, str]


class Watch(Struct, tag=True):
    """Asks for a `Report` whenever the guest changes. The home answers with lines of `Order`."""

    id: str
    snapshot: str
    known: list[str]
    """Commits that the home has. It may have lost `snapshot` to `git gc`."""
    sizes: dict[str, int]
    """How much the home has of each of the guest's records."""


class Release(Struct, tag=True):
    id: str


Request = Survey | Start | Check | Type | Update | Watch | Release


class Seen(Struct, kw_only=True):
    """The fields of a member that its own machine observes."""

    state: State
    reason: str | None
    reason_code: ReasonCode | None
    editor: str
    blocker: str | None
    dialog: Dialog | None
    limited_until: float | None
    session_id: str | None
    session_sure: bool
    watched: bool
    usage: Usage | None
    exit_code: int | None


class MemberCall(Struct):
    """A verb that a guest has called. It runs at home, once for each `id`."""

    id: str
    verb: str
    arguments: dict[str, Any]
    execute: bool
    operation_id: str | None
    page_bytes: int
    is_awaited: bool = True
    """Whether the caller still waits for the answer."""


class Report(Struct, omit_defaults=True, kw_only=True):
    """A guest as it is now, and what is new in its files and its record."""

    seen: Seen
    snapshot: str | None = None
    pack: bytes = b""
    applied: str | None = None
    """The snapshot of the last `Update`, from which `snapshot` stems."""
    side_branches: dict[str, str] = {}
    """With `snapshot`, the commits that it does not reach: a pod's other branches and stashes, and a stray HEAD."""
    unfinished: str | None = None
    """Why `snapshot` is not what the agent sees, as during a rebase."""
    left_out: list[str] = []
    """The files and folders that no snapshot can hold."""
    ignored: list[str] = []
    """The ignored files and folders that the agent has written, but for caches."""
    records: list[File] = []
    status: list[File] = []
    """The files in which the agent tells the member's folder what it has used."""
    calls: list[MemberCall] = []
    rejected_item: str | None = None
    """The last item, if a hook has rejected it."""
    waits_for_command: bool = False
    screen: str | None = None
    """Given once it has ended, and while its editor holds a draft."""


class Order(Struct, omit_defaults=True, kw_only=True):
    """What the home sends during a `Watch`. An empty one is a sign of life."""

    update: Update | None = None
    answers: dict[str, tuple[dict[str, Any], int]] = {}
    """By the id of a call, its receipt and exit code."""
    stop: bool = False
