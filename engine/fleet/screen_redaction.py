"""Redact secret keys on a screen, where the agent may have wrapped one over several lines."""

import re

from rostra.engine.system.redaction import HIDDEN, redact
from rostra.engine.system.screen import SGR, Screen

_MARGIN = " │┃|"
_REST = re.compile(rf"^([{_MARGIN}]*)[\w.~+/=-]+")
_LAST_WORD = re.compile(r"\S+$")


def redact_lines(lines: list[str]) -> list[str]:
    """Redact a screen line for line, so that it keeps its shape."""
    full = max(map(len, lines), default=0) * 0.6
    safe, runs_on, in_key = [], False, False
    for index, line in enumerate(lines):
        hidden = redact(_REST.sub(rf"\1{HIDDEN}", line) if runs_on or in_key else line)
        in_key = ("PRIVATE KEY" in line and "-BEGIN" in line) or (in_key and "-END" not in line and hidden != line)
        body = hidden.rstrip(_MARGIN)
        if len(line.rstrip(_MARGIN)) >= full and (word := _LAST_WORD.search(body)) and not body.endswith(HIDDEN):
            # The start of a key may be too short to know by itself.
            rest = _REST.match("".join(lines[index + 1 : index + 2]))
            joined = word[0] + (rest[0].lstrip(_MARGIN) if rest else "")
            if (whole := redact(joined)) != joined and not whole.startswith(word[0]):
                hidden = body = body[: word.start()] + HIDDEN
        runs_on = body.endswith(HIDDEN) and len(line.rstrip(_MARGIN)) >= full
        safe.append(hidden)
    return safe


def hide_in_colour(screen: Screen) -> list[str]:
    """Hide keys in rows that keep their colours.

    A changed row gets its colour sequences at its end, because the rows below start in the colours that it ends in.
    """
    return [
        row if line == safe else safe + "".join(found[0] for found in SGR.finditer(row))
        for row, line, safe in zip(screen.rows, screen.lines, redact_lines(screen.lines), strict=True)
    ]
