"""`make picture`: the README's picture, taken from the real app while it runs the demo in a sealed lab."""

import io
import tempfile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from tests.lab import seal  # noqa: F401
from tests.lab.lab import Lab
from tests.tui.terminal import Terminal

PICTURE = Path(__file__).parents[2] / "docs/rostra.svg"
SIZE = (140, 30)
# rich's own template fetches a font from a host.
TEMPLATE = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" role="img">
<title>Rostra's dash: what each agent asks, does or last said, beside the checked change of one</title>
<style>
.{unique_id}-matrix {{
    font-family: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-size: {char_height}px;
}}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def capture(lab):
    desk = Terminal(lab, "COLORTERM=truecolor rostra demo", size=SIZE)
    desk.see("Wrapping costs 150", 240)
    desk.keys("V")
    desk.see("✓ check passed", 120)
    desk.keys("]", "]")
    desk.see("2 files +12")
    desk.see("May I run this?", 120)
    desk.see("scout  ", 120)
    desk.lose("Nothing was landed")
    desk.see("reviews the selected", 120)
    screen = desk.tmux("capture-pane", "-epN")
    desk.keys("q")
    desk.see("ended with 0")
    return screen


def svg(screen):
    console = Console(record=True, file=io.StringIO(), width=SIZE[0])
    console.print(Text.from_ansi(screen, no_wrap=True))
    theme = TerminalTheme((0x14, 0x16, 0x1C), (0xD5, 0xD9, 0xE4), [(0x80, 0x80, 0x80)] * 8)
    return console.export_svg(title="", theme=theme, code_format=TEMPLATE, unique_id="rostra")


if __name__ == "__main__":
    lab = Lab(tempfile.mkdtemp())
    try:
        screen = capture(lab)
    finally:
        lab.close()
    assert "/tmp" not in screen and "rostra-demo" not in screen, f"A path shows:\n{screen}"
    PICTURE.write_text(svg(screen))
