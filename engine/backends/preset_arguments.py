"""Checks the arguments of a preset against those that a backend knows to be harmless."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from rostra.engine.backends.base import Backend


def join_values(words: Sequence[str]) -> list[str]:
    """Write each option with its value as one word, `--name=value`, so that no value can be read as an option."""
    joined: list[str] = []
    for word in words:
        if joined and not word.startswith("-") and joined[-1].startswith("-") and "=" not in joined[-1]:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def find_refused(backend: Backend, words: Sequence[str]) -> str | None:
    """Return the first argument that a preset may not give to this backend."""
    allowed = backend.preset_arguments
    return next((word for word in join_values(words) if not any(fnmatchcase(word, each) for each in allowed)), None)
