"""Styled lines. Text here is never markup, and no control character gets past `strip`.

A style is words: a theme's role (`muted`, `accent`, `good`, `warn`, `bad`, `info`, `special`, `border`), a background
(`on_surface`, `on_selection`), a change (`added`, `removed`, `added_words`, `removed_words`) or an effect
(`bold`, `italic`, `underline`, `reverse`).
"""

import re
import time
from collections.abc import Iterable, Mapping
from functools import cache

from rich.cells import cell_len, set_cell_size
from rich.color import Color as RichColor
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from rostra.engine.system.text import escape_controls, format_duration

Span = tuple[str, str | Style]
Line = list[Span]

STATUS_STYLES = {"ok": ("✓", "good"), "warning": ("!", "warn"), "blocked": ("✗", "bad")}
"""The glyph and role of each status of a receipt."""
STATE_STYLES = {"waiting": "warn", "limited": "special", "lost": "bad", "unknown": "special", "busy": "info"}
STATE_STYLES |= {"starting": "muted", "idle": "good", "asleep": "muted", "exited": "muted"}
# Line separators and changes of direction would move text that is not theirs.
_LAYOUT_CONTROLS = re.compile("[\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_roles: dict[str, Style] = {}


def set_colors(colors: Mapping[str, str], *, few: bool = False, plain: bool = False) -> None:
    """Set the colour of each role. `few` means a terminal with 256 colours and so no faint tints, and `plain` none."""
    for role, value in colors.items():
        if value in ("dim", "reverse"):
            _roles[role] = _roles[f"on_{role}"] = Style.parse(value)
        else:
            color = Color.parse(value).rich_color
            _roles[role], _roles[f"on_{role}"] = Style(color=color), Style(bgcolor=color)
    ground = Color.parse(colors["background"])
    for name, role, shades in (("added", "good", (22, 28, 194, 157)), ("removed", "bad", (52, 88, 224, 217))):
        if ground.ansi is not None:
            _roles[name] = _roles[role] + Style(bold=name == "added", dim=name == "removed" and plain)
            _roles[f"{name}_words"] = Style(reverse=True, dim=False)
            continue
        tints = [ground.blend(Color.parse(colors[role]), share).rich_color for share in (0.14, 0.36)]
        fixed = map(RichColor.from_ansi, shades[2:] if ground.brightness > 0.5 else shades[:2])
        _roles[name], _roles[f"{name}_words"] = (Style(bgcolor=each) for each in (fixed if few else tints))
    parse_style.cache_clear()


def has_tints() -> bool:
    """Return whether changed lines have a background of their own."""
    return _roles["added"].bgcolor is not None


@cache
def parse_style(words: str) -> Style:
    return sum((_roles[word] if word in _roles else Style.parse(word) for word in words.split()), Style())


def sanitize(text: str) -> str:
    """Make text safe to show on one line, by replacing line breaks and control characters."""
    return (
        text
        if text.isprintable()
        else _LAYOUT_CONTROLS.sub("�", escape_controls(text)).replace("\n", " ").replace("\t", "    ")
    )


def width(line: Line) -> int:
    """Return the width of a line in terminal cells."""
    text = "".join([text for text, _ in line])
    return len(text) if text.isascii() and text.isprintable() else sum([cell_len(sanitize(text)) for text, _ in line])


def fit(text: str, cells: int, *, right: bool = False) -> str:
    """Pad text, or cut it with an ellipsis, to exactly `cells` wide."""
    text = sanitize(text[: cells * 8 + 8])
    if (spare := cells - cell_len(text)) < 0:
        return set_cell_size(text, cells - 1) + "…" if cells > 0 else ""
    return " " * spare + text if right else text + " " * spare


def clip(line: Line, cells: int) -> Line:
    """Cut a line with an ellipsis if it is wider than `cells`."""
    kept: Line = []
    for text, look in line:
        if (used := cell_len(sanitize(text))) > cells:
            return [*kept, (fit(text, cells), look)]
        kept.append((text, look))
        cells -= used
    return kept


def justify(left: Line, right: Line, cells: int) -> Line:
    """Join two lines, with `right` at the right edge. If both do not fit, `left` is cut."""
    left = clip(left, max(0, cells - width(right) - 1))
    return [*left, (" " * (cells - width(left) - width(right)), ""), *right]


def wrap(text: str, cells: int, look: str = "", indent: str = "") -> list[Line]:
    plain = Text("\n".join(map(sanitize, text.replace("\r\n", "\n").split("\n"))))
    lines = plain.wrap(console(), max(1, cells - cell_len(indent)))
    return [[(indent, "muted"), (line.plain.rstrip(), look)] for line in lines]


@cache
def console() -> Console:
    return Console()


def to_strip(line: Line, base: Style, cells: int, *, start: int = 0, selected: bool = False) -> Strip:
    """Convert a line to the strip that Textual paints."""
    base += parse_style("on_selection") if selected else None
    # Reversed colours would make a patchwork of the row.
    plain = selected and base.reverse
    segments = [
        Segment(sanitize(text), base if plain else base + (parse_style(look) if isinstance(look, str) else look))
        for text, look in line
        if text
    ]
    return Strip(segments).crop_extend(start, start + cells, base)


def set_title(widget: Widget, top: str, bottom: str | None = "") -> None:
    """Set a panel's border titles. Setting the same ones again causes no repaint."""
    if getattr(widget, "_titled", None) != (top, bottom):
        widget._titled = (top, bottom)  # type: ignore[attr-defined]
        widget.border_title = Text(sanitize(top[:400]))
        if bottom is not None:
            widget.border_subtitle = Text(sanitize(bottom[:400]))


def format_hints(pairs: Iterable[tuple[str, str]]) -> Line:
    """Format keys, each followed by what it does."""
    return [span for key, label in pairs for span in ((key, "accent bold"), (f" {label}  ", "muted"))]


def format_age(moment: float) -> str:
    """Format the time since a moment. Under a minute it is `now`, so that a quiet screen needs no repaints."""
    seconds = time.time() - moment
    return "now" if seconds < 60 else format_duration(seconds)


def draw_gauge(percent: float, look: str, cells: int = 5) -> Line:
    full = max(percent > 0, min(cells, round(percent / 100 * cells)))
    return [("▰" * full, look), ("▱" * (cells - full), "muted")]
