"""Reads a shell script for the programs and scripts that it runs. This goes by patterns, and runs nothing."""

import re
import shlex
from contextlib import suppress

_UNFORESEEABLE = (".", "source", "eval", "if", "case", "for", "while", "until", "(", "{", "!", "command", "type")
_BUILT_IN = (
    "cd",
    "echo",
    "exec",
    "exit",
    "export",
    "printf",
    "read",
    "set",
    "trap",
    "ulimit",
    "umask",
    "unset",
    "wait",
)
_INTERPRETER = r"(ba|z|da)?sh|source|\.|python[\d.]*|node|ruby|perl|tsx|bun|run|exec|env|time|if|then|do|else|include"
_NEXT_WORD = r"""(?=(?:\s+|[@!]|-[\w-]+\s|\w+=\S*\s)*+["']?(?:(?:\$\(.*?\)|\$\S*?)/)?(?P<word>[\w./-]+))"""
_RUN = re.compile(rf"""(^|[;&|(`"]|(?<![\w/.-])({_INTERPRETER})(?=\s)){_NEXT_WORD}""", re.MULTILINE)


def list_run_words(script: str) -> set[str]:
    """Return each word that begins a command or follows an interpreter, less any variable at the start of its path."""
    return {found["word"] for found in _RUN.finditer(script)}


def list_programs(command: str) -> list[str]:
    """Return the programs that a command looks up in PATH, up to its first step that may change PATH or branch."""
    words, found, begins = (
        shlex.shlex(command.replace("\n", ";"), posix=True, punctuation_chars=True),
        list[str](),
        True,
    )
    words.whitespace_split = True
    with suppress(ValueError):
        for word in words:
            if word == "||":
                return found[:-1]
            if word.startswith("PATH=") or (begins and word in _UNFORESEEABLE):
                break
            if word in ("&&", ";", "|", "&"):
                begins = True
            elif begins and "=" not in word:
                found += [word] if re.fullmatch(r"[\w+-][\w.+-]*", word) and word not in _BUILT_IN else []
                begins = False
    return found
