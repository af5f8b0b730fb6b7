"""How each stage of a task looks, and the line that sums up the run."""

from collections import Counter
from typing import NamedTuple

from rostra.engine.system.text import format_moment
from rostra.engine.verbs.dash import GLYPHS
from rostra.engine.verbs.map import MapResult, TaskView
from rostra.tui import styled_text
from rostra.tui.styled_text import Line

COLLISION = "↯"


class Stage(NamedTuple):
    glyph: str
    word: str
    look: str


STAGES = {
    "parked": Stage("■", "parked", "bad"),
    "asking": Stage("?", "asking", "warn"),
    "submitted": Stage("◆", "to review", "warn"),
    "approved": Stage("◆", "approved", "good"),
    "integrated": Stage("◆", "to close", "good"),
    "reviewing": Stage("◇", "in review", "special"),
    "in_progress": Stage("●", "working", "info"),
    "ready": Stage("○", "ready", "good"),
    "blocked": Stage("◌", "blocked", "muted"),
    "closed": Stage("✓", "closed", "muted"),
    "canceled": Stage("✗", "canceled", "muted"),
}


def has_died(task: TaskView) -> bool:
    return task.state == "in_progress" and task.member_state in (None, "lost", "exited")


def needs_person(task: TaskView) -> bool:
    stuck = task.state == "in_progress" and task.member_state in ("waiting", "limited")
    return stuck or has_died(task) or task.stage in ("parked", "asking", "submitted", "approved", "integrated")


def format_holder(task: TaskView) -> Line:
    """Format a task's member, or the tasks that it waits for."""
    if task.member and task.state in ("in_progress", "submitted"):
        state = task.member_state or "lost"
        look = "bad" if has_died(task) else styled_text.STATE_STYLES[state]
        return [(f"{GLYPHS['lost' if has_died(task) else state]} ", look), (task.member, "")]
    if task.state == "open" and task.waits_for:
        return [(f"after {task.waits_for.replace(',', ', ')}", "muted")]
    return [(f"  {task.member}", "muted")] if task.member else []


def format_run_summary(work: MapResult, autopilot_key: str, width: int) -> Line:
    found = Counter(task.stage for task in work.tasks)
    closed, total = found["closed"], len(work.tasks) - found["canceled"]
    if work.stopped:
        right: Line = [(f"■ run {work.state}", "bad bold")]
    elif work.autopilot and work.autopilot.starts_at:
        right = [(f"◷ autopilot at {format_moment(work.autopilot.starts_at)}", "info bold")]
    elif work.autopilot and work.autopilot.state == "stuck":
        right = [("! autopilot needs you", "warn bold")]
    else:
        right = (
            [("▶ autopilot on", "good bold")]
            if work.driven
            else styled_text.format_hints([(autopilot_key, "autopilot")])
        )
    for cells, words in ((10, True), (5, True), (5, False)):
        left = [
            *styled_text.draw_gauge(100 * closed / max(1, total), "good", cells),
            (f" {closed}/{total} closed  ", ""),
        ]
        for name in ("parked", "asking", "submitted", "in_progress", "ready"):
            glyph, word, look = STAGES[name]
            left += (
                [(f"{glyph} {found[name]}", look), (f" {word}  " if words else "  ", "muted")] if found[name] else []
            )
        left += [(f"{COLLISION} {len(work.conflicts)}  ", "bad bold")] if work.conflicts else []
        if styled_text.width(left) + styled_text.width(right) < width:
            break
    return styled_text.justify(left, right, width)
