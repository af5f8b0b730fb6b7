"""Stores the questions that members ask about their tasks, and passes the answers on."""

import time

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet import members
from rostra.engine.mail import sending
from rostra.engine.store.table import Table
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import escape_controls
from rostra.engine.work.assignment import assignment_mail, assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import runs
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import Task


class Question(Struct, kw_only=True):
    id: str
    task_id: str
    assignment_id: str
    rounds: int
    """How often the assignment had been sent back when this was asked."""
    text: str
    asked_at: float
    answer: str | None = None


QUESTIONS = Table("questions", Question)
OPEN_QUESTIONS = Table("questions", Question, view="open_questions")


def find_open(ctx: Context, assignment_id: str) -> Question | None:
    return OPEN_QUESTIONS.first(ctx.store, "assignment_id = ?", assignment_id)


def list_answered(ctx: Context, task_id: str) -> list[Question]:
    return QUESTIONS.select(ctx.store, "task_id = ? AND answer IS NOT NULL ORDER BY rowid", task_id)


def ask(ctx: Context, assignment: Assignment, text: str) -> Question:
    """Store a question and mail whoever spawned the member. A second question joins the one that is still open."""
    with ctx.store.transaction():
        runs.get_active(ctx, assignment.run_id)
        assignments.require_state(assignment := assignments.get(ctx, assignment.id), "starting", "working")
        if question := find_open(ctx, assignment.id):
            if text in question.text:
                return question
            question = QUESTIONS.update(ctx.store, question, text=f"{question.text}\n\n{text}")
        else:
            ids = {"id": new_id("qu"), "task_id": assignment.task_id, "assignment_id": assignment.id}
            question = Question(**ids, rounds=assignment.rounds, text=text, asked_at=time.time())
            QUESTIONS.insert(ctx.store, question)
        assignments.record_event(ctx, assignment, "asked")
        assignment_mail.send_question(ctx, tasks.get(ctx, assignment.task_id), assignment, text)
    return question


def answer(ctx: Context, task: Task, assignment: Assignment, text: str) -> None:
    """Close the assignment's question, queue the answer as a prompt, and unpark the task.

    There may be no stored question, since a member can also ask in the text of its turn.
    """
    with ctx.store.transaction():
        runs.get_active(ctx, task.run_id)
        assignments.require_state(assignment := assignments.get(ctx, assignment.id), "starting", "working")
        if question := find_open(ctx, assignment.id):
            QUESTIONS.update(ctx.store, question, answer=text)
            sending.mark_reports_read(ctx, task.id)
        by = ctx.caller.name if ctx.caller else "The operator"
        prompt = f"{by} answers your question about task {task.number}:\n\n{text}\n\nGo on, then call `finish`."
        member = members.get(ctx.store, assignment.member_id)
        prompt_queue.enqueue(ctx, member, escape_controls(prompt))
        assignments.record_event(ctx, assignment, "answered")
        if (task := tasks.get(ctx, task.id)).parked:
            tasks.unpark(ctx, task)
