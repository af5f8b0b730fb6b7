"""Worktrees without a task, in which the test plays the agent."""

from pathlib import Path

from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checkpoint import checkpoints
from tests.workspace.team import call
from tests.workspace.test_any_worktree import add_member

STRIPE_KEY = "sk_" + "live_" + "4eC39HqLyjWDarjtT1zdp7dc"
"""Made up, and in parts, so that no scanner takes it for a leak."""


class Idea:
    def __init__(self, team, name="idea", files=None, path=None):
        self.team, self.lab, self.name, self.path = team, team.lab, name, Path(path or add_member(team, name))
        checkpoints.take_checkpoint(team.ctx, self.worktree, "start")
        self.write(files or {})

    @property
    def worktree(self):
        return worktrees.find_by_path(self.team.ctx, str(self.path))

    def write(self, files):
        """None deletes."""
        for name, text in files.items():
            (self.path / name).unlink() if text is None else self.lab.write(self.path / name, text)
        return self

    def git(self, *arguments):
        return self.lab.git(*arguments, cwd=self.path)

    def commit(self, files=None, message="Work"):
        """Commit as an agent's own git would, with no inspection."""
        self.write(files or {}).git("add", "-A")
        self.git("commit", "-q", "--no-verify", "--allow-empty", "-m", message)
        return self

    def end_turn(self):
        checkpoints.take_checkpoint(self.team.ctx, self.worktree, "turn", always=True)

    def call(self, verb, code=0, **arguments):
        return call(verb, code, target=self.name, **arguments)

    def land(self, code=0, **arguments):
        return self.call("integrate", code, **{"commit": True} | arguments)


def list_history(lab, revision, cwd=None):
    """The names of all files in all commits up to `revision`."""
    return set(lab.git("log", "--format=", "--name-only", "-m", revision, cwd=cwd).split())


def count_runs(lab, check="true"):
    """Configure a `validate`, and return a function that tells how often it has run."""
    lab.configure(f"[workspace]\nvalidate = '''echo run >> {lab.dir}/runs; {check}'''")
    return lambda: len((lab.dir / "runs").read_text().split()) if (lab.dir / "runs").exists() else 0
