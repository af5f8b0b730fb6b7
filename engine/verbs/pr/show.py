import shlex

from msgspec import Struct
from msgspec.structs import asdict, replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Result, query
from rostra.engine.errors import BadConfig, Unavailable
from rostra.engine.forge import feedback, polling, quoting, records, view
from rostra.engine.forge.base import Check, Comment, Review
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing

_STANDINGS = {"writer": "not passed on", "outsider": "no write access", "own": "your own login"}


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None


class ShownComment(Comment, kw_only=True):
    sent: bool
    """Whether its member has been given it."""


class Shown(Result, kw_only=True):
    number: int
    url: str
    pull_request: view.PullView
    checks: list[Check]
    reviews: list[Review]
    comments: list[ShownComment]
    text: str


@query(Request, Shown, "workspace:read", examples=["rostra pr show search"])
def verb(ctx: Context, request: Request) -> Shown:
    """Ask the forge for a worktree's pull request, and show its checks, reviews, comments and mergeability.

    The head that it shows is the one that `pr merge` will merge.
    """
    worktree = worktree_lookup.require_worktree(worktree_lookup.find_place(ctx, request.target))
    pull, problem = records.require_latest(ctx, worktree), None
    try:
        with (
            ctx.locks.hold(records.lock_name(worktree.id), 20, f"#{pull.number}"),
            polling.use_forge(ctx, records.get_repository(ctx, pull)) as forge,
        ):
            pull = polling.refresh_pull(ctx, forge, records.reload_pull(ctx, pull))
    except (Unavailable, BadConfig) as error:
        if pull.facts is None:
            raise
        problem = ctx.warnings["forge_stale"] = f"This is what the forge last said. {error.message}"
    if ctx.may("forge:merge"):
        records.note_shown(ctx, pull)
    outgoing.warn_if_uncommitted(ctx, worktree, pull.number)
    shown, facts = view.build_view(ctx, pull), pull.facts
    shown = replace(shown, freshness="STALE", problem=problem) if problem else shown
    assert facts
    # A member reads only what tending would pass on, or the operator has.
    readable = [each for each in facts.comments if not ctx.caller or each.standing == "writer" or each.id in pull.sent]
    comments = [ShownComment(**asdict(each), sent=each.id in pull.sent) for each in readable]
    text = _render(shown, facts.checks, facts.reviews, comments)
    waiting = [each.id for each in comments if not each.sent and each.id not in pull.dismissed]
    if waiting and pull.state == "open" and not ctx.caller:
        command = shlex.join(["rostra", "pr", "forward", shown.reference, "--comment", waiting[-1], "-x"])
        text += f"\n\n`{command}` passes that comment on, and --dismiss drops it."
    return Shown(
        number=shown.number,
        url=shown.url,
        pull_request=shown,
        text=text,
        checks=facts.checks,
        reviews=facts.reviews,
        comments=comments,
    )


def _render(pull: view.PullView, checks: list[Check], reviews: list[Review], comments: list[ShownComment]) -> str:
    merges = {True: "no conflict", False: f"conflicts {', '.join(pull.conflicts)}".strip(), None: "conflicts unknown"}
    facts = [pull.state, f"{pull.head[:12]} into {pull.base}"]
    if pull.state in ("open", "draft"):
        facts.append(merges[pull.mergeable])
    if pull.tended:
        facts.append(f"tended, round {pull.rounds}")
    if pull.freshness == "STALE":
        facts.append("STALE")
    lines = [f"#{pull.number} {pull.title}", pull.url, "; ".join(facts), *filter(None, [pull.why])]
    lines += [f"Check {each.name}: {each.state}. {' '.join(each.description.split())[:200]}".strip() for each in checks]
    lines += [f"Review by {each.author}: {each.state.replace('_', ' ')}" for each in reviews]
    for each in comments:
        lines.append(f"\nComment {each.id} ({'passed on' if each.sent else _STANDINGS[each.standing]})")
        lines.append(quoting.quote(feedback.describe_comment(each).quoted))
    return "\n".join(lines)
