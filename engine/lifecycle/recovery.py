"""Build the receipts of `resume` and `fork`, and resume many members at once."""

from contextlib import ExitStack
from typing import Annotated, Any, Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.errors import RostraError
from rostra.engine.fleet import conversation_checks
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, resume

Route = Literal["same_tab", "new_tab"]
NewEndpoint = Annotated[bool, arg("Go on even though its history then goes to another provider. Operator only.")]
AT_ONCE = 4
"""How many agents start together. Each takes seconds of a core."""


class ResumeRow(Struct, kw_only=True):
    """The outcome for one member of `resume --all`."""

    name: str
    member_id: str
    backend: str
    session_id: str | None
    outcome: Literal["planned", "resumed", "skipped", "failed"]
    reason_code: str
    message: str
    route: Route | None = None
    context_preserved: bool = False


class RecoveryResult(Result, kw_only=True):
    target: str | None = None
    member_id: str | None = None
    backend: str | None = None
    state: str | None = None
    pane_id: str | None = None
    session_id: str | None = None
    route: Route | None = None
    context_preserved: bool = False
    """Whether the agent itself showed that it is in that conversation."""
    role: str | None = None
    permissions: str | None = None
    """The member's permissions. Null means the operator's own settings for that agent."""
    account: str | None = None
    cwd: str | None = None
    argv: list[str] | None = None
    session_mutated: bool = False


def result_fields(member: Member) -> dict[str, Any]:
    """Return the fields of a `RecoveryResult` that describe this member."""
    same = ("backend", "state", "pane_id", "session_id", "role", "permissions", "account", "cwd")
    return {"target": member.name, "member_id": member.id} | {name: getattr(member, name) for name in same}


def route_taken(before: Member, after: Member) -> Route:
    """Return whether the member came back in its old pane or in a new one."""
    return "same_tab" if (before.server, before.pane_id) == (after.server, after.pane_id) else "new_tab"


def warn_of_own_permissions(ctx: Context, member: Member) -> None:
    """Warn that an agent started outside Rostra does not get all of its flags and variables again."""
    if member.permissions is None:
        kept = "only the flags that limited its tools or sandbox" if member.start_limits else "none of its flags"
        ctx.warnings["own_permissions"] = (
            f"It was started outside Rostra. It gets {kept} and none of its variables, "
            "so it may be allowed more. `resume` and `fork` take --permissions."
        )


def unconfirmed_message(member: Member) -> str:
    why = f" ({member.reason})" if member.reason else ""
    return (
        f"{member.name} is {member.state}{why} and has not shown its conversation yet. See `rostra attach {member.id}`."
    )


def describe_resume(before: Member, after: Member, *, blank: bool) -> tuple[str, str, bool]:
    """Return a resume's reason code, its message, and whether the member is known to have its history."""
    if blank:
        return "started_blank", f"Started {after.name} {after.where}, with no history.", False
    if after.session_sure and after.session_id == before.session_id:
        needs = f" It is {after.state} ({after.reason})." if after.state in ("waiting", "unknown") else ""
        return "resumed_exact_session", f"Resumed {after.name} {after.where}, with its history.{needs}", True
    return "resume_unconfirmed", unconfirmed_message(after), False


def preview_resume_all(ctx: Context, lost: list[Member], options: resume.ResumeOptions) -> list[ResumeRow]:
    """Return what `resume_all` would do with each member, starting none."""
    rows, taken = [], set()
    for member in lost:
        try:
            start = resume.check(ctx, member, options)
        except RostraError as error:
            rows.append(_row(member, "skipped", error.reason_code, error.message))
            continue
        if start.launch.resume and start.launch.resume in taken:
            rows.append(_row(member, "skipped", "conversation_open", "Another member comes back in its conversation."))
            continue
        taken.add(start.launch.resume)
        warn_of_own_permissions(ctx, start.member)
        how = "with its history" if start.launch.resume else "with no history"
        rows.append(_row(member, "planned", "dry_run", f"It would come back {how}."))
    return rows


def resume_all(ctx: Context, lost: list[Member], options: resume.ResumeOptions) -> list[ResumeRow]:
    """Resume the members, a few at a time. One that fails does not stop the others."""
    rows = []
    # One order of locks for everyone, so that two such commands cannot wait for each other.
    lost = sorted(lost, key=lambda member: (member.session_id or "", member.id))
    for first in range(0, len(lost), AT_ONCE):
        with ExitStack() as claims:
            started: list[launch.PreparedLaunch] = []
            for member in lost[first : first + AT_ONCE]:
                try:
                    claims.enter_context(conversation_checks.lock_conversation(ctx, member))
                    started.append(resume.begin(ctx, member, options))
                except RostraError as error:
                    kind: Literal["failed", "skipped"] = "failed" if error.exit_code == 7 else "skipped"
                    rows.append(_row(member, kind, error.reason_code, error.message))
            rows += [_confirm_resume(ctx, start, options) for start in started]
    return rows


def _confirm_resume(ctx: Context, start: launch.PreparedLaunch, options: resume.ResumeOptions) -> ResumeRow:
    try:
        up = resume.confirm(ctx, start, options.wait)
    except RostraError as error:
        return _row(start.member, "failed", error.reason_code, error.message)
    reason_code, message, kept = describe_resume(start.member, up, blank=start.launch.resume is None)
    return _row(up, "resumed", reason_code, message, route=route_taken(start.member, up), context_preserved=kept)


def _row(member: Member, outcome: Any, reason_code: str, message: str, **more: Any) -> ResumeRow:
    ids: dict[str, Any] = {"name": member.name, "member_id": member.id, "backend": member.backend}
    return ResumeRow(
        **ids, session_id=member.session_id, outcome=outcome, reason_code=reason_code, message=message, **more
    )
