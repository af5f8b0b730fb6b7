"""Chooses the backend and account for the next task's worker."""

import shutil
from collections.abc import Sequence
from typing import NamedTuple

from rostra.engine import backends
from rostra.engine.accounts import capacity
from rostra.engine.accounts.capacity import Capacity
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry
from rostra.engine.fleet.members import LIVE


class Candidate(NamedTuple):
    """A backend with its best account."""

    left: Capacity
    account: str | None
    """The account's label, or None for a backend without accounts."""
    logged_in: bool = True
    trusts: bool = True
    """Whether the agent would start in the project without a trust dialog."""
    place: str | None = None


def list_candidates(ctx: Context, named: Sequence[str], project: str) -> list[Candidate]:
    """Return a candidate for each named backend.

    If none is named, use the installed ones: the default backend, and each other that is logged in.
    """
    found = []
    for name in named or backends.usual_names(ctx.config.backends):
        if name not in backends.names(ctx.config.backends):
            continue
        seat = _best_account(ctx, name, project)
        installed = shutil.which(ctx.backend(name).program, path=ctx.env.get("PATH"))
        if named or (installed and (seat.logged_in or name == backends.DEFAULT)):
            found.append(seat)
    return found


def list_remote_candidates(ctx: Context, named: Sequence[str]) -> list[Candidate]:
    """Return a candidate for each named backend, or for the default one. Its login is that of the other machine."""
    sql = f"SELECT count(*) FROM members WHERE {LIVE} AND backend = ?"
    names = [name for name in named or [backends.DEFAULT] if name in backends.names(ctx.config.backends)]
    return [Candidate(Capacity(backend=name, label="", members=ctx.store.value(sql, name)), None) for name in names]


def _best_account(ctx: Context, backend: str, project: str) -> Candidate:
    """Return the backend with its best account."""
    accounts = capacity.of_all_accounts(ctx, backend)
    if (logins := ctx.backend(backend).logins) is None:
        return Candidate(accounts[0], None)
    known = account_registry.all_accounts(ctx, backend)
    homes = {each.label: each.home for each in known}
    usable = {each.label for each in known if account_registry.is_logged_in(ctx, each) is not False}

    def merit(left: Capacity) -> tuple[object, ...]:
        # In a home that does not trust the project, the worker would stop at a dialog.
        trusts = logins.trusts(homes[left.label], project, project, ctx.env)
        return left.capacity != "EMPTY", trusts, capacity.health_key(left), left.chosen

    # The operator's own choice stands even where its login cannot be seen, as with a key in the environment.
    best = max((each for each in accounts if each.chosen or each.label in usable), key=merit)
    trusts = logins.trusts(homes[best.label], project, project, ctx.env)
    return Candidate(best, best.label, best.label in usable, trusts)


def choose_best(among: Sequence[Candidate], *, spread: bool) -> Candidate | None:
    """Return the candidate with the most capacity, or None if all are at their limit.

    With `spread`, a tie goes to the one with the fewest members; otherwise it goes to the first.
    """
    open_seats = [seat for seat in among if seat.left.capacity != "EMPTY"]
    return max(open_seats, key=lambda seat: (capacity.health_key(seat.left), -seat.left.members * spread), default=None)
