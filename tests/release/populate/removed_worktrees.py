from tests.lab.fleet import call


def while_running(lab, worker):
    """Remove the worktree of the task that has landed."""
    call("workspace discard", target="worker-1")
