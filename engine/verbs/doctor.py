from collections import Counter

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Result, query
from rostra.engine.doctor import Check, members, programs, repository, settings, state, typing_setups
from rostra.engine.system.text import format_count


class Report(Result, kw_only=True):
    checks: list[Check]
    text: str
    """The full remedy for each problem."""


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
    """Check tmux, git, the agents, the config, the store, hosts and clusters, and say how to fix what is wrong.

    It changes nothing, and exits 0 even if it finds problems.
    """
    store = state.open_store(ctx)
    ctx.require(OPERATOR)
    ctx.progress("Checking")
    fleet = members.observe_without_saving(ctx)
    checks = [
        *programs.check_tools(ctx),
        *programs.check_agents(ctx),
        *settings.check_settings(ctx),
        *state.check_config(ctx),
        store,
        *state.check_supervisor(ctx),
        *programs.check_mcp(ctx),
        *typing_setups.check_typing(ctx, fleet),
        *members.check_screens(fleet),
        *members.check_cut_off_members(ctx, fleet),
        *members.check_records(ctx),
        *members.check_target_branches(ctx),
        *members.check_assignments(ctx, fleet),
        *members.check_worktrees(ctx, fleet),
        *repository.check_moved_projects(ctx, {each.id for each in fleet.values() if not each.ended}),
        *repository.check_repository(ctx),
        *repository.check_disk(ctx),
        *state.check_hosts(ctx),
        *state.check_clusters(ctx),
    ]
    found = Counter(check.status for check in checks)
    troubles = " and ".join(format_count(found[status], status) for status in ("error", "warning") if found[status])
    return Report(
        status="warning" if troubles else "ok",
        reason_code="problems_found" if troubles else "ok",
        next_action="apply_remedies" if troubles else "none",
        message=f"Found {troubles}." if troubles else "Nothing is wrong.",
        checks=checks,
        text="".join(f"\n{check.name}: {check.message}\n  {check.remedy}" for check in checks if check.remedy),
    )
