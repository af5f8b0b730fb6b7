"""What the dash says while there are no members."""

import shutil

from rostra.engine import backends
from rostra.engine.context import Context
from rostra.tui.actions import Keymap
from rostra.tui.styled_text import Line
from rostra.tui.widgets.centred import centred


def installed(ctx: Context) -> list[str]:
    return [name for name in backends.names(ctx.config.backends) if shutil.which(ctx.backend(name).program)]


def missing(ctx: Context) -> dict[str, str]:
    """What must be installed before a member can start, each with how."""
    every = [ctx.backend(name) for name in backends.names(ctx.config.backends)]
    none = not installed(ctx)
    agents = {backend.name: backend.install_hint for backend in every if none and backend.install_hint}
    return agents | ({} if shutil.which("tmux") else {"tmux": "apt install tmux, or brew install tmux"})


def lines(needed: dict[str, str], keymap: Keymap, width: int, height: int) -> list[Line]:
    def rows(pairs: dict[str, str], look: str) -> list[Line]:
        return [[(f"  {key:<13}", "accent bold"), (words, look)] for key, words in pairs.items()]

    tour = {keymap.key("tour"): "take a tour that needs no agent and no login"}
    if "tmux" in needed:
        block: list[Line] = [[("Rostra needs tmux, which is not installed.", "bold")], [], *rows(needed, "info")]
    elif needed:
        block = [[("No coding agent is installed.", "bold")], []]
        block += [[("Install one, and it can be started from here:", "muted")], [], *rows(needed, "info")]
        block += [[], [("Or look around first:", "muted")], [], *rows(tour, "")]
    else:
        keys = {"new_member": "start an agent", "palette": "find any command", "help": "list the keys"}
        block = [[("No agents yet.", "bold")], []]
        block += rows({keymap.key(id): words for id, words in keys.items()} | tour, "")
        block += [[], [("An agent that you start in tmux yourself shows up here too.", "muted")]]
    return centred(block, width, height)
