"""Hides keys and passwords, and leaves code and prose as written. A secret of no known format is missed."""

import re
from typing import Any

from rostra.engine.system.keys import find_keys

HIDDEN = "[redacted]"
_LITERAL = r"(?=[\w.~+/=-]*\d)[\w.~+/=-]"
_PASSWORDS = {
    "earer ": rf"(\b[Bb]earer ){_LITERAL}{{16,}}",
    "uthorization:": r"(\b[Aa]uthorization:\s*(?:[Bb]asic|[Tt]oken) )[\w.~+/=-]{12,}",
    "=": rf"""((?:KEY|SECRET|TOKEN|PASSWORD|PASSWD)=\\?["']?){_LITERAL}{{8,}}+(?![(\[])""",
    "://": r"(://[^\s/:@]{1,200}:)[^\s/@${}<>%][^\s/@{}<>]{0,500}(?=@)",
}
"""Where a header, a variable or a URL holds a password, by a text that each match contains."""


def hide_keys(text: str) -> str:
    """Hide the keys of known formats, and nothing else. Every line stays a line."""
    parts, end = [], 0
    for key in find_keys(text):
        parts += [text[end : key.start], HIDDEN]
        end = key.end
    return "".join([*parts, text[end:]])


def redact(text: str) -> str:
    """Hide keys, and also the passwords that a log or a screen shows in a header, a variable or a URL."""
    text = hide_keys(text)
    for hint, pattern in _PASSWORDS.items():
        text = re.sub(pattern, rf"\1{HIDDEN}", text) if hint in text else text
    return text


def redact_all(value: Any) -> Any:
    """Redact every string in JSON-like data."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, dict):
        return {key: redact_all(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [redact_all(each) for each in value]
    return value
