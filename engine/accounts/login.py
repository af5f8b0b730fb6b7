"""Runs the vendor's own login in an account's home. The receipt names this program, and so holds no path of a home."""

import sys

from rostra.engine.accounts import registry
from rostra.engine.context import Context
from rostra.engine.system import terminal


def command(account: registry.Account) -> list[str]:
    return [sys.executable, "-P", "-m", "rostra.engine.accounts.login", account.backend, account.label]


def main(backend: str, label: str) -> int:
    with Context() as ctx:
        logins, home = registry.logins(ctx, backend), registry.get(ctx, backend, label).home
    return terminal.hand_over(logins.login_argv, logins.env(home))


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
