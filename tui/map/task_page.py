"""Formats the selected task's page: its problems, its description and its attempts."""

from collections.abc import Mapping, Sequence
from typing import Any

from rostra.engine.system.text import format_count
from rostra.engine.verbs.map import AttemptView, IntegrationView, MapResult, TaskDetails, TaskView
from rostra.tui import styled_text
from rostra.tui.map import stages
from rostra.tui.map.stages import COLLISION, STAGES
from rostra.tui.review.changes import Changes
from rostra.tui.review.file_lines import format_changed_file, format_path
from rostra.tui.styled_text import Line

MOST_CHARACTERS = 6000
MOST_ROWS = 40
OUTPUT_LINES = 30
_ATTEMPTS = {"working": "● info", "starting": "◌ muted", "submitted": "◆ warn", "closed": "✓ good"}
_ATTEMPTS |= {"approved": "✓ good", "canceled": "✗ muted"}


def format_when(moment: float) -> str:
    return "just now" if (age := styled_text.format_age(moment)) == "now" else f"{age} ago"


def format_status(task: TaskView) -> Line:
    glyph, word, look = STAGES[task.stage]
    since = "" if (age := styled_text.format_age(task.updated_at)) == "now" else f" · {age}"
    line: Line = [(f"{glyph} {word}", f"{look} bold"), (since, "muted")]
    if task.member:
        doing = f" is {task.member_state or 'gone'}" if task.state == "in_progress" else ""
        line += [(" · ", "muted"), (task.member + doing, "bad" if stages.has_died(task) else "muted")]
    line += [(" · ", "muted"), (f"priority {task.priority}", "accent")] if task.priority else []
    return line + ([(" · ", "muted"), ("critical path", "accent")] if task.critical else [])


def format_task(
    task: TaskView, work: MapResult, details: TaskDetails | None, changes: Changes | None, cost: str, width: int
) -> list[Line]:
    """Format a task's page. `details` and `changes` are None until they have been read."""
    sections: dict[str, list[Line]] = {"collides": _format_collisions(task, work, width)}
    obstacles = [each for each in work.autopilot.obstacles if each.task_id == task.id] if work.autopilot else []
    if task.question:
        sections["asks"] = _format_prose(task.question, width)
    if details and details.parked:
        sections["parked because"] = _format_prose(details.evidence, width)
    elif work.driven and not task.question:
        sections["holds up the autopilot"] = [line for each in obstacles for line in _format_prose(each.message, width)]
    if details:
        sections["description"] = _format_prose(details.description, width)
        sections[f"{task.state} as"] = _format_prose(details.summary, width)
        sections["attempts"] = [line for each in details.assignments[::-1][:8] for line in _format_attempt(each, width)]
        sections["integration"] = (
            _format_integration(details.last_integration, width) if details.last_integration else []
        )
    sections["cost"] = _format_prose(cost, width)
    sections["changed files"] = _format_files(changes.files, width) if changes else []
    sections["after"] = format_task_list([each for each in work.tasks if each.id in task.after], width)
    sections["needed by"] = format_task_list([each for each in work.tasks if task.id in each.after], width)
    written = styled_text.wrap(task.title, width, "bold")
    for name, section in sections.items():
        look = "bad bold" if name in ("collides", "parked because", "holds up the autopilot") else "accent bold"
        written += [[], [(name, look)], *section] if section else []
    return written


def format_task_list(tasks: Sequence[TaskView], width: int) -> list[Line]:
    rows: list[Line] = []
    for task in tasks[:MOST_ROWS]:
        glyph, _, look = STAGES[task.stage]
        rows.append(styled_text.clip([(f"  {glyph} ", look), (f"{task.number} ", "muted"), (task.title, "")], width))
    return rows + _format_overflow(len(tasks))


def _format_overflow(total: int) -> list[Line]:
    return [[(f"  and {total - MOST_ROWS} more", "muted")]] if total > MOST_ROWS else []


def _format_prose(text: str | None, width: int, indent: str = "  ", look: str = "") -> list[Line]:
    if not text or not text.strip():
        return []
    cut = styled_text.wrap("… `task show` has the rest.", width, "muted", indent) if len(text) > MOST_CHARACTERS else []
    return styled_text.wrap(text[:MOST_CHARACTERS].strip("\n"), width, look, indent) + cut


def _format_collisions(task: TaskView, work: MapResult, width: int) -> list[Line]:
    rows: list[Line] = []
    for each in (conflict for conflict in work.conflicts if task.id in conflict.task_ids):
        other = each.other if each.with_target or each.one == task.member else each.one
        theirs = next((f" on task {it.number}" for it in work.tasks if it.id in each.task_ids and it.id != task.id), "")
        said: Line = [
            (f"  {COLLISION} ", "bad bold"),
            (f"with {other}{theirs}", ""),
            (f" · {format_when(each.since)}", "muted"),
        ]
        rows += [
            styled_text.clip(said, width),
            *([("    ", ""), *format_path(path, width - 4)] for path in each.paths[:8]),
        ]
        rows += [[(f"    and {len(each.paths) - 8} more", "muted")]] if each.paths[8:] else []
    return rows


def _format_attempt(attempt: AttemptView, width: int) -> list[Line]:
    glyph, look = _ATTEMPTS.get(attempt.state, "✗ bad").split()
    review = attempt.kind == "review"
    facts = [
        "review" if review else "",
        format_when(attempt.updated_at),
        f"sent back {attempt.rounds}×" if attempt.rounds and not review else "",
    ]
    head: Line = [(f"  {glyph} ", look), (attempt.member_name, ""), (f" {attempt.state}", look)]
    head.append(("".join(f" · {fact}" for fact in facts if fact), "muted"))
    return [
        styled_text.clip(head, width),
        *_format_prose(attempt.summary, width, "    "),
        *_format_prose(attempt.report, width, "    ┃ ", "muted"),
    ]


def _format_integration(tried: IntegrationView, width: int) -> list[Line]:
    if tried.stage != "done":
        return [[("  ◌ ", "info"), (f"under way since {format_when(tried.started_at)}", "")]]
    checked = "validate passed" if tried.validated else "not validated"
    said = f"landed on {tried.target} as {(tried.commit or '')[:8]} · {checked}" if tried.landed else tried.message
    first, *rest = _format_prose(said or tried.outcome or "failed", width, "    ")
    # A failing check says why at its end.
    output = (tried.output or "").rstrip().splitlines()[-(3 if tried.landed else OUTPUT_LINES) :]
    tail = [line for each in output for line in styled_text.wrap(each[:400], width, "muted", "    │ ")]
    return [[("  ✓ ", "good") if tried.landed else ("  ✗ ", "bad"), *first[1:]], *rest, *tail]


def _format_files(files: Sequence[Mapping[str, Any]], width: int) -> list[Line]:
    cells = min(width - 2, 16 + max((len(file["path"]) for file in files), default=0))
    return [[("  ", ""), *format_changed_file(file, cells)] for file in files[:MOST_ROWS]] + _format_overflow(
        len(files)
    )


def format_folded_section(tasks: Sequence[TaskView], key: str, width: int) -> list[Line]:
    """Format the page shown while a section's heading is selected."""
    words = f"{format_count(len(tasks), 'task')} folded.  " if tasks else "Nothing is folded.  "
    return [
        [(words, "bold"), *styled_text.format_hints([(key, "unfolds" if tasks else "folds")])],
        [],
        *format_task_list(tasks, width),
    ]
