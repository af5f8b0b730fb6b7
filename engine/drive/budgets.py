"""Compares what a task and a run have used with the budgets of `[drive]`."""

import time

from rostra.engine.config.schema import Drive as Settings
from rostra.engine.context import Context
from rostra.engine.drive import nights
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import TaskSummary
from rostra.engine.errors import Refused
from rostra.engine.history import prices, spending
from rostra.engine.history.spending import Spending
from rostra.engine.work.run import runs, work_time
from rostra.engine.work.run.drives import DRIVES, Obstacle

NAMES = ("task_usd", "task_tokens", "task_minutes", "run_usd", "run_tokens", "run_minutes")
COUNT_SECONDS = 2
COST_DELAY_SECONDS = 60
"""How long an agent that states its own cost may take to state the first."""


def list_budgets(settings: Settings) -> dict[str, float]:
    return {name: most for name in NAMES if (most := getattr(settings, name))}


def check_run(this: Round) -> None:
    """Count what has been used. If the run's budget is used up or cannot be kept, let no new turn start."""
    if not list_budgets(this.policy.drive):
        return
    _count(this)
    minutes = this.count_since(this.drive.started_at) / 60
    if message := describe_run_excess(this.policy.drive, spending.add_up(this.memory.spending), minutes):
        again = this.drive.arguments | {"at": "now"}
        this.report(Obstacle(reason_code="budget_reached", message=message, verb="run drive", arguments=again))
        this.spent = True
    if models := [model for model, since in this.memory.unpriced.items() if since <= time.time()]:
        this.report(Obstacle(reason_code="unpriced_model", message=describe_unpriced(models[0]), verb="cost"))
        this.spent = True


def describe_run_excess(settings: Settings, spent: Spending, minutes: float) -> str | None:
    excess = _find_excess(settings, "run", spent, minutes)
    return excess and f"The run {excess}, so no new turn starts. {_HOW_TO_RAISE}, or begin a new night with --at."


def describe_unpriced(model: str) -> str:
    return (
        f"A budget in money cannot be kept, since {model} has no price. Give it one in [prices], or budget in tokens."
    )


def find_task_excess(this: Round, task: TaskSummary, waited: float = 0) -> str | None:
    """Return the evidence for parking a task that has used up a budget. `waited` is seconds to add to its time."""
    minutes = (this.memory.busy_seconds.get(task.id, 0) + waited) / 60
    excess = _find_excess(this.policy.drive, "task", this.memory.spending.get(task.id, Spending()), minutes)
    return excess and f"It {excess}. {_HOW_TO_RAISE}, and unpark it."


def require_task_within_budget(ctx: Context, run_id: str, task_id: str) -> None:
    """Refuse to start another turn for a task of the autopilot that has used up a budget."""
    drive, settings = DRIVES.get(ctx.store, run_id), runs.policy(runs.get(ctx, run_id)).drive
    if not (drive and drive.on and any(name.startswith("task_") for name in list_budgets(settings))):
        return
    if excess := list_task_excesses(ctx, run_id, settings).get(task_id):
        raise Refused("budget_reached", f"The task {excess}. {_HOW_TO_RAISE}.", next_action="fix_configuration")


def list_task_excesses(ctx: Context, run_id: str, settings: Settings) -> dict[str, str]:
    """Return, by task id, the budget that it has used up in this night."""
    since = nights.read_start(ctx, run_id)
    spent, busy = spending.split(ctx, ("run_id", run_id), "task", since), work_time.sum_busy_seconds(ctx, run_id, since)
    used = {each: (spent.get(each, Spending()), busy.get(each, 0) / 60) for each in {*spent, *busy} if each}
    return {each: excess for each in used if (excess := _find_excess(settings, "task", *used[each]))}


_HOW_TO_RAISE = "Raise that in [drive], then run `rostra run reload -x`"


def _find_excess(settings: Settings, scope: str, spent: Spending, minutes: float) -> str | None:
    for unit, used in (("usd", spent.usd or 0), ("tokens", spent.tokens), ("minutes", minutes)):
        if (most := getattr(settings, f"{scope}_{unit}")) and used >= most:
            return f"has reached its budget, {scope}_{unit} = {most:.10g}"
    return None


def _count(this: Round) -> None:
    """Read the spending again whenever something has happened, so that no turn starts on an old figure."""
    ctx, memory, settings, now = this.ctx, this.memory, this.policy.drive, time.time()
    known = (ctx.store.value("SELECT max(seq) FROM events"), time.monotonic() // COUNT_SECONDS)
    if known == memory.counted_at:
        return
    memory.counted_at, owner = known, this.run.id
    if settings.task_minutes:
        memory.busy_seconds = work_time.sum_busy_seconds(ctx, owner, this.night_began_at)
    if settings.task_usd or settings.run_usd or settings.task_tokens or settings.run_tokens:
        memory.spending = spending.split(ctx, ("run_id", owner), "task", this.night_began_at)
    unpriced: dict[str, float] = {}
    if (settings.task_usd or settings.run_usd) and spending.add_up(memory.spending).unpriced_models:
        for backend, spent in spending.split(ctx, ("run_id", owner), "backend", this.night_began_at).items():
            late = prices.vendor_gives_cost(ctx, backend or "")
            if spent.usd is None or not late:
                unpriced |= dict.fromkeys(spent.unpriced_models, now + COST_DELAY_SECONDS * late)
    memory.unpriced = {model: memory.unpriced.get(model, since) for model, since in unpriced.items()}
