"""The edges are read back from the drawn characters alone, as an eye would follow them."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.tui.map import edge_lines, task_order
from rostra.tui.map.edge_lines import NODE
from tests.tui.map import scenes

ARMS = {
    edge_lines.junction_glyph(up, down, left, right): {"up": up, "down": down, "left": left, "right": right}
    for up in range(3)
    for down in range(3 if up else 1)
    for left in range(3)
    for right in range(3)
}


@st.composite
def runs(draw):
    """Numbers say nothing of the order, as after `task edit --after`."""
    numbers, tasks = draw(st.permutations(range(1, draw(st.integers(2, 24))))), []
    for at, number in enumerate(numbers):
        after = draw(st.sets(st.sampled_from(numbers[:at]), max_size=4)) if at else ()
        tasks.append(scenes.task(number, after=sorted(after), group=draw(st.sampled_from([None, "a", "b"]))))
    return scenes.run(sorted(tasks, key=lambda task: task.number))


def traced(rows, items, weight):
    grid = [row.cells.ljust(80) for row in rows]

    def arm(y, x, way):
        return grid[y][x] == NODE or ARMS[grid[y][x]][way] >= weight

    def across(y, x):
        """The vertical lines that the horizontal one through this cell joins. Those without side arms only cross it."""
        for step, out, into in ((1, "right", "left"), (-1, "left", "right")):
            at = x
            while at + step >= 0 and ARMS[grid[y][at + step]][out] >= weight:
                at += 2 * step
                if arm(y, at, into) and arm(y, at, "up"):
                    yield at

    def sources(y, x):
        assert y > 0 and (grid[y - 1][x] == NODE or ARMS[grid[y - 1][x]]["down"]), "a line ends in the air"
        y -= 1
        if grid[y][x] == NODE:
            return {items[rows[y].at]}
        merges = NODE not in grid[y] and (arm(y, x, "left") or arm(y, x, "right"))
        return {node for at in [x, *(across(y, x) if merges else ())] for node in sources(y, at)}

    for y, line in enumerate(grid):
        if (x := line.find(NODE)) >= 0:
            assert line.count(NODE) == 1
            above = [x] if y and grid[y - 1][x] != NODE and arm(y - 1, x, "down") else []
            yield from ((node, items[rows[y].at]) for at in [*above, *across(y, x)] for node in sources(y, at))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(runs(), st.sampled_from([4, 6, 30]), st.booleans())
def test_the_lines_show_exactly_the_dependencies_and_cross_no_node(work, most, airy):
    items = [
        id for section in task_order.order_tasks(work.tasks) for id in (None, *(task.id for task in section.tasks))
    ]
    edges = {(other, task.id) for task in work.tasks for other in task.after}
    assert sorted(filter(None, items)) == sorted(task.id for task in work.tasks)
    assert all(items.index(one) < items.index(other) for one, other in edges)

    rows, undrawn = edge_lines.route_edges(
        items, {task.id: task.after for task in work.tasks}, work.critical_path, most, airy
    )
    assert set(traced(rows, items, 1)) == edges - undrawn
    assert set(traced(rows, items, 2)) == set(pairwise(work.critical_path))
    assert all(len(row.cells) <= 2 * most for row in rows)
    assert most < 30 or not undrawn


def test_a_group_is_in_one_piece_where_it_can_be():
    tasks = [scenes.task(1, group="a"), scenes.task(2, group="b"), scenes.task(3, after=[2], group="a")]
    assert [section.group for section in task_order.order_tasks(tasks)] == ["b", "a"]
