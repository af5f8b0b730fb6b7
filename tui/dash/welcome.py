"""What the dash says while there are no members."""

from rostra.tui.actions import Keymap
from rostra.tui.styled_text import Line
from rostra.tui.widgets.centred import centre_lines


def format_welcome(needed: dict[str, str], keymap: Keymap, width: int, height: int) -> list[Line]:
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
    return centre_lines(block, width, height)
