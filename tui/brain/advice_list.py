"""The ranked advice, each with its evidence and its command."""

import time
from collections.abc import Callable, Sequence

from textual.geometry import Region

from rostra.engine.system.text import format_duration
from rostra.engine.verbs.brain import Advice
from rostra.tui import receipt_lines, styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList

SEVERITIES = {"urgent": ("◆", "bad"), "soon": ("▲", "warn"), "tidy": ("○", "muted")}
MOST_BLOCKS = 500
_INDENT = "     "


class AdviceList(RowList[Advice]):
    """Lists advice. The selected one is expanded, and so are as many of the first as fit."""

    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda advice: advice.id, self._draw_advice, moved=self._shifted, id="advice", classes="panel")
        self.always_lit, self._tell = True, moved
        self._listed: Sequence[Advice] = ()
        self._blocks: dict[tuple[str, str, int], list[Line]] = {}
        self._expanded, self._span = set[str](), Region()

    def show_advice(self, listed: Sequence[Advice]) -> None:
        self._listed, width = listed, max(20, self.size.width - 2)
        blocks = [self._expand(each, width) for each in listed[: self.size.height]]
        needed = sum(len(block) + 1 for block in blocks)
        airy = needed + len(blocks) - 1 <= self.size.height
        rows: list[Advice | Heading] = []
        span, self._expanded = Region(), set()
        taken = sum(len(self._expand(each, width)) for each in listed if each.id == self.selected_id)
        spare = self.size.height - len(listed) - taken
        for each, block in zip(listed, blocks, strict=False):
            if each.id != self.selected_id and (spare := spare - len(block)) >= 0:
                self._expanded.add(each.id)
        for each in listed:
            rows += [Heading([])] if airy and rows else []
            below = self._expand(each, width) if each.id in (*self._expanded, self.selected_id) else []
            span = Region(0, len(rows), 1, len(below) + 1) if each.id == self.selected_id else span
            rows += [each, *map(Heading, below)]
        self.show(rows)
        self._span = span

    def _expand(self, advice: Advice, width: int) -> list[Line]:
        """Return the lines under an advice. They are kept, because each move of the cursor lays the list out again."""
        if (key := (advice.evidence, advice.command, width)) not in self._blocks:
            self._blocks = self._blocks if len(self._blocks) < MOST_BLOCKS else {}
            self._blocks[key] = _format_expanded(advice, width)
        return self._blocks[key]

    def _shifted(self) -> None:
        self.show_advice(self._listed)
        if self._span:
            self.scroll_to_region(self._span, animate=False, immediate=True, force=True)
        self._tell()

    def on_resize(self) -> None:
        self.show_advice(self._listed)

    def _draw_advice(self, advice: Advice, width: int) -> Line:
        glyph, look = ("z", "muted") if advice.snoozed_until else SEVERITIES[advice.severity]
        title = "muted" if advice.snoozed_until else "bold" if advice.severity == "urgent" else ""
        left: Line = [(f" {glyph}  ", f"{look} bold"), (advice.title, title)]
        if advice.id not in (*self._expanded, self.selected_id) and width - styled_text.width(left) > 50:
            left.append((f"  {advice.evidence[:300]}", "muted"))
        kind = (
            f"snoozed for {format_duration(advice.snoozed_until - time.time())}"
            if advice.snoozed_until
            else advice.severity
        )
        return styled_text.justify(
            left,
            [(f" {kind}", look), (styled_text.fit(_format_age(advice.since), 9, right=True) + " ", "muted")],
            width,
        )


def _format_age(since: float) -> str:
    return "new" if (age := styled_text.format_age(since)) == "now" else f"for {age}"


def _format_expanded(advice: Advice, width: int) -> list[Line]:
    evidence = styled_text.wrap(advice.evidence[:600], width, "muted", _INDENT)[:4]
    return [
        *evidence,
        *([(_INDENT, ""), *line] for line in receipt_lines.format_command(advice.command, width - len(_INDENT), 3)),
    ]
