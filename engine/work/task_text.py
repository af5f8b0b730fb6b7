"""A task or an assignment as one text, in pages."""

import hashlib
import time
from typing import Annotated, Any

from msgspec import Struct, convert

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.errors import Refused, Usage
from rostra.engine.work import assignments, event_feed, task_graph
from rostra.engine.work.assignments import Assignment
from rostra.engine.work.tasks import Task

Revision = Annotated[str | None, arg("The `revision` of the first page; refused if it has changed.", metavar="R")]
Limit = Annotated[int, arg("Bytes in a page.", metavar="N", least=4, most=limits.PAGE_BYTES)]
PAGE = 16 * 1024


class Page(Result, kw_only=True):
    text: str
    revision: str
    next_cursor: str | None
    has_more: bool


class Brief(Struct, kw_only=True):
    """An assignment without its texts."""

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


def brief(assignment: Assignment) -> Brief:
    return convert(assignment, Brief, from_attributes=True)


def page(document: str, after: str | None, revision: str | None, limit: int) -> dict[str, Any]:
    """The fields of a `Page`. No page ends within a character."""
    data, start = document.encode(), event_feed.position(after)
    present = hashlib.sha256(data).hexdigest()[:16]
    if revision not in (None, present):
        message = "It has changed since that revision. Read it again from the start."
        raise Refused("revision_changed", message, next_action="restart_from_first_page", revision=present)
    if start > len(data) or b"\x80" <= data[start : start + 1] < b"\xc0":
        raise Usage("invalid_cursor", f"No page of this revision starts at {start}. Read it again from the start.")
    text = data[start : start + limit].decode(errors="ignore")
    more = (end := start + len(text.encode())) < len(data)
    message = f"There is more: add `--after {end} --revision {present}`." if more else ""
    return {
        "text": text,
        "revision": present,
        "next_cursor": str(end) if more else None,
        "has_more": more,
        "message": message,
    }


def _facts(**facts: object) -> str:
    return "\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in facts.items() if value)


def _sections(**texts: str | None) -> list[str]:
    return [f"{name.replace('_', ' ').capitalize()}:\n{text}" for name, text in texts.items() if text]


def _when(at: float | None) -> str | None:
    return time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(at)) if at else None


def _listed(tasks: list[Task]) -> str:
    return "\n".join(f"  {task.number} ({task.state}) {task.title}" for task in tasks)


def of_task(ctx: Context, task: Task) -> str:
    state = task.state + (", parked" if task.parked else "")
    head = _facts(id=task.id, key=task.key, state=state, project=task.project, group=task.group)
    times = _facts(created=_when(task.created_at), ended=_when(task.closed_at))
    sections = _sections(
        description=task.description,
        after=_listed(task_graph.before(ctx, task.id)),
        needed_by=_listed(task_graph.behind(ctx, task.id)),
        parked_because=task.evidence if task.parked else None,
        summary=task.summary,
    )
    attempts = [of_assignment(each) for each in assignments.of_task(ctx, task.id)]
    return "\n\n".join([f"Task {task.number}: {task.title}\n{head}\n{times}", *sections, *attempts])


def of_assignment(assignment: Assignment) -> str:
    work = assignment.kind == "work"
    head = f"{'Attempt' if work else 'Review'} by {assignment.member_name} ({assignment.role}): {assignment.state}"
    facts = _facts(
        assignment=assignment.id,
        task=assignment.task_id,
        reviews=assignment.reviews,
        started=_when(assignment.created_at),
        worktree=assignment.worktree,
        branch=assignment.branch,
        target=assignment.target,
        base=assignment.base,
        result=assignment.result,
        integrated_as=assignment.integrated_commit,
        times_sent_back=work and assignment.rounds,
    )
    return "\n\n".join([f"{head}\n{facts}", *_sections(summary=assignment.summary, report=assignment.report)])
