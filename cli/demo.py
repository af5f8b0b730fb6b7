"""Run `rostra demo`: the ordinary TUI as a child process, in an environment that reaches nothing of the user's."""

import shutil
import signal
import sys
from typing import TYPE_CHECKING

import click

from rostra.engine.system import child_processes
from rostra.engine.system.processes import Process, wait_for_exit
from rostra.engine.system.warm import caller

if TYPE_CHECKING:
    from rostra.engine.demo.temporary_home import TemporaryHome
    from rostra.engine.system.child_processes import Child

ENDINGS = (signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGQUIT)


@click.command("demo")
def command() -> int:
    """Take a tour that needs no agent, login or network.

    Stand-in agents work on a small project, with a tmux server, a repository and a store of their own.
    All of it is removed when you quit.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("The demo needs a terminal. Run `rostra demo` with no pipe or redirection.")
    for program in ("tmux", "git"):
        if shutil.which(program) is None:
            click.echo(f"The demo needs {program}: `apt install {program}`, or `brew install {program}`.", err=True)
            return 7
    from rostra.engine.demo.temporary_home import TemporaryHome

    # Its dash is a child that we must be able to end, and needs the terminal's job control.
    caller.move_there()
    stage, started = TemporaryHome.new(), list["Child"]()
    try:
        for number in ENDINGS:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
        code = _run_demo(stage, started)
    finally:
        for number in ENDINGS:
            signal.signal(number, signal.SIG_IGN)
        _clean_up(stage, started)
    if code == 0:
        click.echo("The demo is over, and nothing of it is left. `rostra` opens your own fleet.")
    return code


def _run_demo(stage: "TemporaryHome", started: list["Child"]) -> int:
    stage.build()
    python = [sys.executable, "-P", "-m"]
    started.append(
        director := child_processes.start_in_background(
            [*python, "rostra.engine.demo.director"], stage.env, stage.repository
        )
    )
    assert director.stdout
    if (said := director.stdout.readline()) != b"\n":
        click.echo(f"The demo could not start. {(said + director.stdout.read()).decode(errors='replace')}", err=True)
        return 7
    started.append(app := child_processes.start_on_terminal([*python, "rostra.cli"], stage.env, stage.repository))
    return app.wait()


def _clean_up(stage: "TemporaryHome", started: list["Child"]) -> None:
    if running := [child for child in started[1:] if child.poll() is None]:
        # The app must get the chance to give the terminal back.
        stage.close_tmux()
        running[0].terminate()
        wait_for_exit([Process(running[0].pid)], 5)
    stage.strike()
    for child in started:
        child.kill()
        child.wait()
