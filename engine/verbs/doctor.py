from collections import Counter

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Result, query
from rostra.engine.doctor import Check, members, programs, state
from rostra.engine.system.text import count


class Report(Result, kw_only=True):
    checks: list[Check]
    text: str
    """Each remedy in full."""


@query(
    Nothing,
    Report,
    OPERATOR,
    any_config=True,
    any_store=True,
    columns={"checks": ("status", "name", "message")},
    examples=["rostra doctor"],
)
def verb(ctx: Context, request: Nothing) -> Report:
    """Check tmux, git, the agents, the config, the store and the hosts, and say how to mend what is wrong.

    It changes nothing, and exits 0 if it could report.
    """
    store = state.open_store(ctx)
    ctx.require(OPERATOR)
    ctx.progress("Checking")
    fleet = members.observed(ctx)
    checks = [
        *programs.tools(ctx),
        *programs.agents(ctx),
        *state.config(ctx),
        store,
        *state.supervisor(ctx),
        *members.screens(fleet),
        *members.cut_off(ctx, fleet),
        *members.records(ctx),
        *members.target(ctx),
        *members.assignments(ctx, fleet),
        *members.worktrees(ctx, fleet),
        *state.hosts(ctx),
    ]
    found = Counter(check.status for check in checks)
    troubles = " and ".join(count(found[status], status) for status in ("error", "warning") if found[status])
    return Report(
        status="warning" if troubles else "ok",
        reason_code="problems_found" if troubles else "ok",
        next_action="apply_remedies" if troubles else "none",
        message=f"Found {troubles}." if troubles else "Nothing is wrong.",
        checks=checks,
        text="".join(f"\n{check.name}: {check.message}\n  {check.remedy}" for check in checks if check.remedy),
    )
