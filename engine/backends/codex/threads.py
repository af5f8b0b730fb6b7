"""Which conversation a pane shows. Codex also keeps threads open for subagents and for conversations it has left."""

import os
import re
import time
from typing import NamedTuple

from rostra.engine.backends.base import Sight
from rostra.engine.backends.codex import rollouts
from rostra.engine.backends.codex.screen import Title

LOCKS = "thread-writer-locks"
_LOCK = re.compile(rf"/{LOCKS}/({rollouts.ID})\.lock$")
NAMING_SECONDS = 60


class Thread(NamedTuple):
    id: str
    lock: str
    path: str | None
    """Its rollout, which is written from the first turn on."""

    @property
    def head(self) -> rollouts.RolloutHeader | None:
        return rollouts.read_header(self.path) if self.path else None

    @property
    def subagent(self) -> bool:
        return bool(self.head and self.head.subagent)

    @property
    def standing(self) -> rollouts.ThreadStatus:
        return rollouts.read_status(self.path) if self.path else rollouts.ThreadStatus()


def find_shown_and_open(sight: Sight, title: Title) -> tuple[Thread | None, list[Thread]]:
    """Return the thread on show, if that can be told, and all threads that are open in the process that runs it."""
    home = sight.conversation.home
    if threads := _threads_from_locks(files := sight.process.open_files(), files):
        # A conversation that was left stays open for a minute, and going back to it then changes no file.
        shown = (_find_by_title(threads, title, home) if len(threads) > 1 else None) or _last_chosen(threads)
    elif "--no-daemon" in sight.process.argv:
        return None, []
    else:
        # The shared daemon holds the threads of all its panes.
        folder = os.path.join(home, LOCKS)
        locks = rollouts.list_folder(folder)
        paths = rollouts.find_all(home, *(name.removesuffix(".lock") for name in locks))
        threads = _threads_from_locks([f"{folder}/{name}" for name in locks], paths)
        shown = _find_by_title(threads, title, home)
    if title.thread:
        shown = next((thread for thread in threads if thread.id.startswith(title.thread)), None)
    return shown, threads


def _threads_from_locks(locks: list[str], files: list[str]) -> list[Thread]:
    paths = {rollouts.thread_of(path): path for path in sorted(files)}
    return [Thread(found[1], lock, paths.get(found[1])) for lock in locks if (found := _LOCK.search(lock))]


def _last_chosen(threads: list[Thread]) -> Thread | None:
    """Return the thread that the user last opened or prompted."""
    roots = [thread for thread in threads if not thread.subagent]
    if len(roots) > 1 and any(thread.standing.running for thread in threads):
        # A subagent takes its lock just before it has a record to be known by.
        roots = [thread for thread in roots if thread.head]
    return max(roots, key=lambda each: max(rollouts.modified_at(each.lock), each.standing.started_at), default=None)


def _find_by_title(threads: list[Thread], title: Title, home: str) -> Thread | None:
    """Return the only thread with the name in the title.

    Return None if another may be getting the same name just now.
    """
    if not (shown := title.thread_name):
        return None
    names = rollouts.thread_names(home)

    def fits(thread: Thread) -> bool:
        if thread.id not in names:
            return time.time() - rollouts.modified_at(thread.path or "") < NAMING_SECONDS
        return names[thread.id].startswith(shown[:-3]) if shown.endswith("...") else names[thread.id] == shown

    fitting = [thread for thread in threads if fits(thread) and not thread.subagent]
    return fitting[0] if len(fitting) == 1 and fitting[0].id in names else None
