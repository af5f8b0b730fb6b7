"""Read an agent's settings from JSON that may have comments and trailing commas."""

import json
import re
from typing import Any

_STRING = r'("(?:\\.|[^"\\])*")'


def parse_settings(text: str) -> Any:
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(f"{_STRING}|{extra}", lambda found: found[1] or "", text, flags=re.DOTALL)
    return json.loads(text.strip() or "{}")


def read_settings(path: str) -> Any:
    """Return what a file holds, or an empty table if it is missing or damaged."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return parse_settings(file.read())
    except (OSError, ValueError, RecursionError):
        return {}
