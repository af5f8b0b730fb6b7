"""Hiding keys and tokens of the usual shapes. This guards against accidents only: an unusual secret is missed."""

import re
from functools import cache
from typing import Any

HIDDEN = "[redacted]"
# In JSON a key may follow an escaped newline, whose letter would hide where the word starts.
_WORD_START = r"(?:\b|(?<=\\[nrt]))"
_SHAPES = (
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|\Z)",
    r"\b(?:sk|pk|rk)[-_](?:ant-|proj-|live_|test_)[\w-]{8,}",
    r"\bsk-[\w-]{20,}",
    r"\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xai-|gsk_|rostra_tk_)[\w-]{16,}",
    r"\bxox[a-z]-[\w-]{10,}",
    r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b",
    r"\b(?:AIza|ya29\.)[\w.-]{20,}",
    r"\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
)
_INTRODUCED = (
    r"\b(?:bearer|authorization:\s*(?:basic|token))\s+(?=[\w.~+/=-]{12})",
    r"""(?:api[_-]?key|access[_-]?key|secret(?:[_-]?key)?|token|password|passwd)\\?["']?\s{0,3}[=:]\s{0,3}\\?["']?"""
    r"""(?=[^\s"',;]{8})""",
)
_STARTS = (
    "-----begin sk- sk_ pk- pk_ rk- rk_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- npm_ hf_ pypi- xai- gsk_ "
    "rostra_tk_ xox akia asia aiza ya29. eyj",
    "bearer authorization api access secret token passw",
    "://",
)
"""For each pattern, how a match may start. Trying it only there is many times faster than a search with it."""


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile("|".join(re.sub(r"^\\b", lambda _: _WORD_START, shape) for shape in _SHAPES)), HIDDEN),
        (re.compile(rf"""({"|".join(_INTRODUCED)})[^\s"',;]+""", re.IGNORECASE), rf"\1{HIDDEN}"),
        (re.compile(r"(://[^\s/:@]{1,200}:)[^\s/@]{1,500}(?=@)"), rf"\1{HIDDEN}"),
    ]


def redact(text: str) -> str:
    folded = text.casefold()
    for number, starts in enumerate(_STARTS):
        if _may_match(number, text, folded, starts.split()):
            pattern, replacement = _patterns()[number]
            text = pattern.sub(replacement, text)
            folded = text.casefold()
    return text


def _may_match(number: int, text: str, folded: str, starts: list[str]) -> bool:
    for start in filter(folded.__contains__, starts):
        at = -1
        while (at := folded.find(start, at + 1)) >= 0:
            # Folding makes a few letters longer, and the positions then differ.
            if len(folded) != len(text) or _patterns()[number][0].match(text, at):
                return True
    return False


def redact_all(value: Any) -> Any:
    """Redact every string in JSON-like data."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, dict):
        return {key: redact_all(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [redact_all(each) for each in value]
    return value
