"""Workers with real worktrees and no agent: the test writes their files and calls with their tokens."""

import os
import time
from pathlib import Path

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.context.identity import token_hash
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.lifecycle import launch, member_worktree
from rostra.engine.system.ids import new_id
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, Assignment
from rostra.engine.work.run import run_opening
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from rostra.engine.workspace.lifetime import creation


def call(verb, code=0, *, token=None, execute=True, operation_id=None, **arguments):
    with Context(token=token) as ctx:
        outcome = invoke(ctx, f"workspace {verb}", arguments, execute=execute, operation_id=operation_id)
    assert code in (None, outcome.exit_code), outcome.receipt
    return outcome.receipt


def files_in(folder):
    """Everything but `.git`, with its bytes."""
    found = (path for path in Path(folder).rglob("*") if ".git" not in path.relative_to(folder).parts)
    return {path: path.is_file() and path.read_bytes() for path in found}


class Team:
    def __init__(self, lab):
        self.lab, self.ctx = lab, Context()
        self.ctx.begin_executing()
        self.run = run_opening.commit_run(self.ctx, run_opening.plan_current_or_new_run(self.ctx))

    def commit(self, files, message="Change main"):
        """As the operator."""
        for name, text in files.items():
            self.lab.write(name, text)
        self.lab.git("add", "--", *files)
        self.lab.git("commit", "-qm", message)
        return self.tip()

    def tip(self):
        return self.lab.git("rev-parse", "main")

    def state(self):
        """All that a refusal must leave as it was."""
        index = self.lab.git("ls-files", "--stage")
        return self.lab.git("for-each-ref"), self.lab.git("worktree", "list"), index, files_in(self.lab.repo)

    def worker(self, name, files=None, capabilities=member_worktree.CAPABILITIES):
        worker = Worker(self, name, capabilities)
        worker.write(files or {})
        return worker

    def submitted(self, name, files):
        return self.worker(name, files).submit()


class Worker:
    def __init__(self, team, name, capabilities):
        self.ctx, self.lab, self.token = team.ctx, team.lab, f"token-of-{name}"
        ctx, project, now = team.ctx, team.ctx.project, time.time()
        task_id = new_id("tk")
        planned = creation.plan_worktree(ctx, project, name, "main")
        own = {"run_id": team.run.id, "capabilities": capabilities, "token_hash": token_hash(self.token)}
        self.member = launch.new_member(ctx, name=name, backend="claude", cwd=planned.path, project=project, **own)
        launch.store_member(ctx, self.member)
        self.worktree = made = creation.create_worktree(
            ctx, replace(planned, member_id=self.member.id, run_id=team.run.id, task_id=task_id, assigned=True)
        )
        self.id, self.path = new_id("as"), Path(made.path)
        where = {"project": project, "worktree_id": made.id}
        who = {"member_id": self.member.id, "member_name": name, "role": "worker", "run_id": team.run.id}
        times = {"created_at": now, "updated_at": now}
        ASSIGNMENTS.insert(ctx.store, Assignment(id=self.id, task_id=task_id, state="working", **where | who | times))

    @property
    def assignment(self):
        return assignments.get(self.ctx, self.id)

    def list_attempts(self):
        return INTEGRATIONS.select(self.ctx.store, "assignment_id = ? ORDER BY rowid", self.id)

    def write(self, files):
        """None deletes."""
        for name, text in files.items():
            if text is None:
                os.unlink(self.path / name)
            else:
                self.lab.write(self.path / name, text)
        return self

    def git(self, *arguments):
        return self.lab.git(*arguments, cwd=self.path)

    def call(self, verb, code=0, **arguments):
        return call(verb, code, token=self.token, **arguments)

    def commit(self, message="Work"):
        return self.call("commit", message=message)["commit"]

    def submit(self):
        assignments.update(self.ctx, self.assignment, "submitted", state="submitted", result=self.commit())
        return self

    def integrate(self, code=0, **arguments):
        return call("integrate", code, assignment=self.id, **arguments)

    def retire(self, state="closed"):
        assignments.update(self.ctx, self.assignment, state, state=state)
        MEMBERS.update(self.ctx.store, self.member, state="exited")
        return self
