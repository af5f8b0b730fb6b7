"""Runs in a member's pane: starts the agent without a shell, and records its exit.

Its one argument is a private file that holds the command and the environment. It imports nothing
of Rostra, so it stays small and survives an upgrade. A hang-up ends it with no record: the member is lost.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

FROM_THE_PANE = ("TMUX", "TMUX_PANE", "TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION")


def exit_path(order_path: str) -> str:
    return order_path + ".exit"


def command(order_path: str) -> list[str]:
    return [sys.executable, "-I", "-S", __file__, order_path]


def take_terminal() -> None:
    """Make this process's group the terminal's foreground group."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
    with suppress(OSError):
        os.tcsetpgrp(0, os.getpgrp())
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTTOU])


def run(argv: list[str], env: dict[str, str], cwd: str) -> int:
    try:
        # The kernel drops Ctrl-Z's signal in our own group, and the agent would wait for good to be continued.
        agent = subprocess.Popen(argv, env=env, cwd=cwd, process_group=0, preexec_fn=take_terminal)
    except OSError as error:
        print(f"{error.filename or argv[0]}: {error.strerror}", flush=True)
        return 127
    while os.WIFSTOPPED(status := os.waitpid(agent.pid, os.WUNTRACED)[1]):
        # There is no shell here to bring it back from Ctrl-Z.
        os.killpg(agent.pid, signal.SIGCONT)
    return os.waitstatus_to_exitcode(status)


def main(order_path: str) -> int:
    with open(order_path, encoding="ascii") as file:
        order = json.load(file)
    # It holds the token. Whoever removes it first wins: if Rostra gave this launch up, we end here.
    os.unlink(order_path)
    # The pane stays with the agent's last words, and for a resume.
    subprocess.run([order["tmux"], "set", "-p", "-t", os.environ["TMUX_PANE"], "remain-on-exit", "on"], check=False)
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, lambda *_: None)
    env = {name: value for name, value in order["env"].items() if name not in (*FROM_THE_PANE, "COLUMNS", "LINES")}
    env |= {name: os.environ[name] for name in FROM_THE_PANE if name in os.environ}
    code = run(order["argv"], env | {"PWD": order["cwd"]}, order["cwd"])
    with open(os.open(order_path, os.O_CREAT | os.O_WRONLY, 0o600), "w", encoding="ascii") as file:
        file.write(str(code))
    os.rename(order_path, exit_path(order_path))
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
