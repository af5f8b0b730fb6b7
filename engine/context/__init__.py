"""Give a verb its config, store, caller and tmux.

Each is made on first use, so a verb pays only for what it touches.
"""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from rostra.engine import backends, limits
from rostra.engine.config import paths
from rostra.engine.config.load import global_config
from rostra.engine.config.schema import Config
from rostra.engine.context import environment, identity, own_rules
from rostra.engine.declaration.verb import OPERATOR, Catalog
from rostra.engine.errors import NotFound, NotPermitted
from rostra.engine.store import spare_space
from rostra.engine.store.database import BUSY_SECONDS, MEMORY, Store
from rostra.engine.store.locks import Locks
from rostra.engine.store.member_row import Member
from rostra.engine.system import checkout
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.warm import caller as warm_caller

if TYPE_CHECKING:
    from rostra.engine.backends.base import Backend
    from rostra.engine.system.tmux import Tmux


class Context:
    """Everything that one call on one thread works with. Close it afterwards, or use `with`."""

    catalog: Catalog
    """All verbs. `dispatch` sets it before it calls one."""
    before_turn: Callable[["Context", Member], bool] | None = None
    """Called before a prompt is typed, and returns whether it took time. `dispatch` and the supervisor set it."""

    def __init__(
        self,
        *,
        cwd: str | None = None,
        token: str | None = None,
        pid: int | None = None,
        progress: Callable[[str], None] = lambda _: None,
        supervisor: bool = False,
        busy_seconds: float = BUSY_SECONDS,
    ) -> None:
        self._cwd, self.token, self.supervisor, self._busy_seconds = cwd, token, supervisor, busy_seconds
        self.pid = pid or warm_caller.get_pid()
        """The process on whose behalf the call is made. Its ancestors identify an adopted member."""
        self.progress = progress
        """Tell a person who waits what is being done."""
        self.executing = supervisor
        """Only then may the store be created."""
        self.unattended = supervisor
        """Whether the project's commands run as they do with no person there, which is in a sandbox."""
        self.check_places: Sequence[str] = ()
        """The clusters or hosts where every `validate` of this call runs."""
        self.dry_run = False
        """Whether the verb that is being called only plans, so that its plan will not be executed."""
        self.page_bytes = limits.PAGE_BYTES
        """The size of a page that the caller's program shows whole."""
        self.operation_id: str | None = None
        self.warnings: dict[str, str] = {}
        """Sentences by reason code, for the receipt."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if store := self.__dict__.pop("store", None):
            store.close()

    @cached_property
    def cwd(self) -> str:
        try:
            return self._cwd or os.getcwd()
        except FileNotFoundError:
            folder = f"The current folder, {os.environ['PWD']}," if os.environ.get("PWD") else "The current folder"
            raise NotFound("folder_missing", f"{folder} has been deleted. Change to one that exists.") from None

    @cached_property
    def config(self) -> Config:
        """Return the global config file applied over the defaults. A run's policy adds the other layers."""
        return global_config(os.environ)

    @cached_property
    def store_path(self) -> str:
        return paths.store_file(self.config, os.environ)

    @cached_property
    def store(self) -> Store:
        """Open the store. Until something is executed there is no file, and reads get an empty store."""
        exists = self.executing or os.path.exists(self.store_path)
        return Store(self.store_path if exists else MEMORY, self._busy_seconds, before_upgrade=self._replace_supervisor)

    def _replace_supervisor(self) -> None:
        from rostra.engine.context import supervisor_control

        supervisor_control.replace_older(self)

    def begin_executing(self) -> None:
        """Prepare for changes: create the store and its private folder if they do not exist."""
        self.executing = True
        if self.store.path == MEMORY:
            self.close()
        # A store that cannot be opened is refused before anything is made beside it.
        self.store.value("SELECT 1")
        make_private_folder(self.path())
        spare_space.keep_spare(self.store_path)

    def path(self, *names: str) -> str:
        """Return a path in the private folder beside the store."""
        return os.path.join(os.path.splitext(self.store_path)[0] + "-files", *names)

    @cached_property
    def locks(self) -> Locks:
        return Locks(self.path("locks"))

    @cached_property
    def caller(self) -> Member | None:
        """Return the calling member, or None for the operator."""
        return None if self.supervisor else identity.identify_caller(self.store, self.token, self.pid)

    @property
    def caller_id(self) -> str:
        return self.caller.id if self.caller else OPERATOR

    def may(self, capability: str) -> bool:
        """Return whether the caller has this capability."""
        return self.caller is None or identity.has_capability(self.caller.capabilities, capability)

    def require(self, capability: str) -> None:
        """Refuse unless the caller has this capability, and no rule of the user's for its agent is against it."""
        if self.caller and not self.may(capability):
            role = f"the role {self.caller.role}" if self.caller.role else "a member without a role"
            why = "Only the operator may do this" if capability == OPERATOR else f"This needs `{capability}`"
            raise NotPermitted("capability_denied", f"{why}, and you are {self.caller.name}, with {role}.")
        if self.caller:
            own_rules.require_no_rule(self, self.caller, capability)

    @cached_property
    def env(self) -> dict[str, str]:
        """Return the operator's environment, whoever calls. Give this to every program that is started."""
        return environment.of_operator(self)

    @cached_property
    def project(self) -> str:
        """Return the root of the current project."""
        return self.caller.project if self.caller else checkout.locate(self.cwd).project

    @cached_property
    def socket(self) -> str:
        """Return the socket path of the operator's tmux server."""
        return self.caller.socket if self.caller else paths.tmux_socket(self.config, os.environ)

    def tmux(self, socket: str | None = None) -> "Tmux":
        from rostra.engine.system.tmux import Tmux

        return Tmux(socket or self.socket)

    def backend(self, name: str) -> "Backend":
        return backends.load(name, self.config.backends)
