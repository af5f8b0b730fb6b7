"""The brain's chart of cost per day. It takes no room until there is any."""

import time

from rostra.tui import cost_lines, styled_text
from rostra.tui.gateway import Gateway
from rostra.tui.widgets.page import Page

READ_SECONDS = 15


class CostPanel(Page):
    can_focus = False

    def __init__(self) -> None:
        super().__init__(id="cost", classes="panel")
        self.display, self._read_at = False, float("-inf")
        styled_text.set_title(self, "cost per day", "at list prices")

    async def load(self, gateway: Gateway) -> None:
        """Read the index as it is; the header has it brought up to date."""
        if time.monotonic() - self._read_at >= READ_SECONDS:
            receipt = (await gateway.verb("cost", {"since": cost_lines.list_days()[0], "cached": True})).receipt
            self.display = bool(receipt.get("rows"))
            if self.display:
                self._read_at = time.monotonic()
                self.show(lambda width: cost_lines.format_days(receipt, width, self.size.height))
