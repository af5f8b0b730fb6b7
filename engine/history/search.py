"""Find the conversations that hold every word of a query, newest first."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from rostra.engine.history import passages, words
from rostra.engine.history.index import Index
from rostra.engine.history.passages import CONVERSATION_MASK, Stored
from rostra.engine.history.words import Term
from rostra.engine.system.text import format_count

MOST_TERMS = 64
SNIPPET_CHARS = 160
_BEFORE_MATCH = 30


class Narrowing(NamedTuple):
    project: str | None = None
    backend: str | None = None
    since: float = 0
    session_id: str | None = None


class Match(NamedTuple):
    conversation: int
    hit: dict[str, Any]
    passage: list[Stored]
    position: int
    """Which message of the passage fits best."""


def find(index: Index, terms: list[Term], narrowing: Narrowing, limit: int) -> list[Match]:
    """Return a match for each conversation that holds all terms, in one message or in several."""
    return list(islice(_find_matches(index, terms, narrowing), limit))


def describe_hits(count: int, more: bool) -> str:
    if not count:
        return "No conversation holds every word."
    return f"{'The newest ' if more else ''}{format_count(count, 'conversation')}. `rostra resume ID -x` reopens one."


def _find_matches(index: Index, terms: list[Term], narrowing: Narrowing) -> Iterator[Match]:
    candidates = {term: _find_candidates(index, term) for term in terms if term.match}
    common = str(list(set.intersection(*map(set, candidates.values())))) if candidates else None
    among = "AND id IN (SELECT value FROM json_each(?1))" if common else ""
    sql = f"""SELECT id FROM conversations WHERE at >= ?4 {among}
             AND (?2 IS NULL OR project = ?2) AND (?3 IS NULL OR backend = ?3) AND (?5 IS NULL OR session_id = ?5)
             ORDER BY at DESC"""
    for (conversation,) in index.rows(sql, common, *narrowing):
        keys = [
            set(candidates[term][conversation] if term.match else _scan(index, conversation, term)) for term in terms
        ]
        if not all(keys):
            continue
        # The passages with the most terms come first, and of those the earliest.
        ranked = sorted(set().union(*keys), key=lambda key: (-sum(key in each for each in keys), key))
        missing = {term for term in terms if not term.exact}
        best: tuple[int, list[Stored], int] = (-1, [], 0)
        for key in ranked:
            if best[1] and not any(key in each for term, each in zip(terms, keys, strict=True) if term in missing):
                continue
            passage = passages.read(index, key)
            for position, (_, _, text) in enumerate(passage):
                folded = words.fold(text)
                held = [term for term in terms if words.holds(folded, term)]
                missing.difference_update(held)
                if len(held) > best[0]:
                    best = (len(held), passage, position)
                if len(held) == len(terms):
                    break
        if best[1] and not missing:
            columns = "session_id, backend, project, cwd, at, title"
            facts = index.rows(f"SELECT {columns} FROM conversations WHERE id = ?", conversation)[0]
            yield Match(conversation, dict(facts, snippet=_cut_snippet(best[1][best[2]][2], terms)), best[1], best[2])


def _find_candidates(index: Index, term: Term) -> dict[int, list[int]]:
    """Return the passages that may hold the term, by conversation."""
    listed = index.value("SELECT group_concat(rowid, ' ') FROM words WHERE words MATCH ?", term.match)
    found = defaultdict(list)
    for key in map(int, (listed or "").split()):
        found[key & CONVERSATION_MASK].append(key)
    return found


def _scan(index: Index, conversation: int, term: Term) -> list[int]:
    """Return a conversation's passages that may hold a term of punctuation alone, which the index has no word for."""
    sql = """SELECT passages.id FROM sources CROSS JOIN passages ON source = sources.id
             WHERE conversation = ? AND instr(messages, ?)"""
    return [key for (key,) in index.rows(sql, conversation, term.text.split()[0].encode())]


def locate(text: str, terms: list[Term]) -> int:
    """Return about where in the text the first term that it holds begins, best at the start of a word."""
    folded = words.fold(text)
    for term in terms:
        if found := re.search(rf"(?<![a-z0-9]){re.escape(term.text)}", folded):
            return found.start()
    return max(0, *(folded.find(term.text.split()[0]) for term in terms))


def _cut_snippet(text: str, terms: list[Term]) -> str:
    at = locate(text, terms)
    start = max(0, at - _BEFORE_MATCH)
    if start and (space := re.search(r"\s", text[start:at])):
        start += space.end()
    end = start + SNIPPET_CHARS
    return ("…" if start else "") + " ".join(text[start:end].split()) + ("…" if end < len(text) else "")
