"""The options by which `search` and `cost` are narrowed."""

import re
import time
from datetime import datetime
from typing import Annotated

from rostra.engine import backends
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import Usage
from rostra.engine.system import checkout

Project = Annotated[str | None, arg("Only the project that this folder is in.", metavar="DIR", kind="path")]
CodingAgent = Annotated[str | None, arg("Only this backend.", metavar="BACKEND", kind="backend")]
Since = Annotated[str | None, arg("Only from then on: 12h, 7d, 2w, today, yesterday or 2026-01-31.", metavar="WHEN")]
Cached = Annotated[bool, arg("Answer from the index as it is, and read no record.")]
Wait = Annotated[float, arg("Seconds to spend indexing before the rest is left to the background.", metavar="S")]
_UNITS = {"m": 60, "h": 3600, "d": 86400, "w": 604800}


def parse_since(when: str | None) -> float:
    """Return the time that `--since` names. A day starts at local midnight."""
    if when is None:
        return 0
    when = when.strip().lower()
    if age := re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([mhdw])", when):
        return time.time() - float(age[1]) * _UNITS[age[2]]
    if when in ("today", "yesterday"):
        year, month, day = time.localtime()[:3]
        return time.mktime((year, month, day - (when == "yesterday"), 0, 0, 0, 0, 0, -1))
    try:
        return datetime.fromisoformat(when.upper()).timestamp()
    except (ValueError, OverflowError):
        forms = "an age such as 12h, 7d or 2w, `today`, `yesterday`, or a date such as 2026-01-31"
        raise Usage("invalid_arguments", f"--since cannot be `{when[:40]}`. Give {forms}.") from None


def find_project(folder: str | None) -> str | None:
    return folder and checkout.locate(folder).project


def check_backend(ctx: Context, backend: str | None) -> str | None:
    if backend is not None and backend not in backends.names(ctx.config.backends):
        ctx.backend(backend)
    return backend
