"""Press keys that a person asked for, to answer a dialog or end a turn. The pane is checked as for a prompt."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Result
from rostra.engine.delivery import guard
from rostra.engine.errors import OutcomeUnknown, Refused
from rostra.engine.fleet import members, observe
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.observe import Observation
from rostra.engine.hosts import leases

R = TypeVar("R", bound=Result)
PAUSE_SECONDS = 0.15
DIALOG_PAUSE_SECONDS = 0.7
"""The pause before a key in a dialog. A new dialog ignores keys for a moment, without showing it."""
DRAW_SECONDS = 3
EFFECT_SECONDS = 10


def require_reachable(ctx: Context, member: Member) -> Observation:
    """Observe the member and return what was seen. Refuse if keys would not reach its agent."""
    look, deadline = observe.look_at_member(ctx, member.id), time.monotonic() + DRAW_SECONDS
    # An agent may say that it waits a moment before it draws the dialog.
    while look.member.state == "waiting" and look.member.dialog is None and time.monotonic() < deadline:
        time.sleep(PAUSE_SECONDS)
        look = observe.look_at_member(ctx, member.id)
    guard.require_alive(look.member)
    if look.pane is None or look.sight is None or not look.sight.process.in_foreground():
        raise Refused("target_unreachable", f"{member.name} is not in the foreground of its pane; no key was pressed.")
    if look.pane.in_mode or look.pane.input_off:
        raise Refused("tmux_mode", f"{member.name}'s pane is in a tmux mode, such as copy mode. Leave that first.")
    return look


def plan_elsewhere(ctx: Context, member: Member, verb: str, request: Struct, kind: type[R], what: str) -> Plan[R]:
    """Return the plan of a verb that presses keys, for a member whose pane is on another machine."""

    def forward() -> R:
        return leases.forward_verb(ctx, member, verb, asdict(request), kind)

    return Plan(what, replace(forward(), message=""), forward) if ctx.dry_run else Plan.skip_preview(forward)


def press(
    ctx: Context,
    member: Member,
    choose: Callable[[Member], Sequence[str]],
    pending: Callable[[Member], bool],
    *,
    pause: float = PAUSE_SECONDS,
    aimed: Callable[[Member], bool] = lambda _: True,
) -> tuple[Member, bool]:
    """Press the keys that `choose` returns for the freshly observed member; `choose` may refuse instead.

    Each key follows a pause and a new observation. No key is pressed once `pending` is false, and the last of
    several only if `aimed` is true. Return the member as last seen, and whether `pending` became false.
    """
    with ctx.locks.hold(members.pane_lock(member.id), what=member.name):
        time.sleep(pause)
        look = require_reachable(ctx, member)
        chosen = choose(look.member)
        for index, key in enumerate(chosen):
            if index:
                time.sleep(pause)
                look = observe.look_at_member(ctx, member.id)
                if not pending(look.member):
                    return look.member, True
                if index == len(chosen) - 1 and not aimed(look.member):
                    return look.member, False
            if look.pane is None or not ctx.tmux(member.socket).press(look.pane, key.split(" ")):
                failure = OutcomeUnknown if index else Refused
                raise failure("target_changed", f"{member.name}'s pane changed just now. Look at it, then try again.")
        deadline = time.monotonic() + EFFECT_SECONDS
        while pending(member := observe.look_at_member(ctx, member.id).member) and time.monotonic() < deadline:
            if member.reason_code == "prompt_pending":
                # It counts as busy until its prompt is settled, and no one else can do that while we hold the lock.
                guard.settle_open_items(ctx, member)
            time.sleep(PAUSE_SECONDS)
        return member, not pending(member)
