"""Describes the caller to itself, for `whoami` and `prime`."""

from typing import Any, Literal

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Result
from rostra.engine.work.assignment import assignments
from rostra.engine.work.run.runs import Run


class Identity(Result, kw_only=True):
    kind: Literal["operator", "member"]
    name: str
    project: str
    run_id: str | None
    run_state: str | None
    member_id: str | None = None
    role: str | None = None
    backend: str | None = None
    permissions: str | None = None
    capabilities: tuple[str, ...] = ()
    """Empty for the operator, who needs none."""
    task_id: str | None = None
    assignment_id: str | None = None
    assignment_state: str | None = None
    worktree: str | None = None


def identity_fields(ctx: Context, run: Run | None) -> dict[str, Any]:
    """Return the fields of the caller's `Identity`."""
    known = {"project": ctx.project, "run_id": run and run.id, "run_state": run and run.state}
    if (member := ctx.caller) is None:
        return {**known, "kind": OPERATOR, "name": OPERATOR, "message": f"You are the operator, in {ctx.project}."}
    own = assignments.of_member(ctx, member.id)
    role = f"with the role {member.role}" if member.role else "a member without a role"
    task = f" Your assignment {own.id}, for the task {own.task_id}, is {own.state}." if own else ""
    return {
        **known,
        **{
            name: getattr(member, name)
            for name in ("name", "role", "backend", "permissions", "capabilities", "task_id")
        },
        "kind": "member",
        "member_id": member.id,
        "assignment_id": own and own.id,
        "assignment_state": own and own.state,
        "worktree": own and own.worktree,
        "message": f"You are {member.name}, {role}.{task}",
    }


def allowed_verbs(ctx: Context) -> list[str]:
    """Return the names of the verbs that the caller may use. For the operator, this imports no verb."""
    if ctx.caller is None:
        return ctx.catalog.verb_names()
    return [
        verb.name for verb in ctx.catalog.load_all() if ctx.may(verb.capability) and not verb.options.get("terminal")
    ]
