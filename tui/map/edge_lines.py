"""Draws a graph's edges as vertical lines beside a list of nodes, one node a row.

One line runs down from a node to all the nodes that wait for it. In each of their rows, a horizontal line joins it to
that node. A vertical line has a column to itself, so no edge can run through a node.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

NODE = "*"
MERGE_FROM = 4
"""With this many lines open, lines that lead to the same nodes are merged."""
# By the weight (none, light, heavy) of the arms: up, then down, left and right.
_JUNCTIONS = (" ╶╺╴─╼╸╾━", "╵╰┕╯┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈", "╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋")
HEAVY = frozenset("".join(_JUNCTIONS)) - frozenset(" ╶╴─╵╰╯┴│├┤┼")


class Row(NamedTuple):
    at: int | None
    """The index of its item; None for a row that holds only edges."""
    cells: str
    """Two characters for each line, with `NODE` where the node is."""


class Routes(NamedTuple):
    rows: list[Row]
    undrawn: set[tuple[str, str]]
    """The edges for which there was no line."""


@dataclass
class _Line:
    targets: set[str]
    heavy_to: str | None = None

    @property
    def weight(self) -> int:
        return 2 if self.heavy_to else 1


def junction_glyph(up: int, down: int, left: int, right: int) -> str:
    return _JUNCTIONS[up][down * 9 + left * 3 + right]


def route_edges(
    items: Sequence[str | None], after: Mapping[str, Sequence[str]], path: Sequence[str], most: int, airy: bool = False
) -> Routes:
    """Lay out the edges between `items`, which are nodes in dependency order and None for a heading.

    `path` is drawn heavy, and at most `most` lines are used. With `airy`, a row of edges separates any two nodes.
    """
    targets: dict[str, set[str]] = {node: set() for node in items if node}
    for node in targets:
        for other in after.get(node, ()):
            targets.get(other, set()).add(node)
    following = {one: other for one, other in pairwise(path) if other in targets.get(one, ())}
    lines: dict[int, _Line] = {}
    routes = Routes([], set())
    for at, item in enumerate(items):
        if item is None:
            routes.rows.append(Row(at, _draw_row(lines)))
            continue
        arriving = [column for column, line in lines.items() if item in line.targets]
        column = _choose_column(lines, arriving, item, most)
        last = routes.rows[-1].cells if routes.rows else ""
        # Two nodes that touch would not show whether they are joined.
        if NODE in last and (airy or (column in lines and last.index(NODE) == 2 * column)):
            routes.rows.append(Row(None, _draw_row(lines)))
        routes.rows.append(Row(at, _draw_node_row(lines, arriving, item, column)))
        if not targets[item]:
            continue
        own = _Line(targets[item], following.get(item))
        twin = next((other for other, line in lines.items() if line.targets == own.targets), None)
        # One column stays free for the next node, and one more for the heavy path.
        room = len(lines) < most - 2
        if twin is not None and not own.heavy_to and (len(lines) >= MERGE_FROM or not room):
            weight = lines[twin].weight
            routes.rows.append(Row(None, _draw_row(lines, {column: (1, 0), twin: (weight, weight)})))
        elif room:
            lines[column] = own
        else:
            routes.undrawn.update((item, other) for other in own.targets - {own.heavy_to})
            if own.heavy_to:
                lines[column] = _Line({own.heavy_to}, own.heavy_to)
    return routes


def _choose_column(lines: Mapping[int, _Line], arriving: Sequence[int], node: str, most: int) -> int:
    """Choose a node's column: a line that ends at it, else the first free one to the right of its incoming lines."""
    if ending := [column for column in arriving if len(lines[column].targets) == 1]:
        return min(ending)
    free = [column for column in range(most) if column not in lines]
    return next((column for column in free if min(arriving, default=-1) < column <= max(lines, default=0)), free[0])


def _draw_node_row(lines: dict[int, _Line], arriving: Sequence[int], node: str, column: int) -> str:
    arms, heavy = {column: (0, 0)}, range(0)
    for each in arriving:
        line, up = lines[each], lines[each].weight
        line.targets.discard(node)
        if line.heavy_to == node:
            line.heavy_to, heavy = None, range(min(each, column), max(each, column))
        arms[each] = up, line.weight if line.targets else 0
        if not line.targets:
            del lines[each]
    return _draw_row(lines, arms, heavy, column)


def _draw_row(
    lines: Mapping[int, _Line],
    joined: Mapping[int, tuple[int, int]] | None = None,
    heavy: Collection[int] = (),
    node: int | None = None,
) -> str:
    """Draw one row. `joined` has the arms up and down of each column that the horizontal line connects."""
    joined = joined or {}
    across, cells, left = range(min(joined, default=0), max(joined, default=0)), [], 0
    for column in range(max([*lines, *joined], default=-1) + 1):
        right = 2 if column in heavy else int(column in across)
        if column == node:
            cell = NODE
        elif column in joined:
            cell = junction_glyph(*joined[column], left, right)
        elif line := lines.get(column):
            cell = junction_glyph(line.weight, line.weight, 0, 0)
        else:
            cell = junction_glyph(0, 0, left, right)
        cells.append(cell + junction_glyph(0, 0, right, right))
        left = right
    return "".join(cells)
