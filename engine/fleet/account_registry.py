"""Store the operator's accounts, and which one new launches get. A home's path stays out of receipts and events."""

import os
import re
from typing import TYPE_CHECKING

from msgspec import Struct

from rostra.engine import backends
from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system.files import resolve_path

if TYPE_CHECKING:
    from rostra.engine.backends.base import Logins

DEFAULT = "default"
"""The label of the home that the agent uses by itself. It is an account without being saved."""


class Account(Struct, frozen=True):
    backend: str
    label: str
    home: str
    """The path of the account's home, with symbolic links resolved."""


class AccountChoice(Struct):
    backend: str
    label: str
    previous: str | None = None


ACCOUNTS = Table("accounts", Account)
CHOICES = Table("account_choices", AccountChoice, key="backend")


def require_logins(ctx: Context, backend: str) -> "Logins":
    """Return the backend's support for logins. Refuse a backend that has none."""
    if found := ctx.backend(backend).logins:
        return found
    message = f"Rostra has no accounts for {backend}, only for {' and '.join(backends_with_logins(ctx))}."
    raise Usage("accounts_unsupported", message)


def backends_with_logins(ctx: Context) -> list[str]:
    return [name for name in backends.names(ctx.config.backends) if ctx.backend(name).logins]


def saved_accounts(ctx: Context, backend: str) -> list[Account]:
    return ACCOUNTS.select(ctx.store, "backend = ? ORDER BY label", backend)


def default_account(ctx: Context, backend: str) -> Account:
    """Return the account of the agent's default home, under its label if it was saved."""
    home = resolve_path(ctx.backend(backend).home(ctx.env))
    return ACCOUNTS.first(ctx.store, "backend = ? AND home = ?", backend, home) or Account(backend, DEFAULT, home)


def all_accounts(ctx: Context, backend: str) -> list[Account]:
    """Return the backend's saved accounts and its default one."""
    return list(dict.fromkeys([*saved_accounts(ctx, backend), default_account(ctx, backend)]))


def get(ctx: Context, backend: str, label: str) -> Account:
    if label == DEFAULT:
        return default_account(ctx, backend)
    require_logins(ctx, backend)
    if account := ACCOUNTS.first(ctx.store, "backend = ? AND label = ?", backend, label):
        return account
    known = ", ".join(each.label for each in all_accounts(ctx, backend))
    message = f"{backend} has no account `{label}`, only {known}. `rostra auth list` has those of every backend."
    raise NotFound("account_not_found", message)


def label_of(ctx: Context, backend: str, home: str) -> str | None:
    """Return the label of the account with this home, or None if there is no such account."""
    if ctx.backend(backend).logins is None:
        return None
    return next((each.label for each in all_accounts(ctx, backend) if each.home == resolve_path(home)), None)


def chosen_account(ctx: Context, backend: str) -> Account:
    """Return the account that new launches get."""
    choice = CHOICES.get(ctx.store, backend)
    return get(ctx, backend, choice.label if choice else DEFAULT)


def previous_account(ctx: Context, backend: str) -> Account | None:
    choice = CHOICES.get(ctx.store, backend)
    return get(ctx, backend, choice.previous) if choice and choice.previous else None


def launch_fields(ctx: Context, backend: str, label: str | None) -> dict[str, str]:
    """Return the `account` and `home` fields of a new member. Without a label, use the chosen account."""
    if label is None and ctx.backend(backend).logins is None:
        return {}
    require_logins(ctx, backend)
    account = chosen_account(ctx, backend) if label is None else get(ctx, backend, label)
    if account.label != DEFAULT:
        require_home(account)
    return {"account": account.label, "home": account.home}


def require_home(account: Account) -> None:
    if not os.path.isdir(account.home):
        way = f"`rostra auth login {account.label} --coding-agent {account.backend} -x`"
        raise NotFound("account_home_missing", f"The home of the account {account.label} is gone. Try {way}.")


def choose(ctx: Context, account: Account) -> None:
    """Make this the account that new launches get. Choosing it again does not change which was the previous one."""
    with ctx.store.transaction():
        if (before := chosen_account(ctx, account.backend)) != account:
            CHOICES.delete(ctx.store, "backend = ?", account.backend)
            CHOICES.insert(ctx.store, AccountChoice(account.backend, account.label, before.label))
            events.record(ctx.store, "account.chosen", backend=account.backend, label=account.label, was=before.label)


def check_new(ctx: Context, account: Account) -> bool:
    """Check that the account's label is valid and that its label and home are free.

    Return False if it is already saved.
    """
    if not re.fullmatch(r"\w[\w.@+-]{0,63}", account.label) or account.label == DEFAULT:
        rule = f"up to 64 letters, digits and `_.@+-`, a letter or digit first; not `{DEFAULT}`"
        raise Usage("invalid_label", f"`{account.label[:80]}` cannot be an account's label. Use {rule}.")
    for other in saved_accounts(ctx, account.backend):
        way = f"`rostra auth forget {other.label} --coding-agent {other.backend} -x` frees it."
        if other == account:
            return False
        if other.label == account.label:
            raise Refused("label_taken", f"`{other.label}` is the label of another home of {other.backend}. {way}")
        if other.home == account.home:
            raise Refused("home_taken", f"That home is already saved as `{other.label}`. {way}")
    return True


def build_environment(ctx: Context, backend: str, home: str, spelling: str | None = None) -> dict[str, str]:
    """Return the operator's environment, changed so that the agent uses that home and the login in it.

    The home is spelled as it was when it was saved, because on macOS that spelling names its login in the Keychain.
    """
    agent = ctx.backend(backend)
    if not spelling and resolve_path(home) == resolve_path(agent.home(ctx.env)):
        return dict(ctx.env)
    sql = "SELECT spelling FROM account_spellings WHERE backend = ? AND home = ?"
    spelling = spelling or next((row[0] for row in ctx.store.rows(sql, backend, resolve_path(home))), home)
    dropped = agent.logins.login_variables if agent.logins else ()
    kept = {name: value for name, value in ctx.env.items() if name not in dropped}
    return kept | agent.home_env(spelling if resolve_path(spelling) == resolve_path(home) else home)


def is_logged_in(ctx: Context, account: Account, spelling: str | None = None) -> bool | None:
    """Return whether the account's home holds a login, or None if that cannot be told."""
    env = build_environment(ctx, account.backend, account.home, spelling)
    logins = require_logins(ctx, account.backend)
    # An exported login needs no home yet.
    possible = os.path.isdir(account.home) or any(map(env.get, logins.login_variables))
    return possible and logins.logged_in(account.home, env)


def describe_api_key(ctx: Context, backend: str) -> str | None:
    """Say which variable of the operator's keeps the agent from using any account, if one does."""
    name = next((name for name in require_logins(ctx, backend).key_variables if ctx.env.get(name)), None)
    return name and f"{name} is set, and {backend} prefers it to the login of any account."


def warn_of_api_key(ctx: Context, backend: str) -> None:
    if said := describe_api_key(ctx, backend):
        ctx.warnings["account_overridden"] = f"{said} Unset it to use the account."


def save(ctx: Context, account: Account, spelling: str | None = None) -> None:
    with ctx.store.transaction():
        if spelling:
            row = (account.backend, account.home, spelling)
            ctx.store.change("INSERT OR REPLACE INTO account_spellings VALUES (?, ?, ?)", *row)
        if check_new(ctx, account):
            ACCOUNTS.insert(ctx.store, account)
            _relabel_members(ctx, account)
            events.record(ctx.store, "account.saved", backend=account.backend, label=account.label)


def forget(ctx: Context, account: Account) -> None:
    """Remove a saved account. Its home stays, and so do the members in it."""
    names = (account.backend, account.label)
    with ctx.store.transaction():
        ACCOUNTS.delete(ctx.store, "backend = ? AND label = ?", *names)
        CHOICES.delete(ctx.store, "backend = ? AND label = ?", *names)
        ctx.store.change("UPDATE account_choices SET previous = NULL WHERE backend = ? AND previous = ?", *names)
        _relabel_members(ctx, account)
        events.record(ctx.store, "account.forgotten", backend=account.backend, label=account.label)


def _relabel_members(ctx: Context, account: Account) -> None:
    label = label_of(ctx, account.backend, account.home)
    for (home,) in ctx.store.rows("SELECT DISTINCT home FROM members WHERE backend = ?", account.backend):
        if home and resolve_path(home) == account.home:
            ctx.store.change(
                "UPDATE members SET account = ? WHERE backend = ? AND home = ?", label, account.backend, home
            )


def resolve_backend(ctx: Context, backend: str | None, label: str | None = None) -> str:
    """Return the backend that was named, or else the only one with that label (with no label, with any saved account).

    If none fits, return the default backend.
    """
    if backend is None:
        sql = "SELECT DISTINCT backend FROM accounts WHERE label = coalesce(?, label) ORDER BY backend"
        fitting = [row[0] for row in ctx.store.rows(sql, None if label == DEFAULT else label)]
        if len(fitting) > 1:
            message = f"That fits {' and '.join(fitting)}. Say which with --coding-agent."
            raise Refused("ambiguous_backend", message, next_action="choose_candidate", candidates=fitting)
        backend = fitting[0] if fitting else backends.DEFAULT
    require_logins(ctx, backend)
    return backend
