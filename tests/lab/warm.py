"""The warm process of a lab."""

import sys

import psutil

from tests.lab.lab import until


def runs_warm(lab, *prefix, program=sys.executable, env=None):
    """Whether a command is answered without importing the engine in its caller."""
    done = lab.run(*prefix, program, "-X", "importtime", "-Pm", "rostra.cli", "--version", env=env)
    assert done.stdout.startswith("rostra ")
    return "msgspec" not in done.stderr


def warm_up(lab, **options):
    """Return the warm process, once it answers."""
    (lab.home / ".local/state/rostra").mkdir(parents=True, exist_ok=True, mode=0o700)
    until(lambda: runs_warm(lab, **options), "the warm process", pause=0.5)
    return until(lambda: len(found := list_warm(lab)) == 1 and found[0])


def list_warm(lab):
    """The warm process and its forks, the oldest first."""
    found = []
    for each in lab.processes():
        try:
            found += [each] * ("rostra.cli.warm" in each.cmdline())
        except psutil.Error:
            continue
    return sorted(found, key=lambda each: each.pid)


def set_temperature(lab, monkeypatch, temperature):
    if temperature == "warm":
        warm_up(lab)
    else:
        monkeypatch.setenv("ROSTRA_WARM", lab.env.setdefault("ROSTRA_WARM", "0"))
