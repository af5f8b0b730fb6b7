"""Draws charts as styled lines. plotext has one figure for the whole process, so only the event loop may draw."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from rostra.engine.system.text import format_duration
from rostra.engine.verbs.brain import HourCount, Point
from rostra.tui.styled_text import Line

_LOOKS = ("muted", "good", "warn", "bad", "info", "special", "accent")
"""plotext draws in numbered colours, and the theme says what each number is."""
_COLOURED = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]*)|\x1b\[[\d;]*m|([^\x1b]+)")
LABEL = 4


def import_plotext() -> None:
    """Import plotext. That is slow, so call this on a thread before the first chart."""
    import plotext  # noqa: F401


def _new_figure(
    width: int, height: int, top: float, unit: str, span: tuple[float, float], ticks: Mapping[float, str]
) -> Any:
    import plotext

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.theme("colorless")
    figure.plot_size(width, height)
    figure.axes(False)
    marks = [0, top / 2, top] if height > 6 and top % 2 == 0 else [0, top]
    figure.ruler("y").lim(0, top).ticks(marks, [f"{f'{mark:g}{unit}':>{LABEL}} " for mark in marks])
    figure.ruler("x").lim(*span).ticks(list(ticks), list(ticks.values()))
    return figure


def _marker(symbol: str, look: str) -> Any:
    import plotext

    return plotext.marker(symbol, plotext.pixel(foreground=_LOOKS.index(look)))


def _figure_to_lines(figure: Any) -> list[Line]:
    return [
        [
            (drawn, _LOOKS[int(colour)]) if colour else (plain, "muted")
            for colour, drawn, plain in _COLOURED.findall(row)
            if drawn or plain
        ]
        for row in figure.build().string().removesuffix("\n").split("\n")
    ]


def _make_curve(figure: Any, points: Sequence[Point], now: float, look: str, symbol: str = "braille") -> Any:
    """Make a curve whose times count from now, because plotext's single floats are too coarse for a date."""
    return figure.signal([at - now for at, _ in points], [value for _, value in points], marker=_marker(symbol, look))


def _time_ticks(back: float, ahead: float) -> dict[float, str]:
    return {-back: f"-{format_duration(back)}", 0: "now"} | ({ahead: f"+{format_duration(ahead)}"} if ahead else {})


def draw_capacity(
    left: Sequence[Point], forecast: Sequence[Point], look: str, now: float, back: float, size: tuple[int, int]
) -> list[Line]:
    """Draw past capacity as an area and the forecast as dots. The last line is the time axis."""
    ahead = back / 2
    figure = _new_figure(*size, 100, "%", (-back, ahead), _time_ticks(back, ahead))
    figure.draw(_make_curve(figure, [(now - back, 0), (now + ahead, 0)], now, "muted").lines())
    if len(forecast) == 2 and forecast[1][0] > forecast[0][0]:
        (start, first), (end, last) = forecast
        step = 3 * ahead / size[0] * 1.5
        moments = [start + step * at for at in range(1, int((min(end, now + ahead) - start) / step) + 1)]
        dots = [(at, first + (last - first) * (at - start) / (end - start)) for at in moments]
        if dots := dots + ([(end, last)] if end <= now + ahead else []):
            figure.draw(_make_curve(figure, dots, now, "bad" if last == 0 else "special"))
    if shown := [point for point in left if point[0] >= now - back]:
        figure.draw(_make_curve(figure, shown, now, look).lines().fillx())
    return _figure_to_lines(figure)


def draw_burn_rate(rates: Sequence[Point], now: float, back: float, size: tuple[int, int]) -> list[Line]:
    shown = [point for point in rates if point[0] >= now - back]
    top = 10 * math.ceil(min(990, max([1, *(rate for _, rate in shown)])) / 10)
    figure = _new_figure(*size, top, "%", (-back, 0), _time_ticks(back, 0))
    figure.draw(_make_curve(figure, [(now - back, 0), (now, 0)], now, "muted").lines())
    if shown:
        figure.draw(_make_curve(figure, [(at, min(rate, top)) for at, rate in shown], now, "info").lines().fillx())
    return _figure_to_lines(figure)


def draw_closed_tasks(hours: Sequence[HourCount], size: tuple[int, int]) -> list[Line]:
    """Draw one bar of closed tasks for each hour. The last is the current hour."""
    last, top = len(hours) - 1, 2 * math.ceil(max([1, *(hour.closed for hour in hours)]) / 2)
    # A whole number of cells for each hour keeps the bars equally wide.
    cells = max(1, (size[0] - LABEL - 1) // len(hours))
    width, ticks = LABEL + 1 + cells * len(hours), {0.0: f"-{last}h", float(cells * len(hours) - 1): "now"}
    figure = _new_figure(width, size[1], top, "", (0, cells * len(hours) - 1), ticks)
    for at, hour in enumerate(hours):
        columns = [at * cells + offset for offset in range(max(1, cells - 1))]
        symbol, look = ("█", "good") if hour.closed else ("▁", "muted")
        bar = figure.signal(columns, [hour.closed] * len(columns), marker=_marker(symbol, look))
        figure.draw(bar.fillx() if hour.closed else bar)
    return _figure_to_lines(figure)
