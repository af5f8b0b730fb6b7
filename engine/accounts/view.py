"""Define the arguments and results of the `auth` verbs, which name accounts by label and never by path."""

import math
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from rostra.engine.accounts import capacity
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.fleet import account_registry, freshness

Label = Annotated[str, arg("The account's label.", positional=True, kind="account")]
AnyBackend = Annotated[str | None, arg("Its backend, where more than one fits.", kind="backend", metavar="BACKEND")]
LIVE_SECONDS, CACHED_SECONDS = 60, 15 * 60
COLUMNS = ("backend", "label", "chosen", "logged_in", "capacity", "weekly_left_pct", "members")


class BackendFilter(Struct):
    coding_agent: Annotated[str | None, arg("Only this backend's.", kind="backend", metavar="BACKEND")] = None


class AccountView(capacity.Capacity, kw_only=True):
    logged_in: bool | None
    """Whether the home holds a login. The vendor may no longer honour it."""
    previous: bool


class AccountListing(Result, kw_only=True):
    accounts: list[AccountView]


class CapacityListing(Result, kw_only=True):
    freshness: freshness.Freshness
    accounts: list[capacity.Capacity]


class SavedAccount(Result, kw_only=True):
    backend: str
    label: str
    logged_in: bool | None = None


def rate_figures(accounts: Sequence[capacity.Capacity]) -> freshness.Freshness:
    """Say how old the oldest known figure of these accounts is. With no figure at all, the answer is `STALE`."""
    age = max((each.age_seconds for each in accounts if each.age_seconds is not None), default=math.inf)
    return "LIVE" if age < LIVE_SECONDS else "CACHED" if age < CACHED_SECONDS else "STALE"


def list_accounts(ctx: Context, backend: str | None) -> list[AccountView]:
    freshness.refresh(ctx)
    views = []
    for name in [backend] if backend else account_registry.backends_with_logins(ctx):
        previous = account_registry.previous_account(ctx, name)
        for account, left in zip(
            account_registry.all_accounts(ctx, name), capacity.of_all_accounts(ctx, name), strict=True
        ):
            figures = {field: getattr(left, field) for field in left.__struct_fields__}
            views.append(
                AccountView(
                    **figures, logged_in=account_registry.is_logged_in(ctx, account), previous=account == previous
                )
            )
    return views
