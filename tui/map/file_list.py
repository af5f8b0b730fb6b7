"""The list of changed files, each with the members that changed it. Conflicting files come first."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from rostra.engine.verbs.map import MapResult, TaskView, Touch
from rostra.tui import styled_text
from rostra.tui.map.stages import COLLISION, STAGES
from rostra.tui.review.file_lines import format_path
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList

_KINDS = (("would not merge", COLLISION, "bad"), ("shared, and merges", "≈", "warn"), ("one member each", " ", "muted"))


class FileRow(NamedTuple):
    kind: int
    touch: Touch
    first: bool
    """Whether it is the first row of its path."""


class FileList(RowList[FileRow]):
    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda each: repr(each.touch), self._draw_entry, moved=moved, id="files")
        self.always_lit = True
        self._tasks: dict[str | None, TaskView] = {}
        self._against_target: dict[tuple[str, str], str] = {}
        self._paths = self._names = 0

    @property
    def task_(self) -> TaskView | None:
        return self._tasks.get(self.selected.touch.task_id) if self.selected else None

    def show_work(self, work: MapResult, filter_text: str) -> None:
        self._tasks = {task.id: task for task in work.tasks}
        self._against_target = {
            (path, each.one): each.other for each in work.conflicts if each.with_target for path in each.paths
        }
        colliding, words = {path for each in work.conflicts for path in each.paths}, filter_text.lower().split()
        entries: list[FileRow] = []
        for path, group in groupby(
            sorted(work.touches, key=lambda each: (each.path, each.member)), key=lambda each: each.path
        ):
            touches = list(group)
            searched = " ".join([path, *(touch.member for touch in touches)]).lower()
            if all(word in searched for word in words):
                kind = 0 if path in colliding else 1 if touches[1:] else 2
                entries += [FileRow(kind, touch, at == 0) for at, touch in enumerate(touches)]
        self._paths = max((cell_len(each.touch.path) for each in entries), default=0)
        self._names = max((cell_len(each.touch.member[:20]) for each in entries), default=0)
        rows: list[FileRow | Heading] = []
        for kind, (title, _, look) in enumerate(_KINDS):
            if listed := [each for each in entries if each.kind == kind]:
                rows += [Heading([])] if rows and self.app.size.height > 30 else []
                paths = sum(each.first for each in listed)
                rows += [Heading([(f" {title}", f"{look} bold"), (f"  {paths}", "muted")]), *listed]
        self.show(rows)

    def _draw_entry(self, entry: FileRow, width: int) -> Line:
        _, glyph, look = _KINDS[entry.kind]
        touch, cells = entry.touch, min(self._paths, width // 2)
        left: Line = [(f"{glyph if entry.first else ' '} ", f"{look} bold")]
        left += [
            *format_path(touch.path if entry.first else "", cells),
            (f"  {styled_text.fit(touch.member, self._names)}  ", ""),
        ]
        if target := self._against_target.get((touch.path, touch.member)):
            left.append((f"with {target}  ", "bad"))
        if task := self._tasks.get(touch.task_id):
            stage = STAGES[task.stage]
            left += [(f"{stage.glyph} ", stage.look), (f"{task.number} {task.title}", "muted")]
        return styled_text.clip(left, width)
