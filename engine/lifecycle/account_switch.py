"""Choose the account for new launches, and perhaps move a member to it, for `auth use` and `auth rotate`."""

import time
from typing import Annotated

from msgspec.structs import replace

from rostra.engine.accounts import capacity
from rostra.engine.accounts.capacity import Level
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result
from rostra.engine.errors import Refused, Usage
from rostra.engine.fleet import account_registry, freshness, targets
from rostra.engine.fleet.account_registry import Account
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.results import about
from rostra.engine.lifecycle import account_move, recovery
from rostra.engine.system.files import resolve_path
from rostra.engine.system.text import format_duration

MemberToMove = Annotated[str | None, arg("Also move this idle member there, with its conversation.", kind="member")]


class SwitchResult(Result, kw_only=True):
    backend: str
    selected: str
    capacity: Level | None = None
    weekly_left_pct: float | None = None
    age_seconds: int | None = None
    previous: str | None = None
    previous_backed_up: bool = False
    """Whether `auth use --previous` leads back to `previous`."""
    target: str | None = None
    member_id: str | None = None
    session_id: str | None = None
    state: str | None = None
    context_preserved: bool = False
    session_mutated: bool = False


def resolve_backend_and_member(
    ctx: Context, backend: str | None, target: str | None, label: str | None = None
) -> tuple[str, Member | None]:
    """Return the backend that is meant, and the member to move, if any."""
    if target is None:
        freshness.refresh(ctx)
        return account_registry.resolve_backend(ctx, backend, label), None
    member = targets.resolve(ctx, target)
    if backend not in (None, member.backend):
        raise Usage("invalid_arguments", f"{member.name} is a member of {member.backend}, not of {backend}.")
    account_registry.require_logins(ctx, member.backend)
    return member.backend, member


def healthiest_account(ctx: Context, backend: str, member: Member | None) -> Account:
    """Return the usable account with the most capacity. A tie goes to the one that is not in use.

    With two or more saved accounts, an unsaved default home is considered only while it is in use.
    """
    in_use = resolve_path(member.home) if member else account_registry.chosen_account(ctx, backend).home
    saved = account_registry.saved_accounts(ctx, backend)
    known = [
        each
        for each in account_registry.all_accounts(ctx, backend)
        if each in saved or len(saved) < 2 or each.home == in_use
    ]
    usable = [each for each in known if each.home == in_use or account_registry.is_logged_in(ctx, each) is not False]
    if all(each.home == in_use for each in usable):
        way = f"`rostra auth login LABEL --coding-agent {backend} -x`"
        message = f"{backend} has no other account that is logged in. Add one: {way}."
        raise Refused("no_other_account", message, next_action="add_account")
    left = {each.label: each for each in capacity.of_all_accounts(ctx, backend)}
    if not (ready := [each for each in usable if left[each.label].capacity != "EMPTY"]):
        until = min(filter(None, (left[each.label].limited_until for each in usable)), default=None)
        when = f" The first is reset in {format_duration(until - time.time())}." if until else ""
        message = f"Every account of {backend} is at its limit.{when}"
        raise Refused("all_accounts_empty", message, next_action="retry_later", limited_until=until)
    if member:
        # If none trusts the folder, the move's own check says what to do.
        ready = [
            each for each in ready if each.home == in_use or account_move.account_trusts_folder(ctx, member, each)
        ] or ready
    return max(ready, key=lambda each: (capacity.health_key(left[each.label]), each.home != in_use))


def plan(
    ctx: Context, account: Account, member: Member | None, reason_code: str, lock_work: account_move.LockWork
) -> Plan[SwitchResult]:
    """Check a switch to the account, and return the plan that chooses it and moves the member, if one is given."""
    backend, label = account.backend, account.label
    if label != account_registry.DEFAULT:
        account_registry.require_home(account)
    moving = member if member and resolve_path(member.home) != account.home else None
    if account != account_registry.default_account(ctx, backend):
        account_registry.warn_of_api_key(ctx, backend)
    if account_registry.is_logged_in(ctx, account) is False:
        way = f"`rostra auth login {label} --coding-agent {backend} -x`"
        ctx.warnings["not_logged_in"] = f"No login was found for {label}; an agent may ask for one. See {way}."
    if moving:
        account_move.check(ctx, moving, account)
    left, before = capacity.of_account(ctx, account), account_registry.chosen_account(ctx, backend)
    if left.capacity == "EMPTY":
        ctx.warnings["account_empty"] = f"{label} is at its limit."
    if moving and not moving.ended:
        recovery.warn_of_own_permissions(ctx, moving)
    previous = account_registry.previous_account(ctx, backend) if before == account else before
    preview = SwitchResult(
        backend=backend,
        selected=label,
        capacity=left.capacity,
        weekly_left_pct=left.weekly_left_pct,
        age_seconds=left.age_seconds,
        previous=previous.label if previous else None,
    )
    if member:
        preview = replace(preview, **about(member), session_id=member.session_id)

    def execute() -> SwitchResult:
        said = f"New launches of {backend} use {label} (capacity {left.capacity or 'unknown'})."
        done = replace(preview, reason_code=reason_code, message=said, previous_backed_up=previous is not None)
        if not moving:
            if before == account:
                done = replace(done, reason_code="already_selected", message=f"Nothing changed. {said}")
            account_registry.choose(ctx, account)
            return replace(done, message=f"{said} {member.name} is there already.") if member else done
        moved = account_move.move(ctx, moving, account, lock_work)
        kept = moved.ended or moved.session_sure
        if not kept:
            ctx.warnings["not_confirmed"] = recovery.unconfirmed_message(moved)
        where = "will resume there" if moved.ended else "was moved there"
        return replace(
            done,
            message=f"{said} {moved.name} {where}{', with its history' if kept else ''}.",
            state=moved.state,
            context_preserved=kept,
            session_mutated=True,
        )

    also = f", and move {moving.name} there with its conversation" if moving else ""
    return Plan(f"use the account {label} for new launches of {backend}{also}", preview, execute)
