"""The dash."""

from textual.app import ComposeResult

from rostra.engine.fleet.view import MemberView
from rostra.tui.pane import Pane
from rostra.tui.widgets.rows import RowList


class Dash(Pane):
    def compose(self) -> ComposeResult:
        self.fleet = RowList[MemberView](lambda each: each.id, lambda each, _: [(each.name, "")], classes="panel")
        yield self.fleet

    def fleet_changed(self) -> None:
        self.fleet.show(self.shell.watch_.members)
