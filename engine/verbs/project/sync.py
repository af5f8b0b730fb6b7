import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.system import checkout
from rostra.engine.system.git import Git
from rostra.engine.system.text import escape_controls, format_count
from rostra.engine.workspace import drift, remotes, worktrees
from rostra.engine.workspace.change import changes, expectations, inspection
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.landing import advancing, attempts, pipeline, pushing
from rostra.engine.workspace.landing.local_branch import LocalBranch

MOST_LISTED = 20


class Request(Struct):
    branch: Annotated[str | None, arg("The branch; by default the one that is checked out.")] = None
    dir: Annotated[str | None, arg("A folder of the project; by default this one.", kind="path")] = None
    expect: expectations.Expect = None
    allow: inspection.Allow = []


class Synced(Result, kw_only=True):
    branch: str
    upstream: str
    ahead: int
    behind: int
    """The commits that only the branch had, and those that only its upstream had."""
    change_id: str
    """Names the commits that it pushes, which may be none."""
    text: str | None = None
    """In a dry run, those commits."""


@mutation(
    Request,
    Synced,
    OPERATOR,
    dangerous=True,
    settle=lambda ctx, request: None,
    supervised=False,
    examples=["rostra project sync -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Synced]:
    """Fetch a branch's upstream, then fast-forward the branch to it or push the branch there.

    It never merges or forces, and it leaves a checkout with uncommitted changes alone. The dry run fetches too.
    """
    project = checkout.locate(os.path.join(ctx.cwd, request.dir or "")).project
    if not checkout.is_repository(project):
        raise Refused("not_a_repository", f"{project} is not in a git repository.", next_action="none")
    git = worktrees.open_git(ctx, project)
    if not (branch := request.branch or git.branch()):
        raise Refused("no_branch", f"{project} is on no branch. Name one with --branch.")
    local, upstream = worktrees.tip(ctx, project, branch), remotes.require_upstream(git, branch)
    theirs, found = remotes.fetch_branch(ctx, project, upstream), drift.measure_drift(git, branch)
    ahead, behind = (found.ahead, found.behind) if found else (0, 0)
    if ahead and behind:
        cause = f"{branch} is {format_count(ahead, 'commit')} ahead of {upstream} and {behind} behind it."
        raise Refused(
            "branches_diverged", cause, remedy=remotes.describe_rebase(branch, upstream), next_action="rebase"
        )
    change = changes.read_change(git, Submission(project, branch, branch, local, branch), theirs)
    expectations.require_expected(ctx, git, change, request.expect)
    inspection.require_clear(ctx, git, change, inspection.inspect_change(ctx, git, change), request.allow)
    change_id = expectations.show_change(ctx, git, change)
    result = Synced(branch=branch, upstream=str(upstream), ahead=ahead, behind=behind, change_id=change_id)

    def push() -> Synced:
        pushing.send_commit(ctx, project, upstream, local, theirs)
        return replace(result, reason_code="pushed", message=f"Pushed {format_count(ahead, 'commit')} to {upstream}.")

    def advance() -> Synced:
        fetched = Submission(project, str(upstream), branch, theirs, str(upstream), own_making=True)
        with attempts.wait_for_turn(ctx, project):
            # A landing may have come first, and then this would no longer be a fast-forward.
            advancing.require_can_advance(ctx, git, branch, local, theirs)
            pipeline.run(ctx, fetched, LocalBranch(), pipeline.Options(check="merge", tries=1))
        words = f"{branch} has got {format_count(behind, 'commit')} from {upstream}."
        return replace(result, reason_code="fast_forwarded", message=words)

    if ahead:
        listed = _list_commits(git, theirs, local)
        return Plan(
            f"push {format_count(ahead, 'commit')} of {branch} to {upstream}", replace(result, text=listed), push
        )
    if behind:
        advancing.require_can_advance(ctx, git, branch, local, theirs)
        return Plan(f"fast-forward {branch} by {format_count(behind, 'commit')} from {upstream}", result, advance)
    current = replace(result, reason_code="up_to_date", message=f"{branch} is the same as {upstream}.")
    return Plan(f"change nothing, since {branch} is the same as {upstream}", result, lambda: current)


def _list_commits(git: Git, old: str, new: str) -> str:
    listed = git.run("log", f"-{MOST_LISTED}", "--format=%h %s", f"{old}..{new}", "--")
    return escape_controls(os.fsencode(listed).decode(errors="replace")).rstrip()
