"""What `resume` and `fork` report, and bringing a whole fleet back."""

from contextlib import ExitStack
from typing import Any, Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Result
from rostra.engine.errors import RostraError
from rostra.engine.fleet import conversation_checks
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, resume

Route = Literal["same_tab", "new_tab"]
AT_ONCE = 4
"""Agents that start together. Each takes seconds of a core."""


class Row(Struct, kw_only=True):
    """One member of `resume --all`."""

    name: str
    member_id: str
    backend: str
    session_id: str | None
    outcome: Literal["planned", "resumed", "skipped", "failed"]
    reason_code: str
    message: str
    route: Route | None = None
    context_preserved: bool = False


class Recovery(Result, kw_only=True):
    target: str | None = None
    member_id: str | None = None
    backend: str | None = None
    state: str | None = None
    pane_id: str | None = None
    session_id: str | None = None
    route: Route | None = None
    context_preserved: bool = False
    """The agent itself showed that it is in that conversation."""
    role: str | None = None
    permissions: str | None = None
    """Null: the operator's own settings of that agent."""
    account: str | None = None
    cwd: str | None = None
    argv: list[str] | None = None
    session_mutated: bool = False


def facts(member: Member) -> dict[str, Any]:
    same = ("backend", "state", "pane_id", "session_id", "role", "permissions", "account", "cwd")
    return {"target": member.name, "member_id": member.id} | {name: getattr(member, name) for name in same}


def route(before: Member, after: Member) -> Route:
    return "same_tab" if (before.server, before.pane_id) == (after.server, after.pane_id) else "new_tab"


def say_what_holds(ctx: Context, member: Member) -> None:
    """Of an agent that someone else started we know neither the flags nor the environment."""
    if member.permissions is None:
        ctx.warnings["own_permissions"] = (
            "An agent that was started outside Rostra does not get its flags or variables again: its own settings "
            "decide what it may do, and they may allow more. `resume` and `fork` take --permissions."
        )


def unconfirmed(member: Member) -> str:
    why = f" ({member.reason})" if member.reason else ""
    return (
        f"{member.name} is {member.state}{why} and has not shown its conversation yet. See `rostra attach {member.id}`."
    )


def outcome(before: Member, after: Member, *, blank: bool) -> tuple[str, str, bool]:
    """The reason code, the message, and whether its history is known to be there."""
    if blank:
        return "started_blank", f"Started {after.name} in pane {after.pane_id}, with no history.", False
    if after.session_sure and after.session_id == before.session_id:
        needs = f" It is {after.state} ({after.reason})." if after.state in ("waiting", "unknown") else ""
        return "resumed_exact_session", f"Resumed {after.name} in pane {after.pane_id}, with its history.{needs}", True
    return "resume_unconfirmed", unconfirmed(after), False


def foresee(ctx: Context, lost: list[Member], wish: resume.Wish) -> list[Row]:
    rows, taken = [], set()
    for member in lost:
        try:
            start = resume.check(ctx, member, wish)
        except RostraError as error:
            rows.append(_row(member, "skipped", error.reason_code, error.message))
            continue
        if start.launch.resume and start.launch.resume in taken:
            rows.append(_row(member, "skipped", "conversation_open", "Another member comes back in its conversation."))
            continue
        taken.add(start.launch.resume)
        say_what_holds(ctx, start.member)
        how = "with its history" if start.launch.resume else "with no history"
        rows.append(_row(member, "planned", "dry_run", f"It would come back {how}."))
    return rows


def bring_back(ctx: Context, lost: list[Member], wish: resume.Wish) -> list[Row]:
    """One that fails does not keep the others from coming back."""
    rows = []
    # One order of locks for everyone, so that two such commands cannot wait for each other.
    lost = sorted(lost, key=lambda member: (member.session_id or "", member.id))
    for first in range(0, len(lost), AT_ONCE):
        with ExitStack() as claims:
            started: list[launch.Start] = []
            for member in lost[first : first + AT_ONCE]:
                try:
                    claims.enter_context(conversation_checks.claim(ctx, member))
                    started.append(resume.begin(ctx, member, wish))
                except RostraError as error:
                    kind: Literal["failed", "skipped"] = "failed" if error.exit_code == 7 else "skipped"
                    rows.append(_row(member, kind, error.reason_code, error.message))
            rows += [_confirmed(ctx, start, wish) for start in started]
    return rows


def _confirmed(ctx: Context, start: launch.Start, wish: resume.Wish) -> Row:
    try:
        up = resume.confirm(ctx, start, wish.wait)
    except RostraError as error:
        return _row(start.member, "failed", error.reason_code, error.message)
    reason_code, message, kept = outcome(start.member, up, blank=start.launch.resume is None)
    return _row(up, "resumed", reason_code, message, route=route(start.member, up), context_preserved=kept)


def _row(member: Member, outcome: Any, reason_code: str, message: str, **more: Any) -> Row:
    ids: dict[str, Any] = {"name": member.name, "member_id": member.id, "backend": member.backend}
    return Row(**ids, session_id=member.session_id, outcome=outcome, reason_code=reason_code, message=message, **more)
