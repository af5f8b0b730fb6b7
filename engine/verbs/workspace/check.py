from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import submissions
from rostra.engine.workspace import submodules, worktrees
from rostra.engine.workspace.change import changes, expectations, snapshots
from rostra.engine.workspace.change.expectations import Expect
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import pipeline
from rostra.engine.workspace.landing.pipeline import Options


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    assignment: worktree_lookup.AssignmentOption = None
    onto: worktree_lookup.Onto = None
    expect: Expect = None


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
    change_id: str | None = None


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
    It always runs. A landing of the same files then does not run it again.
    """
    place = worktree_lookup.find_place(ctx, request.target, request.assignment)
    asked = submissions.find_work_to_check(ctx, place, request.onto)
    name, target, validate = asked.name, asked.target, checking.find_validate(ctx, place.project)
    if asked.with_files:
        submodules.warn_of_edits(ctx, place.path, "not checked")
    preview = Checked(name=name, worktree=place.path, target_branch=target, validate=validate and validate.command)

    def execute() -> Checked:
        submission, about = submissions.store_worktree(ctx, asked), {"name": name, "worktree": place.path}
        try:
            prepared, verdict = pipeline.try_out(ctx, submission, Options(request.expect, again=True))
            about["change_id"] = prepared.change.id
            with pipeline.add_remedy(ctx, submission):
                if verdict:
                    verdict.require_passed()
        except Refused as error:
            raise error.restate(**about, check="failed" if error.reason_code == "validate_failed" else None) from None
        done = replace(preview, files=list_files(prepared.files), change_id=prepared.change.id)
        if verdict is None:
            message = f"{name} merges with {target}, but nothing was tested: set `validate` under [workspace]."
            return replace(done, status="warning", reason_code="no_validate", message=message)
        message = f"`validate` passed on {name} combined with {target}. Nothing was landed."
        return replace(done, reason_code="check_passed", check="passed", output=verdict.output, message=message)

    if not ctx.dry_run:
        return Plan.skip_preview(execute)
    with snapshots.scratch_git(worktrees.open_git(ctx, place.project)) as (git, _):
        expectations.require_expected(ctx, git, change := changes.read_change(git, asked), request.expect)
        preview.change_id = expectations.show_change(ctx, git, change)
    what = f"run `{validate.command}` on" if validate else "only try to merge, since no `validate` is set:"
    return Plan(f"{what} {name} combined with {target}", preview, execute)
