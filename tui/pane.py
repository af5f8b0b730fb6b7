"""The base of dash, map and brain, and the list of them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from textual.widget import Widget

from rostra.tui.actions import Action
from rostra.tui.brain.badge import count_advice
from rostra.tui.gateway import Gateway

if TYPE_CHECKING:
    from rostra.tui.app import Shell
    from rostra.tui.review.view import Review


class PaneEntry(NamedTuple):
    pane: str
    """Its class as `module:attribute`, so that it is imported only when it is first shown."""
    shows: str | None = None
    """The kind of thing that the palette finds there, such as `task`."""
    badge: Callable[[Gateway], Awaitable[int]] | None = None
    """Reads the number beside its name in the header, every few seconds."""


PANES = {
    "dash": PaneEntry("rostra.tui.dash.pane:Dash", shows="member"),
    "map": PaneEntry("rostra.tui.map.pane:Map", shows="task"),
    "brain": PaneEntry("rostra.tui.brain.pane:Brain", badge=count_advice),
}


class Pane(Widget):
    """The base class of a pane. Its styles go in a `.tcss` file in its folder.

    Under 100 columns the screen has the class `-narrow`, and under 30 rows `-short`. Under 70 columns the app has
    the class `-tiny`, and a pane shows one panel at a time.
    """

    period: ClassVar[float] = 5
    """Seconds after which `load` is called even though the store has not changed."""
    filter_text = ""

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    def list_signs(self) -> Mapping[str, str]:
        """Return its signs with their meanings, for the help."""
        return {}

    @property
    def settled(self) -> bool:
        """Whether no read is waiting for the cursor to rest."""
        return True

    @property
    def open_review(self) -> "Review | None":
        """The review, while it has the focus."""
        return None

    def choose_actions(self, every: list[Action]) -> list[Action]:
        """Return those of its actions that are on offer now. Where two have the same key, the first gets it."""
        return every

    def actions(self) -> Sequence[Action]:
        """Return the pane's actions; called once.

        The footer keeps their order, and drops the last when short of room.
        """
        return ()

    async def load(self) -> None:
        """Read the pane's data and show it. It runs only while the pane is in view, and never twice at once."""

    def tick(self) -> None:
        """Do periodic work. Called a few times a second while the pane is in view."""

    def fleet_changed(self) -> None:
        """Update the pane after `shell.poller.board` has changed."""

    def filtered(self) -> None:
        """Update the pane after `filter_text` has changed."""

    def back(self) -> None:
        """Handle Esc when there is no filter to clear."""

    def selection(self) -> dict[str, Any]:
        """Return what is selected, by kind of field (`member`, `task`, ..., and `on_host`), to fill in a form."""
        return {}

    def reveal(self, kind: str, id: str) -> None:
        """Select what was chosen in the palette or in another pane. `load` has run by then."""
