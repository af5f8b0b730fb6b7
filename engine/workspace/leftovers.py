"""Finds and ends the processes that members and the project's commands have left running in a worktree."""

from rostra.engine.system import processes
from rostra.engine.system.processes import Process
from rostra.engine.system.warm import caller
from rostra.engine.workspace.own_paths import OWN_VARIABLE
from rostra.engine.workspace.worktrees import STEP_VARIABLE, Step, Worktree

GRACE_SECONDS = 2.0


def _find_origin(process: Process) -> str | None:
    """Return the worktree in which a member or a command started the process. A person's shell there has none."""
    env = process.env
    # A tmux server, and what runs in its panes, may be the person's, whoever started it.
    if process.name.startswith("tmux") or not (STEP_VARIABLE in env or "ROSTRA_MEMBER" in env):
        return None
    return env.get(OWN_VARIABLE)


def list_leftovers(worktree: Worktree, step: Step | None = None) -> list[Process]:
    """Return what was started in the worktree, or what one step started there. Its agents count while they run."""
    found = [each for each in processes.list_others() if _find_origin(each) == worktree.path]
    found = [each for each in found if step in (None, each.env.get(STEP_VARIABLE))]
    above = {each.pid for each in Process(caller.get_pid()).ancestors()} if found else set()
    return [each for each in found if each.pid not in above and not _is_in_own_tmux(each)]


def _is_in_own_tmux(process: Process) -> bool:
    """Return whether it runs in a pane of a tmux server that was itself started from the worktree."""
    servers = (each for each in process.ancestors() if each.name.startswith("tmux"))
    return any(each.env.get(OWN_VARIABLE) == process.env[OWN_VARIABLE] for each in servers)


def end_leftovers(worktree: Worktree, step: Step | None = None) -> None:
    processes.end_all(list_leftovers(worktree, step), GRACE_SECONDS)


def list_used_paths(*, files: bool) -> set[str]:
    """Return the current folders of the other processes, and with `files` their open files, which is slow.

    A leftover does not count as a use of its own worktree.
    """
    used = set[str]()
    for process in processes.list_others():
        paths, origin = [process.cwd(), *(process.open_files() if files else ())], _find_origin(process)
        own = f"{origin}/" if origin and not _is_in_own_tmux(process) else None
        used.update(path for path in paths if path and not (own and f"{path}/".startswith(own)))
    return used
