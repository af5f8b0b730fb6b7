"""What the dash says while there are no members."""

import shutil

from rostra.engine import backends
from rostra.engine.core.context import Context
from rostra.tui import ink
from rostra.tui.actions import Keymap
from rostra.tui.ink import Line


def missing(ctx: Context) -> dict[str, str]:
    """What must be installed before a member can start, each with how."""
    every = [ctx.backend(name) for name in backends.names(ctx.config.backends)]
    none = not any(shutil.which(backend.program) for backend in every)
    agents = {backend.name: backend.install_hint for backend in every if none and backend.install_hint}
    return agents | ({} if shutil.which("tmux") else {"tmux": "apt install tmux, or brew install tmux"})


def lines(needed: dict[str, str], keymap: Keymap, width: int, height: int) -> list[Line]:
    def rows(pairs: dict[str, str], look: str) -> list[Line]:
        return [[(f"  {key:<13}", "accent bold"), (words, look)] for key, words in pairs.items()]

    demo = {"rostra demo": "a tour that needs no agent and no login"}
    if needed:
        lack = "tmux is not installed." if list(needed) == ["tmux"] else "No coding agent is installed."
        block: list[Line] = [[(lack, "bold")], [], [("Install one, and it can be started from here:", "muted")], []]
        block += [*rows(needed, "info"), [], [(f"Or quit with {keymap.key('quit')} and run:", "muted")], []]
        block += rows(demo, "")
    else:
        keys = {"new_member": "start an agent", "palette": "find any command", "help": "list the keys"}
        block = [[("No agents yet.", "bold")], [], *rows({keymap.key(id): words for id, words in keys.items()}, "")]
        block += [[], [("An agent that you start in tmux yourself shows up here too.", "muted")]]
        block += [[("For a tour with no login, run ", "muted"), ("rostra demo", "info"), (".", "muted")]]
    margin = " " * max(1, (width - max(map(ink.width, block))) // 2)
    return [*([[]] * max(0, (height - len(block)) * 2 // 5)), *([(margin, ""), *line] for line in block)]
