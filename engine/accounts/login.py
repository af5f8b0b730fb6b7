"""Run the vendor's own login in an account's home.

A receipt names this program, so it need not hold the home's path.
"""

import os
import sys

from rostra.engine.context import Context
from rostra.engine.fleet import account_registry
from rostra.engine.system import terminal


def command(account: account_registry.Account) -> list[str]:
    """Return the command that runs this module for an account."""
    return [sys.executable, "-P", "-m", "rostra.engine.accounts.login", account.backend, account.label]


def main(backend: str, label: str) -> int:
    with Context() as ctx:
        logins, home = account_registry.require_logins(ctx, backend), account_registry.get(ctx, backend, label).home
        env = account_registry.build_environment(ctx, backend, home)
    # These would send the login elsewhere, and a program can only be given more variables.
    for name in set(logins.login_variables) - set(env):
        os.environ.pop(name, None)
    return terminal.run_interactive(logins.login_argv, env)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
