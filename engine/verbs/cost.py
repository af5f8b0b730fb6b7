from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.errors import NotFound, Usage
from rostra.engine.fleet import targets
from rostra.engine.history import freshness, member_sessions, narrowing, prices, spending
from rostra.engine.history.index import open_index
from rostra.engine.history.spending import Grouping, Owner, Spending
from rostra.engine.system.text import format_count, format_usd
from rostra.engine.work.task import tasks

BASIS = "On a subscription this is the value at list prices, and not a bill."


class Request(Struct):
    by: Annotated[Grouping, arg("What each row stands for.")] = "day"
    since: narrowing.Since = None
    project: narrowing.Project = None
    coding_agent: narrowing.CodingAgent = None
    member: Annotated[str | None, arg("Only this member, even a deleted one.", kind="member")] = None
    task: Annotated[str | None, arg("Only this task's workers and reviewers.", kind="task")] = None
    run: Annotated[str | None, arg("Only this run's members, by its id.", metavar="ID")] = None
    cached: narrowing.Cached = False
    wait: narrowing.Wait = freshness.WAIT_SECONDS


class CostRow(Spending, kw_only=True):
    key: str | None
    """The day, path, name or id. Null holds what belongs to no member, task or run."""
    name: str
    """The key, or the name of that member or the title of that task."""


class Cost(Result, kw_only=True):
    by: Grouping
    rows: list[CostRow]
    total: Spending
    unread_records: int
    skipped_rows: int
    """The rows in all records that are damaged, half written or unknown."""


@query(
    Request,
    Cost,
    "history:cost",
    columns={"rows": ("name", "usd", "tokens", "output_tokens", "cache_read_tokens", "unpriced_models")},
    examples=["rostra cost --since 7d", "rostra cost --by task --since yesterday", "rostra cost --by model"],
)
def verb(ctx: Context, request: Request) -> Cost:
    """Show the tokens and cost of all conversations, in every account.

    The agent's own figure comes first, then `[prices]` from the config, then list prices. A model with no price is
    named, and never counted as free.
    """
    project, backend = narrowing.find_project(request.project), narrowing.check_backend(ctx, request.coding_agent)
    scope = spending.Scope(narrowing.parse_since(request.since), project, backend, _find_owner(ctx, request))
    with open_index(ctx) as index:
        if not request.cached:
            if scope.owner is None:
                freshness.refresh_all(ctx, index, request.wait)
            stays = spending.list_stays(ctx, scope.owner) if scope.owner else member_sessions.list_current(ctx)
            member_sessions.catch_up(ctx, index, stays)
        groups = spending.group(ctx, index, request.by, scope)
        coverage = freshness.measure_coverage(ctx, index, None if scope.owner else scope.since)
    rows = [CostRow(**asdict(each), key=key, name=_name(ctx, request.by, key)) for key, each in groups.items()]
    rows.sort(key=lambda row: row.name if request.by == "day" else (row.key is None, -(row.usd or 0), -row.tokens))
    total = spending.add_up(groups)
    if total.uncounted_calls:
        ctx.warnings["uncounted_calls"] = (
            "The total is partial: the agents did not record the tokens of some calls, such as a compaction."
        )
    if total.unpriced_models:
        names = ", ".join(total.unpriced_models)
        ctx.warnings["partial_cost"] = (
            f"The total is partial: some calls to {names} have no price. "
            f'Set one under [prices."{total.unpriced_models[0]}"] in the config.'
        )
    if uncounted := _list_uncounted_backends(ctx, scope):
        ctx.warnings["uncounted_backends"] = f"Not counted, since Rostra cannot read its usage: {', '.join(uncounted)}."
    lacking = total.partial or bool(coverage.unread or uncounted)
    skipped = f" Skipped {format_count(coverage.skipped, 'unreadable row')}." if coverage.skipped else ""
    amount = "An unknown amount" if total.usd is None else ("At least " if lacking else "") + format_usd(total.usd)
    return Cost(
        message=(f"{amount} for {total.tokens:,} tokens. {BASIS}" if rows else "No usage is recorded.") + skipped,
        by=request.by,
        rows=rows,
        total=total,
        unread_records=coverage.unread,
        skipped_rows=coverage.skipped,
    )


def _list_uncounted_backends(ctx: Context, scope: spending.Scope) -> list[str]:
    """Return the backends of the members in scope whose records Rostra cannot read."""
    column, owner = scope.owner or ("member_id", None)
    sql = f"""SELECT DISTINCT backend FROM members
              WHERE (?1 IS NULL OR {column.removeprefix("member_")} = ?1) AND (?2 IS NULL OR project = ?2)
              AND (?3 IS NULL OR backend = ?3) AND (state NOT IN ('exited', 'lost') OR state_since >= ?4) ORDER BY 1"""
    used = ctx.store.rows(sql, owner, scope.project, scope.backend, scope.since)
    return [name for (name,) in used if not prices.counts_tokens(ctx, name)]


def _find_owner(ctx: Context, request: Request) -> tuple[Owner, str] | None:
    if sum(each is not None for each in (request.member, request.task, request.run)) > 1:
        raise Usage("invalid_arguments", "Give only one of --member, --task and --run.")
    if request.member is not None:
        return "member_id", _find_member(ctx, request.member)
    if request.task is not None:
        return "task_id", tasks.get(ctx, request.task).id
    if request.run is not None and not ctx.store.value("SELECT 1 FROM runs WHERE id = ?", request.run):
        raise NotFound("run_not_found", f"There is no run `{request.run[:80]}`. See `rostra run list`.")
    return None if request.run is None else ("run_id", request.run)


def _find_member(ctx: Context, target: str) -> str:
    if ctx.store.value("SELECT 1 FROM members WHERE id = ?", target):
        return target
    try:
        return targets.resolve(ctx, target, probe=False).id
    except NotFound:
        sql = "SELECT member_id FROM member_sessions WHERE ? IN (member_id, name) ORDER BY project = ? DESC, rowid DESC"
        if deleted := ctx.store.value(sql, target, ctx.project):
            return str(deleted)
        raise


def _name(ctx: Context, by: Grouping, key: str | None) -> str:
    if key is None:
        return f"(no {by})"
    names = {
        "member": "SELECT name FROM member_sessions WHERE member_id = ? LIMIT 1",
        "task": "SELECT '#' || number || ' ' || title FROM tasks WHERE id = ?",
    }
    return (by in names and ctx.store.value(names[by], key)) or key
