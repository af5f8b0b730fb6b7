"""Check the user's own settings, for the agents and for tmux, for those that limit what Rostra can do."""

import shutil
from collections.abc import Iterator

from rostra.engine import backends
from rostra.engine.backends.values import Launch
from rostra.engine.context import Context
from rostra.engine.doctor import Check
from rostra.engine.errors import RostraError
from rostra.engine.fleet import account_registry
from rostra.engine.lifecycle.launch import MCP
from rostra.engine.system import tmux


def check_settings(ctx: Context) -> Iterator[Check]:
    if shutil.which("tmux") and ctx.tmux().exits_unattached():
        yield Check("tmux_exits", "error", tmux.EXITS_UNATTACHED, tmux.KEEP_SERVER)
    for name in backends.names(ctx.config.backends):
        if shutil.which(ctx.backend(name).program, path=ctx.env.get("PATH")):
            yield from {check.message: check for check in _check_accounts(ctx, name)}.values()


def _check_accounts(ctx: Context, name: str) -> Iterator[Check]:
    """Check the settings that a member in this folder would have, under each account."""
    backend, usual = ctx.backend(name), account_registry.default_account(ctx, name)
    for account in account_registry.all_accounts(ctx, name):
        env = account_registry.build_environment(ctx, name, account.home)
        elsewhere = None if account == usual else usual.home
        launch = Launch(name="doctor", cwd=ctx.cwd, env=env, folder=ctx.cwd, mcp=MCP, usual_home=elsewhere)
        if elsewhere and (said := account_registry.describe_api_key(ctx, name)):
            yield Check("account_overridden", "warning", said, "Unset it to use your accounts.")
        try:
            for each in backend.find_limiting_settings(launch):
                yield Check(each.name, each.status, each.message, each.remedy)
        except RostraError as error:
            yield Check(f"{name}_settings", "error", error.message, f"No {name} member starts until then.")
