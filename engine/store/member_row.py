"""A member as it is stored. It lies this low because a context holds its caller; only `fleet` writes the table."""

from typing import Literal, final

from msgspec import Struct

from rostra.engine.backends.values import Dialog, Permissions, State, Usage
from rostra.engine.store.table import Table

ReasonCode = Literal["settling", "server_ended", "prompt_pending", "provider_retry"]
ENDED = ("exited", "lost")
LIVE = "state IN ('starting', 'idle', 'busy', 'waiting', 'limited', 'unknown')"


class Load(Struct, frozen=True):
    """The CPU and memory use of an agent and all the processes that it started."""

    at: float
    cpu_seconds: float
    cpu_pct: float
    memory_bytes: int


class Standby(Struct):
    pid: int
    started: int
    """The process that it was started for."""
    plan: str
    """A digest of how it was started."""


@final
class Member(Struct, kw_only=True):
    id: str
    name: str
    backend: str
    origin: Literal["spawned", "found"]
    project: str
    cwd: str
    home: str = ""
    """The vendor's folder that holds its conversation."""
    home_since: float = 0
    """When it moved to this home. Quota that its record reports from before then may be another account's."""
    created_at: float
    named: bool = False
    """Whether the name was given through Rostra. Otherwise it follows the agent's own."""
    named_after_prompt: bool = False
    standby: Standby | None = None
    """Set while it is hidden, because it was started ahead of its first prompt."""
    permissions: Permissions | None = None
    preset: str | None = None
    start_limits: tuple[str, ...] = ()
    """The options that restricted a found agent, in its backend's own form."""
    endpoint: dict[str, str] | None = None
    """A digest of each variable or option that chose its provider. None if that is not known."""
    account: str | None = None
    env: dict[str, str] = {}
    """Its own variables, such as ROSTRA_PORT, on top of the operator's."""

    run_id: str | None = None
    role: str | None = None
    task_id: str | None = None
    parent_id: str | None = None
    """The member that spawned it; None for the operator."""
    capabilities: tuple[str, ...] = ()
    token_hash: str | None = None
    adopted: bool = False
    """Whether descendants of its process count as this member when they call Rostra."""

    launch: int = 0
    """How often our launcher has started it; 0 for an agent that someone else started."""
    background_id: str | None = None
    """The vendor's name for it, while it runs in the vendor's background service and so has no pane."""
    place: str | None = None
    """The cluster or host where it runs. Its `cwd` and its `home` then hold copies of what is there."""
    remote_cwd: str | None = None
    """Its folder in that place, once it has been started there."""
    is_guest: bool = False
    """Whether it runs here for another machine, where its verbs are run."""
    socket: str
    server: str | None = None
    pane_id: str | None = None
    pane_pid: int | None = None
    pid: int | None = None
    started: int | None = None
    started_at: float | None = None
    """What the clock showed when its process started."""
    stopped: bool = False
    """Whether it was told to end."""
    asleep: bool = False
    """Whether it was stopped only for being idle, so that the next prompt resumes it."""
    exit_code: int | None = None

    looked_at: float = 0
    """When the observation that last changed this row began. An older one must not overwrite it."""
    state: State = "starting"
    state_since: float
    reason: str | None = None
    reason_code: ReasonCode | None = None
    """Set with those values of `reason` that a decision rests on."""
    editor: str = "unknown"
    blocker: str | None = "starting"
    """Why nothing may be typed now: a key of `delivery.prompt_queue.HELD`."""
    dialog: Dialog | None = None
    limited_until: float | None = None
    session_id: str | None = None
    session_sure: bool = False
    """Whether the last observation showed `session_id`. Otherwise it is only remembered."""
    watched: bool = False
    """Whether a tmux client shows its pane."""
    unseen: bool = False
    """Whether a turn has ended and no one has looked since."""
    notes: dict[str, str] = {}
    """What it is told with its next prompt, each under a key by which it can be taken back."""
    branch: str | None = None
    usage: Usage | None = None
    progress_at: float | None = None
    """When its state or its record last changed."""
    load: Load | None = None

    @property
    def ended(self) -> bool:
        return self.state in ENDED

    @property
    def has_started(self) -> bool:
        return self.pid is not None or self.remote_cwd is not None

    @property
    def where(self) -> str:
        """Where it runs, in words."""
        return (
            f"on {self.place}"
            if self.place
            else "in the background"
            if self.background_id
            else f"in pane {self.pane_id}"
        )


MEMBERS = Table(
    "members",
    Member,
    json=["env", "endpoint", "start_limits", "capabilities", "dialog", "usage", "load", "standby", "notes"],
)
