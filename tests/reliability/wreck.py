"""What a user and the supervisor do after a kill, and what must hold then."""

import os
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import psutil

from rostra.engine.context import Context
from rostra.engine.supervisor import duties
from rostra.engine.system.ids import new_id
from tests.lab import standin
from tests.lab.crashes import Matrix
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.workspace.team import files_in

DUTIES = ("observe_fleet", "account_moves", "assignments", "announce_mail", "deliver", "worktrees", "prune_store")
MEASURED = {"looked_at", "load", "progress_at", "branch", "judge_at"}
"""Columns that a mere look may change."""
UNSETTLED = """
SELECT 'member', id, state FROM members WHERE state IN ('starting', 'busy', 'unknown')
UNION ALL SELECT 'assignment', id, state FROM assignments
    WHERE state = 'starting' OR NOT (released OR state IN ('working', 'submitted'))
UNION ALL SELECT 'worktree', id, state FROM worktrees WHERE state = 'creating'
UNION ALL SELECT 'prompt', items.id, stage FROM items JOIN members ON members.id = member_id
    WHERE stage IN ('typing', 'sent') OR (stage = 'waiting' AND state = 'idle')
"""


def rows(sql, *values):
    with Context() as ctx:
        return [tuple(row) for row in ctx.store.rows(sql, *values)]


def happened(kind):
    return rows("SELECT count(*) FROM events WHERE kind = ?", kind)[0][0]


class Wreck:
    def __init__(self, lab):
        self.lab, self.matrix = lab, Matrix()
        self.private = lab.home / ".local/state/rostra/store-files"

    def kill(self, verb, **arguments):
        """Cut the verb off at its next position. Returns the same operation to send again, or None after the last."""
        send = partial(call, verb, operation_id=new_id("op"), **arguments)
        return partial(send, code=None) if self.matrix.kill(send) else None

    def supervise(self):
        """Tick the duties until no intent is open."""

        def settled():
            for order in self.private.glob("members/*/launch-?"):
                # No launcher is on its way to it without a pane, so its grace need not be waited for.
                if order.parent.name not in self.lab.run("tmux", *STARTS, check=False).stdout:
                    os.utime(order, (0, 0))
            with Context(supervisor=True) as ctx:
                for name in DUTIES:
                    import_module(f"{duties.__name__}.{name}").Duty(ctx).tick()
            return not rows(UNSETTLED)

        until(settled, lambda: rows(UNSETTLED), seconds=60, pause=0.05)

    def recover(self, again):
        """Twice. Returns the operation's receipt."""
        self.supervise()
        receipt = again()
        self.supervise()
        once = self.picture()
        self.supervise()
        assert again() == receipt
        assert self.picture() == once
        self.check()
        return receipt

    def agents(self):
        return {each.pid for each in self.lab.processes() if _is_agent(each)}

    def picture(self):
        with Context() as ctx:
            tables = [name for (name,) in ctx.store.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
            stored = {name: [dict(row) for row in ctx.store.rows(f"SELECT * FROM {name}")] for name in tables}
        return {
            **{name: [{k: v for k, v in row.items() if k not in MEASURED} for row in stored[name]] for name in tables},
            "refs": self.lab.git("for-each-ref"),
            "files": files_in(self.lab.repo) | files_in(self.private / "worktrees"),
            "agents": self.agents(),
        }

    def check(self):
        assert self.agents() == {pid for (pid,) in rows("SELECT pid FROM members WHERE state = 'idle'")}
        assert not rows("SELECT name FROM members WHERE stopped AND state = 'idle'")
        claims = "SELECT task_id, id FROM assignments WHERE state IN ('working', 'submitted') ORDER BY 1"
        assert rows(claims) == rows("SELECT id, assignment_id FROM tasks WHERE state != 'open' ORDER BY 1")
        known = {Path(path) for (path,) in rows("SELECT path FROM present_worktrees")}
        assert set(self.private.glob("worktrees/[!.]*/*")) <= known
        assert not rows("SELECT verb FROM receipts WHERE stage = 'running'")
        # These hold the operator's environment.
        files = [path for path in self.private.glob("members/*/*") if path.suffix not in (".exit", ".gitconfig")]
        holders = {path.parent.name for path in files}
        assert holders <= {each for (each,) in rows("SELECT id FROM members WHERE state = 'idle'")}


STARTS = ("list-panes", "-aF", "#{pane_start_command}")


def _is_agent(process):
    with suppress(psutil.Error):
        return standin.__file__ in process.cmdline()
    return False
