"""Styled lines. Text here is never markup, and no control character gets past `strip`.

A style is words: a theme's role (`muted`, `accent`, `good`, `warn`, `bad`, `info`, `special`, `border`), a background
(`on_surface`, `on_selection`, `on_added`, `on_removed`) or an effect (`bold`, `italic`, `underline`, `reverse`).
"""

import re
import time
from collections.abc import Iterable, Mapping
from functools import cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from rostra.engine.system.text import duration, visible

Span = tuple[str, str | Style]
Line = list[Span]

TONES = {"ok": ("✓", "good"), "warning": ("!", "warn"), "blocked": ("✗", "bad")}
"""The glyph and role of each status of a receipt."""
STATES = {"waiting": "warn", "limited": "special", "lost": "bad", "unknown": "special", "busy": "info"}
STATES |= {"starting": "muted", "idle": "good", "exited": "muted"}
# Line separators and changes of direction would move text that is not theirs.
_UNRULY = re.compile("[\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_roles: dict[str, Style] = {}


def use(colors: Mapping[str, str], *, few: bool = False) -> None:
    """`few` says that the terminal has only 256, and so no faint tints."""
    for role, value in colors.items():
        if value in ("dim", "reverse"):
            _roles[role] = _roles[f"on_{role}"] = Style.parse(value)
        else:
            color = Color.parse(value).rich_color
            _roles[role], _roles[f"on_{role}"] = Style(color=color), Style(bgcolor=color)
    ground = Color.parse(colors["background"])
    for name, role in (("on_added", "good"), ("on_removed", "bad")):
        tint = ground.blend(Color.parse(colors[role]), 0.14).rich_color
        _roles[name] = Style(bgcolor=tint) if ground.ansi is None and not few else _roles[role]
    style.cache_clear()


@cache
def style(words: str) -> Style:
    return sum((_roles[word] if word in _roles else Style.parse(word) for word in words.split()), Style())


def safe(text: str) -> str:
    """For one line."""
    return text if text.isprintable() else _UNRULY.sub("�", visible(text)).replace("\n", " ").replace("\t", "    ")


def width(line: Line) -> int:
    return sum(cell_len(safe(text)) for text, _ in line)


def fit(text: str, cells: int, *, right: bool = False) -> str:
    """Exactly that wide: padded, or cut with an ellipsis."""
    text = safe(text[: cells * 8 + 8])
    if (spare := cells - cell_len(text)) < 0:
        return set_cell_size(text, cells - 1) + "…" if cells > 0 else ""
    return " " * spare + text if right else text + " " * spare


def clip(line: Line, cells: int) -> Line:
    """At most that wide."""
    kept: Line = []
    for text, look in line:
        if (used := cell_len(safe(text))) > cells:
            return [*kept, (fit(text, cells), look)]
        kept.append((text, look))
        cells -= used
    return kept


def spread(left: Line, right: Line, cells: int) -> Line:
    """`right` at the right edge; `left` gives way."""
    left = clip(left, max(0, cells - width(right) - 1))
    return [*left, (" " * (cells - width(left) - width(right)), ""), *right]


def wrap(text: str, cells: int, look: str = "", indent: str = "") -> list[Line]:
    plain = Text("\n".join(map(safe, text.replace("\r\n", "\n").split("\n"))))
    lines = plain.wrap(console(), max(1, cells - cell_len(indent)))
    return [[(indent, "muted"), (line.plain.rstrip(), look)] for line in lines]


@cache
def console() -> Console:
    return Console()


def strip(line: Line, base: Style, cells: int, *, start: int = 0, selected: bool = False) -> Strip:
    base += style("on_selection") if selected else None
    # Reversed colours would make a patchwork of the row.
    plain = selected and base.reverse
    segments = [
        Segment(safe(text), base if plain else base + (style(look) if isinstance(look, str) else look))
        for text, look in line
        if text
    ]
    return Strip(segments).crop_extend(start, start + cells, base)


def text(line: Line) -> Text:
    """For Textual's own widgets. The colours are those of the theme at this moment."""
    return Text.assemble(*((safe(words), style(look) if isinstance(look, str) else look) for words, look in line))


def title(widget: Widget, top: str, bottom: str | None = "") -> None:
    """Name a panel. Setting the same again costs no repaint."""
    if getattr(widget, "_titled", None) != (top, bottom):
        widget._titled = (top, bottom)  # type: ignore[attr-defined]
        widget.border_title = Text(safe(top[:400]))
        if bottom is not None:
            widget.border_subtitle = Text(safe(bottom[:400]))


def hints(pairs: Iterable[tuple[str, str]]) -> Line:
    """Keys with what they do."""
    return [span for key, label in pairs for span in ((key, "accent bold"), (f" {label}  ", "muted"))]


def ago(moment: float) -> str:
    """Under a minute it is `now`, so that a quiet screen does not tick."""
    seconds = time.time() - moment
    return "now" if seconds < 60 else duration(seconds)


def gauge(percent: float, look: str, cells: int = 5) -> Line:
    full = max(percent > 0, min(cells, round(percent / 100 * cells)))
    return [("▰" * full, look), ("▱" * (cells - full), "muted")]
