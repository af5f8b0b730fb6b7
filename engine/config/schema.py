"""The tables and keys of the config file, with their defaults."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rostra.engine.backends.custom_settings import CustomBackend, Text
from rostra.engine.config import keys

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Seconds = Annotated[float, Meta(gt=0, le=1_000_000)]
Amount = Annotated[float, Meta(gt=0, le=1_000_000)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Storage(Table, frozen=True):
    """Where members, tasks and receipts are kept."""

    path: Text | None = None
    """The SQLite file; by default `$XDG_STATE_HOME/rostra/store.db`."""
    restore_days: Annotated[float, Meta(ge=0, le=36500)] = 14
    """How long `workspace restore` can bring back a removed worktree."""
    restore_gb: Annotated[float, Meta(ge=0, le=1_000_000)] = 10
    """The disk space that removed worktrees may hold. Beyond it the oldest go, once they are a day old."""


class TmuxSettings(Table, frozen=True):
    """The tmux server that is watched."""

    socket: Text | None = None
    """A socket's name or path; by default the server of `$TMUX`, else tmux's own default."""
    width: Annotated[int, Meta(ge=20, le=1000)] = 120
    """Columns of a spawned member's window while no client shows it."""
    height: Annotated[int, Meta(ge=10, le=1000)] = 40
    """Rows of that window."""


class Members(Table, frozen=True):
    """The agents that Rostra has started."""

    sleep_after_minutes: Amount | None = None
    """After how long an idle one is stopped, until its next prompt or `attach`. By default never."""


class Preset(Table, frozen=True):
    """A named way to start an agent. It cannot loosen permissions."""

    backend: Text
    """The agent."""
    model: Text | None = None
    """The model, as that agent names it."""
    effort: Text | None = None
    """The reasoning effort, as that agent names it, such as `high`."""
    args: tuple[Text, ...] = ()
    """More arguments for the agent. Only those that are known to loosen nothing are accepted."""


class Limits(Table, frozen=True):
    """Ceilings on task spawns and on whatever members start, but not on the operator's `member create`."""

    concurrent: Count = 8
    """Members at work at once."""
    per_run: Count = 200
    """Spawns in one run."""
    spawns_per_minute: Count = 30
    """Spawns in any 60 seconds."""


class Role(Table, frozen=True):
    """What a member may do. For a built-in role, the keys that are left out keep their built-in values."""

    capabilities: tuple[str, ...] = ()
    """Patterns such as `task:*` or `spawn:worker`. All else is denied."""
    permissions: Literal["read-only", "workspace-write", "interactive", "own"] = "workspace-write"
    """What its agent may do without asking. `own` leaves that to your settings for the agent."""
    worktree: bool = False
    """Whether it gets a git worktree of its own."""
    backends: tuple[str, ...] = ()
    """Those that it may use, the default first; empty allows all."""
    model: Text | None = None
    """The model, as its agent names it."""
    instructions: Text = ""
    """Added to its first prompt."""


class Archetype(Table, frozen=True):
    """A named set of roles, laid over the built-in ones and `[roles]`."""

    roles: dict[str, Role] = {}
    """By name."""


class Workspace(Table, frozen=True):
    """How a worktree is made ready, and how its result is checked."""

    copy: tuple[Text, ...] = ()
    """Globs of untracked files to copy into each new worktree, such as `.env`."""
    setup: Text | None = None
    """A shell command, run in each new worktree."""
    setup_inputs: tuple[Text, ...] | None = None
    """Globs of all tracked files that `setup` reads. With them, its result is reused until one of them changes."""
    spare: bool = True
    """Whether a worktree is set up ahead for the next agent. That needs `setup_inputs`."""
    teardown: Text | None = None
    """A shell command, run in a worktree before it is removed."""
    validate: Text | None = None
    """A shell command that must pass on the combined result before the target branch moves."""
    hooks: bool = True
    """Whether your git hooks, such as `pre-commit`, run when Rostra commits, merges or makes a worktree."""
    sign: bool | None = None
    """Whether the commits that Rostra makes are signed. By default they are if git's `commit.gpgSign` is set."""
    timeout_seconds: Seconds = 600
    """How long `setup`, `validate` and `teardown` may each take."""
    run: Text | None = None
    """A shell command that `workspace run` keeps running in a worktree, such as a dev server on `$PORT`."""
    branch_prefix: str = "rostra/"
    """What the name of each new branch begins with. It may be empty."""


class Projects(Table, frozen=True):
    """Attaching other projects to a run."""

    trusted_roots: tuple[Text, ...] = ()
    """Folders under which members may attach projects."""


class Drive(Table, frozen=True):
    """The autopilot, `run drive`."""

    idle_seconds: Seconds = 60
    """How long a worker may be idle without finishing before that uses an attempt."""
    attempts: Annotated[int, Meta(ge=1)] = 3
    """Failures of its workers, such as failed checks, deaths and idle spells, before a task is parked."""
    land: Literal["local", "pr"] = "local"
    """Whether a result lands on the local target branch, or through a pull request."""
    merge: bool = False
    """With `land = "pr"`, whether the autopilot merges a pull request that is ready. If not, it waits for you."""
    review: bool = False
    """Whether a reviewer must approve each result before it lands."""
    hold: tuple[Text, ...] = ()
    """Globs of paths. A result that touches one waits for you to release it."""
    hold_checks: bool = True
    """Whether a result also waits for you if it changes what judges or restrains the workers, or takes tests away."""
    switch_backend: bool = False
    """Whether a task whose worker reaches its usage limit moves, with its worktree, to another backend."""
    failures_in_a_row: Count = 5
    """Start nothing more once this many tasks in a row were parked; 0 never stops."""
    task_usd: Amount | None = None
    """The US dollars that one task may cost, reviews included."""
    task_tokens: Annotated[int, Meta(ge=1)] | None = None
    """The tokens that one task may use."""
    task_minutes: Amount | None = None
    """The minutes that agents may work on one task."""
    run_usd: Amount | None = None
    """The US dollars that all the run's members may cost in one night."""
    run_tokens: Annotated[int, Meta(ge=1)] | None = None
    """The tokens that they may use."""
    run_minutes: Amount | None = None
    """The minutes for which the autopilot may run after `run drive`."""


class Sandbox(Table, frozen=True):
    """What confines an agent that acts without asking, and the commands that run its code."""

    enabled: bool | None = None
    """False confines nothing. True also confines a task's `interactive` and `own` members, and never goes without."""
    network: bool = True
    """Whether commands in the sandbox may use the network, which includes listening on `$ROSTRA_PORT`."""
    writable: tuple[Annotated[str, Meta(pattern=r"^(/|~/)[^\x00-\x1f*?]*\Z")], ...] | None = None
    """The folders that they may also write to, each beginning with `/` or `~/`. By default, the package caches."""


class ForgeSettings(Table, frozen=True):
    """Remotes and pull requests. github.com, and any host that `gh` is logged in to, needs no setting."""

    kind: Literal["github", "gitea"] | None = None
    """What runs at `url`. `gitea` is also for Forgejo, and takes its token from `$GITEA_TOKEN`."""
    url: Annotated[str, Meta(pattern=r"^https?://[A-Za-z0-9.:\[\]_-]+(/[A-Za-z0-9._~%/-]*)?\Z")] | None = None
    """The forge's address, such as `https://git.example.com`. The token is sent nowhere else."""
    start_from: Literal["local", "upstream"] = "local"
    """Whether a new worktree starts from the local target branch, or from its upstream, fetched first."""
    poll_seconds: Annotated[float, Meta(ge=1, le=86400)] = 60
    """The pause between two looks at a repository's pull requests."""
    rounds: Annotated[int, Meta(ge=1)] = 5
    """How many prompts a tended pull request may send to its member before you are told."""
    ignore_logins: tuple[Text, ...] = ()
    """Logins whose comments are never passed on by themselves, such as one that your agents comment with."""
    merge_method: Literal["merge", "squash", "rebase"] | None = None
    """How a pull request is merged; by default as the repository prefers."""
    timeout_seconds: Seconds = 120
    """How long a fetch or a push may take. A request to the forge gets 20 seconds at most."""

    def __post_init__(self) -> None:
        if (self.kind == "gitea" and not self.url) or (self.url and not self.kind):
            raise ValueError('needs both `kind` and `url`, as in kind = "gitea" and url = "https://git.example.com"')


class Accounts(Table, frozen=True):
    high_pct: Annotated[float, Meta(ge=0, le=100)] = 50
    """With this much of its tightest limit left, an account's capacity is HIGH."""
    low_pct: Annotated[float, Meta(ge=0, le=100)] = 20
    """With less left, it is LOW."""
    burn_minutes: Annotated[int, Meta(ge=1)] = 60
    """How far back the rate of use is measured."""
    retention_days: Annotated[int, Meta(ge=1)] = 14
    """How long samples of quota are kept."""


Dollars = Annotated[float, Meta(ge=0, le=1_000_000)]


class Price(Table, frozen=True):
    """What a model costs, in US dollars for a million tokens."""

    input: Dollars
    """Input that is not cached."""
    output: Dollars
    """Output, with reasoning."""
    cache_read: Dollars | None = None
    """Input that is read from the cache; by default as `input`."""
    cache_write: Dollars | None = None
    """Input that is written to the cache; by default as `input`."""
    cache_write_1h: Dollars | None = None
    """Input that is cached for an hour; by default as `cache_write`."""


class ClusterSettings(Table, frozen=True):
    """A Kubernetes cluster, on which `--on` gives each member and each check a pod."""

    pod: Text
    """A file with an ordinary Pod. Its first container needs this release of Rostra, git, tmux and the agents."""
    context: Text | None = None
    """The context of `kubectl`; by default the current one."""
    namespace: Text | None = None
    """By default, that of the context."""
    workers: Annotated[int, Meta(ge=1)] | None = None
    """The most members that run there at once, not counting reviewers."""
    copy: bool = False
    """Whether the files of `[workspace] copy`, such as `.env`, go to its pods."""


class Hosts(Table, frozen=True):
    """Other machines, as `host add` has added them."""

    timeout_seconds: Seconds = 10
    """How long a host may be silent before it counts as down."""
    ssh_config: Text | None = None
    """A file for `ssh -F`, in place of your usual ssh config."""


Occasion = Literal["waiting", "limited", "died", "finished", "autopilot", "pull_request"]


class Notify(Table, frozen=True):
    """How you hear of what needs you, also while the terminal app is closed."""

    on: tuple[Occasion, ...] = ("waiting", "limited", "died", "finished", "autopilot", "pull_request")
    """The occasions to tell of."""
    bell: bool = True
    """Ring the bell of each terminal that is attached to tmux."""
    tmux: bool = True
    """Show a message in tmux's status line."""
    desktop: bool = True
    """Show a desktop notification, through `notify-send` or `osascript`."""
    command: Text | None = None
    """A shell command, run for each notification with its words in `$ROSTRA_NOTIFY_TEXT`."""
    prompt_words: bool = False
    """Whether that command gets the names that come from a prompt. If not, it gets the member's id."""
    timeout_seconds: Seconds = 10
    """How long that command may take."""


class Ui(Table, frozen=True):
    """The terminal app."""

    theme: str = "rostra"
    """A built-in theme, or the name of a file in `themes/` beside the config file."""
    mouse: bool = True
    """False leaves the mouse to the terminal, for selecting text."""
    start_ahead: bool = True
    """Whether `n` starts the agent while you type its prompt."""


class OwnCommand(Table, frozen=True):
    """A command of your own, on a key of the dash. It gets the terminal, in the selected row's folder."""

    command: Text
    """A shell command. `{{name}}`, `{{path}}`, `{{branch}}` and the like stand for their text, as one word."""
    key: str = ""
    """Its keys, separated by spaces. Without one it is only in the palette."""
    description: Text | None = None
    """For the help and the palette."""
    ask: Text | None = None
    """A question to ask first. The answer is `{{input}}`."""
    wait: bool = False
    """Whether to wait for Enter afterwards, so that its output can be read."""

    def __post_init__(self) -> None:
        for name in re.findall(keys.PLACEHOLDER, self.command):
            if name not in keys.PLACEHOLDERS:
                raise ValueError(f"`{{{{{name}}}}}` is no placeholder. There are: {', '.join(keys.PLACEHOLDERS)}.")


class Config(Table, frozen=True):
    """The global file, `$XDG_CONFIG_HOME/rostra/config.toml`."""

    archetype: str | None = None
    """The archetype of projects that choose none."""
    storage: Storage = Storage()
    tmux: TmuxSettings = TmuxSettings()
    members: Members = Members()
    presets: dict[str, Preset] = {}
    """By name."""
    limits: Limits = Limits()
    roles: dict[str, Role] = {}
    """By name. `lead`, `worker` and `reviewer` are built in."""
    archetypes: dict[str, Archetype] = {}
    """By name."""
    backends: dict[str, CustomBackend] = {}
    """Other agents, by name."""
    workspace: Workspace = Workspace()
    projects: Projects = Projects()
    drive: Drive = Drive()
    sandbox: Sandbox = Sandbox()
    forge: ForgeSettings = ForgeSettings()
    accounts: Accounts = Accounts()
    prices: dict[str, Price] = {}
    """By model, as `rostra cost --by model` names it. They apply where the agent itself states no cost."""
    hosts: Hosts = Hosts()
    clusters: dict[str, ClusterSettings] = {}
    """By name."""
    notify: Notify = Notify()
    ui: Ui = Ui()
    keys: dict[str, str] = {}
    """The TUI's keys by action id, separated by spaces."""
    commands: dict[str, OwnCommand] = {}
    """Your own commands for the dash, by name."""

    def __post_init__(self) -> None:
        if self.keys or self.commands:
            keys.resolve(self.keys, {name: own.key for name, own in self.commands.items()})


class ProjectRole(Table, frozen=True):
    """A role that exists already, made stricter."""

    capabilities: tuple[str, ...] | None = None
    """Those of its capabilities that it keeps."""
    permissions: Literal["read-only", "workspace-write", "interactive", "own"] | None = None
    """It can only change to `read-only`."""
    worktree: bool | None = None
    """It can only be turned on."""
    backends: tuple[str, ...] | None = None
    """Those of its backends that it keeps."""


class ProjectDrive(Table, frozen=True):
    """The autopilot, made stricter."""

    review: bool | None = None
    """It can only be turned on."""
    hold_checks: bool | None = None
    """It can only be turned on."""
    hold: tuple[Text, ...] = ()
    """Globs of paths, which are held as well as the global ones."""
    attempts: Annotated[int, Meta(ge=1)] | None = None
    """It can only be lowered, like each of the budgets."""
    task_usd: Amount | None = None
    """A lower budget."""
    task_tokens: Annotated[int, Meta(ge=1)] | None = None
    """A lower budget."""
    task_minutes: Amount | None = None
    """A lower budget."""
    run_usd: Amount | None = None
    """A lower budget."""
    run_tokens: Annotated[int, Meta(ge=1)] | None = None
    """A lower budget."""
    run_minutes: Amount | None = None
    """A lower budget."""


class ProjectFile(Table, frozen=True):
    """A project's `rostra.toml`. It may choose an archetype, set `[workspace]`, and tighten the other tables."""

    archetype: str | None = None
    """One of the global file's archetypes."""
    limits: Limits = Limits()
    roles: dict[str, ProjectRole] = {}
    """By name."""
    drive: ProjectDrive = ProjectDrive()
    workspace: Workspace = Workspace()
