"""Formats what the `cost` verb reports: as a figure, and as a chart of days."""

import time
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from rostra.engine.system.text import format_usd
from rostra.tui import styled_text
from rostra.tui.styled_text import Line

DAYS = 14
Receipt = Mapping[str, Any]


def format_amount(spending: Mapping[str, Any], *, incomplete: bool = False) -> str:
    """Format dollars, with `≥` if some calls are missing from them."""
    if spending["usd"] is None:
        return "$?"
    return ("≥" if spending["partial"] or incomplete else "") + format_usd(spending["usd"])


def describe_total(receipt: Receipt | None) -> str:
    """Return a member's or task's cost in words, or nothing if it has used no tokens."""
    if not (receipt and (total := receipt.get("total")) and total["tokens"]):
        return ""
    unpriced = f", no price for {', '.join(models)}" if (models := total["unpriced_models"]) else " at list prices"
    return f"{format_amount(total)}{unpriced}"


def format_today(receipt: Receipt | None) -> Line:
    if not (receipt and receipt.get("rows")):
        return []
    amount = format_amount(receipt["total"], incomplete=bool(receipt["unread_records"]))
    return [(amount, "bold"), (" today  ", "muted")]


def list_days() -> list[str]:
    today = date.fromtimestamp(time.time())
    return [(today - timedelta(days=back)).isoformat() for back in reversed(range(DAYS))]


def format_days(receipt: Receipt, width: int, height: int) -> list[Line]:
    """Format the total and one bar for each day. Eighths of a cell keep a chart of even one row readable."""
    by_day = {row["key"]: row for row in receipt["rows"]}
    days = [by_day.get(day, {"usd": 0, "partial": False}) for day in list_days()]
    cells, rows, top = max(1, width // DAYS), max(1, height - 2), max(day["usd"] or 0 for day in days)
    total = format_amount(receipt["total"], incomplete=bool(receipt["unread_records"]))
    head: Line = [(f"{total} ", "accent bold"), (f"in {DAYS}d  ", "muted")]
    peak: Line = [(f"{format_usd(top)} ", "accent bold"), ("at most", "muted")]
    lines = [head + peak if top and styled_text.width(head + peak) <= width else head]
    for row in reversed(range(rows)):
        lines.append([])
        for day in days:
            eighths = max(1, round(8 * rows * (day["usd"] or 0) / (top or 1))) - 8 * row
            look = "warn" if day["partial"] else "accent" if day["usd"] else "muted"
            lines[-1].append((f"{' ▁▂▃▄▅▆▇█'[max(0, min(8, eighths))] * max(1, cells - 1):<{cells}}", look))
    return [*lines, styled_text.justify([(f"-{DAYS - 1}d", "muted")], [("today", "muted")], cells * DAYS)]
