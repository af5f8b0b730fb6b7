"""What a caller is told about itself."""

from typing import Any, Literal

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Result
from rostra.engine.work import assignments
from rostra.engine.work.runs import Run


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


def facts(ctx: Context, run: Run | None) -> dict[str, Any]:
    """The fields of an `Identity`."""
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


def verbs(ctx: Context) -> list[str]:
    """The names of those that the caller may use. The operator's need no verb to be imported."""
    if ctx.caller is None:
        return ctx.catalog.names()
    return [
        verb.name for verb in ctx.catalog.everything() if ctx.may(verb.capability) and not verb.options.get("terminal")
    ]
