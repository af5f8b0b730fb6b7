"""The tables and keys of the config file, with their defaults."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]
Seconds = Annotated[float, Meta(gt=0)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Storage(Table, frozen=True):
    path: str | None = None
    """The SQLite file; by default `$XDG_STATE_HOME/rostra/store.db`."""


class TmuxSettings(Table, frozen=True):
    socket: str | None = None
    """A socket's name or path; by default the server of `$TMUX`, else tmux's own default."""
    width: Annotated[int, Meta(ge=20, le=1000)] = 120
    height: Annotated[int, Meta(ge=10, le=1000)] = 40


class Limits(Table, frozen=True):
    concurrent: Count = 8
    per_run: Count = 200
    spawns_per_minute: Count = 30


class Role(Table, frozen=True):
    capabilities: tuple[str, ...] = ()
    permissions: Literal["read-only", "workspace-write", "interactive"] = "workspace-write"
    worktree: bool = False
    backends: tuple[str, ...] = ()
    """Those that it may use, the default first; empty allows all."""
    model: str | None = None
    instructions: str = ""


class Archetype(Table, frozen=True):
    roles: dict[str, Role] = {}


class CustomBackend(Table, frozen=True):
    """Any other agent. The patterns are regular expressions, in which `^` and `$` match at each line."""

    command: Annotated[tuple[str, ...], Meta(min_length=1)]
    idle: str
    """Matches the editor's prompt at the start of the cursor's line. Anything after it is a draft."""
    busy: str | None = None
    waiting: str | None = None
    limited: str | None = None
    process: str | None = None
    """Matches the agent's command line; by default, it must run `command`."""
    model_flag: str | None = None
    text_prefix: str = "Prompt: "
    """Put before a prompt that starts with `!` or `/`, or is `exit` or `quit`."""


class Workspace(Table, frozen=True):
    copy: tuple[str, ...] = ()
    setup: str | None = None
    validate: str | None = None
    timeout_seconds: Seconds = 600


class Projects(Table, frozen=True):
    trusted_roots: tuple[str, ...] = ()


class Drive(Table, frozen=True):
    idle_seconds: Seconds = 60
    attempts: Annotated[int, Meta(ge=1)] = 3


class Accounts(Table, frozen=True):
    pass


class Hosts(Table, frozen=True):
    timeout_seconds: Seconds = 10
    """How long a host may be silent before it counts as down."""
    ssh_config: str | None = None
    """A file for `ssh -F`, in place of your usual ssh config."""


class Notify(Table, frozen=True):
    pass


class Ui(Table, frozen=True):
    theme: str = "rostra"


class Config(Table, frozen=True):
    archetype: str | None = None
    storage: Storage = Storage()
    tmux: TmuxSettings = TmuxSettings()
    limits: Limits = Limits()
    roles: dict[str, Role] = {}
    archetypes: dict[str, Archetype] = {}
    backends: dict[str, CustomBackend] = {}
    workspace: Workspace = Workspace()
    projects: Projects = Projects()
    drive: Drive = Drive()
    accounts: Accounts = Accounts()
    hosts: Hosts = Hosts()
    notify: Notify = Notify()
    ui: Ui = Ui()
    keys: dict[str, str] = {}


class ProjectRole(Table, frozen=True):
    """A role that exists already, made stricter."""

    capabilities: tuple[str, ...] | None = None
    """Those of its capabilities that it keeps."""
    permissions: Literal["read-only", "workspace-write", "interactive"] | None = None
    """It can only change to `read-only`."""
    worktree: bool | None = None
    """It can only be turned on."""
    backends: tuple[str, ...] | None = None
    """Those of its backends that it keeps."""


class ProjectFile(Table, frozen=True):
    """A project's `rostra.toml`. It may choose an archetype, tighten limits and roles, and set `[workspace]`."""

    archetype: str | None = None
    """One of the global file's archetypes."""
    limits: Limits = Limits()
    roles: dict[str, ProjectRole] = {}
    workspace: Workspace = Workspace()
