"""Starts the demo by running verbs as the operator, and prints an empty line once there is something to see.

If `rostra demo` is killed, this program's stdin ends, and it removes the demo's processes and folder itself.
"""

import os
import select
import sys
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from rostra.engine import backends
from rostra.engine.accounts import quota_samples
from rostra.engine.context import Context
from rostra.engine.demo import made_up_quota, shop
from rostra.engine.demo.temporary_home import TemporaryHome
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.system.git import Git

ACCOUNTS = {"work": (100, 97, 91, 88, 79, 74, 60, 43, 21.5), "spare": (100, 100, 97, 97, 97, 95, 92, 92, 92)}
"""The percent that each account had left over the last three hours."""
ERRAND_SECONDS, ERRANDS = 30, 10
GOAL = "Get the shop to release 1.0."


def _try_verb(verb: str, **arguments: Any) -> str | None:
    """Run a verb, and return its error message if it failed."""
    with Context() as ctx:
        receipt, code = invoke(ctx, verb, arguments, execute=True)
    return receipt["message"] if code else None


def _run_verb_or_exit(verb: str, **arguments: Any) -> None:
    if failure := _try_verb(verb, **arguments):
        sys.exit(failure)


def _make_repository(stage: TemporaryHome) -> None:
    for name, text in shop.FILES.items():
        (path := Path(stage.repository, name)).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    git = Git(stage.repository, os.environ)
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Open the shop"]):
        if (done := git.attempt(*command)).code:
            sys.exit(done.err)


def _save_accounts(stage: TemporaryHome) -> None:
    for label, past in ACCOUNTS.items():
        _run_verb_or_exit("auth save", label=label, home=(home := stage.account(label)))
        points = [was + (then - was) * step / 5 for was, then in pairwise(past) for step in range(1, 6)]
        with Context() as ctx, ctx.store.transaction():
            for age, left in zip(range(len(points) - 1, -1, -1), points, strict=True):
                quota = made_up_quota.build_quota(left, time.time() - 270 * age)
                quota_samples.save_sample(
                    ctx, quota_samples.QuotaSample(backends.DEFAULT, home, quota.at, quota.windows)
                )


def _parent_exited(seconds: float | None) -> bool:
    """Wait up to `seconds` for stdin to end, and return whether it did."""
    return bool(select.select([0], [], [], seconds)[0])


def _run_demo(stage: TemporaryHome) -> None:
    _make_repository(stage)
    # A stand-in spends quota with its first step.
    for label, past in ACCOUNTS.items():
        made_up_quota.open_account(stage.account(label), past[-1])
    for idea in shop.IDEAS:
        _run_verb_or_exit("member create", prompt=idea, worktree=True, permissions="own", wait=0)
    _run_verb_or_exit("task import", plan=shop.plan_toml())
    print(flush=True)
    _save_accounts(stage)
    # From here on the user may get in the way, which is no failure.
    for key in [job.key for job in shop.JOBS.values() if not job.after]:
        _try_verb("spawn", role="worker", task=key, wait=0)
    _try_verb("run start", lead=True, prompt=GOAL, wait=0)
    _try_verb("member create", name="scout", wait=0)
    for prompt in (list(shop.ERRANDS) * ERRANDS)[:ERRANDS]:
        _try_verb("handoff", target="scout", prompt=prompt, wait=0)
        if _parent_exited(ERRAND_SECONDS):
            return


def main() -> None:
    stage = TemporaryHome(os.environ[backends.DEMO_VARIABLE])
    try:
        _run_demo(stage)
        _parent_exited(None)
    finally:
        if _parent_exited(0):
            stage.strike()


if __name__ == "__main__":
    main()
