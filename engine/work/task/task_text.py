"""Formats a task or an assignment as text, and splits that text into pages."""

import hashlib
import time
from typing import Annotated, Any

from msgspec import Struct, convert

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.errors import Refused, Usage
from rostra.engine.work.assignment import assignments, questions
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import event_feed
from rostra.engine.work.task import task_graph
from rostra.engine.work.task.tasks import Task

Revision = Annotated[str | None, arg("The `revision` of the first page; refused if it has changed.", metavar="R")]
Limit = Annotated[int, arg("Bytes in a page.", metavar="N", least=4, most=limits.PAGE_BYTES)]
PAGE = 16 * 1024


class TextPage(Result, kw_only=True):
    text: str
    revision: str
    next_cursor: str | None
    has_more: bool


class AssignmentBrief(Struct, kw_only=True):
    """An assignment without its summary and report."""

    id: str
    kind: str
    state: str
    role: str
    member_id: str
    member_name: str
    project: str
    target: str | None
    worktree: str | None
    branch: str | None
    base: str | None
    result: str | None
    integrated_commit: str | None
    rounds: int
    created_at: float
    updated_at: float


def summarize_assignment(assignment: Assignment) -> AssignmentBrief:
    return convert(assignment, AssignmentBrief, from_attributes=True)


def page_fields(ctx: Context, document: str, after: str | None, revision: str | None, limit: int) -> dict[str, Any]:
    """Return the fields of one `TextPage` of a document. A page never ends in the middle of a character."""
    data, start = document.encode(), event_feed.parse_cursor(after)
    present = hashlib.sha256(data).hexdigest()[:16]
    if revision not in (None, present):
        message = "It has changed since that revision. Read it again from the start."
        raise Refused("revision_changed", message, next_action="restart_from_first_page", revision=present)
    if start > len(data) or b"\x80" <= data[start : start + 1] < b"\xc0":
        raise Usage("invalid_cursor", f"No page of this revision starts at {start}. Read it again from the start.")
    text = pages.take_text(data[start : start + limit].decode(errors="ignore"), ctx.page_bytes)
    more = (end := start + len(text.encode())) < len(data)
    message = f"There is more: add `--after {end} --revision {present}`." if more else ""
    return {
        "text": text,
        "revision": present,
        "next_cursor": str(end) if more else None,
        "has_more": more,
        "message": message,
    }


def _format_fields(**facts: object) -> str:
    return "\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in facts.items() if value)


def _format_sections(**texts: str | None) -> list[str]:
    return [f"{name.replace('_', ' ').capitalize()}:\n{text}" for name, text in texts.items() if text]


def _format_time(at: float | None) -> str | None:
    return time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(at)) if at else None


def _format_task_list(tasks: list[Task]) -> str:
    return "\n".join(f"  {task.number} ({task.state}) {task.title}" for task in tasks)


def _format_questions(ctx: Context, task: Task) -> str:
    asked = questions.QUESTIONS.select(ctx.store, "task_id = ? ORDER BY rowid", task.id)
    return "\n".join(f"Q: {each.text}\nA: {each.answer or '(none)'}" for each in asked)


def format_task(ctx: Context, task: Task) -> str:
    state = task.state + (", parked" if task.parked else "")
    head = _format_fields(
        id=task.id,
        key=task.key,
        state=state,
        project=task.project,
        group=task.group,
        backend=task.backend,
        model=task.model,
        preset=task.preset,
        priority=task.priority or None,
    )
    times = _format_fields(created=_format_time(task.created_at), ended=_format_time(task.closed_at))
    sections = _format_sections(
        description=task.description,
        after=_format_task_list(task_graph.list_dependencies(ctx, task.id)),
        needed_by=_format_task_list(task_graph.list_dependents(ctx, task.id)),
        parked_because=task.evidence if task.parked else None,
        questions=_format_questions(ctx, task),
        summary=task.summary,
    )
    attempts = [format_assignment(each) for each in assignments.of_task(ctx, task.id)]
    return "\n\n".join([f"Task {task.number}: {task.title}\n{head}\n{times}", *sections, *attempts])


def format_assignment(assignment: Assignment) -> str:
    work = assignment.kind == "work"
    head = f"{'Attempt' if work else 'Review'} by {assignment.member_name} ({assignment.role}): {assignment.state}"
    facts = _format_fields(
        assignment=assignment.id,
        task=assignment.task_id,
        reviews=assignment.reviews,
        started=_format_time(assignment.created_at),
        worktree=assignment.worktree,
        branch=assignment.branch,
        target=assignment.target,
        base=assignment.base,
        result=assignment.result,
        integrated_as=assignment.integrated_commit,
        times_sent_back=work and assignment.rounds,
    )
    return "\n\n".join([f"{head}\n{facts}", *_format_sections(summary=assignment.summary, report=assignment.report)])
