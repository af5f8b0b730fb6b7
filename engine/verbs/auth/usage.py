import time
from typing import Annotated

from msgspec import Struct

from rostra.engine.accounts import capacity, quota_samples, view
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.errors import RostraError
from rostra.engine.fleet import account_registry, freshness
from rostra.engine.system.text import format_duration


class Request(view.BackendFilter):
    probe: Annotated[bool, arg("Ask the vendors now, where that can be done. It may spend quota.")] = False


class LimitRow(Struct):
    backend: str
    label: str
    window: str
    used_pct: float
    resets_at: float | None
    resets_in: str | None
    observed_at: float | None


class UsageReport(view.CapacityListing, kw_only=True):
    limits: list[LimitRow]


@query(
    Request,
    UsageReport,
    OPERATOR,
    columns={"limits": ("backend", "label", "window", "used_pct", "resets_in", "observed_at")},
    examples=["rostra auth usage", "rostra auth usage --coding-agent codex --probe"],
)
def verb(ctx: Context, request: Request) -> UsageReport:
    """Show each account's limits as the vendor last reported them."""
    if request.probe:
        ctx.begin_executing()
        for backend in [request.coding_agent] if request.coding_agent else account_registry.backends_with_logins(ctx):
            _probe_accounts(ctx, backend)
    freshness.refresh(ctx)
    accounts = capacity.of_all_accounts(ctx, request.coding_agent)
    limits = [
        LimitRow(
            each.backend,
            each.label,
            format_duration(60 * window.minutes),
            window.used_pct,
            window.resets_at,
            format_duration(window.resets_at - time.time()) if window.resets_at else None,
            each.observed_at,
        )
        for each in accounts
        for window in each.windows
    ]
    message = "" if limits else "No figure yet: agents report one after an answer, and only for a subscription."
    if request.coding_agent and not ctx.backend(request.coding_agent).logins:
        message = f"Rostra cannot read the usage limits of {request.coding_agent}."
    return UsageReport(freshness=view.rate_figures(accounts), accounts=accounts, limits=limits, message=message)


def _probe_accounts(ctx: Context, backend: str) -> None:
    """Ask the vendor for the limits of each logged-in account, and warn of those that give no figure."""
    silent = []
    for account in account_registry.all_accounts(ctx, backend):
        if account_registry.is_logged_in(ctx, account) is False:
            continue
        ctx.progress(f"Asking for the limits of {backend}:{account.label}")
        try:
            env = account_registry.build_environment(ctx, backend, account.home)
            quota = account_registry.require_logins(ctx, backend).probe(account.home, env)
        except (RostraError, OSError):
            quota = None
        if quota:
            quota_samples.save_sample(
                ctx, quota_samples.QuotaSample(backend, account.home, quota.at, quota.windows), repeat=True
            )
        else:
            silent.append(account.label)
    if silent:
        ctx.warnings[f"{backend}_not_probed"] = f"{backend} gave no new figure for {', '.join(silent)}."
