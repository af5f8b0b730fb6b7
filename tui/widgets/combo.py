"""A form field for free text, which also offers known values."""

from collections.abc import Sequence

from textual.suggester import SuggestFromList
from textual.widgets import Input


class Combo(Input):
    """While it is empty or holds a known value, the arrows go through those. Otherwise → completes what was typed."""

    options: Sequence[str] = ()

    def __init__(self, value: str | None, placeholder: str) -> None:
        super().__init__(value, placeholder, compact=True)

    def offer(self, options: Sequence[str]) -> None:
        self.options = list(dict.fromkeys(each for each in options if each.isprintable()))
        self.suggester = SuggestFromList(self.options, case_sensitive=False)

    def step(self, by: int) -> bool:
        """Go to the next or the previous known value. Return False if the field holds other text."""
        among = ["", *self.options]
        if not self.options or self.value not in among:
            return False
        self.value = among[(among.index(self.value) + by) % len(among)]
        self.select_all()
        return True
