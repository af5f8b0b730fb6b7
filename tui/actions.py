"""What a key can do. The footer, the help and the palette are all made from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from textual.events import Key

from rostra.engine.config import keys

_SHOWN = {"escape": "esc", "down": "↓", "up": "↑", "left": "←", "right": "→", "pagedown": "pgdn", "pageup": "pgup"}


@dataclass(frozen=True)
class Action:
    id: str
    """Its keys are in `engine/config/keys.py`. One that has none is still in the palette."""
    label: str | Callable[[], str]
    """A word or two, for the footer."""
    help: str
    run: Callable[[], object]
    """It may return a coroutine, which is then run as a task. Fix the target before the first `await`."""
    why_not: Callable[[], str | None] = lambda: None
    """The reason why it cannot be done just now."""
    footer: bool | Callable[[], bool] = False
    """Whether the footer shows it, while it can be done."""

    @property
    def words(self) -> str:
        return self.label if isinstance(self.label, str) else self.label()

    @property
    def in_footer(self) -> bool:
        return (self.footer if isinstance(self.footer, bool) else self.footer()) and not self.why_not()


class Keymap:
    def __init__(self, remapped: Mapping[str, str]) -> None:
        self.remap(remapped)

    def remap(self, remapped: Mapping[str, str]) -> None:
        self._keys = keys.resolve(remapped)

    def matches(self, action_id: str, event: Key) -> bool:
        name = event.character if event.is_printable and event.key != "space" and "+" not in event.key else event.key
        return name in self._keys.get(action_id, ())

    def all(self, action_id: str) -> list[str]:
        return [_SHOWN.get(key, key) for key in self._keys.get(action_id, ())]

    def key(self, action_id: str) -> str:
        """The one to name on screen. An action without keys is reached through the palette."""
        return next(iter(self.all(action_id) or self.all("palette")), "")
