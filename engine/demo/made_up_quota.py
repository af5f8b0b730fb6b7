"""The made-up quota of a stand-in's account. Each step of a member uses some, but it never quite runs out."""

import math
import os
import time

from rostra.engine.backends.values import Quota, Window

FLOOR_PCT = 4
STEPS = 1400
"""After this many steps, about a third of what was left remains."""
HOURS = 5


def open_account(home: str, left_pct: float) -> None:
    os.makedirs(home, exist_ok=True)
    with open(os.path.join(home, "meter"), "wb") as file:
        file.write(b"." * round(-STEPS * math.log((left_pct - FLOOR_PCT) / (100 - FLOOR_PCT))))


def spend_step(home: str) -> Quota:
    """Use one step of the account's quota, and return the quota that results."""
    with open(os.path.join(home, "meter"), "ab", buffering=0) as file:
        file.write(b".")
        return build_quota(FLOOR_PCT + (100 - FLOOR_PCT) * math.exp(-file.tell() / STEPS), time.time())


def build_quota(left_pct: float, at: float) -> Quota:
    used, hour = 100 - left_pct, time.time() // 3600 * 3600
    short = Window(HOURS * 60, round(used, 1), hour + 2 * 3600)
    return Quota((short, Window(7 * 24 * 60, round(used * 0.4, 1), hour + 80 * 3600)), at)
