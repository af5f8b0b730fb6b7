"""Builds the command lines of the user's own tools: the editor, and the commands of `[commands]`."""

import os
import re
from collections.abc import Mapping

from rostra.engine.config.keys import PLACEHOLDER

_TAKES_A_LINE = re.compile(r"(^|/)(n?vim?|nano|emacs(client)?|micro|kak|hx|joe)( |$)")
_WAIT = 'code=$?; printf "\\n[ended with %s; press Enter]" "$code"; read -r _; exit "$code"'


def build_editor_argv(path: str, line: int | None = None) -> list[str]:
    """Return the command that opens a path in `$VISUAL` or `$EDITOR`. As with git, the variable may hold arguments."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    place = [f"+{line}"] if line and _TAKES_A_LINE.search(editor) else []
    return ["sh", "-c", f'{editor} "$@"', "sh", *place, path]


def build_command(command: str, values: Mapping[str, str], *, wait: bool) -> tuple[list[str], dict[str, str]]:
    """Return the argv and the variables that run a user's shell command.

    A placeholder becomes a variable, so its value is never read as shell, whatever quotes stand around it.
    """
    pieces, quote = [], ""
    for piece in re.split(rf"(\\.|['\"]|{PLACEHOLDER.replace('(', '(?:')})", command):
        if found := re.fullmatch(PLACEHOLDER, piece):
            piece = f'{quote}"$ROSTRA_SELECTED_{found[1].upper()}"{quote}'
        elif piece in ("'", '"') and quote in ("", piece):
            quote = "" if quote else piece
        elif piece == "\\'" == "\\" + quote:
            quote = ""
        pieces.append(piece)
    env = {f"ROSTRA_SELECTED_{name.upper()}": value for name, value in values.items()}
    argv = ["sh", "-c", "".join(pieces)]
    return ["sh", "-c", f'"$@"; {_WAIT}', "sh", *argv] if wait else argv, env
