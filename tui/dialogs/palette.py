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
from rostra.tui.gateway import run_in_thread
from rostra.tui.global_actions import MOVES
from rostra.tui.pane import PANES
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

_KINDS = {"action": "accent", "verb": "info", "member": "good", "task": "warn", "theme": "special"}


class PaletteEntry(NamedTuple):
    kind: str
    id: str
    name: str
    about: str
    run: Callable[[], object]
    key: str = ""
    disabled: bool = False
    also: str = ""
    """More words by which it is found."""


def match_entry(query: str, entry: PaletteEntry) -> tuple[float, list[int]] | None:
    """Match a query against an entry. Return its rank, the lowest best, and the matching places in its name."""
    name = entry.name[:200].lower()
    if (at := name.find(query)) >= 0:
        return (name != query) + (at > 0 and name[at - 1].isalnum()) + len(name) / 1000, [*range(at, at + len(query))]
    everything = f"{entry.kind} {name} {entry.about} {entry.also}".lower()
    if all(re.search(rf"\b{re.escape(word)}", everything) for word in query.split()):
        return 2.5 + (entry.kind != "action") / 10, []
    letters = query.replace(" ", "")
    if found := re.match("".join(f"[^{re.escape(char)}]*({re.escape(char)})" for char in letters), name):
        places = [found.start(group + 1) for group in range(len(letters))]
        return 3 + (places[-1] - places[0]) / 100, places
    return (6, []) if all(word in everything for word in query.split()) else None


class Palette(Dialog[PaletteEntry]):
    acts = True

    def __init__(self, only: str | None) -> None:
        super().__init__(f"{only}s" if only else "commands")
        self._only, self._query, self._previewed = only, "", ""
        self._entries: list[PaletteEntry] = []
        self._input = Input(placeholder=f"a {only}" if only else "an action, verb, member, task or theme", compact=True)
        self._list = RowList[PaletteEntry](lambda each: f"{each.kind} {each.id}", self._draw, moved=self._preview)
        self._list.can_focus, self._list.always_lit = False, True
        self._list.empty = lambda _: [[(" Nothing fits. Try fewer letters.", "muted")]]
        self._loaded = self._entered = False

    def body(self) -> ComposeResult:
        yield from (self._input, self._list)

    def hints(self) -> Iterable[Hint]:
        return [("enter", "choose", self._choose), ("↑↓", "move", None), ("esc", "close", self.close)]

    def opened(self) -> None:
        self._previewed = self.shell.themes.name
        self.shell.spawn(self._load())

    async def _load(self) -> None:
        shell = self.shell
        themes = await run_in_thread(partial(_theme_entries, shell))
        if not self._only:
            self._entries = [*_action_entries(shell), *_member_entries(shell)]
            self._search()
            self._entries += [
                _verb_entry(shell, verb) for verb in await run_in_thread(catalog.load_all) if verb.name not in PANES
            ]
            with suppress(RostraError):
                tasks = await suggestions.read_tasks(shell.gateway)
                self._entries += [
                    PaletteEntry("task", id, title, id, partial(shell.reveal, "task", id)) for id, title in tasks
                ]
        self._entries += themes
        self._loaded = True
        if not self.answer.done():
            self._search()
            if self._entered:
                self._choose()

    def _search(self) -> None:
        query = self._query = " ".join(self._input.value.lower().split())[:60]
        ranked = [(found[0], at) for at, each in enumerate(self._entries) if (found := match_entry(query, each))]
        shown = [self._entries[at] for _, at in sorted(ranked)] if query else self._entries
        worn = f"theme {self.shell.themes.name}" if self._only and not query else None
        self._list.selected_id = worn
        self._list.show(shown)
        self._list.select(worn or next((f"{each.kind} {each.id}" for each in shown), None))
        self._preview()

    def on_input_changed(self) -> None:
        self._search()

    def _draw(self, entry: PaletteEntry, width: int) -> Line:
        found = match_entry(self._query, entry)
        places, look = found[1] if found else [], "muted" if entry.disabled else ""
        name = styled_text.fit(entry.name, 44 if entry.kind == "task" else 22)
        letters: Line = [(char, "accent bold underline" if at in places else look) for at, char in enumerate(name)]
        left = [(f"{entry.kind:<7}", _KINDS[entry.kind]), *letters, (f" {entry.about}", "muted")]
        return styled_text.justify(left, [(f"{entry.key} ", "accent bold")], width)

    def _preview(self) -> None:
        entry = self._list.selected
        self._preview_theme(entry.id if entry and entry.kind == "theme" else self.shell.themes.name)

    def _preview_theme(self, name: str) -> None:
        if name != self._previewed and not self.answer.done():
            self._previewed = name
            self.shell.themes.show(name)

    def _choose(self) -> None:
        self._entered = True
        if self._loaded:
            if self._query != " ".join(self._input.value.lower().split())[:60]:
                self._search()
            if self._list.selected:
                self.close(self._list.selected)

    def close(self, answer: PaletteEntry | None = None) -> None:
        if answer is None:
            self._preview_theme(self.shell.themes.name)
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


def _action_entries(shell: "Shell") -> Iterable[PaletteEntry]:
    for each in shell.actions:
        if each.id not in (*MOVES, "palette", "back", "focus_next", "focus_previous"):
            reason, key = each.why_not(), "".join(shell.keymap.all(each.id)[:1])
            run = partial(shell.perform, each)
            yield PaletteEntry("action", each.id, each.words, reason or each.help, run, key, bool(reason), each.help)


def _member_entries(shell: "Shell") -> Iterable[PaletteEntry]:
    for member in shell.poller.members:
        about = f"{member.backend}, {member.state}, {member.host + ':' if member.host else ''}{member.cwd}"
        yield PaletteEntry("member", member.id, member.name, about, partial(shell.reveal, "member", member.id))


def _verb_entry(shell: "Shell", verb: Verb) -> PaletteEntry:
    selected = shell.pane.selection()
    given = {
        field.name: selected[field.kind]
        for field in verb.fields
        if field.kind and selected.get(field.kind) and (field.required or field.positional) and not field.many
    }
    host = selected.get("on_host") if given else None
    run, flags = partial(shell.verbs.form, verb.name, given, host), " ".join(field.name for field in verb.fields)
    return PaletteEntry("verb", verb.name, verb.name, verb.summary, run, also=flags)


def _theme_entries(shell: "Shell") -> list[PaletteEntry]:
    async def keep(name: str) -> None:
        shell.themes.name = name
        await shell.verbs.run("config set", {"key": "ui.theme", "value": name})

    entries = []
    for name in theme_files.find_themes():
        try:
            entries.append(
                PaletteEntry("theme", name, name, theme_files.load_theme(name).description, partial(keep, name))
            )
        except BadConfig as error:
            say = partial(shell.say, error.message, "blocked")
            entries.append(PaletteEntry("theme", name, name, error.message, say, disabled=True))
    return entries


async def open_palette(shell: "Shell", only: str | None = None) -> None:
    if (entry := await shell.ask(Palette(only))) and isinstance(work := entry.run(), Coroutine):
        await work
