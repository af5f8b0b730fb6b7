"""Drafts a pull request's title and body from the commits, the summary, the check and the repository's template."""

import os
import re

from rostra.engine.context import Context
from rostra.engine.system.git import Git
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls
from rostra.engine.work.assignment import assignments
from rostra.engine.work.task.tasks import TASKS
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.checks import verdicts
from rostra.engine.workspace.landing.pipeline import Prepared
from rostra.engine.workspace.worktrees import Worktree

TITLE_CHARS, PART_CHARS, MOST_COMMITS = 200, 12_000, 50
_TEMPLATE = re.compile(r"(\.gitea/|\.forgejo/|\.github/|docs/)?pull_request_template(\.md|\.txt)?", re.IGNORECASE)


def draft_description(ctx: Context, prepared: Prepared, base: str, message: str | None = None) -> tuple[str, str]:
    """Return a title and a body for a change. The template is read from the commit `base`.

    `message` is that of the commit which its uncommitted files will get.
    """
    change, messages = prepared.change, [*prepared.built.messages]
    messages[-1:] = [message] if message and change.uncommitted else messages[-1:]
    commits = [_decode(each).partition("\n") for each in messages]
    worktree, git = change.submission.get_worktree(), worktrees.open_git(ctx, change.submission.project)
    task = TASKS.get(ctx.store, worktree.task_id)
    title = task.title if task else commits[0][0] if commits else worktree.name
    subjects = [f"- {subject}" for subject, _, _ in commits[:MOST_COMMITS]]
    changes = commits[0][2] if len(commits) == 1 and not task else "\n".join(subjects)
    parts = (_read_summary(ctx, worktree), changes, _describe_check(ctx, change), _read_template(git, base))
    body = "\n\n".join(part.strip()[:PART_CHARS] for part in parts if part.strip())
    return redact(escape_controls(title)).strip()[:TITLE_CHARS] or worktree.name, redact(escape_controls(body))


def close_issue(body: str, issue: int | None) -> str:
    """Add the line that makes the forge close an issue, unless the body has it.

    It comes first, where no open comment or code block of the text can hide it.
    """
    line = f"Closes #{issue}"
    return body if issue is None or line in body.splitlines() else f"{line}\n\n{body}".rstrip()


def _decode(text: str) -> str:
    return os.fsencode(text).decode("utf-8-sig", errors="replace")


def _read_summary(ctx: Context, worktree: Worktree) -> str:
    """Return what a task's worker said of its work when it finished. Other answers may be about anything."""
    assignment = assignments.find_in_worktree(ctx, worktree.id) if worktree.task_id else None
    return (assignment and assignment.summary) or ""


def _describe_check(ctx: Context, change: Change) -> str:
    check = verdicts.find_of_work(ctx, change.submission.get_worktree().id, change.tree)
    if not check or check.kind != "validate":
        return ""
    command = "\n".join(f"    {line}" for line in check.command.splitlines())
    return f"This check {check.word} before the push:\n\n{command}"


def _read_template(git: Git, base: str) -> str:
    names = git.names("ls-tree", "-z", "--name-only", base, "--", ".", ".gitea/", ".forgejo/", ".github/", "docs/")
    for name in filter(_TEMPLATE.fullmatch, names):
        # A folder of that name holds several templates to choose from.
        if not (found := git.attempt("cat-file", "blob", f"{base}:{name}")).code:
            return _decode(found.out)
    return ""
