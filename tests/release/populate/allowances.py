import time

from rostra.engine.workspace.change.inspection import ALLOWANCES, Allowance


def after_stop(ctx, lab, worker):
    ALLOWANCES.insert(ctx.store, Allowance(str(lab.repo), ".env.test", "env_file", "", time.time()))
