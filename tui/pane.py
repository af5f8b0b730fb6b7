"""The base of dash, map and brain, and the list of them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from textual.widget import Widget

from rostra.tui.actions import Action
from rostra.tui.brain.badge import count_advice
from rostra.tui.gateway import Gateway

if TYPE_CHECKING:
    from rostra.tui.app import Shell


class Listed(NamedTuple):
    pane: str
    """Its class as `module:attribute`, so that it is imported only when it is first shown."""
    shows: str | None = None
    """The kind of thing that the palette finds there, such as `task`."""
    badge: Callable[[Gateway], Awaitable[int]] | None = None
    """Reads the number beside its name in the header, every few seconds."""


PANES = {
    "dash": Listed("rostra.tui.dash.pane:Dash", shows="member"),
    "map": Listed("rostra.tui.map.pane:Map", shows="task"),
    "brain": Listed("rostra.tui.brain.pane:Brain", badge=count_advice),
}


class Pane(Widget):
    """Its styles go in a `.tcss` file in its folder.

    Under 100 columns the screen has the class `-narrow`, for stacking; under 30 rows, `-short`.
    """

    period: ClassVar[float] = 5
    """Seconds after which `load` is called even though the store has not changed."""
    legend: ClassVar[dict[str, str]] = {}
    """Its signs with their meanings, for the help."""
    filter_text = ""

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def settled(self) -> bool:
        """False while a read is put off until the cursor rests."""
        return True

    def actions(self) -> Sequence[Action]:
        """Asked once. The footer keeps their order, and drops the last ones when it is short of room."""
        return ()

    async def load(self) -> None:
        """Read and show. Called only while in view, never twice at once; a failure is shown under the header."""

    def tick(self) -> None:
        """Called a few times a second while in view."""

    def fleet_changed(self) -> None:
        """`shell.poller.board` is new."""

    def filtered(self) -> None:
        """`filter_text` has changed."""

    def back(self) -> None:
        """Esc, when there is no filter to clear."""

    def selection(self) -> dict[str, Any]:
        """What is selected, by kind of field (`member`, `task`, ..., and `on_host`), to fill in a form."""
        return {}

    def reveal(self, kind: str, id: str) -> None:
        """Select what was chosen in the palette or in another pane. `load` has run by then."""
