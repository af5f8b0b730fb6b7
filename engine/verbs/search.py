from typing import Annotated

from msgspec import Struct

from rostra.engine.backends.values import Entry
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.errors import Usage
from rostra.engine.history import freshness, narrowing, search, words
from rostra.engine.history.index import open_index

EXCERPT_CHARS = 3000
_LAST_MEMBER = "SELECT name FROM member_sessions WHERE session_id = ? ORDER BY rowid DESC LIMIT 1"


class Request(Struct):
    words: Annotated[list[str], arg("Any text. Double quotes make a phrase.", positional=True, most=4096)]
    project: narrowing.Project = None
    coding_agent: narrowing.CodingAgent = None
    since: narrowing.Since = None
    session: Annotated[
        str | None, arg("Only this conversation, by full id; adds the messages around the hit.", metavar="ID")
    ] = None
    limit: Annotated[int, arg("How many at most.", metavar="N", least=1, most=1000)] = 20
    cached: narrowing.Cached = False
    wait: narrowing.Wait = freshness.WAIT_SECONDS


class Hit(Struct, kw_only=True):
    session_id: str
    backend: str
    project: str | None
    cwd: str | None
    at: float
    """The time of its last message."""
    title: str | None
    """The start of its first prompt."""
    snippet: str
    member: str | None = None
    """The member that was last in it, even if that has been deleted."""


class Found(Result, kw_only=True):
    hits: list[Hit]
    more_hits: bool
    """Whether the limit left out older ones."""
    excerpt: list[Entry] = []
    """With --session, the message that fits best and those around it."""
    excerpt_position: int = 0
    """Which of them fits best."""
    unread_records: int
    skipped_rows: int
    """The rows in all records that are damaged, half written or unknown."""


@query(
    Request,
    Found,
    "history:search",
    columns={"hits": ("session_id", "at", "backend", "project", "snippet")},
    examples=["rostra search rounding bug", "rostra search C++ --project . --since 2w"],
)
def verb(ctx: Context, request: Request) -> Found:
    """Find past conversations by their words, in every account.

    It searches prompts and answers, also of agents that Rostra never saw. Every word must match. `resume`, `fork` and
    `logs` take a hit's id.
    """
    terms = words.parse_query(" ".join(request.words))
    if not 0 < len(terms) <= search.MOST_TERMS:
        raise Usage("invalid_arguments", f"Give from 1 to {search.MOST_TERMS} words to search for.")
    project, backend = narrowing.find_project(request.project), narrowing.check_backend(ctx, request.coding_agent)
    within = search.Narrowing(project, backend, narrowing.parse_since(request.since), request.session)
    with open_index(ctx) as index:
        settled = request.cached or freshness.refresh_quickly(ctx, index, request.wait)
        matches = search.find(index, terms, within, request.limit + 1)
        if not (settled or (matches and freshness.are_records_there(index, (each.conversation for each in matches)))):
            # "Nothing" must not rest on a quick look, and a deleted conversation is no hit.
            freshness.refresh_all(ctx, index, request.wait)
            matches = search.find(index, terms, within, request.limit + 1)
        coverage = freshness.measure_coverage(ctx, index, within.since)
    hits = [Hit(**match.hit) for match in matches[: request.limit]]
    for hit in hits:
        hit.member = ctx.store.value(_LAST_MEMBER, hit.session_id)
    more = len(matches) > len(hits)
    result = Found(
        message=search.describe_hits(len(hits), more) + ("" if hits else _describe_narrowing(request, project)),
        hits=hits,
        more_hits=more,
        unread_records=coverage.unread,
        skipped_rows=coverage.skipped,
    )
    if request.session and matches:
        result.excerpt, result.excerpt_position = _cut_excerpt(matches[0], terms)
    return result


def _describe_narrowing(request: Request, project: str | None) -> str:
    given = {"the project": project, "the backend": request.coding_agent, "the time since": request.since}
    named = " and ".join(f"{what} {value}" for what, value in given.items() if value)
    return f" The search was limited to {named}." if named else ""


def _cut_excerpt(match: search.Match, terms: list[words.Term]) -> tuple[list[Entry], int]:
    first, entries = max(0, match.position - 2), []
    for kind, at, text in match.passage[first : match.position + 4]:
        start = max(0, search.locate(text, terms) - EXCERPT_CHARS // 2) if len(text) > EXCERPT_CHARS else 0
        cut = (
            ("…" if start else "")
            + text[start : start + EXCERPT_CHARS]
            + ("…" if start + EXCERPT_CHARS < len(text) else "")
        )
        entries.append(Entry(kind="prompt" if kind == "prompt" else "answer", text=cut, at=at))
    return entries, match.position - first
