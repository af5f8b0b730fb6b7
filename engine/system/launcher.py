"""Runs in a member's pane: starts the agent without a shell, and records its exit.

Its one argument is a private file that holds the command and the environment. It imports none of
Rostra's packages, so it stays small and survives an upgrade. A hang-up ends it with no record: the member is lost.
"""

import json
import os
import signal
import sys

FROM_THE_PANE = ("TMUX", "TMUX_PANE", "TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION")


def exit_path(order_path: str) -> str:
    return order_path + ".exit"


def command(order_path: str) -> list[str]:
    return [sys.executable, "-I", "-S", __file__, order_path]


def become_agent(argv: list[str], env: dict[str, str], cwd: str) -> None:
    """Turn the forked child into the agent, in a foreground process group of its own. This never returns.

    In the launcher's group the kernel would drop Ctrl-Z's signal, and the agent would wait for good to be continued.
    """
    try:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        if os.isatty(0):
            os.tcsetpgrp(0, os.getpid())
        # Python ignores the last two, and a program would inherit that.
        for number in (signal.SIGTTOU, signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        os.chdir(cwd)
        os.execvpe(argv[0], argv, env)
    except OSError as error:
        print(f"{cwd if error.filename == cwd else argv[0]}: {error.strerror}", flush=True)
    finally:
        os._exit(127)


def run(argv: list[str], env: dict[str, str], cwd: str, outside: str | None) -> int:
    """Run the agent. If it is confined, take its commands on the socket `outside`."""
    if outside:
        sys.path.append(os.path.dirname(__file__))
        with __import__("outside_calls").serve(outside, env):
            return run(argv, env, cwd, None)
    if (pid := os.fork()) == 0:
        become_agent(argv, env, cwd)
    while os.WIFSTOPPED(status := os.waitpid(pid, os.WUNTRACED)[1]):
        # There is no shell here to bring it back from Ctrl-Z.
        os.killpg(pid, signal.SIGCONT)
    return os.waitstatus_to_exitcode(status)


def main(order_path: str) -> int:
    with open(order_path, encoding="ascii") as file:
        order = json.load(file)
    # It holds the token. Whoever removes it first wins: if Rostra gave this launch up, we end here.
    os.unlink(order_path)
    # The pane stays with the agent's last words, and for a resume.
    remain = [order["tmux"], "set", "-p", "-t", os.environ["TMUX_PANE"], "remain-on-exit", "on"]
    os.spawnvp(os.P_WAIT, remain[0], remain)
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, lambda *_: None)
    env = {name: value for name, value in order["env"].items() if name not in (*FROM_THE_PANE, "COLUMNS", "LINES")}
    env |= {name: os.environ[name] for name in FROM_THE_PANE if name in os.environ}
    code = run(order["argv"], env | {"PWD": order["cwd"]}, order["cwd"], order.get("outside"))
    with open(os.open(order_path, os.O_CREAT | os.O_WRONLY, 0o600), "w", encoding="ascii") as file:
        file.write(str(code))
    os.rename(order_path, exit_path(order_path))
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
