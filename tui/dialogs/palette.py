"""The palette: one fuzzy search over actions, verbs, members, tasks and themes."""

import re
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Input

from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import catalog
from rostra.engine.errors import BadConfig, RostraError
from rostra.tui import styled_text, suggestions, theme_files
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.gateway import in_thread
from rostra.tui.global_actions import MOVES
from rostra.tui.pane import PANES
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

_KINDS = {"action": "accent", "verb": "info", "member": "good", "task": "warn", "theme": "special"}


class Entry(NamedTuple):
    kind: str
    id: str
    name: str
    about: str
    run: Callable[[], object]
    key: str = ""
    disabled: bool = False


def match(query: str, entry: Entry) -> tuple[float, list[int]] | None:
    """A rank, the lowest best, and the places in the name that fit."""
    name = entry.name[:200].lower()
    if (at := name.find(query)) >= 0:
        return (name != query) + (at > 0 and name[at - 1].isalnum()) + len(name) / 1000, [*range(at, at + len(query))]
    letters = query.replace(" ", "")
    if found := re.match("".join(f"[^{re.escape(char)}]*({re.escape(char)})" for char in letters), name):
        places = [found.start(group + 1) for group in range(len(letters))]
        return 3 + (places[-1] - places[0]) / 100, places
    everything = f"{entry.kind} {name} {entry.about}".lower()
    return (6, []) if all(word in everything for word in query.split()) else None


class Palette(Dialog[Entry]):
    def __init__(self, only: str | None) -> None:
        super().__init__(f"{only}s" if only else "commands")
        self._only, self._query, self._wearing = only, "", ""
        self._entries: list[Entry] = []
        self._input = Input(placeholder=f"a {only}" if only else "an action, verb, member, task or theme", compact=True)
        self._list = RowList[Entry](lambda each: f"{each.kind} {each.id}", self._draw, moved=self._preview)
        self._list.can_focus, self._list.always_lit = False, True
        self._list.empty = lambda _: [[(" Nothing fits. Try fewer letters.", "muted")]]
        self._loaded = self._entered = False

    def body(self) -> ComposeResult:
        yield from (self._input, self._list)

    def hints(self) -> Iterable[Hint]:
        return [("enter", "choose", self._choose), ("↑↓", "move", None), ("esc", "close", self.close)]

    def opened(self) -> None:
        self._wearing = self.shell.look.name
        self.shell.spawn(self._load())

    async def _load(self) -> None:
        shell = self.shell
        themes = await in_thread(partial(_themes, shell))
        if not self._only:
            self._entries = [*_actions(shell), *_members(shell)]
            self._search()
            self._entries += [
                _verb(shell, verb) for verb in await in_thread(catalog.everything) if verb.name not in PANES
            ]
            with suppress(RostraError):
                tasks = await suggestions.read_tasks(shell.gateway)
                self._entries += [
                    Entry("task", id, title, id, partial(shell.reveal, "task", id)) for id, title in tasks
                ]
        self._entries += themes
        self._loaded = True
        if not self.answer.done():
            self._search()
            if self._entered:
                self._choose()

    def _search(self) -> None:
        query = self._query = " ".join(self._input.value.lower().split())[:60]
        ranked = [(found[0], at) for at, each in enumerate(self._entries) if (found := match(query, each))]
        shown = [self._entries[at] for _, at in sorted(ranked)] if query else self._entries
        worn = f"theme {self.shell.look.name}" if self._only and not query else None
        self._list.selected_id = worn
        self._list.show(shown)
        self._list.select(worn or next((f"{each.kind} {each.id}" for each in shown), None))
        self._preview()

    def on_input_changed(self) -> None:
        self._search()

    def _draw(self, entry: Entry, width: int) -> Line:
        found = match(self._query, entry)
        places, look = found[1] if found else [], "muted" if entry.disabled else ""
        name = styled_text.fit(entry.name, 44 if entry.kind == "task" else 22)
        letters: Line = [(char, "accent bold underline" if at in places else look) for at, char in enumerate(name)]
        left = [(f"{entry.kind:<7}", _KINDS[entry.kind]), *letters, (f" {entry.about}", "muted")]
        return styled_text.spread(left, [(f"{entry.key} ", "accent bold")], width)

    def _preview(self) -> None:
        entry = self._list.selected
        self._wear(entry.id if entry and entry.kind == "theme" else self.shell.look.name)

    def _wear(self, name: str) -> None:
        if name != self._wearing and not self.answer.done():
            self._wearing = name
            self.shell.look.show(name)

    def _choose(self) -> None:
        self._entered = True
        if self._loaded:
            if self._query != " ".join(self._input.value.lower().split())[:60]:
                self._search()
            if self._list.selected:
                self.close(self._list.selected)

    def close(self, answer: Entry | None = None) -> None:
        if answer is None:
            self._wear(self.shell.look.name)
        super().close(answer)

    def on_row_list_opened(self) -> None:
        self._choose()

    def pressed(self, event: Key) -> bool:
        ways = {"down": "down", "ctrl+n": "down", "tab": "down", "up": "up", "ctrl+p": "up", "shift+tab": "up"}
        if way := (ways | {"pagedown": "page_down", "pageup": "page_up"}).get(event.key):
            self._list.move(way)
        elif event.key == "enter":
            self._choose()
        return bool(way) or event.key == "enter"


def _actions(shell: "Shell") -> Iterable[Entry]:
    for each in shell.actions:
        if each.id not in (*MOVES, "palette", "back", "focus_next", "focus_previous"):
            reason, key = each.why_not(), "".join(shell.keymap.all(each.id)[:1])
            yield Entry(
                "action", each.id, each.words, reason or each.help, partial(shell.perform, each), key, bool(reason)
            )


def _members(shell: "Shell") -> Iterable[Entry]:
    for member in shell.poller.members:
        about = f"{member.backend}, {member.state}, {member.host + ':' if member.host else ''}{member.cwd}"
        yield Entry("member", member.id, member.name, about, partial(shell.reveal, "member", member.id))


def _verb(shell: "Shell", verb: Verb) -> Entry:
    selected = shell.pane.selection()
    given = {
        field.name: selected[field.kind]
        for field in verb.fields
        if field.kind and selected.get(field.kind) and field.required and not field.many
    }
    host = selected.get("on_host") if given else None
    return Entry("verb", verb.name, verb.name, verb.summary, partial(shell.flows.form, verb.name, given, host))


def _themes(shell: "Shell") -> list[Entry]:
    async def keep(name: str) -> None:
        shell.look.name = name
        await shell.flows.run("config set", {"key": "ui.theme", "value": name})

    entries = []
    for name in theme_files.files():
        try:
            entries.append(Entry("theme", name, name, theme_files.load(name).description, partial(keep, name)))
        except BadConfig as error:
            say = partial(shell.say, error.message, "blocked")
            entries.append(Entry("theme", name, name, error.message, say, disabled=True))
    return entries


async def choose(shell: "Shell", only: str | None = None) -> None:
    if (entry := await shell.ask(Palette(only))) and isinstance(work := entry.run(), Coroutine):
        await work
