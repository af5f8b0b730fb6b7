"""Reads a shell script for the programs and scripts that it runs. This goes by patterns, and runs nothing."""

import re

_INTERPRETER = r"(ba|z|da)?sh|source|\.|python[\d.]*|node|ruby|perl|tsx|bun|run|exec|env|time|if|then|do|else|include"
_NEXT_WORD = r"""(?=(?:\s+|[@!]|-[\w-]+\s|\w+=\S*\s)*+["']?(?:(?:\$\(.*?\)|\$\S*?)/)?(?P<word>[\w./-]+))"""
_RUN = re.compile(rf"""(^|[;&|(`"]|(?<![\w/.-])({_INTERPRETER})(?=\s)){_NEXT_WORD}""", re.MULTILINE)


def list_run_words(script: str) -> set[str]:
    """Return each word that begins a command or follows an interpreter, less any variable at the start of its path."""
    return {found["word"] for found in _RUN.finditer(script)}
