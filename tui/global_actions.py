"""The actions that work in every pane."""

from functools import partial
from typing import TYPE_CHECKING

from rostra.tui.actions import Action
from rostra.tui.pane import PANES

if TYPE_CHECKING:
    from rostra.tui.app import Shell

MOVES = {
    "down": "Move down",
    "up": "Move up",
    "left": "Move left",
    "right": "Move right",
    "page_down": "Move a page down",
    "page_up": "Move a page up",
    "top": "Go to the first line",
    "bottom": "Go to the last line",
}
"""The cursor movements. Each is passed to the focused widget's `move(way)`."""


def build_actions(shell: "Shell") -> list[Action]:
    def move(way: str) -> None:
        if mover := getattr(shell.focused, "move", None):
            mover(way)

    def filter_pane(text: str) -> None:
        shell.pane.filter_text = text
        shell.pane.filtered()

    def back() -> None:
        review = shell.pane.open_review
        if review and review.diff.selection_start:
            review.diff.select_from(None)
        elif review and review.diff.sought:
            review.search("")
        elif shell.pane.filter_text and not review:
            filter_pane("")
        else:
            shell.pane.back()

    def filter_() -> None:
        from rostra.tui.dialogs.filter import Filter

        if review := shell.pane.open_review:
            shell.ask(Filter("", "search the diff", review.search))
        else:
            shell.ask(Filter(shell.pane.filter_text, "filter: every word must match", filter_pane))

    def help_() -> None:
        from rostra.tui.dialogs import text_page

        shell.ask(text_page.make_help_page(shell))

    async def palette(only: str | None = None) -> None:
        from rostra.tui.dialogs import palette

        await palette.open_palette(shell, only)

    return [
        Action(
            "filter",
            lambda: "search" if shell.pane.open_review else "filter",
            "Filter the list, or search the diff",
            filter_,
            footer=True,
        ),
        Action("palette", "commands", "Find any action, verb, member, task or theme", palette, footer=True),
        Action("help", "help", "List the keys", help_, footer=True),
        Action("quit", "quit", "Quit; the members go on", shell.exit, footer=True, waits=True),
        Action("theme", "theme", "Choose a theme", partial(palette, "theme")),
        *(Action(f"show_{name}", name, f"Show the {name}", partial(shell.show_pane, name)) for name in PANES),
        Action(
            "back",
            "back",
            "Go back; clear the filter, then the marks",
            back,
            footer=lambda: shell.pane.has_class("-zoomed"),
        ),
        Action("focus_next", "next panel", "Go to the next panel", shell.action_focus_next),
        Action("focus_previous", "previous panel", "Go to the previous panel", shell.action_focus_previous),
        *(Action(way, way, words, partial(move, way)) for way, words in MOVES.items()),
    ]
