"""What each backend supports. `python -m rostra.engine.backends.features` writes that table into the manual."""

import re
from pathlib import Path

from rostra.engine import backends
from rostra.engine.backends.base import Backend
from rostra.engine.backends.described.agent import Described

PAGE = "docs/agents.md"
_TABLE = re.compile(r"^\| Backend \| Tested with \|.*?\n\n", re.MULTILINE | re.DOTALL)


def list_features(backend: Backend) -> dict[str, bool]:
    described = backend.settings if isinstance(backend, Described) else None
    history = backend.records.history() if backend.records else None
    return {
        "proof": backend.records is not None,
        "dialogs": backend.has_dialogs,
        "resume": bool(described.launch.resume if described else backend.records),
        "fork": bool(described.launch.fork if described else backend.records),
        "tools": bool(described.tools.args) if described else True,
        "read-only": bool(described.permissions.read_only) if described else True,
        "sandbox": backend.has_sandbox,
        "images": backend.takes_images,
        "quota": backend.logins is not None,
        "cost": bool(described.record.usage.when if described else history),
    }


def render_table() -> str:
    every = [backends.load(name, {}) for name in backends.names({})]
    heads = ["Backend", "Tested with", *map(str.capitalize, list_features(every[0]))]
    rows = [
        [f"`{each.name}`", each.tested_version or "", *("yes" if has else "no" for has in list_features(each).values())]
        for each in every
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in (heads, ["---"] * len(heads), *rows))


def replace_table(page: str) -> str:
    return _TABLE.sub(lambda _: render_table() + "\n", page)


if __name__ == "__main__":
    Path(PAGE).write_text(replace_table(Path(PAGE).read_text(encoding="utf-8")), encoding="utf-8")
