"""Finds out beforehand what would hold the autopilot up in the night."""

import shutil
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rostra.engine import VERSION, backends
from rostra.engine.backends.values import Launch, Permissions
from rostra.engine.config import layers
from rostra.engine.config.layers import Policy
from rostra.engine.context import Context
from rostra.engine.context.identity import has_capability
from rostra.engine.drive import backend_choice, budgets, steps, target_check
from rostra.engine.drive.backend_choice import Candidate
from rostra.engine.drive.worker_steps import REVIEWER
from rostra.engine.errors import Refused, Unavailable, join_sentences
from rostra.engine.fleet import account_registry
from rostra.engine.forge import addresses
from rostra.engine.history import prices
from rostra.engine.hosts import places
from rostra.engine.lifecycle import sandboxing
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import format_count
from rostra.engine.work.run import runs
from rostra.engine.work.run.drives import Drive
from rostra.engine.work.spawn import spawning
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace import confinement, remotes, worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.checks.checking import ValidateCommand
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing import advancing
from rostra.engine.workspace.remote import sending

VALIDATE_SECONDS = 60
"""How long a dry run waits for `validate`."""


class Check(Struct):
    check: Literal[
        "place",
        "agent",
        "login",
        "trust",
        "sandbox",
        "budget",
        "limit",
        "review",
        "tasks",
        "service",
        "target",
        "forge",
        "checkout",
    ]
    status: Literal["ok", "warning"]
    message: str


def run_checks(ctx: Context, drive: Drive, policy: Policy, tasks: list[Task], *, on_branch: bool) -> list[Check]:
    """Check the agents that the tasks would get. Refuse a review or a budget that cannot work.

    With `on_branch`, results land on a night's own branch, so the operator's checkout is not in the way.
    """
    found: list[Check] = []
    elsewhere: dict[tuple[str, str], None] = {}
    for role, backend, model, project in dict.fromkeys(_list_uses(drive, policy, tasks)):
        if backend:
            spawning.require_backend(role, policy.roles[role], backend)
        allowed = policy.roles[role].backends
        named = [backend] if backend else allowed
        if drive.places:
            seats = backend_choice.list_remote_candidates(ctx, named)
        else:
            seats = backend_choice.list_candidates(ctx, named, project)
        if not seats:
            found.append(Check("agent", "warning", f"No agent that the role {role} may use is set up."))
        for seat in seats:
            usual = seat.left.backend == (allowed[0] if allowed else backends.DEFAULT)
            job = "review results" if role == REVIEWER else "work on tasks"
            found.append(Check("agent", "ok", f"{seat.left.backend} {'may' if seats[1:] else 'will'} {job}."))
            if drive.places:
                elsewhere[project, seat.left.backend] = None
            else:
                found += _check_agent(ctx, seat, project)
                found += _check_sandbox(ctx, seat, project, policy.roles[role].permissions)
            found += _check_price(
                ctx, policy, seat.left.backend, model or (policy.roles[role].model if usual else None)
            )
    found += (each for place in drive.places for each in _check_place(ctx, place, list(elsewhere)))
    for project in () if drive.places else {task.project for task in tasks}:
        if (workspace := layers.workspace_settings(ctx.store, project)[0]).setup or workspace.validate:
            confinement.require_sandbox(ctx, "`setup` and `validate`")
    found += () if on_branch else _check_landing(ctx, drive, policy, {task.project for task in tasks})
    limits = ", ".join(f"{name} = {most:.10g}" for name, most in budgets.list_budgets(policy.drive).items())
    found.append(Check("budget", "ok", f"The budgets are {limits}." if limits else "No budget is set in [drive]."))
    return [each for place, each in enumerate(found) if each not in found[:place]]


def _check_place(ctx: Context, place: str, uses: list[tuple[str, str]]) -> Iterator[Check]:
    """Check a cluster or host for these projects and backends. Only a dry run starts a pod, and asks there."""
    try:
        places.require_usable(ctx, place)
    except Unavailable as error:
        # Our own workers may fill it, and they go once their tasks close.
        if error.reason_code != "quota_full" or not places.count_workers(ctx)[place]:
            raise
        yield Check("place", "warning", error.message)
        return
    if (cluster := ctx.config.clusters.get(place)) and cluster.workers:
        yield Check("limit", "ok", f"{place} takes {format_count(cluster.workers, 'worker')} at most.")
    for project, name in uses:
        sending.require_sendable(ctx, project, "HEAD")
        ctx.backend(name).export_rules(Launch(name="check", cwd=project, env=ctx.env, folder=project))
        if not places.sends_copies(ctx, place) and (lacking := sorted(copied_files.list_sources(ctx, project))):
            yield Check(
                "place", "warning", f"Members on {place} get no {name_files(lacking)}, since `copy` is off there."
            )
    if not (ctx.dry_run and uses):
        return
    with places.open_lease(ctx, new_id("ck"), place, "preflight") as lease:
        found = sending.survey(ctx, lease, uses[0][0], sorted({name for _, name in uses}), thorough=True)
    yield Check("place", "ok", f"{place} answers with Rostra {VERSION}.")
    yield from (Check("agent", "warning", f"On {place}: {words}") for words in found.problems)
    for name, agent in found.agents.items():
        who = " ".join(filter(None, (name, agent.version, "on", place)))
        if agent.logged_in is False:
            yield Check("login", "warning", f"{who} shows no login and no key.")
        else:
            yield Check("login", "ok", f"{who} is {'ready' if agent.logged_in else 'installed'}.")


def _check_landing(ctx: Context, drive: Drive, policy: Policy, projects: set[str]) -> Iterator[Check]:
    """Check that pull requests can be opened or, if results land here, that the target can move."""
    for project in runs.projects(ctx, drive.run_id):
        if project.root not in projects or not project.target:
            continue
        project.target = project.based_on or project.target
        if policy.drive.land == "local":
            remotes.warn_if_behind(ctx, project.root, project.target, ask=True)
            yield from _check_checkout(ctx, project.root, project.target)
            continue
        upstream = remotes.require_upstream(worktrees.open_git(ctx, project.root), project.target)
        address = addresses.require_address(ctx, project.root, upstream.remote)
        addresses.connect(ctx, address).read_id(address)
        remotes.read_tip(ctx, project.root, upstream)
        who = "The autopilot merges" if policy.drive.merge else "You merge"
        yield Check("forge", "ok", f"Results become pull requests of {address.full_name}. {who} them.")


def _check_checkout(ctx: Context, project: str, target: str) -> Iterator[Check]:
    git = worktrees.open_git(ctx, project)
    if not (tip := git.resolve(f"refs/heads/{target}")):
        yield Check("checkout", "warning", f"{project} has no branch {target}. See `rostra run reload --target`.")
        return
    try:
        advancing.require_can_advance(ctx, git, target, tip, tip)
    except Refused as error:
        if error.reason_code != "target_moved":
            yield Check("checkout", "warning", f"No result can land on {target} for now. {error.message}")


def _list_uses(drive: Drive, policy: Policy, tasks: list[Task]) -> Iterator[tuple[str, str | None, str | None, str]]:
    """Yield the role, backend, model and project of each member that would be started."""
    reviewer = policy.roles.get(REVIEWER)
    fit = (
        reviewer and reviewer.permissions == "read-only" and has_capability(reviewer.capabilities, "assignment:finish")
    )
    if policy.drive.review and not fit:
        raise Refused("role_unfit", f"[drive] review needs a read-only role `{REVIEWER}` that may call `finish`.")
    for task in tasks:
        yield drive.role, task.backend or drive.backend, task.model, task.project
        if policy.drive.review:
            yield REVIEWER, None, None, task.project


def _check_agent(ctx: Context, seat: Candidate, project: str) -> Iterator[Check]:
    backend = ctx.backend(seat.left.backend)
    who = f"{backend.name}:{seat.account}" if seat.account else backend.name
    if not shutil.which(backend.program, path=ctx.env.get("PATH")):
        yield Check("agent", "warning", f"`{backend.program}` is not on PATH. {backend.install_hint}".strip())
        return
    if seat.left.capacity == "EMPTY":
        yield Check("login", "warning", f"{who} is at its usage limit.")
    if not seat.logged_in:
        yield Check("login", "warning", f"{who} shows no login. Unless it has a key, see `rostra auth login`.")
    elif seat.account:
        yield Check("login", "ok", f"{who} is logged in.")
    if not seat.trusts:
        way = f"Start `{backend.program}` there once, and accept."
        yield Check("trust", "warning", f"{who} does not trust {project}, so it would wait at a dialog. {way}")
    elif seat.account:
        yield Check("trust", "ok", f"{who} trusts {project}.")


def _check_sandbox(ctx: Context, seat: Candidate, project: str, permissions: Permissions) -> Iterator[Check]:
    backend = ctx.backend(seat.left.backend)
    env, usual = ctx.env, None
    if seat.account:
        env = account_registry.build_environment(
            ctx, backend.name, account_registry.get(ctx, backend.name, seat.account).home
        )
        usual = backend.home(ctx.env)
    profile = None if permissions == "own" else permissions
    start = Launch(name="check", cwd=project, env=env, folder=project, permissions=profile, usual_home=usual)
    start, problems, lacking = sandboxing.choose_sandbox(ctx, backend, start, for_task=True)
    if lacking and backend.would_ask(start):
        remedy = join_sentences(lacking.remedy, confinement.TURN_OFF)
        cause = f"{lacking.message} It would then stop to ask."
        raise Unavailable("no_sandbox", cause, remedy=remedy, next_action="install_program")
    yield from (Check("sandbox", "warning", f"{each.message} {each.remedy}".strip()) for each in problems)
    if start.sandbox and not problems:
        folders = "the package caches" if ctx.config.sandbox.writable is None else "[sandbox] writable"
        places = f"its worktree, temporary files and {folders}"
        network = "the network" if start.sandbox.network else "no network"
        yield Check("sandbox", "ok", f"{backend.name} can write only to {places}, and has {network}.")
    elif not problems and permissions != "read-only":
        unasked = permissions == "workspace-write" and backend.has_sandbox
        words = "acts without asking, and [sandbox] is off" if unasked else "runs as you have set it up, unconfined"
        yield Check("sandbox", "warning" if unasked else "ok", f"{backend.name} {words}.")


def _check_price(ctx: Context, policy: Policy, backend: str, model: str | None) -> Iterator[Check]:
    settings = policy.drive
    money = settings.task_usd or settings.run_usd
    if (money or settings.task_tokens or settings.run_tokens) and not prices.counts_tokens(ctx, backend):
        cause = f"Rostra cannot read what {backend} uses, so a budget in money or tokens cannot be kept."
        message = f"{cause} Use minutes, or leave it out of the `backends` of the workers' and the reviewers' roles."
        raise Refused("unpriced_model", message, next_action="fix_configuration")
    if not money or prices.vendor_gives_cost(ctx, backend):
        return
    if model is None:
        words = f"{backend} chooses its own model. If that has no price, the run stops after its first call."
        yield Check("budget", "warning", words)
    elif not prices.has_price(ctx, model):
        raise Refused("unpriced_model", budgets.describe_unpriced(model), next_action="fix_configuration")


def check_targets(ctx: Context, run_id: str, projects: list[str]) -> Iterator[Check]:
    """Run `validate` on each project's target, unless the autopilot has seen that very commit pass."""
    ctx.unattended = True
    for project in projects:
        if not (tip := target_check.find_tip(ctx, run_id, project)):
            continue
        check = target_check.find_latest(ctx, run_id, project)
        if not (check and check.passed and check.target_commit == tip):
            command, seconds = steps.require_validate(ctx, project)
            check = checking.run_validate(
                ctx, project, tip, ValidateCommand(command, min(seconds, VALIDATE_SECONDS)), on=ctx.check_places
            )
            check.target_commit = tip
        if check.passed:
            yield Check("target", "ok", f"The target of {project} passes `validate`, in {check.seconds:.0f} s.")
        elif check.seconds >= VALIDATE_SECONDS:
            words = (
                f"`validate` gave no verdict on {project} in {VALIDATE_SECONDS} s. It runs in full before any spawn."
            )
            yield Check("target", "warning", words)
        else:
            yield Check("target", "warning", target_check.describe_failure(check))
