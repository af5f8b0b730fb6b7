import os
import shutil

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import backends
from rostra.engine.accounts import login, view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import account_registry


class Request(Struct):
    label: view.Label
    coding_agent: view.AnyBackend = None


class Login(view.SavedAccount, kw_only=True):
    terminal_argv: list[str] | None = None


@mutation(
    Request,
    Login,
    OPERATOR,
    terminal=True,
    supervised=False,
    settle=lambda ctx, request: None,
    examples=["rostra auth login work --coding-agent codex -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Login]:
    """Log in to an account with the agent's own login command.

    A new label gets a new, empty home folder.
    """
    label = request.label
    saved = account_registry.ACCOUNTS.count(ctx.store, "label = ?", label)
    backend = account_registry.resolve_backend(
        ctx, request.coding_agent or (None if saved else backends.DEFAULT), label
    )
    program = account_registry.require_logins(ctx, backend).login_argv[0]
    if shutil.which(program) is None:
        message = f"`{program}` is not on PATH. Install it with: {ctx.backend(backend).install_hint}"
        raise Unavailable("program_missing", message, next_action="install_program")
    new = label != account_registry.DEFAULT and all(
        each.label != label for each in account_registry.saved_accounts(ctx, backend)
    )
    if new:
        account = account_registry.Account(backend, label, os.path.realpath(ctx.path("accounts", backend, label)))
        account_registry.check_new(ctx, account)
    else:
        account = account_registry.get(ctx, backend, label)
    preview = Login(backend=backend, label=account.label, logged_in=account_registry.is_logged_in(ctx, account))

    def execute() -> Login:
        if new:
            for folder in (ctx.path("accounts"), ctx.path("accounts", backend)):
                os.makedirs(folder, mode=0o700, exist_ok=True)
        os.makedirs(account.home, mode=0o700, exist_ok=True)
        if new:
            account_registry.save(ctx, account)
        return replace(
            preview,
            reason_code="login_ready",
            next_action="run_terminal_argv",
            message=f"Log in to {backend} as {label}. Then: `rostra auth use {label} --coding-agent {backend} -x`.",
            terminal_argv=login.command(account),
        )

    return Plan(f"run {backend}'s own login in {'a new' if new else 'the'} home for {label}", preview, execute)
