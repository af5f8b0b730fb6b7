"""Sets the demo going, by the operator's own verbs. It prints an empty line once there is something to see.

Its stdin ends if `rostra demo` is killed, and then it clears the stage itself.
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
from rostra.engine.demo.temporary_home import Stage
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.system.git import Git

ACCOUNTS = {"work": (100, 97, 91, 88, 79, 74, 60, 43, 21.5), "spare": (100, 100, 97, 97, 97, 95, 92, 92, 92)}
"""What each had left over the last three hours, in percent."""
ERRAND_SECONDS, ERRANDS = 30, 10
GOAL = "Get the shop to release 1.0."


def _do(verb: str, **arguments: Any) -> str | None:
    """Returns why it failed, if it did."""
    with Context() as ctx:
        receipt, code = invoke(ctx, verb, arguments, execute=True)
    return receipt["message"] if code else None


def _must(verb: str, **arguments: Any) -> None:
    if failure := _do(verb, **arguments):
        sys.exit(failure)


def _make_repository(stage: Stage) -> None:
    for name, text in shop.FILES.items():
        (path := Path(stage.repository, name)).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    git = Git(stage.repository, os.environ)
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Open the shop"]):
        if (done := git.attempt(*command)).code:
            sys.exit(done.err)


def _open_accounts(stage: Stage) -> None:
    for label, past in ACCOUNTS.items():
        made_up_quota.open_account(home := stage.account(label), past[-1])
        _must("auth save", label=label, home=home)
        points = [was + (then - was) * step / 5 for was, then in pairwise(past) for step in range(1, 6)]
        with Context() as ctx, ctx.store.transaction():
            for age, left in zip(range(len(points) - 1, -1, -1), points, strict=True):
                quota = made_up_quota.quota(left, time.time() - 270 * age)
                quota_samples.keep(ctx, quota_samples.Sample(backends.DEFAULT, home, quota.at, quota.windows))


def _abandoned(seconds: float | None) -> bool:
    return bool(select.select([0], [], [], seconds)[0])


def _direct(stage: Stage) -> None:
    _make_repository(stage)
    _must("task import", plan=shop.plan())
    first, *rest = [job.key for job in shop.JOBS.values() if not job.after]
    _must("spawn", role="worker", task=first, wait=0)
    print(flush=True)
    _open_accounts(stage)
    # From here on the user may get in the way, which is no failure.
    for key in rest:
        _do("spawn", role="worker", task=key, wait=0)
    _do("run start", lead=True, prompt=GOAL, wait=0)
    _do("member create", name="scout", wait=0)
    for prompt in (list(shop.ERRANDS) * ERRANDS)[:ERRANDS]:
        _do("handoff", target="scout", prompt=prompt, wait=0)
        if _abandoned(ERRAND_SECONDS):
            return


def main() -> None:
    stage = Stage(os.environ[backends.DEMO_VARIABLE])
    try:
        _direct(stage)
        _abandoned(None)
    finally:
        if _abandoned(0):
            stage.strike()


if __name__ == "__main__":
    main()
