import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import backends
from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import NotFound
from rostra.engine.fleet import account_registry
from rostra.engine.system.files import resolve_path


class Request(Struct):
    label: view.Label
    coding_agent: Annotated[str, arg("Its backend.", kind="backend", metavar="BACKEND")] = backends.DEFAULT
    home: Annotated[
        str | None,
        arg(
            "The agent's config folder; by default its current one.", kind="path_as_typed", metavar="DIR", private=True
        ),
    ] = None


@mutation(
    Request,
    view.SavedAccount,
    OPERATOR,
    supervised=False,
    settle=lambda ctx, request: None,
    examples=["rostra auth save personal -x", "rostra auth save work --coding-agent codex --home ~/.codex-work -x"],
)
def verb(ctx: Context, request: Request) -> Plan[view.SavedAccount]:
    """Save an agent's logged-in home folder as an account, under a label.

    Nothing in the folder is copied.
    """
    backend, label = request.coding_agent, request.label
    account_registry.require_logins(ctx, backend)
    spelling = request.home or os.path.join(ctx.cwd, ctx.backend(backend).home(ctx.env))
    account = account_registry.Account(backend, label, resolve_path(spelling))
    account_registry.check_new(ctx, account)
    way = f"`rostra auth login {label} --coding-agent {backend} -x`"
    if not os.path.isdir(account.home):
        raise NotFound("account_home_missing", f"That home is not a folder. Check --home, or make one with {way}.")
    preview = view.SavedAccount(
        backend=backend, label=label, logged_in=account_registry.is_logged_in(ctx, account, spelling)
    )
    if preview.logged_in is False:
        ctx.warnings["not_logged_in"] = f"No login was found in that home. See {way}."

    def execute() -> view.SavedAccount:
        account_registry.save(ctx, account, spelling)
        message = f"Saved {label}. Choose it with `rostra auth use {label} --coding-agent {backend} -x`."
        return replace(preview, reason_code="account_saved", message=message)

    return Plan(f"save that home of {backend} as {label}", preview, execute)
