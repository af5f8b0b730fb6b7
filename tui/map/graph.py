"""The task graph: one task a row, with the edges drawn beside them."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from rostra.engine.verbs.map import MapResult, TaskView
from rostra.tui import styled_text
from rostra.tui.map import edge_lines, stages, task_order
from rostra.tui.map.stages import STAGES
from rostra.tui.map.task_order import Section
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList


class Node(NamedTuple):
    cells: str
    section: Section
    task: TaskView | None
    """None for the heading of a section that can be folded."""

    @property
    def id(self) -> str:
        return self.task.id if self.task else self.section.id


class Graph(RowList[Node]):
    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda node: node.id, self._draw_node, moved=moved, id="graph")
        self.always_lit = True
        self.work, self.outline = MapResult(), list[Section]()
        self.hidden: set[str] = set()
        self.commented: set[str] = set()
        """The assignments that have unsent comments."""
        self._words: list[str] = []
        self._folding: bool | None = None
        self._turned: set[str] = set()
        """The sections whose folding the user has toggled."""
        self._keep: set[str] = set()
        self._colliding: set[str] = set()
        self._undrawn: set[str] = set()
        self._lines: dict[tuple[str, int, bool], Line] = {}
        self._gutter = self._digits = self._titles = self._holders = 0

    @property
    def task_(self) -> TaskView | None:
        return self.selected.task if self.selected else None

    @property
    def folding(self) -> bool:
        return len(self.work.tasks) >= task_order.FOLD_FROM if self._folding is None else self._folding

    def show_work(self, work: MapResult, filter_text: str) -> None:
        words = filter_text.lower().split()
        if (work, words) != (self.work, self._words):
            if work.tasks != self.work.tasks:
                self.outline = task_order.order_tasks(work.tasks)
            # A task that closes under the cursor stays there, so that the next key acts on what was meant.
            self._keep = {self.selected_id or ""}
            self.work, self._words = work, words
            self._colliding = {id for conflict in work.conflicts for id in conflict.task_ids}
            self._lay_out()

    def fold(self, section: Section | None = None) -> None:
        """Toggle the folding of one section, or of all."""
        here, self._keep = self.selected, set()
        if section:
            self._turned ^= {section.id}
        else:
            self._folding, self._turned = not self.folding, set()
        self._lay_out()
        if here and here.id in self.hidden:
            self.select(here.section.id)

    def go_to(self, task_id: str) -> None:
        if task_id in self.hidden:
            self._keep = {task_id}
            self._lay_out()
        self.select(task_id)

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        foldable = set() if self._words else task_order.find_foldable(self.outline, self._keep)
        items: list[tuple[Section, TaskView | None] | None] = []
        self.hidden, headed = set(), any(section.group for section in self.outline)
        for section in self.outline:
            folded = foldable if self.folding != (section.id in self._turned) else ()
            self.hidden.update(task.id for task in section.tasks if task.id in folded)
            shown = [task for task in section.tasks if task.id not in folded]
            if self._words and not (shown := [task for task in shown if task_order.matches_filter(task, self._words)]):
                continue
            items += [None] if items and self.size.height > 16 else []
            items += [(section, None)] if headed or self._has_handle(section) else []
            items += [(section, task) for task in shown]
        tasks = [item[1] for item in items if item and item[1]]
        drawn = edge_lines.route_edges(
            [item[1].id if item and item[1] else None for item in items],
            {task.id: task.after for task in tasks},
            self.work.critical_path,
            most=max(4, min(14, self.size.width // 9)),
            airy=len(items) + len(tasks) <= self.size.height,
        )
        self._undrawn = {task_id for _, task_id in drawn.undrawn}
        self._gutter = max((len(row.cells) for row in drawn.rows), default=0)
        self._digits = len(str(max((task.number for task in tasks), default=0)))
        self._titles = max((cell_len(task.title[:120]) for task in tasks), default=0)
        self._holders = max((styled_text.width(stages.format_holder(task)) for task in tasks), default=0)
        rows: list[Node | Heading] = []
        for at, cells in drawn.rows:
            if at is None or (item := items[at]) is None:
                rows.append(Heading([(" ", ""), *self._edges(cells)]))
            elif item[1] or self._has_handle(item[0]):
                rows.append(Node(cells, *item))
            else:
                rows.append(Heading([(" ", ""), *self._heading(cells, item[0])]))
        first, self._lines = self.selected_id is None, {}
        self.show(rows)
        if first and tasks:
            self.select(_first_unfinished(tasks).id)

    def _has_handle(self, section: Section) -> bool:
        folded = any(task.id in self.hidden for task in section.tasks)
        return not self._words and (folded or (self.folding and section.id in self._turned))

    def _edges(self, cells: str, node: tuple[str, str] = ("", "")) -> Line:
        parts = [(node if look is None else ("".join(run), look)) for look, run in groupby(cells, key=_edge_style)]
        return [(" ", ""), *parts, (" " * (self._gutter - len(cells)), "")]

    def _heading(self, cells: str, section: Section) -> Line:
        finished = [task for task in section.tasks if task.state in task_order.FINISHED]
        done = sum(task.id in self.hidden for task in finished)
        later = sum(task.id in self.hidden for task in section.tasks) - done
        folded = ", ".join(f"{number} {what}" for number, what in ((done, "finished"), (later, "further on")) if number)
        name = styled_text.clip([(section.group or "no group", "special bold")], 32)
        line = [*self._edges(cells), *name, (f"  {len(finished)}/{len(section.tasks)}", "muted")]
        return [*line, (f"  ⋯ {folded}", "muted italic")] if folded else line

    def _draw_node(self, node: Node, width: int) -> Line:
        """Return a node's line. Lines are cached until the next layout, since each key asks for every row in view."""
        key = node.id, width, node.task is not None and node.task.assignment_id in self.commented
        if key not in self._lines:
            self._lines[key] = self._write_node(node, width)
        return self._lines[key]

    def _write_node(self, node: Node, width: int) -> Line:
        if (task := node.task) is None:
            return styled_text.clip(self._heading(node.cells, node.section), width)
        glyph, word, look = STAGES[task.stage]
        quiet = task.state in task_order.FINISHED
        left = self._edges(node.cells, (glyph, "good" if task.stage == "closed" else look if quiet else f"{look} bold"))
        left.append((f"{task.number:>{self._digits}} ", "accent bold" if task.critical else "muted"))
        room = width - styled_text.width(left) - 1
        holders = min(self._holders, max(12, room // 4, room - self._titles - 17))
        holder = styled_text.clip(stages.format_holder(task), holders)
        right: Line = [(styled_text.fit(word, 11), look)] if room - holders >= 36 else []
        right += [*holder, (" " * (holders - styled_text.width(holder)), "")]
        flags = ((stages.COLLISION, task.id in self._colliding, "bad bold"), ("↑", task.id in self._undrawn, "muted"))
        marks: Line = [(f" {flag}", style) for flag, present, style in flags if present]
        marks += [(" ✎", "special")] if task.assignment_id in self.commented else []
        titles = min(room - styled_text.width(right), self._titles + 6)
        title = styled_text.clip(
            [(task.title, "muted" if quiet else ("bold" if task.critical else ""))], titles - 2 - len(marks) * 2
        )
        return [*left, *title, *marks, (" " * (titles - styled_text.width(title + marks)), ""), *right]


def _edge_style(cell: str) -> str | None:
    return None if cell == edge_lines.NODE else "accent" if cell in edge_lines.HEAVY else "muted"


def _first_unfinished(tasks: Sequence[TaskView]) -> TaskView:
    return min(tasks, key=lambda task: task.state in task_order.FINISHED)
