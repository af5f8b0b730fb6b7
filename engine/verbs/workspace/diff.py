from typing import Annotated, TypeVar

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.work.assignment import assignments
from rostra.engine.workspace import submodules, worktrees
from rostra.engine.workspace.change import diffs, inspection
from rostra.engine.workspace.checkpoint import checkpoint_history, checkpoints
from rostra.engine.workspace.file_lists import MOST_FILES, list_files
from rostra.engine.workspace.lifetime import ignored_files
from rostra.engine.workspace.worktrees import ALL_WORKTREES

T = TypeVar("T")


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    assignment: worktree_lookup.AssignmentOption = None
    path: Annotated[tuple[str, ...], arg("Only this file or folder, from the top of the repository.")] = ()
    after: Annotated[str | None, arg("The previous page's `next_cursor`.", metavar="CURSOR")] = None
    checkpoint: Annotated[int | None, arg("Only what this checkpoint changed.", metavar="N")] = None
    whole: Annotated[bool, arg("Every file and the whole patch, up to 64 MiB, in place of one page.")] = False
    context: Annotated[int, arg("Unchanged lines around each change.", metavar="N")] = diffs.CONTEXT_LINES
    unless: Annotated[str | None, arg("An earlier `revision`: show nothing if it still holds.", metavar="REV")] = None


class Changes(Result, kw_only=True):
    worktree: str
    assignment_id: str | None
    base: str
    """The commit that it is compared with. Where that is a trial merge or a checkpoint, your repository lacks it."""
    result: str | None
    """The submitted commit or the checkpoint that is shown; null when it is the files as they are now."""
    files: list[diffs.ChangedFile]
    file_count: int
    text: str
    next_cursor: str | None
    has_more: bool
    truncated: bool
    """Whether `files` or the patch was cut at its limit. Narrow the diff with `path`."""
    revision: str = ""
    """Changes whenever the diff does."""
    unchanged: bool = False
    """Whether `unless` named the current revision, so that `files` and `text` were left empty."""
    change_id: str | None = None
    """Names the whole change, for `--expect`. Null for a checkpoint, the main checkout and a landed result."""
    ignored_sources: list[str] = []
    """New source files that git ignores, so that they will not land."""
    findings: list[inspection.Finding] = []
    """What would stop it from being committed, landed or pushed. Only the first page has these."""


@query(
    Request,
    Changes,
    "workspace:read",
    columns={"files": ("status", "added", "removed", "path")},
    examples=["rostra workspace diff billing", "rostra workspace diff --assignment as-01J --path src"],
)
def verb(ctx: Context, request: Request) -> Changes:
    """Show what a member or an assignment has changed, including uncommitted and new files.

    For a submitted assignment, show the submitted commit: exactly what would be integrated.
    """
    place = worktree_lookup.find_place(ctx, request.target, request.assignment)
    held = place.assignment
    fixed = held and (held.kind == "review" or (request.assignment and held.state in ("submitted", "closed")))
    result = held.result if held and fixed else None
    owner = assignments.get(ctx, held.reviews) if held and held.reviews else held
    work = (owner and ALL_WORKTREES.get(ctx.store, owner.worktree_id)) or place.worktree
    paths = [path for path in request.path if path]
    extent = diffs.Extent(
        paths, request.after, request.whole, request.unless, ctx.page_bytes, min(request.context, 10**9)
    )
    ignored = list[str]()
    if request.checkpoint is None:
        diff = diffs.read_diff(ctx, place.project if result else place.path, work, result, extent)
        if not result:
            submodules.warn_of_edits(ctx, place.path, "not shown")
            if work and not request.after:
                ignored = ignored_files.warn_of_sources(ctx, work)
    else:
        point = checkpoints.find_checkpoint(ctx, own := worktree_lookup.require_worktree(place), request.checkpoint)
        diff, result = checkpoint_history.read_diff(ctx, own, point, extent), point.commit

    def shorten(items: list[T]) -> list[T]:
        """Return the start of a list. One for an agent leaves most of the answer to the patch."""
        if ctx.page_bytes < limits.PAGE_BYTES:
            return pages.take_items(items, ctx.page_bytes // 8)
        return items[:MOST_FILES]

    files, unchanged = diff.files if request.whole else shorten(diff.files), diff.revision == request.unless
    diffs.mark_generated(git := worktrees.open_git(ctx, place.project), files)
    since = f" since {diff.base[:12]}" if git.resolve(diff.base) else ""
    more = f" There is more: add --after {diff.next_cursor}." if diff.next_cursor else ""
    truncated = diff.truncated or len(diff.files) > len(files)
    cut = f" Only {len(files)} are listed." if truncated else ""
    cut = " It is too large to show whole; narrow it with --path." if diff.truncated else cut
    named = f" This is the change {diff.change_id}." if diff.change_id and diff.files else ""
    message = f"{format_count(len(diff.files), 'file')} changed{since}.{named}{more}{cut}"
    inspection.warn_of_findings(ctx, diff.findings)
    return Changes(
        message="The diff is still the same." if unchanged else message,
        worktree=place.path,
        assignment_id=held.id if held else None,
        base=diff.base,
        result=result,
        files=files,
        file_count=len(diff.files),
        text=diff.text,
        next_cursor=diff.next_cursor,
        has_more=diff.next_cursor is not None,
        truncated=truncated,
        revision=diff.revision,
        unchanged=unchanged,
        change_id=diff.change_id,
        ignored_sources=shorten(list_files(ignored)),
        findings=shorten(diff.findings),
    )
