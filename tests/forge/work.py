"""Worktrees whose member has ended, a colleague's clone, and one round of the supervisor's duty."""

import tempfile
from pathlib import Path

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.forge.records import REPOSITORIES
from rostra.engine.lifecycle import launch
from rostra.engine.supervisor.duties.forge import attend_repository
from rostra.engine.workspace.lifetime import creation
from tests.lab.fleet import call


def commit(lab, folder, files, message="Work"):
    for name, text in files.items():
        lab.write(Path(folder) / name, text)
    lab.git("add", ".", cwd=folder)
    lab.git("commit", "-qm", message, cwd=folder)
    return lab.git("rev-parse", "HEAD", cwd=folder)


def make_worktree(lab, name, files=None, message="Work", base="main", **member_fields):
    """Returns its folder. Its member has no conversation, so prompts for it stay in the queue."""
    with Context() as ctx:
        ctx.begin_executing()
        planned = creation.plan_worktree(ctx, str(lab.repo), name, base)
        fields = {"cwd": planned.path, "project": planned.project, "state": "exited"} | member_fields
        member = launch.new_member(ctx, name=name, backend="claude", **fields)
        launch.store_member(ctx, member)
        path = Path(creation.create_worktree(ctx, replace(planned, member_id=member.id)).path)
    if files:
        commit(lab, path, files, message)
    return path


def clone(lab, branch="main"):
    folder = tempfile.mkdtemp(dir=lab.dir)
    lab.git("clone", "-q", "--branch", branch, lab.git("config", "remote.origin.url"), folder)
    return folder


def push_as_colleague(lab, branch, files):
    made = commit(lab, folder := clone(lab, branch), files, "A colleague's work")
    lab.git("push", "-q", cwd=folder)
    return made


def remote_tip(lab, branch):
    return lab.git("ls-remote", "origin", f"refs/heads/{branch}").partition("\t")[0]


def attend(*, due=True):
    """With `due`, as if the time for the next poll had come."""
    with Context(supervisor=True) as ctx:
        for repository in REPOSITORIES.select(ctx.store):
            attend_repository(ctx, REPOSITORIES.update(ctx.store, repository, due_at=0) if due else repository)


def take_prompts():
    """The prompts that were queued since the last call, which now count as delivered."""
    with Context() as ctx:
        found = [row[0] for row in ctx.store.rows("SELECT body FROM items WHERE stage = 'waiting' ORDER BY rowid")]
        ctx.store.change("UPDATE items SET stage = 'done', outcome = 'accepted'")
    return found


def listed(name):
    return next(each for each in call("pr list")["pull_requests"] if each["name"] == name)
