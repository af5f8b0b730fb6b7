"""Killing a verb at each of its effects in turn. The effects are wrapped in a forked child; Rostra has no hook."""

import multiprocessing
import os
import signal
import sys
from collections import Counter

from rostra.engine.store.database import Store
from rostra.engine.system.git import Git
from rostra.engine.system.processes import Process
from rostra.engine.system.tmux import Tmux

FORK = multiprocessing.get_context("fork")
FORK_WARNING = "ignore:.*fork.*:DeprecationWarning"
GIT_WRITES = ("add", "branch", "commit", "merge", "pack-objects", "update-ref", "worktree")


def _commits(store, sql, *_):
    return sql == "COMMIT" or not (store._db.in_transaction or sql.startswith("BEGIN"))


def _git_writes(_, *words):
    return words[0] in GIT_WRITES and words[1:2] != ("list",)


EFFECTS = [
    (Store, "change", _commits),
    (Git, "attempt", _git_writes),
    *((Tmux, name, None) for name in ("paste", "press", "open_window", "respawn", "close")),
    (Process, "send", None),
    (os, "replace", None),
]


def start(work):
    """In a process of its own. Close every store first: a connection to SQLite must not cross a fork."""
    process = FORK.Process(target=work)
    process.start()
    return process


def _callers():
    frame, found = sys._getframe(), []
    while frame := frame.f_back:
        if (module := frame.f_globals["__name__"]).startswith("rostra."):
            found.append(f"{module.removeprefix('rostra.engine.')}.{frame.f_code.co_name}:{frame.f_lineno}")
    return " < ".join(found)


class Matrix:
    """A position is an effect, known by its callers. A mere count would skip one if a run made fewer observations."""

    def __init__(self):
        self.positions = []

    def kill(self, work):
        """Run `work`, with SIGKILL before the first effect that is not yet a position. False if it ran to its end."""
        ours, theirs = FORK.Pipe(duplex=False)
        with ours, theirs:
            process = start(lambda: (self._arm(theirs), work()))
            process.join()
            if process.exitcode == 0:
                print(f"{len(self.positions)} positions")
                return False
            assert process.exitcode == -signal.SIGKILL and ours.poll()
            self.positions.append(ours.recv())
        print("Killed before", self.positions[-1])
        return True

    def reached(self, *names):
        """Whether each of these is part of some position."""
        return all(any(name in position for position in self.positions) for name in names)

    def _arm(self, pipe):
        passed = Counter()

        def wrap(name, real, acts):
            def wrapped(*arguments, **options):
                if acts is None or acts(*arguments):
                    passed[place := f"{name} < {_callers()}"] += 1
                    if (position := f"{place} #{passed[place]}") not in self.positions:
                        pipe.send(position)
                        os.kill(os.getpid(), signal.SIGKILL)
                return real(*arguments, **options)

            return wrapped

        for owner, name, acts in EFFECTS:
            setattr(owner, name, wrap(f"{owner.__name__}.{name}", getattr(owner, name), acts))
