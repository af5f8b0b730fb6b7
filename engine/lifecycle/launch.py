"""Start a member's agent in a pane: call `new_member`, then `prepare` for the checks, then `start`."""

import json
import os
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from rostra.engine.backends.values import Command, Launch, McpServer
from rostra.engine.context import Context, environment, identity
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.attachments import Image
from rostra.engine.errors import NotFound, Refused, Unavailable, Usage
from rostra.engine.fleet import account_registry, member_folders, members, observe, preview, state_rules, targets
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.hosts import places
from rostra.engine.lifecycle import presets, remote_start, sandboxing
from rostra.engine.store import events
from rostra.engine.system import launcher, mcp_relay
from rostra.engine.system.files import make_private_folder, write_private
from rostra.engine.system.ids import new_id
from rostra.engine.system.redaction import redact
from rostra.engine.workspace import own_paths, turns
from rostra.engine.workspace.checkpoint import checkpoint_timing
from rostra.engine.workspace.lifetime import pending_setup, removed

WAIT_SECONDS = 60.0
MCP = McpServer("rostra", mcp_relay.command(), environment.FOR_MCP)


Admit = Callable[[Context, Member], None]
"""Counts a new member against its run's limits, or refuses it, in the transaction that stores it."""


class PreparedLaunch(NamedTuple):
    """A launch that has passed its checks and is ready for `start`."""

    member: Member
    launch: Launch
    command: Command
    prompt: str | None
    admit: Admit | None = None
    images: Sequence[Image] = ()
    """What goes with the prompt."""

    @property
    def argv(self) -> list[str]:
        """Return the agent's command, with a placeholder for the prompt."""
        text, argv = self.launch.prompt, self.command.argv
        if not (text and self.command.carries_prompt):
            return argv
        last = max(index for index, word in enumerate(argv) if text in word)
        return [*argv[:last], argv[last].rpartition(text)[0] + "<prompt>", *argv[last + 1 :]]


def new_member(ctx: Context, *, name: str, backend: str, cwd: str, project: str, **fields: Any) -> Member:
    """Build a member without storing it. `fields` are further fields of `Member`.

    With no `account` and no `home`, it gets the chosen account.
    """
    member_id = fields.pop("id", None) or new_id("mb")
    if fields.get("place"):
        if fields.get("account"):
            raise Usage("invalid_arguments", "--account does not go with --on: a member uses the login that is there.")
        fields["home"] = ctx.path("records", member_id)
    elif not fields.get("home"):
        fields |= account_registry.launch_fields(ctx, backend, fields.get("account"))
    targets.check_name(ctx, name, project)
    now = time.time()
    defaults: dict[str, Any] = {
        "permissions": "workspace-write",
        "parent_id": ctx.caller and ctx.caller.id,
        "socket": ctx.socket,
    }
    return Member(
        id=member_id,
        name=name,
        backend=backend,
        origin="spawned",
        project=project,
        cwd=cwd,
        named=True,
        created_at=now,
        state_since=now,
        **defaults | fields,
    )


def store_member(ctx: Context, member: Member) -> None:
    """Store a new member. `start` does this itself; call it earlier to share a transaction with a claim.

    Hold the member's lock from here until `start`, or the member counts as lost.
    """
    with ctx.store.transaction():
        targets.check_name(ctx, member.name, member.project)
        if member.place and member.permissions != "read-only":
            places.require_room(ctx, member.place)
        members.add(ctx.store, member)
        ids = {"run_id": member.run_id, "member_id": member.id, "task_id": member.task_id}
        events.record(ctx.store, "member.created", **ids, name=member.name, backend=member.backend, role=member.role)


def prepare(
    ctx: Context,
    member: Member,
    *,
    model: str | None = None,
    prompt: str | None = None,
    images: Sequence[Image] = (),
    resume: str | None = None,
    fork: bool = False,
    admit: Admit | None = None,
    tools: bool = True,
    **given: Any,
) -> PreparedLaunch:
    """Check a launch and build its command, changing nothing.

    `prompt` must have been through `prompt_queue.normalize_prompt` or `text.visible`. `given` are fields of `Launch`.
    """
    backend = ctx.backend(member.backend)
    if member.place and member.permissions == "own":
        # The settings there are not the user's own, and may allow more.
        member = replace(member, permissions="interactive")
    launch = Launch(
        name="" if member.standby else member.name,
        cwd=member.cwd,
        env=_environment(ctx, member),
        folder=member_folders.folder(ctx, member),
        permissions=None if member.permissions == "own" else member.permissions,
        model=model,
        prompt=prompt and backend.as_text(prompt),
        resume=resume,
        fork=fork,
        mcp=MCP if tools else None,
        start_limits=() if member.permissions else member.start_limits,
        usual_home=backend.home(ctx.env) if backend.logins and _is_elsewhere(ctx, member) else None,
    )
    launch = replace(presets.apply_preset(ctx, member, launch), **given)
    if member.place:
        # This refuses an agent that cannot run there. Its command is built on that machine.
        backend.export_rules(launch)
        return PreparedLaunch(member, launch, Command(argv=[backend.program]), prompt, admit, images)
    if resume:
        _require_same_endpoint(member, backend.read_endpoint(launch.env))
    launch, unmet, _ = sandboxing.choose_sandbox(ctx, backend, launch, for_task=bool(member.task_id or member.is_guest))
    command = backend.command(launch)
    for problem in (*backend.find_limiting_settings(launch), *unmet):
        said = f"{problem.message} {problem.remedy}"
        for home in filter(None, (backend.home(launch.env), launch.usual_home)):
            said = said.replace(home + os.sep, f"<home of {account_registry.label_of(ctx, backend.name, home)}>/")
        ctx.warnings[problem.name] = said
    if launch.usual_home and not member.is_guest:
        account_registry.warn_of_api_key(ctx, backend.name)
    for program, hint in ((command.argv[0], backend.install_hint), ("tmux", "apt install tmux, or brew install tmux")):
        if shutil.which(program, path=launch.env.get("PATH")) is None:
            how = f" Install it with: {hint}" if hint else ""
            raise Unavailable("program_missing", f"`{program}` is not on PATH.{how}", next_action="install_program")
    return PreparedLaunch(member, launch, command, prompt, admit, images)


def _require_same_endpoint(member: Member, now: dict[str, str]) -> None:
    """Refuse to send a conversation's history to another provider than the one that has had it."""
    then = now if member.endpoint is None else member.endpoint
    if differing := sorted(name for name in now | then if now.get(name) != then.get(name)):
        cause = (
            f"{member.name} ran with another {' and '.join(differing)}, so its history would go to another provider."
        )
        remedy = "Start Rostra with the same setting, or add --new-endpoint to `resume` or `fork`."
        raise Refused("endpoint_differs", cause, remedy=remedy, next_action="fix_configuration")


def _environment(ctx: Context, member: Member) -> dict[str, str]:
    """Return the agent's environment. A member keeps its home, even if the operator's environment now names another."""
    own = own_paths.build_variables(ctx, member.cwd) | member.env
    if not _is_elsewhere(ctx, member):
        return ctx.env | own
    return account_registry.build_environment(ctx, member.backend, member.home) | own


def _is_elsewhere(ctx: Context, member: Member) -> bool:
    """Return whether the member's home is not the one that the operator's own agent uses."""
    usual = ctx.backend(member.backend).home(ctx.env | member.env)
    return bool(member.home) and not member.place and os.path.realpath(usual) != os.path.realpath(member.home)


def new_token() -> str:
    return f"rostra_tk_{secrets.token_urlsafe(32)}"


def start(ctx: Context, plan: PreparedLaunch, wait: float = WAIT_SECONDS) -> Member:
    """Start the agent, in its old pane if that is still there, and wait until it is up or has failed."""
    if not os.path.isdir(plan.member.cwd):
        raise NotFound("folder_missing", f"The folder {plan.member.cwd} does not exist.")
    removed.require_not_moving(ctx, plan.member.cwd)
    if worktree := turns.find_worktree(ctx, plan.member):
        pending_setup.warn_if_pending(ctx, worktree)
    with ctx.locks.hold(members.lock_name(plan.member.id), what=plan.member.name):
        checkpoint_timing.prepare_for_turn(ctx, plan.member)
        if plan.member.place:
            member = remote_start.start_guest(ctx, _store_launch(ctx, plan, _mark_starting(ctx, plan)), plan.launch)
        else:
            member = _open_pane(ctx, plan)
    return wait_until_up(ctx, member, wait)


def _open_pane(ctx: Context, plan: PreparedLaunch) -> Member:
    command, outside = complete_command(ctx, plan.member, plan.launch, plan.command)
    tmux = ctx.tmux()
    old = state_rules.own_pane(plan.member, tmux.panes())
    member = _record_launch(ctx, plan._replace(command=command), outside)
    argv = launcher.command(member_folders.launch_file_path(ctx, member))
    if old and old.dead:
        tmux.respawn(old, member.cwd, argv)
        pane_id = old.id
    else:
        size = (ctx.config.tmux.width, ctx.config.tmux.height)
        pane_id = tmux.open_window(session_name(member.project), member.name, member.cwd, argv, size)
    if pane := tmux.panes().get(pane_id):
        members.set_pane(ctx.store, member, pane.server, pane.id, pane.pid)
    return member


def complete_command(ctx: Context, member: Member, launch: Launch, command: Command) -> tuple[Command, str | None]:
    """Add the user's rules and the sandbox to a command, and write its files. See `sandboxing.confine_command`."""
    backend = ctx.backend(member.backend)
    backend.prepare(launch)
    make_private_folder(launch.folder)
    command, outside = sandboxing.confine_command(ctx, backend, launch, backend.add_user_rules(launch, command))
    for path, text in command.files.items():
        write_private(path, text)
    return command, outside


def session_name(project: str) -> str:
    """Return the name of a project's tmux session.

    It avoids `.` and `:`, which tmux rewrites, and ends in a hash, since two projects may have the same folder name.
    """
    stem = re.sub(r"[^A-Za-z0-9_-]+", "-", os.path.basename(project))[:30]
    return f"rostra-{stem}-{zlib.crc32(os.fsencode(project)) & 0xFFFF:04x}"


def _mark_starting(ctx: Context, plan: PreparedLaunch) -> Member:
    """Return the member as it is when its next launch begins."""
    now, resumed = time.time(), None if plan.launch.fork else plan.launch.resume
    return replace(
        plan.member,
        **dict.fromkeys(
            ("server", "pane_id", "pane_pid", "pid", "started", "exit_code", "reason", "reason_code", "load")
        ),
        started_at=None,
        background_id=None,
        launch=plan.member.launch + 1,
        socket=ctx.socket,
        session_id=plan.command.session_id or resumed,
        session_sure=False,
        adopted=False,
        stopped=False,
        asleep=False,
        state="starting",
        blocker="starting",
        state_since=now,
        looked_at=now,
    )


def _record_launch(ctx: Context, plan: PreparedLaunch, outside: str | None) -> Member:
    """Write the launcher's files and store the member as starting, before any pane is opened."""
    token, backend = new_token(), ctx.backend(plan.member.backend)
    known_as = plan.launch.name or plan.member.id
    env = plan.launch.env | plan.command.env | {identity.TOKEN_VARIABLE: token, "ROSTRA_MEMBER": known_as}
    member = replace(
        _mark_starting(ctx, plan),
        home=backend.home(env),
        endpoint=backend.read_endpoint(plan.launch.env),
        token_hash=identity.token_hash(token),
    )
    if plan.command.mcp_env_file:
        write_private(plan.command.mcp_env_file, json.dumps({name: env[name] for name in MCP.env_names if name in env}))
    order = {"argv": plan.command.argv, "env": env, "cwd": member.cwd, "tmux": shutil.which("tmux"), "outside": outside}
    write_private(member_folders.launch_file_path(ctx, member), json.dumps(order))
    try:
        return _store_launch(ctx, plan, member)
    except Exception:
        os.unlink(member_folders.launch_file_path(ctx, member))
        raise


def _store_launch(ctx: Context, plan: PreparedLaunch, member: Member) -> Member:
    """Store a member that is starting, with its first prompt and the operator's environment."""
    write_private(environment.saved_path(ctx, member.id), json.dumps(ctx.env))
    with ctx.store.transaction():
        if MEMBERS.get(ctx.store, member.id) is None:
            if plan.admit:
                plan.admit(ctx, member)
            store_member(ctx, member)
        else:
            members.record_launch(ctx.store, member)
        if plan.prompt:
            item = prompt_queue.enqueue(ctx, member, plan.prompt, images=plan.images)
            if plan.command.carries_prompt:
                prompt_queue.mark_sent(ctx, prompt_queue.mark_typing(ctx, item, member, member.session_id))
    return member


def wait_until_up(ctx: Context, member: Member, wait: float) -> Member:
    """Wait up to `wait` seconds for the agent to start, and return the member as last seen. Raise if it has ended."""
    deadline = time.monotonic() + wait
    while True:
        member = observe.look_at_member(ctx, member.id).member
        if member.ended:
            output = last_output(ctx, member)
            last = f" Its last words: {output.splitlines()[-1].strip()[:200]}" if output else ""
            raise Unavailable(
                "launch_failed",
                f"{member.name} ended as it started ({member.reason}).{last}",
                next_action="inspect_output",
                member_id=member.id,
                exit_code=member.exit_code,
                output=output,
            )
        if member.state not in ("starting", "unknown") or time.monotonic() >= deadline:
            return member
        ctx.progress(f"Starting {member.name}")
        time.sleep(0.05 if time.time() - member.state_since < 3 else 0.2)


def last_output(ctx: Context, member: Member) -> str:
    """Return the last lines of the member's pane, redacted."""
    if member.place:
        screen = preview.capture(ctx, member)
    else:
        pane = state_rules.own_pane(member, (tmux := ctx.tmux(member.socket)).panes())
        screen = tmux.history(pane.id, 50) if pane else None
    lines = [line for line in (screen.lines if screen else ()) if line and not line.startswith("Pane is dead")]
    return redact("\n".join(lines[-20:]))
