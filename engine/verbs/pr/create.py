from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.drive import report, report_text
from rostra.engine.errors import Refused, Usage, join_sentences
from rostra.engine.forge import addresses, description, opening, records, tending
from rostra.engine.forge.base import PullFacts
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing, submissions, wrapping_up
from rostra.engine.work.run import night_branch, runs
from rostra.engine.workspace import remotes, turns
from rostra.engine.workspace.change.expectations import Expect
from rostra.engine.workspace.change.inspection import Allow
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import pipeline
from rostra.engine.workspace.landing.pipeline import Options, Prepared
from rostra.engine.workspace.landing.remote_branch import CheckFirst, RemoteDestination, refuse_empty


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    assignment: worktree_lookup.AssignmentOption = None
    title: Annotated[str | None, arg("Its title; by default from its task, its first commit or its prompt.")] = None
    body: Annotated[str | None, arg("Its body; by default from its commits.", file=True, kind="prose")] = None
    commit: Annotated[
        bool, arg("First commit its uncommitted files. A first commit gets the title as its message.")
    ] = False
    draft: Annotated[bool, arg("Open it as a draft.")] = False
    tend: Annotated[bool, arg("Pass failed checks, comments and conflicts to its member, and push the fixes.")] = False
    no_tend: Annotated[bool, arg("Stop tending the pull request that is open, and push nothing.")] = False
    check: CheckFirst = None
    expect: Expect = None
    allow: Allow = []


class Opened(Result, kw_only=True):
    name: str
    number: int | None = None
    url: str | None = None
    title: str
    body: str
    repository: str
    branch: str
    base: str
    commit: str
    change_id: str | None = None
    files: list[str] = []
    remarks: str = ""
    """In a dry run, its warnings and what is withheld, without the sentence on what it would do."""
    pushed: bool = False
    """Whether this work was on the remote already."""
    commit_message: str | None = None
    """With --commit, the message of the commit that is made first."""
    withheld: list[str] = []
    """Files of which a commit held a version that is not pushed."""
    draft: bool
    tended: bool
    created: bool = False
    """False if it was open already. Its title and body then stay as they are."""


@mutation(
    Request,
    Opened,
    "forge:create",
    settle=lambda ctx, request: None,
    examples=["rostra pr create search", "rostra pr create search --tend -x", "rostra pr create --body-file pr.md -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Opened]:
    """Push a worktree and open its pull request, or find the one that is open.

    With --tend this returns at once, and the supervisor carries on. Giving --tend again renews its rounds.
    """
    ctx.require("remote:push")
    if request.tend and request.no_tend:
        raise Usage("invalid_arguments", "Give --tend or --no-tend, not both.")
    if request.title is not None and len(request.title.strip().splitlines()) != 1:
        raise Usage("invalid_arguments", "--title must be one line of text.")
    place = opening.find_current_place(ctx, request.target, request.assignment)
    if request.no_tend and place.worktree:
        known = records.find_latest(ctx, place.worktree.id)
        if known and known.facts and known.state == "open":
            return _plan_stop_tending(ctx, known)
    submission, options = outgoing.find_submission(ctx, place), Options(request.expect, request.allow, request.check)
    message = wrapping_up.plan_steps(ctx, place, commit=request.commit, message=None, clean=False).message
    if message:
        ctx.warnings.pop("uncommitted_work", None)
        message = (
            request.title.strip() if request.title and submission.result == submission.get_worktree().base else message
        )
    submission = opening.skip_merged_work(ctx, submission._replace(with_files=bool(message)))
    worktree = submission.get_worktree()
    proposal, earlier = opening.plan_proposal(ctx, worktree, submission.result), records.find_latest(ctx, worktree.id)
    addresses.connect(ctx, proposal.address)
    base = opening.find_base_commit(ctx, proposal)
    if request.tend and turns.find_worker(ctx, worktree) is None:
        ctx.warnings["no_member"] = f"No member works in {worktree.name}, so there is no one to prompt yet."
    if request.tend and not ctx.supervisor and tending.is_driven(ctx, worktree):
        ctx.warnings["autopilot_tends"] = "The autopilot tends it, for as long as that is on."
    remotes.warn_if_behind(ctx, worktree.project, worktree.target)
    found = earlier.facts if earlier and earlier.state == "open" else None
    tend = request.tend or (False if request.no_tend else None)
    # The autopilot says --tend with each result, and only a person renews the rounds.
    tend = None if ctx.supervisor and found and earlier and earlier.tended else tend

    def describe(prepared: Prepared) -> tuple[opening.Wording, Opened]:
        if not (prepared.change.commits or message) and not records.PULLS.count(
            ctx.store, "worktree_id = ?", worktree.id
        ):
            raise refuse_empty(ctx, prepared.change)
        title, body = description.draft_description(ctx, prepared, base, message)
        if run_id := night_branch.find_run_id(ctx, worktree):
            title, body = report_text.describe_for_pull_request(report.build_report(ctx, runs.get(ctx, run_id)))
        body = body if request.body is None else request.body.removeprefix("\ufeff").replace("\r\n", "\n")
        body = description.close_issue(body, records.find_issue(ctx, worktree, proposal.address))
        wording = opening.Wording((request.title or title).strip(), body, request.draft)
        if found:
            _warn_of_ignored_options(ctx, request, wording, found)
        return wording, Opened(
            message=prepared.describe_withheld(),
            name=worktree.name,
            number=found.number if found else None,
            url=found.url if found else None,
            title=found.title if found else wording.title,
            body=found.body if found else wording.body,
            repository=proposal.address.full_name,
            branch=proposal.push.branch,
            base=proposal.base.branch,
            commit=prepared.built.commit,
            change_id=prepared.change.id,
            files=list_files(prepared.files),
            pushed=proposal.push.source == prepared.change.work or proposal.push.pushed == prepared.built.commit,
            commit_message=message,
            withheld=list_files(prepared.withheld),
            draft=found.draft if found else request.draft,
            tended=request.tend or bool(found and earlier and earlier.tended and not request.no_tend),
        )

    def propose(prepared: Prepared) -> Opened:
        wording, planned = describe(prepared)
        pull, created = opening.open_pull(ctx, proposal, prepared, wording, tend)
        facts, merged, commit = pull.facts, pull.state == "merged", prepared.built.commit
        assert facts
        if not created:
            _warn_of_ignored_options(ctx, request, wording, facts)
        how = "is merged already" if merged else "is open" if created else f"was open already, and has {commit[:12]}"
        tended = "It is tended." if pull.tended and not merged else ""
        return replace(
            planned,
            reason_code="already_merged" if merged else "pull_request_opened" if created else "pull_request_found",
            next_action="clean_worktree" if merged else "inspect_pull_request",
            message=join_sentences(f"#{facts.number} {how}: {facts.url}", tended, prepared.describe_withheld()),
            **{name: getattr(facts, name) for name in ("number", "url", "title", "body", "draft")},
            tended=pull.tended,
            created=created,
        )

    def execute() -> Opened:
        stored = submissions.store_worktree(ctx, submission)
        stored = wrapping_up.commit_files(ctx, stored, message, options) if message else stored
        try:
            return pipeline.run(ctx, stored, to, options)[1]
        except Refused as error:
            raise error.restate(join_sentences(ctx.warnings.get("hook_changed_files"), error.cause)) from None

    to = RemoteDestination(proposal.push, propose)
    if not ctx.dry_run:
        return Plan.skip_preview(execute)
    prepared = pipeline.preview(ctx, submission, to, options)[0]
    then = f"update #{found.number}" if found else f"open a pull request against {proposal.base}"
    preview = describe(prepared)[1]
    preview.remarks = join_sentences(preview.message, *ctx.warnings.values())
    first = f'commit its files as "{message}", ' if message else ""
    return Plan(f"{first}push {worktree.name} to {proposal.push.destination} and {then}", preview, execute)


def _warn_of_ignored_options(ctx: Context, request: Request, wording: opening.Wording, facts: PullFacts) -> None:
    differing = {
        "--title": request.title is not None and wording.title != facts.title,
        "--body": request.body is not None and wording.body.strip() != facts.body.strip(),
        "--draft": request.draft and not facts.draft,
    }
    if ignored := ", ".join(name for name, differs in differing.items() if differs):
        ctx.warnings["options_ignored"] = f"Not applied, since #{facts.number} exists: {ignored}. Edit it on the forge."


def _plan_stop_tending(ctx: Context, pull: records.Pull) -> Plan[Opened]:
    """Plan to end tending. That needs neither the forge nor a push, either of which may be what is wrong."""
    worktree, facts = records.get_worktree(ctx, pull), pull.facts
    assert facts
    worktree_lookup.require_in_charge(ctx, worktree)
    preview = Opened(
        **{name: getattr(facts, name) for name in ("number", "url", "title", "body", "draft")},
        name=worktree.name,
        repository=records.get_repository(ctx, pull).address.full_name,
        branch=facts.head_branch,
        base=facts.base_branch,
        commit=pull.head,
        tended=False,
    )

    def execute() -> Opened:
        tending.stop_tending(ctx, pull)
        return replace(preview, reason_code="tending_stopped", message=f"#{pull.number} is no longer tended.")

    return Plan(f"stop tending #{pull.number}", preview, execute)
