"""Renders Markdown as styled lines in the theme's colours."""

from functools import cache, lru_cache

from markdown_it import MarkdownIt
from rich.console import Console
from rich.markdown import Markdown
from rich.style import Style
from rich.theme import Theme

from rostra.tui.styled_text import Line

_ROLES = {1: "bad", 2: "good", 3: "warn", 4: "info", 5: "special", 6: "accent", 0: "muted"}
"""Rich draws in the terminal's numbered colours, and each stands for one of the theme's roles."""
_LOOKS = {"code": "cyan", "h3": "bold cyan", "item.bullet": "cyan", "item.number": "cyan", "block_quote": "dim"}


@cache
def _tools() -> tuple[Console, MarkdownIt]:
    theme = Theme({f"markdown.{name}": look for name, look in _LOOKS.items()})
    # Rich's own parser takes `Vec<String>` for HTML and drops it.
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return Console(theme=theme, color_system="standard"), parser


@lru_cache(maxsize=256)
def _to_words(style: Style | None) -> str:
    if style is None:
        return ""
    number = style.color.number if style.color else None
    role = "muted" if style.dim else _ROLES.get(number % 8, "") if number is not None else ""
    return " ".join(filter(None, [role, *(name for name in ("bold", "italic", "strike") if getattr(style, name))]))


@lru_cache(maxsize=256)
def render(text: str, width: int) -> list[Line]:
    (console, parser), document = _tools(), Markdown("", code_theme="ansi_dark", hyperlinks=False)
    document.parsed = parser.parse(text)
    for token in document.parsed:
        # A larger heading would be centred.
        token.tag = "h3" if token.type.startswith("heading") else token.tag
    lines: list[Line] = []
    for segments in console.render_lines(document, console.options.update_width(max(8, width)), pad=False):
        line: Line = [(each.text, _to_words(each.style)) for each in segments]
        if "".join(words for words, _ in line).strip():
            lines.append(line)
        elif lines and lines[-1]:
            lines.append([])
    return lines[:-1] if lines and not lines[-1] else lines
