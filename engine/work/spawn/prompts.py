"""Writes the prompts for members that have a role. Tools are named as `rostra mcp` names them."""

import os

from rostra.engine.config.schema import Role
from rostra.engine.context.identity import has_capability
from rostra.engine.system.text import escape_controls
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.spawn.briefing import Briefing
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace.file_lists import name_files

QUOTED = 16_000
"""How many characters of an earlier report or summary are quoted. `task show` has the rest."""
_TOOLS = (
    ("run:read", "`prime`: your peers, the tasks and every tool that you may use."),
    (
        "task:create",
        "`task_create` (or `task_import` for a whole plan): one task for each piece of work; `after` orders them.",
    ),
    (
        "spawn:*",
        "`task_ready`, then `spawn` with a `role` and a `task`: a worker does it, a reviewer judges its result.",
    ),
    (
        "workspace:integrate",
        "`workspace_diff`, `workspace_integrate`, then `task_close`: read a result, land it, close it.",
    ),
    ("task:reopen", "`task_reopen` sends a result back to its worker, also after a conflict or a failed check."),
    ("task:answer", "`task_answer` answers a worker that has asked a question or gone idle."),
    ("task:recover", "`task_recover` frees the task of a worker that died."),
    ("send:*", "`send`, `inbox`, `inbox_ack`: mail. `operator` is the person who runs the team."),
)


def _join(*parts: str | None) -> str:
    return escape_controls("\n\n".join(part.strip("\n") for part in parts if part and part.strip())).rstrip()


def _truncate(text: str, most: int = QUOTED) -> str:
    return text if len(text) <= most else text[:most] + "\n[Cut here; `task_show` has the rest.]"


def _introduction(name: str, role: str) -> str:
    return (
        f"You are {name}, with the role {role} in a team of coding agents that Rostra runs. Your team tools are those "
        "of the MCP server `rostra`. One that changes something does so only with `execute: true`."
    )


def _describe_task(task: Task) -> str:
    return f"Task {task.number} ({task.id}): {task.title}\n\n{task.description}"


def for_taskless_member(
    name: str, role_name: str, role: Role, folder: str, goal: str | None, drafts_plan: bool = False
) -> str:
    """Write the first prompt of a lead, or of any member that starts without a task."""
    tools = "\n".join(f"- {line}" for capability, line in _TOOLS if has_capability(role.capabilities, capability))
    leads = has_capability(role.capabilities, "spawn:*")
    waiting = (
        "Let workers change the code; each has its own git worktree. You get mail when one finishes, asks, goes "
        "idle or dies, so end your turn while you wait: do not poll. When every task is closed, tell the operator."
    )
    if drafts_plan:
        waiting = (
            "For now, only draft the plan. Study the project, then create the tasks, each with all that its worker "
            "needs to know. Start no one. `send` the `operator` a short account of the plan, and end your turn."
        )
    start = "Call `prime` now. Carry on with the tasks that it shows; if there are none, wait for the operator."
    return _join(
        _introduction(name, role_name),
        f"You work in {folder}.\n{tools}",
        waiting if leads else None,
        role.instructions,
        f"Your goal:\n{goal}" if goal else start if leads else "Wait for instructions.",
    )


def for_worker(assignment: Assignment, role: Role, task: Task, known: Briefing, *, is_here: bool = True) -> str:
    """Write a worker's first prompt. Unless it `is_here`, the paths of this machine mean nothing to it."""
    place = (
        f"Work only in your own git worktree, {assignment.worktree if is_here else 'your current folder'}. "
        "Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT."
        if assignment.worktree
        else f"You work in {assignment.project}, which others share."
    )
    commit = "commit with `workspace_commit` (`message`), then " if assignment.worktree else ""
    how = (
        f"When the task is done and checked, {commit}call `finish` with `status: completed` and a `summary`. If you "
        "cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back."
    )
    whom = "the lead" if known.has_lead and assignment.spawner_id else "the operator, who may be away for hours"
    asking = (
        "No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with "
        f"your `question` and end your turn. It goes to {whom}, and the answer comes as a prompt."
    )
    check = (
        known.validate
        and assignment.worktree
        and f"Your result must pass this check before it lands:\n{known.validate}"
    )
    return _join(
        _introduction(assignment.member_name, assignment.role),
        place,
        how,
        asking,
        check,
        role.instructions,
        *_describe_background(known),
        *(_describe_attempt(each, assignment, is_here) for each in known.earlier[-2:]),
        _describe_task(task),
    )


def _describe_background(known: Briefing) -> list[str]:
    goal = (
        [f"The goal of the whole run, of which your task is one part:\n{_truncate(known.goal, 4000)}"]
        if known.goal
        else []
    )
    done = [
        f"This builds on task {each.task.number}, which is done: {each.task.title}\n{_truncate(each.summary, 1000)}"
        + (f"\nIt changed {name_files(each.files)}." if each.files else "")
        for each in known.predecessors
    ]
    answers = [
        f"An earlier question:\n{_truncate(each.text, 2000)}\nThe answer:\n{_truncate(each.answer or '', 4000)}"
        for each in known.answered[-5:]
    ]
    return [*goal, *done, *answers]


def _describe_attempt(attempt: Assignment, new: Assignment, is_here: bool) -> str:
    files = f" Its files are in {attempt.worktree}, on the branch {attempt.branch}; copy what is of use."
    if attempt.worktree == new.worktree:
        files = " You have its worktree, with its commits and uncommitted changes. Go on from there."
    elif not is_here:
        files = ""
    elif not os.path.isdir(attempt.worktree or ""):
        files = f" Its last commit was {attempt.result}." if attempt.result else ""
    said = "\n".join(_truncate(text) for text in (attempt.summary, attempt.report) if text)
    how = "was reverted" if attempt.state == "closed" else "did not land"
    return f"An earlier attempt, by {attempt.member_name}, {how}.{files if attempt.worktree else ''}\n{said}"


def for_reviewer(
    review: Assignment, role: Role, task: Task, work: Assignment, known: Briefing, *, is_here: bool = True
) -> str:
    place = (
        f"Your folder{f', {review.worktree},' if is_here else ''} holds the submitted commit {review.result}. "
        f"`workspace_diff` with `assignment: {work.id}` shows what changed."
        if review.worktree
        else f"The work was done in {review.project}."
    )
    return _join(
        _introduction(review.member_name, review.role),
        f"Review the result of the task below. You cannot change files. {place}",
        "To approve it, call `finish` with `status: completed` and a `summary`. To reject it, call `finish` with "
        "`status: failed` and a `summary` of what must change, which goes to its worker. Then end your turn.",
        role.instructions,
        *_describe_background(known),
        f"{work.member_name} says of the result:\n{_truncate(work.summary or '')}",
        _describe_task(task),
    )


def for_rework(assignment: Assignment, task: Task, by: str, report: str) -> str:
    git = (
        f" Go on in the same worktree. If it conflicts with {assignment.target}, call `workspace_sync` and resolve "
        "the files that it names. Commit with `workspace_commit`."
    )
    return _join(
        f"Task {task.number} ({task.title}) was sent back to you by {by}:",
        report,
        f"Put this right.{git if assignment.worktree else ''} Then call `finish` again.",
    )
