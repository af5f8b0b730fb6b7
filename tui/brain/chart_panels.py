"""The lines of the two lower panels: each account's capacity and burn, and the tasks closed."""

from collections.abc import Sequence

from rostra.engine.system.text import format_duration
from rostra.engine.verbs.brain import AccountSeries, HourCount
from rostra.tui import styled_text
from rostra.tui.brain import charts
from rostra.tui.styled_text import Line

HOURS = 12
BURN_FROM = 72
"""The width from which burn has a chart of its own."""
_LEVELS = {"HIGH": "good", "MED": "warn"}


def format_outlook(account: AccountSeries, now: float) -> tuple[str, str]:
    reset = f"reset in {format_duration(account.resets_at - now)}" if account.resets_at else ""
    if account.capacity == "EMPTY":
        return ", ".join(filter(None, ("empty", reset))), "bad bold"
    if account.seconds_to_empty and not account.resets_first:
        return ", ".join(filter(None, (f"empty in {format_duration(account.seconds_to_empty)}", reset))), "bad"
    return reset, "muted"


def format_accounts(every: Sequence[AccountSeries], now: float, width: int, height: int) -> list[Line]:
    """Format a chart for each account, all over the same time. The account that runs out first is on top."""
    oldest = min((each.left[0][0] for each in every if each.left), default=now)
    back = 3600 * next((hours for hours in (2, 4, 6, 8) if now - oldest <= hours * 3600), HOURS)
    tall, lines = max(4, min(12, (height - 1) // len(every))), list[Line]()
    wide = width * 3 // 5 if width >= BURN_FROM else width
    for account in sorted(every, key=_urgency):
        look = _LEVELS.get(account.capacity or "", "bad" if account.capacity else "muted")
        name = styled_text.clip([(account.backend, "bold"), (f":{account.label}", "muted")], max(12, wide // 3))
        left = "" if account.left_pct is None else f"  {account.left_pct:.0f}% left"
        rate = "" if account.pct_per_hour is None else f"{account.pct_per_hour:.0f}%/h"
        old = f"  as of {format_duration(age)} ago" if (age := account.age_seconds or 0) >= 900 else ""
        words, tone = format_outlook(account, now)
        head = [*name, (left, f"{look} bold"), (f"  {words}", tone), (old, "muted")]
        gap = tall > 6
        size = tall - gap
        chart = charts.draw_capacity(account.left, account.forecast, look, now, back, (wide, size))
        if wide < width:
            head = [
                *styled_text.justify(head, [], wide + 2),
                ("burn ", "muted"),
                (rate or "unknown", "info" if rate else "muted"),
            ]
            beside = charts.draw_burn_rate(account.burn, now, back, (width - wide - 2, size))
            chart = [[*one, ("  ", ""), *other] for one, other in zip(chart, beside, strict=True)]
        else:
            # The reset gives way first, since the chart of burn has already.
            brief = [*name, (left, f"{look} bold"), (f"  {words.partition(',')[0]}", tone), (old, "muted")]
            head = styled_text.justify(
                head if styled_text.width(head) + len(rate) < width else brief, [(rate, "info")], width
            )
        lines += [*([[]] if gap and lines else []), styled_text.clip(head, width), *chart[:-1]]
    return [*lines, chart[-1]]


def _urgency(account: AccountSeries) -> tuple[bool, float]:
    runs_out = account.seconds_to_empty is not None and not account.resets_first
    return not runs_out, (account.seconds_to_empty if runs_out else account.left_pct) or 0


def format_closed_tasks(hours: Sequence[HourCount], width: int, height: int) -> list[Line]:
    total: Line = [(f"{sum(hour.closed for hour in hours)} ", "good bold"), (f"in {len(hours)}h  ", "muted")]
    head = [*total, (f"{hours[-1].closed} ", "good bold"), ("this hour", "muted")]
    gap: list[Line] = [[]] if height > 12 else []
    return [
        styled_text.clip(head, width),
        *gap,
        *charts.draw_closed_tasks(hours, (width, max(3, height - 1 - len(gap)))),
    ]
