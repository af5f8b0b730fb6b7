"""Runs in a dev server's pane: starts the command, and ends all that it started once it is told to or the folder goes.

Its one argument is a private file that holds the command and the environment. While the server runs, this process
keeps the order's `lock` file locked, with its own pid in it.
"""

import fcntl
import json
import os
import signal
import subprocess
import sys
import threading

from rostra.engine.system import launcher, processes

GRACE_SECONDS = 5.0


def build_command(order_path: str) -> list[str]:
    return [sys.executable, "-P", "-m", "rostra.engine.system.server_keeper", order_path]


def _end_family() -> None:
    """End the descendants, also those with a process group of their own, and what is left of the pane's group."""
    family = [each for each in processes.Tree().under(os.getpid()) if each.pid != os.getpid() and each.started]
    for each in family:
        each.send(signal.SIGTERM)
    os.killpg(0, signal.SIGTERM)
    for each in processes.wait_for_exit(family, GRACE_SECONDS):
        each.send(signal.SIGKILL)


def main(order_path: str) -> None:
    with open(order_path, encoding="ascii") as file:
        order = json.load(file)
    told = threading.Event()
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: told.set())
    with open(order["lock"], "a", encoding="ascii") as lock:
        # A start that was cut off and repeated has two keepers. The second must not replace the first one's pid.
        fcntl.flock(lock, fcntl.LOCK_EX)
        lock.truncate(0)
        print(os.getpid(), file=lock, flush=True)
        os.unlink(order_path)
        env = order["env"] | {name: os.environ[name] for name in launcher.FROM_THE_PANE if name in os.environ}
        server = subprocess.Popen(["/bin/sh", "-c", order["command"]], cwd=order["cwd"], env=env)
        while server.poll() is None and os.path.exists(os.path.join(order["cwd"], ".git")) and not told.wait(0.25):
            pass
        failed = server.returncode and not told.is_set()
        _end_family()
    if failed:
        print(f"\n`run` exited with {server.returncode}.", flush=True)
        # The pane stays, with the reason in it.
        subprocess.run([order["tmux"], "set", "-p", "-t", os.environ["TMUX_PANE"], "remain-on-exit", "on"], check=False)


if __name__ == "__main__":
    main(sys.argv[1])
