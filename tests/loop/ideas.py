"""Short ways to start a member on an idea and follow its turns."""

from pathlib import Path

from tests.lab.fleet import call, free, hand
from tests.lab.lab import until


def start(name="idea", backend="standin", **options):
    """Start a member in a new worktree, wait until it is free, and return the worktree's folder."""
    created = call("member create", name=name, coding_agent=backend, **{"worktree": True} | options)
    free(created["name"])
    return Path(created["cwd"])


def turn(name, command):
    hand(name, f"LAB:run={command}")
    free(name)


def history(name):
    return call("workspace history", target=name)["checkpoints"]


def listed(name, **options):
    return next(each for each in call("workspace list", **options)["worktrees"] if each["name"] == name)


def cached(name, **wanted):
    until(lambda: wanted.items() <= listed(name, cached=True).items(), lambda: listed(name, cached=True))
