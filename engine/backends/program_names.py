"""Recognise an agent's program under the names that wrappers give it."""

import os
import re
from functools import lru_cache

_SUFFIXES = re.compile(r"([-_.]((un)?wrapped_*|real|orig|original|bin|exe))+$")


@lru_cache(maxsize=1024)
def unwrap_name(path: str) -> str:
    """Return a program's own name: `claude` for `/nix/store/…/.claude-unwrapped` or `claude.real`."""
    return _SUFFIXES.sub("", os.path.basename(path).lstrip("."))
