"""Actions and their keys. The footer, the help and the palette are all made from the actions."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.events import Key

from rostra.engine.config import keys
from rostra.engine.config.schema import Config

_SHOWN = {"escape": "esc", "down": "↓", "up": "↑", "left": "←", "right": "→", "pagedown": "pgdn", "pageup": "pgup"}


@dataclass(frozen=True)
class Action:
    """Something that the user can do with a key, a click or the palette."""

    id: str
    """The name by which `engine/config/keys.py` gives it keys. An action without keys is still in the palette."""
    label: str | Callable[[], str]
    """A word or two, for the footer."""
    help: str
    run: Callable[[], object]
    """Performs it. A returned coroutine is run as a task, and must choose its target before its first `await`."""
    why_not: Callable[[], str | None] = lambda: None
    """Returns the reason why it cannot be done now, or None if it can."""
    footer: bool | Callable[[], bool] = False
    """Whether the footer shows it, while it can be done."""
    waits: bool = False
    """Whether its letter counts only if no other key follows. It is for what acts with no confirmation."""

    @property
    def words(self) -> str:
        return self.label if isinstance(self.label, str) else self.label()

    @property
    def in_footer(self) -> bool:
        return (self.footer if isinstance(self.footer, bool) else self.footer()) and not self.why_not()


class Keymap:
    """The keys of each action: the defaults, with the user's `[keys]` over them."""

    def __init__(self, config: Config) -> None:
        self.remap(config)

    def remap(self, config: Config) -> None:
        self._keys = keys.resolve(config.keys, {name: own.key for name, own in config.commands.items()})

    def matches(self, action_id: str, event: Key) -> bool:
        name = event.character if event.is_printable and event.key != "space" and "+" not in event.key else event.key
        return name in self._keys.get(action_id, ())

    def all(self, action_id: str) -> list[str]:
        """Return the action's keys as they are written on screen."""
        return [_SHOWN.get(key, key) for key in self._keys.get(action_id, ())]

    def key(self, action_id: str) -> str:
        """Return the key to name on screen. For an action without keys, that is the palette's."""
        return next(iter(self.all(action_id) or self.all("palette")), "")
