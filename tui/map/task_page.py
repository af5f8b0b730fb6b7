"""The lines about the selected task: what is wrong, what it is, and what has been tried."""

from collections.abc import Mapping, Sequence
from typing import Any

from rostra.engine.system.text import count
from rostra.engine.verbs.map import AttemptView, IntegrationView, MapResult, TaskDetails, TaskView
from rostra.tui import styled_text
from rostra.tui.map import stages
from rostra.tui.map.diff_pages import Changes
from rostra.tui.map.file_list import path_line
from rostra.tui.map.stages import COLLISION, STAGES
from rostra.tui.styled_text import Line

MOST_CHARACTERS = 6000
MOST_ROWS = 40
OUTPUT_LINES = 30
_ATTEMPTS = {"working": "● info", "starting": "◌ muted", "submitted": "◆ warn", "closed": "✓ good"}
_ATTEMPTS |= {"approved": "✓ good", "canceled": "✗ muted"}
_FILES = {"added": ("A", "good"), "deleted": ("D", "bad"), "renamed": ("R", "special"), "modified": ("M", "warn")}


def when(moment: float) -> str:
    return "just now" if (age := styled_text.ago(moment)) == "now" else f"{age} ago"


def status(task: TaskView) -> Line:
    glyph, word, look = STAGES[task.stage]
    since = "" if (age := styled_text.ago(task.updated_at)) == "now" else f" · {age}"
    line: Line = [(f"{glyph} {word}", f"{look} bold"), (since, "muted")]
    if task.member:
        doing = f" is {task.member_state or 'gone'}" if task.state == "in_progress" else ""
        line += [(" · ", "muted"), (task.member + doing, "bad" if stages.has_died(task) else "muted")]
    return line + ([(" · ", "muted"), ("critical path", "accent")] if task.critical else [])


def lines(
    task: TaskView, work: MapResult, story: TaskDetails | None, changes: Changes | None, width: int
) -> list[Line]:
    """`story` and `changes` are None until they have been read."""
    sections: dict[str, list[Line]] = {"collides": _collisions(task, work, width)}
    obstacles = [each for each in work.autopilot.obstacles if each.task_id == task.id] if work.autopilot else []
    if story and story.parked:
        sections["parked because"] = _prose(story.evidence, width)
    elif work.driven:
        sections["holds up the autopilot"] = [line for each in obstacles for line in _prose(each.message, width)]
    if story:
        sections["description"] = _prose(story.description, width)
        sections[f"{task.state} as"] = _prose(story.summary, width)
        sections["attempts"] = [line for each in story.assignments[::-1][:8] for line in _attempt(each, width)]
        sections["integration"] = _integration(story.last_integration, width) if story.last_integration else []
    sections["changed files"] = _files(changes.files, width) if changes else []
    sections["after"] = listed([each for each in work.tasks if each.id in task.after], width)
    sections["needed by"] = listed([each for each in work.tasks if task.id in each.after], width)
    written = styled_text.wrap(task.title, width, "bold")
    for name, section in sections.items():
        look = "bad bold" if name in ("collides", "parked because", "holds up the autopilot") else "accent bold"
        written += [[], [(name, look)], *section] if section else []
    return written


def listed(tasks: Sequence[TaskView], width: int) -> list[Line]:
    rows: list[Line] = []
    for task in tasks[:MOST_ROWS]:
        glyph, _, look = STAGES[task.stage]
        rows.append(styled_text.clip([(f"  {glyph} ", look), (f"{task.number} ", "muted"), (task.title, "")], width))
    return rows + _more(len(tasks))


def _more(total: int) -> list[Line]:
    return [[(f"  and {total - MOST_ROWS} more", "muted")]] if total > MOST_ROWS else []


def _prose(text: str | None, width: int, indent: str = "  ", look: str = "") -> list[Line]:
    if not text or not text.strip():
        return []
    cut = styled_text.wrap("… `task show` has the rest.", width, "muted", indent) if len(text) > MOST_CHARACTERS else []
    return styled_text.wrap(text[:MOST_CHARACTERS].strip("\n"), width, look, indent) + cut


def _collisions(task: TaskView, work: MapResult, width: int) -> list[Line]:
    rows: list[Line] = []
    for each in (conflict for conflict in work.conflicts if task.id in conflict.task_ids):
        other = each.other if each.with_target or each.one == task.member else each.one
        theirs = next((f" on task {it.number}" for it in work.tasks if it.id in each.task_ids and it.id != task.id), "")
        said: Line = [
            (f"  {COLLISION} ", "bad bold"),
            (f"with {other}{theirs}", ""),
            (f" · {when(each.since)}", "muted"),
        ]
        rows += [
            styled_text.clip(said, width),
            *([("    ", ""), *path_line(path, width - 4)] for path in each.paths[:8]),
        ]
        rows += [[(f"    and {len(each.paths) - 8} more", "muted")]] if each.paths[8:] else []
    return rows


def _attempt(attempt: AttemptView, width: int) -> list[Line]:
    glyph, look = _ATTEMPTS.get(attempt.state, "✗ bad").split()
    review = attempt.kind == "review"
    facts = [
        "review" * review,
        when(attempt.updated_at),
        f"sent back {attempt.rounds}×" * (attempt.rounds and not review),
    ]
    head: Line = [(f"  {glyph} ", look), (attempt.member_name, ""), (f" {attempt.state}", look)]
    head.append(("".join(f" · {fact}" for fact in facts if fact), "muted"))
    return [
        styled_text.clip(head, width),
        *_prose(attempt.summary, width, "    "),
        *_prose(attempt.report, width, "    ┃ ", "muted"),
    ]


def _integration(tried: IntegrationView, width: int) -> list[Line]:
    if tried.stage != "done":
        return [[("  ◌ ", "info"), (f"under way since {when(tried.started_at)}", "")]]
    checked = "validate passed" if tried.validated else "not validated"
    said = f"landed on {tried.target} as {(tried.commit or '')[:8]} · {checked}" if tried.landed else tried.message
    first, *rest = _prose(said or tried.outcome or "failed", width, "    ")
    # A failing check says why at its end.
    output = (tried.output or "").rstrip().splitlines()[-(3 if tried.landed else OUTPUT_LINES) :]
    tail = [line for each in output for line in styled_text.wrap(each[:400], width, "muted", "    │ ")]
    return [[("  ✓ ", "good") if tried.landed else ("  ✗ ", "bad"), *first[1:]], *rest, *tail]


def counted(file: Mapping[str, Any], width: int) -> Line:
    letter, look = _FILES[file["status"]]
    binary = file["added"] is None
    right: Line = (
        [(" binary", "muted")] if binary else [(f" +{file['added']}", "good"), (f" -{file['removed']}", "bad")]
    )
    return [(f"{letter} ", look), *path_line(file["path"], max(1, width - 2 - styled_text.width(right))), *right]


def _files(files: Sequence[Mapping[str, Any]], width: int) -> list[Line]:
    cells = min(width - 2, 16 + max((len(file["path"]) for file in files), default=0))
    return [[("  ", ""), *counted(file, cells)] for file in files[:MOST_ROWS]] + _more(len(files))


def folded(tasks: Sequence[TaskView], key: str, width: int) -> list[Line]:
    """About a section's heading."""
    words = f"{count(len(tasks), 'task')} folded.  " if tasks else "Nothing is folded.  "
    return [[(words, "bold"), *styled_text.hints([(key, "unfolds" if tasks else "folds")])], [], *listed(tasks, width)]
