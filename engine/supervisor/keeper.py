"""What the system's service runs: it starts a supervisor whenever an autopilot is on and has none."""

import os
import time

from rostra.engine.context import Context, supervisor_control
from rostra.engine.drive import verb_runner
from rostra.engine.work.run.drives import DRIVES, SET

LOOK_SECONDS = 3


def start_if_needed() -> None:
    with Context() as ctx:
        if os.path.exists(ctx.store_path) and not supervisor_control.is_running_or_starting(ctx):
            for drive in DRIVES.select(ctx.store, f"{SET} ORDER BY since DESC LIMIT 1"):
                # A service gets hardly any environment, so the supervisor has that of the last `run drive`.
                ctx.env = verb_runner.new_context(ctx, drive).env
                supervisor_control.ensure(ctx)


if __name__ == "__main__":
    while True:
        start_if_needed()
        time.sleep(LOOK_SECONDS)
