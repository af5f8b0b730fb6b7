"""Pictures to look at: `python -m tests.lab.picture OUT.png SOURCE...`.

A source is an SVG file, a file of `capture-pane -ep` output, or a pane id such as %3. Several make a contact sheet.
"""

import html
import io
import re
import subprocess
import sys
from pathlib import Path

from PIL import Image
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

SHEET_WIDTH = 2000


def svg_of_capture(capture):
    text = Text.from_ansi(capture.removesuffix("\n"), no_wrap=True)
    console = Console(record=True, file=io.StringIO(), width=max(map(cell_len, text.plain.split("\n"))) or 80)
    console.print(text)
    return console.export_svg(title="")


def _placed(found):
    """rsvg ignores `textLength`, so each character gets its own column."""
    before, x, after, length, words = found.groups()
    words = html.unescape(words)
    cell, pieces = float(length) / max(1, len(words)), []
    for index, char in enumerate(words):
        if char.strip():
            at = float(x) + cell * cell_len(words[:index])
            pieces.append(f'<text {before}x="{at:.1f}"{after}>{html.escape(char)}</text>')
    return "".join(pieces)


def image(source):
    if source.startswith("%"):
        svg = svg_of_capture(subprocess.check_output(["tmux", "-u", "capture-pane", "-epN", "-t", source], text=True))
    else:
        svg = Path(source).read_text() if source.endswith(".svg") else svg_of_capture(Path(source).read_text())
    svg = re.sub(
        r'<text (class="[^"]*" )x="([\d.]+)"( y="[\d.]+") textLength="([\d.]+)"[^>]*>([^<]*)</text>', _placed, svg
    )
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S).replace("Fira Code", "DejaVu Sans Mono")
    return Image.open(io.BytesIO(subprocess.check_output(["rsvg-convert"], input=svg.encode())))


def sheet(images):
    width, height = max(each.width for each in images), max(each.height for each in images)
    columns = min(len(images), 2)
    whole = Image.new("RGB", (width * columns, height * -(-len(images) // columns)), "#555555")
    for index, each in enumerate(images):
        whole.paste(each, (index % columns * width, index // columns * height))
    whole.thumbnail((SHEET_WIDTH, 10 * SHEET_WIDTH), Image.LANCZOS)
    return whole


if __name__ == "__main__":
    sheet([image(source) for source in sys.argv[2:]]).save(sys.argv[1])
