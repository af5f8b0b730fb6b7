"""Finds keys and tokens in text by their formats, never by the words around them."""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_MORE_FORMATS = r"""
rostra-token ros rostra_tk_[\w-]{16,}
api-key sk- sk-[\w-]{20,}
github-token ghp,gho,ghu,ghs,ghr,git (?:gh[pousr]_|github_pat_)\w{16,}
slack-token xox xox[a-z]-[\w-]{10,}
aws-access-token AKI,ASI (?:AKIA|ASIA)[0-9A-Z]{16}
google-token ya2 ya29\.[\w.-]{20,}
jwt eyJ eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
"""
"""Rostra's own token, and common keys at any length, since a screen or a log may cut one short."""
_WORD_LETTERS = bytes(ord("a" if chr(code).isalnum() or chr(code) in "_.~:+/=-" else " ") for code in range(256))
_LONG_WORD = re.compile(b"a" * 16 + b"a*")
# In JSON a key may follow an escaped newline, whose letter would hide where the word starts.
_START = re.compile(r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))[A-Za-z0-9](?=.{15})")
_REST = re.compile(r"[\w-]*", re.ASCII)
_NO_KEY = re.compile(r".*(?:EXAMPLE|(.)\1{9})|(?:[a-z]{1,14}[0-9]{0,4}[a-z]?[_.-])+[a-z0-9]{1,14}")
"""A placeholder, or a name made of words, such as `npm_config_fetch_retries`."""
_PEM_START = re.compile(r"-----BEGIN[ A-Z0-9_-]*PRIVATE KEY[A-Z ]*-----(?:\s+[\w-]+: .*)*")
_BETWEEN_LINES = r"""(?:[\s"',+]|\\+[nr]?)*+"""
_PEM_LINE = re.compile(rf"{_BETWEEN_LINES}([A-Za-z0-9+/]{{32,}}=*|[A-Za-z0-9+/=]+(?={_BETWEEN_LINES}-----END))")


class Key(NamedTuple):
    format: str
    start: int
    end: int


@cache
def load_formats() -> dict[str, list[tuple[str, str]]]:
    """Return the name and the pattern of each format, by the three characters that it begins with."""
    with open(os.path.join(os.path.dirname(__file__), "key_formats.txt"), encoding="utf-8") as file:
        lines = [line for line in (file.read() + _MORE_FORMATS).splitlines() if line and line[0] != "#"]
    formats: dict[str, list[tuple[str, str]]] = {}
    for name, starts, pattern in (line.split(" ", 2) for line in lines):
        for start in starts.split(","):
            formats.setdefault(start, []).append((name, pattern))
    return formats


def find_keys(text: str) -> list[Key]:
    """Return the keys in a text, in order. None spans lines: a private key is one for each line of its body."""
    found, end = [], 0
    for key in sorted([*_find_tokens(text), *_find_private_keys(text)], key=lambda key: key.start):
        if key.start >= end:
            found.append(key)
            end = key.end
    return found


def _find_tokens(text: str) -> Iterator[Key]:
    # Looking only inside long words is several times faster than one search of the whole text.
    words = _LONG_WORD.finditer(text.encode("ascii", "replace").translate(_WORD_LETTERS))
    for start in (found.start() for word in words for found in _START.finditer(text, *word.span())):
        for name, pattern in load_formats().get(text[start : start + 3], ()):
            if (found := re.compile(pattern, re.ASCII).match(text, start)) and _is_key(text, found):
                rest = _REST.match(text, found.end())
                yield Key(name, start, rest.end() if rest else found.end())
                break


def _is_key(text: str, found: re.Match[str]) -> bool:
    """Tell a key from a placeholder, from a name, and from a stretch of base64 that begins like one by chance."""
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
    in_base64 = found[0][:6].isalnum() and (before in ("+", "/") or after in ("+", "/") or after.isalnum())
    return not (in_base64 or "\n" in found[0] or _NO_KEY.fullmatch(found[0]))


def _find_private_keys(text: str) -> Iterator[Key]:
    for start in _PEM_START.finditer(text) if "PRIVATE KEY" in text else ():
        lines = [start]
        while line := _PEM_LINE.match(text, lines[-1].end()):
            lines.append(line)
        if lines[1:] and len(lines[1][1]) >= 32:
            yield from (Key("private-key", *line.span(1)) for line in lines[1:])
