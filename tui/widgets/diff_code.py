"""Styles one line of a diff: its syntax, the words that differ from its counterpart, and what is searched for."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any

from rich.cells import chop_cells

from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.diff_lines import DiffLine

_TOKENS = {"Comment": "muted italic", "Keyword": "special", "Literal.String": "good", "Literal": "warn"}
_TOKENS |= {"Name.Function": "accent", "Name.Class": "accent", "Name.Tag": "accent", "Name.Builtin": "info"}
_WORD = re.compile(r"\w+|\s+|.")
LONGEST_STYLED = 1000
GROUNDS = {"+": "added", "-": "removed"}


def read_text(line: DiffLine) -> str:
    return styled_text.sanitize(line.text.expandtabs(4))


def count_rows(line: DiffLine, cells: int) -> int:
    """Return on how many rows of this width a line is wrapped."""
    if line.text.isascii() and line.text.isprintable():
        return max(1, -(-len(line.text) // cells))
    return max(1, len(chop_cells(read_text(line), cells)))


@lru_cache(maxsize=64)
def _find_lexer(path: str) -> Any:
    from pygments.lexers import find_lexer_class_for_filename

    found = find_lexer_class_for_filename(path)
    return found and found(ensurenl=False, stripnl=False)


def _list_syntax_looks(path: str, text: str) -> list[str]:
    """Return the style of each letter. Going line by line makes a huge diff cost only what is in view."""
    looks = list[str]()
    for token, words in lexer.get_tokens(text) if (lexer := _find_lexer(path)) else ():
        look = next((look for name, look in _TOKENS.items() if str(token).startswith(f"Token.{name}")), "")
        looks += [look] * len(words)
    return looks if len(looks) == len(text) else [""] * len(text)


@lru_cache(maxsize=512)
def find_changed_words(old: str, new: str) -> tuple[list[range], list[range]]:
    """Return the places in which two lines differ, for each of them. There are none if they have little in common."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    steps = [each for each in SequenceMatcher(None, before, after, autojunk=False).get_opcodes() if each[0] != "equal"]
    ends = [[0, *accumulate(map(len, words))] for words in (before, after)]
    removed = [range(ends[0][each[1]], ends[0][each[2]]) for each in steps]
    added = [range(ends[1][each[3]], ends[1][each[4]]) for each in steps]
    is_alike = sum(map(len, removed + added)) <= 0.6 * (len(old.strip()) + len(new.strip()))
    return (removed, added) if is_alike or old.split() == new.split() else ([], [])


def _restyle(looks: list[str], places: Iterable[range], more: str) -> None:
    for at in (at for place in places for at in place):
        looks[at] = f"{looks[at]} {more}"


@lru_cache(maxsize=2048)
def wrap_code(line: DiffLine, other: DiffLine | None, sought: str, cells: int, *, tinted: bool) -> list[Line]:
    """Return a line's rows. A removed line has no colours of syntax, and without `tinted` neither has an added one."""
    text = read_text(line)
    plain = line.kind == "-" or (line.kind == "+" and not tinted) or len(text) > LONGEST_STYLED
    looks = [""] * len(text) if plain else _list_syntax_looks(line.path, text)
    if other and max(len(text), len(theirs := read_text(other))) <= LONGEST_STYLED:
        places = find_changed_words(text, theirs)[0] if line.kind == "-" else find_changed_words(theirs, text)[1]
        _restyle(looks, places, f"{GROUNDS[line.kind]}_words")
    if sought:
        _restyle(looks, (range(*each.span()) for each in re.finditer(re.escape(sought), text, re.I)), "warn reverse")
    rows, start = list[Line](), 0
    for piece in chop_cells(text, cells):
        runs = groupby(zip(piece, looks[start : start + len(piece)], strict=True), key=lambda each: each[1])
        rows.append([("".join(letter for letter, _ in run), look) for look, run in runs])
        start += len(piece)
    return rows
