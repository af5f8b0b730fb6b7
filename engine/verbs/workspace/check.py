from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import submissions
from rostra.engine.workspace import submodules
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import pipeline
from rostra.engine.workspace.lifetime import handmade


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    assignment: worktree_lookup.AssignmentOption = None
    onto: worktree_lookup.Onto = None


class Checked(Result, kw_only=True):
    name: str
    worktree: str
    target_branch: str
    validate: str | None
    """The command. Null if the project has none, and then only the merge is tried."""
    check: Literal["passed", "failed"] | None = None
    files: list[str] = []
    """Those that would change on the target."""
    output: str | None = None


@mutation(
    Request,
    Checked,
    "workspace:check",
    settle=lambda ctx, request: None,
    examples=["rostra workspace check search -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Checked]:
    """Run `validate` on a worktree's work combined with its target, and land nothing.

    Uncommitted and new files count too; for a submitted task, only its result does.
    `workspace list` shows the verdict until the work changes. A conflict or a failure exits 5.
    """
    place = worktree_lookup.find_place(ctx, request.target, request.assignment)
    asked, with_uncommitted = submissions.find_work_to_check(ctx, place, request.onto)
    name, target = asked.worktree.name, asked.target
    validate = checking.find_validate(ctx, place.project)
    if with_uncommitted:
        submodules.warn_of_edits(ctx, place.path, "not checked")
    preview = Checked(name=name, worktree=place.path, target_branch=target, validate=validate and validate.command)

    def execute() -> Checked:
        submission = asked._replace(worktree=handmade.store_worktree(ctx, asked.worktree))
        if with_uncommitted:
            submission = submissions.add_uncommitted(ctx, submission)
        try:
            combined, output = pipeline.check_submission(ctx, submission, validate)
        except Refused as error:
            failed = error.reason_code == "validate_failed"
            error.fields |= {"name": name, "worktree": place.path, "check": "failed" if failed else None}
            raise
        done = replace(preview, files=list_files(combined.files), output=output)
        if validate is None:
            message = f"{name} merges with {target}, but nothing was tested: set `validate` under [workspace]."
            return replace(done, status="warning", reason_code="no_validate", message=message)
        message = f"`validate` passed on {name} combined with {target}. Nothing was landed."
        return replace(done, reason_code="check_passed", check="passed", message=message)

    what = f"run `{validate.command}` on" if validate else "only try to merge, since no `validate` is set:"
    return Plan(f"{what} {name} combined with {target}", preview, execute)
