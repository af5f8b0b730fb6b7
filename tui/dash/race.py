"""The entries of a race side by side, best first, each with its verdict and its diff."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import Key

from rostra.engine.errors import RostraError
from rostra.engine.verbs.dash import GLYPHS
from rostra.tui import styled_text
from rostra.tui.dash.rows import Row
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.poller import Job
from rostra.tui.review import changes, file_lines
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.diff import DiffView

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

Entry = Mapping[str, Any]
LEAST_COLUMNS = 38
READ_SECONDS = 3
_CHECKS = {"passed": ("✓ passed", "good bold"), "failed": ("✗ failed", "bad bold")}


class EntryPanel(Vertical):
    def __init__(self, path: str) -> None:
        self.path, self._verdict, self.diff = path, Bar(), DiffView()
        self.diff.shows_cursor = False
        self._changes: changes.Changes | None = None
        super().__init__(self._verdict, self.diff, classes="panel")

    def show_entry(self, entry: Entry) -> None:
        agent = " ".join(filter(None, (entry["backend"], entry["model"])))
        styled_text.set_title(self, f"{entry['rank']}. {agent}", entry["name"])
        line: Line = [(" ", ""), _CHECKS.get(entry["check"], ("not checked", "muted")), ("  ", "")]
        line += file_lines.format_counts(entry["added"] or 0, entry["removed"] or 0)
        if (state := entry["state"]) in GLYPHS:
            line.append((f"  {GLYPHS[state]} {state}", styled_text.STATE_STYLES[state]))
        self._verdict.show([Part(line)])

    async def read_diff(self, dash: "Dash") -> None:
        words = "It has changed nothing yet."
        try:
            self._changes = await changes.read_changes(dash.shell.gateway, {"target": self.path}, self._changes)
        except RostraError as error:
            self._changes, words = None, error.message
        self.diff.empty = lambda width: [[], *styled_text.wrap(words, width - 1, "muted", " ")]
        self.diff.show_diff(self._changes.lines if self._changes else (), {})


class Comparison(Dialog[tuple[str, str]]):
    """Its answer is `keep` or `review`, with the entry's path. The panels keep their places while ranks change."""

    def __init__(self, dash: "Dash", race: str, paths: list[str]) -> None:
        super().__init__(f"race {race}", classes="-whole")
        self._dash, self._race, self._at = dash, race, 0
        self._panels = [EntryPanel(path) for path in paths]

    def body(self) -> ComposeResult:
        yield Horizontal(*self._panels)

    def opened(self) -> None:
        reading = Job(self.shell, "race", self._read, draws=False)
        reading.start()
        self.set_interval(1, lambda: reading.every(READ_SECONDS))
        self._step(0)

    async def _read(self) -> None:
        race = await self.shell.gateway.receipt("race show", {"name": self._race, "cached": True})
        styled_text.set_title(self.box, f"race {self._race} · {race['prompt']}")
        entries = {entry["worktree"]: entry for entry in race["entries"]}
        for panel in self._panels:
            if panel.path in entries:
                panel.show_entry(entries[panel.path])
        for panel in self._panels:
            if not self.answer.done():
                await panel.read_diff(self._dash)

    def on_resize(self) -> None:
        self._step(0)

    def _step(self, step: int) -> None:
        """Go to another entry, and show as many around it as fit."""
        self._at = (self._at + step) % len(self._panels)
        fitting = max(1, (self.app.size.width - 2) // LEAST_COLUMNS)
        first = max(0, self._at - fitting + 1)
        for at, panel in enumerate(self._panels):
            panel.display = first <= at < first + fitting
        self.set_focus(self._panels[self._at].diff)
        self.show_hints()

    def on_descendant_focus(self) -> None:
        self._at = next((at for at, each in enumerate(self._panels) if each.diff is self.focused), self._at)

    def _choose(self, what: str) -> None:
        self.close((what, self._panels[self._at].path))

    def hints(self) -> Iterable[Hint]:
        yield "tab", f"{self._at + 1}/{len(self._panels)}", partial(self._step, 1)
        yield "K", "keep", partial(self._choose, "keep")
        yield "enter", "review", partial(self._choose, "review")
        yield "esc", "close", self.close

    def pressed(self, event: Key) -> bool:
        if step := {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}.get(event.key):
            self._step(step)
        elif what := {"K": "keep", "enter": "review"}.get(event.key):
            self._choose(what)
        elif way := self.way(event):
            self._panels[self._at].diff.move(way)
        else:
            self.ignore(event)
        return True


async def compare_entries(dash: "Dash", row: Row) -> None:
    assert row.worktree and row.worktree.race
    shell, name = dash.shell, row.worktree.race
    race = await shell.gateway.receipt("race show", {"name": name, "cached": True})
    paths = [entry["worktree"] for entry in race["entries"]]
    if row.worktree.path not in paths:
        raise RostraError("race_elsewhere", f"The race {name} is another project's. Open Rostra in {row.project}.")
    while answer := await shell.ask(Comparison(dash, name, paths)):
        what, path = answer
        if what == "keep" and not await shell.verbs.confirm("race keep", {"name": name, "entry": path}):
            continue
        dash.fleet.select(next((each.id for each in dash.fleet.values if each.folder == path), row.id))
        if what == "review":
            dash.show_alone("review")
        return
