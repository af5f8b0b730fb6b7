"""The warm process: it imports all that a command may need. `engine.system.warm` has the rest."""

import gc
import pkgutil
from contextlib import suppress
from importlib import import_module

from rostra.engine.system.warm import server

PACKAGES = ("rostra.engine", "rostra.cli", "rostra.tui")
LEFT_OUT = (
    *("rostra.engine.supervisor", "rostra.engine.demo", "rostra.engine.workspace.python_site"),
    *("rostra.cli.mcp_server", "rostra.cli.reference", "rostra.cli.warm"),
)
"""What runs only in processes of its own."""
LOADED_LATE = (
    "click._textwrap",
    *("encodings.ascii", "encodings.utf_8_sig"),
    *("textual._keyboard_protocol", "textual._parser", "textual.drivers._writer_thread", "tty"),
    *("textual.layouts.factory", "textual.pilot", "textual.scrollbar"),
    "rich._unicode_data.unicode17-0-0",
    "ulid",
)
"""What the libraries import when it is first used. Textual's driver is not among them, since it reads variables."""


def _import_package(name: str) -> None:
    for each in pkgutil.iter_modules(import_module(name).__path__, f"{name}."):
        if each.name not in LEFT_OUT and not each.name.endswith(".__main__"):
            _import_package(each.name) if each.ispkg else import_module(each.name)


def load() -> None:
    """Do all work that is the same for every caller. Nothing here may depend on the environment or on a user's file."""
    gc.set_threshold(50_000)
    for name in PACKAGES:
        _import_package(name)
    for name in LOADED_LATE:
        with suppress(ModuleNotFoundError):
            import_module(name)
    import msgspec

    from rostra.engine import backends
    from rostra.engine.context import environment
    from rostra.engine.dispatch import catalog
    from rostra.engine.store.table import Table
    from rostra.engine.system import keys
    from rostra.tui import style_sheets

    keys.load_formats()
    style_sheets.read_ahead()
    environment.without_agent_variables({})
    for name in backends.SHIPPED:
        backends.load_shipped(name)
    for verb in catalog.load_all():
        verb.fields  # noqa: B018
    for row in (each.row for each in gc.get_objects() if isinstance(each, Table)):
        # This has msgspec read the type's annotations, which it keeps.
        msgspec.json.Decoder(row)


def run(words: list[str]) -> int:
    from rostra.cli import command_line

    return command_line.run(words)


if __name__ == "__main__":
    server.serve(load, run)
