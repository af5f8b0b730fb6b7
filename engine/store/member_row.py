"""A member as it is stored. It lies this low because a context holds its caller; only `fleet` writes the table."""

from typing import Literal, final

from msgspec import Struct

from rostra.engine.backends.values import Dialog, Permissions, State, Usage
from rostra.engine.store.table import Table

ENDED = ("exited", "lost")
LIVE = "state IN ('starting', 'idle', 'busy', 'waiting', 'limited', 'unknown')"


class Load(Struct, frozen=True):
    """Of the agent with all that it started."""

    at: float
    cpu_seconds: float
    cpu_pct: float
    memory_bytes: int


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
    """Quota that its record reports from before this time may be another account's."""
    created_at: float
    named: bool = False
    """Whether the name was given through Rostra. Otherwise it follows the agent's own."""
    permissions: Permissions | None = None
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
    """Its process's descendants call as this member."""

    launch: int = 0
    """How often our launcher has started it; 0 for an agent that someone else started."""
    socket: str
    server: str | None = None
    pane_id: str | None = None
    pane_pid: int | None = None
    pid: int | None = None
    started: int | None = None
    stopped: bool = False
    """It was told to end."""
    exit_code: int | None = None

    looked_at: float = 0
    """When the look that last changed this row began. An older look must not overwrite it."""
    state: State = "starting"
    state_since: float
    reason: str | None = None
    reason_code: Literal["settling", "server_ended"] | None = None
    """Set with those values of `reason` that a decision rests on."""
    editor: str = "unknown"
    blocker: str | None = "starting"
    """Why nothing may be typed now: a key of `delivery.items.HELD`."""
    dialog: Dialog | None = None
    limited_until: float | None = None
    session_id: str | None = None
    session_sure: bool = False
    """Whether the last look showed `session_id`, rather than our remembering it."""
    watched: bool = False
    """A tmux client shows its pane."""
    unseen: bool = False
    """A turn ended and no one has looked since."""
    branch: str | None = None
    usage: Usage | None = None
    progress_at: float | None = None
    """When its state or its record last moved."""
    load: Load | None = None

    @property
    def ended(self) -> bool:
        return self.state in ENDED


MEMBERS = Table("members", Member, json=["env", "capabilities", "dialog", "usage", "load"])
