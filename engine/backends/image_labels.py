"""The labels, such as `[Image #1]`, that stand for attached images in an agent's editor and record."""

import re

_LABEL = r"(?:\s*\[Image ?#?\d+\])"


def remove_labels(text: str, count: int) -> str | None:
    """Return what follows `count` labels at the start of a text, or None if it does not begin with that many."""
    found = re.match(f"{_LABEL}{{{count}}}", text)
    return text[found.end() :] if found else None


def remove_any_labels(text: str) -> str:
    return re.sub(f"^{_LABEL}+", "", text)
