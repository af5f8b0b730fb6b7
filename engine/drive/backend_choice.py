"""Which backend and account get the next task."""

import os
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from rostra.engine import backends
from rostra.engine.accounts import capacity
from rostra.engine.accounts.capacity import Capacity
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry


class Seat(NamedTuple):
    """A backend with its best account."""

    left: Capacity
    account: str | None
    """None for a backend without accounts."""


def seats(ctx: Context, named: Sequence[str], project: str) -> list[Seat]:
    """One for each named backend; with none named, for the default one and each other that is set up."""
    found = []
    for name in named or backends.names(ctx.config.backends):
        if name not in backends.names(ctx.config.backends):
            continue
        seat, logged_in = _seat(ctx, name, project)
        installed = shutil.which(ctx.backend(name).program, path=ctx.env.get("PATH"))
        if named or (installed and (logged_in or name == backends.DEFAULT)):
            found.append(seat)
    return found


def _seat(ctx: Context, backend: str, project: str) -> tuple[Seat, bool]:
    accounts = capacity.everything(ctx, backend)
    if (logins := ctx.backend(backend).logins) is None:
        return Seat(accounts[0], None), True
    homes = {each.label: each.home for each in account_registry.every(ctx, backend)}
    usable = {
        name for name, home in homes.items() if os.path.isdir(home) and logins.logged_in(home, ctx.env) is not False
    }

    def merit(left: Capacity) -> tuple[object, ...]:
        # In a home that does not trust the project, the worker would stop at a dialog.
        trusts = logins.trusts(homes[left.label], project, project, ctx.env)
        return left.capacity != "EMPTY", trusts, capacity.health(left), left.chosen

    # The operator's own choice stands even where its login cannot be seen, as with a key in the environment.
    best = max((each for each in accounts if each.chosen or each.label in usable), key=merit)
    return Seat(best, best.label), best.label in usable


def best(among: Sequence[Seat], *, spread: bool) -> Seat | None:
    """The most capacity. Equals take turns if `spread`; else the first has it. None if all are at their limit."""
    open_seats = [seat for seat in among if seat.left.capacity != "EMPTY"]
    return max(open_seats, key=lambda seat: (capacity.health(seat.left), -seat.left.members * spread), default=None)
