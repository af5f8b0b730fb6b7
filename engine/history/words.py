"""What counts as a word, in the index and in a query alike."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

PREFIX_CHARS = 3
"""A word of at least this length also matches the longer words that start with it."""
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_TOKEN = re.compile(r"[^\x00-/:-@\[-`{-\x7f]+")
"""What SQLite's `ascii` tokenizer keeps together."""
_UNSPACED = ((0x0E00, 0x109F), (0x1780, 0x17FF), (0x2E80, 0xD7FF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))
"""The scripts in which spaces do not set words apart. Each of their characters is indexed by itself."""
_SENTENCE_MARKS = "\"'`“”‘’?!,.;:()，。？！"


class Term(NamedTuple):
    """One word or quoted phrase of a query."""

    text: str
    """It is folded."""
    match: str
    """An FTS5 query for the passages that may hold it. It is empty for a term of punctuation alone."""
    exact: bool
    """Whether all those passages do hold it. If not, look at their text."""


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character.replace("’", "'").casefold())
    return unicodedata.normalize("NFC", "".join(part for part in parts if not "\u0300" <= part <= "\u036f")).lower()


@lru_cache(maxsize=8192)
def _index_character(character: str) -> str:
    def spell(each: str) -> str:
        if unicodedata.category(each)[0] not in "LNM":
            return " "
        return f" {each} " if any(low <= ord(each) <= high for low, high in _UNSPACED) else each

    return "".join(map(spell, _fold_character(character)))


def fold(text: str) -> str:
    """Return the text without case and accents."""
    return text.lower() if text.isascii() else _NOT_ASCII.sub(_fold_run, text).lower()


def _fold_run(run: re.Match[str]) -> str:
    return "".join(map(_fold_character, unicodedata.normalize("NFC", run[0])))


def to_indexed(text: str) -> str:
    """Return the text as the tokenizer must get it: folded, and with ASCII alone between words."""
    return text if text.isascii() else _NOT_ASCII.sub(_index_run, text)


def _index_run(run: re.Match[str]) -> str:
    return "".join(map(_index_character, unicodedata.normalize("NFC", run[0])))


def parse_query(query: str) -> list[Term]:
    """Split any text into terms. Double quotes around words make a phrase, and nothing else is syntax."""
    terms = []
    for phrase, word in re.findall(r'"([^"]*[^"\s][^"]*)"|(\S+)', query):
        text = " ".join(fold(phrase or word.strip(_SENTENCE_MARKS) or word).split())
        tokens = _TOKEN.findall(to_indexed(text))
        parts = [f'"{token}"' for token in tokens]
        if tokens and len(tokens[-1]) >= PREFIX_CHARS and text.endswith(tokens[-1]):
            parts[-1] += "*"
        if text:
            terms.append(Term(text, " ".join(dict.fromkeys(parts[-50:])), tokens == [text]))
    return list(dict.fromkeys(terms))


def holds(folded: str, term: Term) -> bool:
    """Return whether folded text holds the term. Any white space may stand between the words of a phrase."""
    return bool(_compile_phrase(term.text).search(folded)) if " " in term.text else term.text in folded


@lru_cache(maxsize=64)
def _compile_phrase(text: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, text.split())))
