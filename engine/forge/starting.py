"""Starts work from the forge: a member on an issue or a pull request, and tasks from the issues with a label."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.errors import NotFound, Refused, Usage, join_sentences
from rostra.engine.forge import addresses, forge_environment, polling, quoting, records
from rostra.engine.forge.base import Address, Issue, PullFacts
from rostra.engine.forge.records import ISSUE_LINKS, PULLS
from rostra.engine.lifecycle import naming
from rostra.engine.system import checkout
from rostra.engine.system.text import escape_controls
from rostra.engine.work.spawn import member_creation
from rostra.engine.work.spawn.member_creation import MemberOptions, PlannedMember
from rostra.engine.work.task.plans import PlannedTask
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.landing import pushing
from rostra.engine.workspace.remotes import RemoteBranch
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

BODY_CHARS = limits.MESSAGE_BYTES // 5
"""So many characters fit into a task's description, whatever their script."""


class Origin(NamedTuple):
    """What a new member takes from an issue or a pull request."""

    name: str
    prompt: str
    link: Callable[[Worktree], None]
    """Stores the link to a worktree. Call it before that is created."""
    commit: str | None = None
    """For a pull request, its head; and below, its base."""
    target: str | None = None


def plan_member(ctx: Context, options: MemberOptions, origin: Origin) -> PlannedMember:
    """Plan a member in a new worktree, with the name, the prompt and the commit that it takes from the forge."""
    base = origin.commit or options.base
    planned = member_creation.plan_member(
        ctx, options._replace(stem=origin.name, prompt=origin.prompt, worktree=True, base=base)
    )
    assert planned.worktree
    return planned._replace(worktree=replace(planned.worktree, target=origin.target or planned.worktree.target))


def _find_repository(ctx: Context, folder: str) -> tuple[str, RemoteBranch, Address]:
    where = checkout.locate(folder)
    if where.top is None:
        raise Refused("not_a_repository", f"{folder} is not in a git repository, so it has no forge.")
    upstream = remotes.require_upstream(worktrees.open_git(ctx, where.project), where.branch or "HEAD")
    return where.project, upstream, addresses.require_address(ctx, where.project, upstream.remote)


def _quote_text(kind: str, found: Issue | PullFacts) -> str:
    body = found.body if len(found.body) <= BODY_CHARS else f"{found.body[:BODY_CHARS]}\n[Cut here.]"
    quoted = quoting.quote(f"{found.title}\n{found.url}\n\n{body}")
    return f"This is {kind} #{found.number}. {quoting.NOTICE}\n\n{quoted}"


def read_issue(ctx: Context, folder: str, number: int, prompt: str | None) -> Origin:
    address = _find_repository(ctx, folder)[2]
    issue = addresses.connect(ctx, address).read_issue(number)
    name = f"issue-{number}-{naming.derive_name(issue.title)}"
    task = prompt or "Resolve the issue below, and commit your work with `workspace_commit`."
    text = f"{task.rstrip()}\n\n{_quote_text('issue', issue)}"
    return Origin(name, text, lambda worktree: records.link_issue(ctx, worktree.id, address, number))


def read_pull(ctx: Context, folder: str, number: int, prompt: str | None, trust: str | None) -> Origin:
    """Read a pull request and fetch its head. One from a stranger's fork is not even fetched until it is trusted."""
    project, upstream, address = _find_repository(ctx, folder)
    facts = polling.make_safe(addresses.connect(ctx, address).read_pull(number))
    if facts.state != "open":
        raise Refused("pull_request_closed", f"#{number} is {facts.state}.", next_action="none")
    if holder := _find_holder(ctx, project, address, number):
        raise Refused("pull_request_taken", f"#{number} already has the worktree {holder.name}, in {holder.path}.")
    remote = _find_push_remote(ctx, project, upstream.remote, address, facts)
    if remote is None or trust is not None:
        _require_trust(ctx, facts, trust)
    if polling.fetch_head(ctx, project, upstream.remote, number) != facts.head:
        raise Refused("head_changed", f"#{number} has just got another head. Try again.", next_action="retry_later")
    # Comparisons with the target need it.
    base_tip = remotes.read_tip(ctx, project, base := RemoteBranch(upstream.remote, facts.base_branch))

    def link(worktree: Worktree) -> None:
        remotes.create_missing_branch(worktrees.open_git(ctx, project), base, base_tip)
        repository = polling.identify_repository(ctx, project, address)
        with ctx.store.transaction():
            PULLS.delete(ctx.store, "repository_id = ? AND number = ?", repository.id, number)
            PULLS.insert(ctx.store, records.draft_pull(repository, worktree, facts.head, number=number))
            polling.make_due(ctx, repository)
            if remote:
                where = {"worktree_id": worktree.id, "project": project, "remote": remote, "branch": facts.head_branch}
                pushing.save_push(ctx, pushing.Push(**where, theirs=facts.head))
        forge_environment.save(ctx, repository.id)

    task = prompt or "Your worktree holds the pull request below. Read it and say what you find, then wait."
    text = f"{task.rstrip()}\n\n{_quote_text('pull request', facts)}"
    return Origin(f"pr-{number}", text, link, facts.head, facts.base_branch)


def _find_holder(ctx: Context, project: str, address: Address, number: int) -> Worktree | None:
    for pull in PULLS.select(ctx.store, "number = ?", number):
        worktree = WORKTREES.first(ctx.store, "id = ? AND project = ? AND state = 'ready'", pull.worktree_id, project)
        if worktree and records.get_repository(ctx, pull).address == address:
            return worktree
    return None


def _find_push_remote(ctx: Context, project: str, upstream: str, address: Address, facts: PullFacts) -> str | None:
    """Return the remote that holds a pull request's branch, if it is the repository or the user's own fork."""
    forge = addresses.connect(ctx, address)
    if facts.head_repository_id == forge.read_id(address):
        return upstream
    remote = remotes.find_fork(worktrees.open_git(ctx, project))
    own = addresses.find_address(ctx, project, remote) if remote else None
    return remote if own and own.host == address.host and forge.read_id(own) == facts.head_repository_id else None


def _require_trust(ctx: Context, facts: PullFacts, trust: str | None) -> None:
    if trust == facts.head:
        ctx.require(OPERATOR)
        return
    why = f"Its head is {facts.head}, and --trust must name that commit in full." if trust is not None else ""
    message = join_sentences(
        f"#{facts.number} comes from {facts.head_repository or 'a deleted fork'}.",
        why,
        "Its code would run as you, through `setup`, hooks and the agent's project settings.",
        f"Read it at {facts.url}, then add `--trust {facts.head}`.",
    )
    raise Refused("fork_untrusted", message, next_action="trust_commit", commit=facts.head, url=facts.url)


class LabelledIssues(NamedTuple):
    address: Address
    numbers: list[int]
    entries: list[PlannedTask]


def _list_imported(ctx: Context, address: Address) -> set[int]:
    """Return the issues that have a task which is closed, or still to be done."""
    current = """SELECT tasks.id FROM tasks JOIN runs ON runs.id = run_id
        WHERE tasks.state = 'closed' OR (tasks.state != 'canceled' AND runs.state = 'active')"""
    links = ISSUE_LINKS.select(ctx.store, f"repository = ? AND subject_id IN ({current})", str(address))
    return {link.number for link in links}


def list_labelled(ctx: Context, label: str) -> LabelledIssues:
    """Draft a task for each open issue with a label that has none yet."""
    if not label.strip():
        raise Usage("invalid_arguments", "--label is empty.")
    address = _find_repository(ctx, ctx.project)[2]
    found, imported = addresses.connect(ctx, address).list_issues(label), _list_imported(ctx, address)
    if not (new := [each for each in found if each.number not in imported]):
        why = "has a task already" if found else "was found"
        message = f"{'Every' if found else 'No'} open issue of {address.full_name} with the label `{label}` {why}."
        raise NotFound("no_issues", message, next_action="none")
    entries = [PlannedTask(_make_title(each), description=_quote_text("issue", each)) for each in new]
    return LabelledIssues(address, [each.number for each in new], entries)


def _make_title(issue: Issue) -> str:
    return " ".join(escape_controls(issue.title).split())[:200] or f"Issue {issue.number}"


def link_tasks(ctx: Context, issues: LabelledIssues, task_ids: list[str]) -> None:
    """Store which task is for which issue, in the transaction that adds the tasks."""
    if _list_imported(ctx, issues.address).intersection(issues.numbers):
        raise Refused("task_changed", "Another command has just imported some of these issues. Try again.")
    for task_id, number in zip(task_ids, issues.numbers, strict=True):
        records.link_issue(ctx, task_id, issues.address, number)
