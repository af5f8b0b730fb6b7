"""Reads pull requests from the forge into the store, sparingly, and backs off when the forge fails."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache

import msgspec
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import BadConfig, NotFound, Refused, RostraError, Unavailable
from rostra.engine.forge import addresses, records
from rostra.engine.forge.base import Address, Comment, Forge, PullFacts, RateLimited
from rostra.engine.forge.records import PULLS, REPOSITORIES, WATCHED, Pull, Repository
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import stacks
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import pushing
from rostra.engine.workspace.worktrees import Worktree

LONGEST_PAUSE = 900
TEXT_CHARS = 8000
_OF_THE_FORGE = ("forge_unreachable", "forge_login", "rate_limited", "forge_changed")
_IS_A_BASE = f"""state = 'open' AND json_extract(facts, '$.head_branch') IN
    (SELECT json_extract(facts, '$.base_branch') FROM pull_requests WHERE repository_id = ?1 AND {WATCHED})"""
"""SQL for a pull request that another is stacked on. Its merge moves that one, even if its own worktree is gone."""


@contextmanager
def use_forge(ctx: Context, repository: Repository) -> Iterator[Forge]:
    """Connect to a repository's forge, unless its rate limit holds. A failure of the forge delays the next poll."""
    repository = REPOSITORIES.get(ctx.store, repository.id) or repository
    if (left := repository.limited_until - time.time()) > 0:
        raise RateLimited({"retry-after": str(int(left) + 1)}, time.time())
    try:
        yield addresses.connect(ctx, repository.address)
    except (Unavailable, BadConfig) as error:
        if error.reason_code in _OF_THE_FORGE:
            _back_off(ctx, repository, error)
        raise


def identify_repository(ctx: Context, project: str, address: Address) -> Repository:
    """Return a project's stored repository. An address that is new here may be that of one which was renamed."""
    known = records.find_repository(ctx, project, address)
    if known and known.forge_id:
        return known
    with use_forge(ctx, known) if known else nullcontext(addresses.connect(ctx, address)) as forge:
        return records.store_repository(ctx, project, address, forge.read_id(address))


def _back_off(ctx: Context, repository: Repository, error: RostraError) -> None:
    now, usual = time.time(), ctx.config.forge.poll_seconds
    until = now + error.seconds if isinstance(error, RateLimited) else 0
    pause = max(usual, min(LONGEST_PAUSE, usual * 2 ** min(repository.failures, 10)))
    changes = {"failures": repository.failures + 1, "limited_until": until, "due_at": max(until, now + pause)}
    REPOSITORIES.update(ctx.store, repository, problem=error.message, **changes)


def note_answer(ctx: Context, repository: Repository) -> None:
    REPOSITORIES.update(ctx.store, repository, answered_at=time.time(), failures=0, problem=None)


def note_problem(ctx: Context, repository: Repository, words: str) -> None:
    REPOSITORIES.update(ctx.store, repository, problem=words)


def make_due(ctx: Context, repository: Repository) -> None:
    REPOSITORIES.update(ctx.store, repository, due_at=repository.limited_until)


def retry_now(ctx: Context) -> None:
    """End the pause after failures, such as a missing token, but not one that a rate limit demands."""
    ctx.store.change("UPDATE forge_repositories SET due_at = limited_until WHERE failures > 0")


def poll_if_due(ctx: Context, repository_id: str) -> None:
    """Look at a repository's pull requests if it is time, and read those that have changed. A failure is stored."""
    with ctx.locks.attempt(repository_id) as free:
        repository = REPOSITORIES.get(ctx.store, repository_id)
        if not (free and repository) or time.time() < repository.due_at:
            return
        where = f"repository_id = ?1 AND facts IS NOT NULL AND ({WATCHED} OR {_IS_A_BASE})"
        pulls = PULLS.select(ctx.store, where, repository.id)
        due = time.time() + ctx.config.forge.poll_seconds
        REPOSITORIES.update(ctx.store, repository, polls=repository.polls + 1, due_at=due)
        try:
            if pulls:
                _poll(ctx, repository, pulls)
                note_answer(ctx, repository)
        except RostraError as error:
            _back_off(ctx, repository, error)


def _poll(ctx: Context, repository: Repository, pulls: list[Pull]) -> None:
    with use_forge(ctx, repository) as forge:
        tended, others = ([each.facts for each in pulls if each.facts and each.tended == on] for on in (True, False))
        changed = forge.find_changed(tended, others, repository.polls)
        for pull in pulls:
            if pull.number in changed or (pull.facts and _is_in_doubt(pull.facts)):
                with ctx.locks.attempt(records.lock_name(pull.worktree_id)) as free:
                    if free:
                        _refresh_or_forget(ctx, forge, records.reload_pull(ctx, pull))


def _is_in_doubt(facts: PullFacts) -> bool:
    return not facts.stamp.pull or (facts.merge_state == "unknown" and facts.mergeable is not False)


def _refresh_or_forget(ctx: Context, forge: Forge, pull: Pull) -> None:
    try:
        refresh_pull(ctx, forge, pull, again=bool(pull.facts and pull.facts.stamp.pull))
    except NotFound:
        # If the repository still answers, it is the pull request that was deleted.
        forge.read_id(records.get_repository(ctx, pull).address)
        PULLS.update(ctx.store, pull, state="closed", changed_at=time.time())


def refresh_pull(ctx: Context, forge: Forge, pull: Pull, *, again: bool = True) -> Pull:
    """Read a pull request and store it. Hold its lock.

    A forge's times are whole seconds, so a change just after the reading may leave no trace in its stamp. With
    `again`, the next poll therefore reads it once more.
    """
    assert pull.number
    repository, worktree = records.get_repository(ctx, pull), records.get_worktree(ctx, pull)
    facts = make_safe(forge.read_pull(pull.number))
    _rank_authors(ctx, forge, repository, facts, pull.facts)
    # Gitea goes on calling a branch outdated for a moment after it was updated.
    if facts.lacked_tip and worktrees.open_git(ctx, worktree.project).is_ancestor(facts.lacked_tip, facts.head):
        facts.lacked_tip = None
    if facts.lacked_tip and facts.merge_state == "clear" and facts.base_branch in repository.strict_bases:
        facts.merge_state = "behind"
    conflicts = _find_conflicts(ctx, worktree, facts)
    if conflicts is not None and facts.state == "open" and facts.mergeable is None:
        facts.mergeable = not conflicts
    if again:
        facts.stamp = replace(facts.stamp, pull="")
    if facts.state == "merged":
        # Cleaning compares the worktree with the head that was merged, and later work starts from the new target.
        with suppress(RostraError):
            _fetch_both_sides(ctx, worktree, facts)
    if facts.state == "merged" and pull.state != "merged":
        _release_children(ctx, replace(pull, facts=facts), worktree, facts)
    source = pushing.find_source(ctx, worktree, facts.head) if facts.state == "merged" else facts.head
    same = pull.facts and replace(pull.facts, stamp=facts.stamp) == facts
    with ctx.store.transaction():
        if facts.state != pull.state:
            records.record_event(ctx, pull, "opened" if facts.state == "open" else facts.state, url=facts.url)
        elif not same:
            records.record_event(ctx, pull, "changed", checks=facts.check_state, review=facts.review_state)
        changes = {"state": facts.state, "head": facts.head, "conflicts": list_files(conflicts or [])}
        if facts.head != pull.head:
            pull = PULLS.update(ctx.store, pull, replaced_head=None)
        pull = PULLS.update(
            ctx.store, pull, facts=facts, changed_at=pull.changed_at if same else time.time(), **changes
        )
        if facts.state == "merged" and (records.find_latest(ctx, worktree.id) or pull).id == pull.id:
            worktrees.record_landed_elsewhere(ctx, worktree, source)
        note_answer(ctx, repository)
    return pull


def _release_children(ctx: Context, pull: Pull, worktree: Worktree, facts: PullFacts) -> None:
    """Point what is stacked on a merged pull request at that one's base. `moving.move_pull` then does the rest."""
    records.mark_to_move(ctx, records.list_based_on(ctx, pull), facts.base_branch)
    with suppress(NotFound):
        stacks.move_children(ctx, worktree, worktree.target, merged_as=facts.merge_commit)


def make_safe(facts: PullFacts) -> PullFacts:
    """Make the forge's texts fit to store and print: redacted, bounded and without control characters."""

    def clean(value: object) -> object:
        if isinstance(value, dict):
            return {name: each if name in ("stamp", "id") else clean(each) for name, each in value.items()}
        if isinstance(value, list):
            return [clean(each) for each in value]
        if not isinstance(value, str):
            return value
        text = redact(escape_controls(value))
        return text if len(text) <= TEXT_CHARS else f"{text[:TEXT_CHARS]}\n[Cut here.]"

    return msgspec.convert(clean(msgspec.to_builtins(facts)), PullFacts)


def _rank_authors(
    ctx: Context, forge: Forge, repository: Repository, facts: PullFacts, before: PullFacts | None
) -> None:
    """Set each comment's standing, and drop the verdicts of reviewers who cannot write."""
    if facts.comments and (login := forge.read_login()) != repository.login:
        repository = REPOSITORIES.update(ctx.store, repository, login=login)
    own = {name.lower() for name in (repository.login or "", *ctx.config.forge.ignore_logins)}
    said = {each.author: each.can_push for each in facts.reviews if each.can_push is not None}
    writers = {each.author for each in before.comments if each.standing == "writer"} if before else set()

    @cache
    def can_write(login: str) -> bool:
        """Where the forge will not say, what it said before holds."""
        answer = said[login] if login in said else bool(login) and forge.can_write(login)
        return login in writers if answer is None else answer

    def rank(comment: Comment) -> Comment:
        if comment.author and comment.author.lower() in own:
            return replace(comment, standing="own")
        return replace(comment, standing="writer" if can_write(comment.author) else "outsider")

    facts.comments = [rank(each) for each in facts.comments]
    facts.reviews = [each for each in facts.reviews if can_write(each.author)]


def _fetch_both_sides(ctx: Context, worktree: Worktree, facts: PullFacts) -> str:
    """Fetch a pull request's base, and its head unless git has that. Return the base's tip."""
    git = worktrees.open_git(ctx, worktree.project)
    remote = remotes.require_upstream(git, worktree.target).remote
    if not git.resolve(facts.head):
        fetch_head(ctx, worktree.project, remote, facts.number)
    return remotes.fetch_branch(ctx, worktree.project, remotes.RemoteBranch(remote, facts.base_branch))


def fetch_head(ctx: Context, project: str, remote: str, number: int) -> str:
    return remotes.fetch_ref(ctx, project, remote, f"refs/pull/{number}/head", f"refs/rostra/pulls/{number}")


def _find_conflicts(ctx: Context, worktree: Worktree, facts: PullFacts) -> list[str] | None:
    """Return the files in conflict with the base, which no forge names. None if git could not find out."""
    if facts.state != "open" or facts.mergeable:
        return []
    with suppress(Unavailable, NotFound, Refused):
        base = _fetch_both_sides(ctx, worktree, facts)
        return worktrees.open_git(ctx, worktree.project).merge_trees(base, facts.head)[1]
    return None
