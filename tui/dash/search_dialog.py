"""Searches every past conversation as you type, shows the one at the cursor, and resumes it."""

import asyncio
import os
import re
import time
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Input

from rostra.engine.history import words
from rostra.engine.system.text import format_count
from rostra.engine.verbs.dash import ENDED
from rostra.tui import styled_text
from rostra.tui.dash.conversation_lines import format_conversation
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.gateway import run_in_thread
from rostra.tui.poller import Job
from rostra.tui.styled_text import Line
from rostra.tui.widgets.bar import Bar, Part
from rostra.tui.widgets.page import Page
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

Hit = Mapping[str, Any]
MOST_HITS = 30
SETTLE_SECONDS = 0.08
"""How long the cursor must rest before a conversation is read."""
TYPING_SECONDS = 0.25
"""How long the text must rest. Drawing a conversation between two keys would delay the second."""
_MARK = "warn reverse"
_MOVES = {"down": "down", "ctrl+n": "down", "tab": "down", "up": "up", "ctrl+p": "up", "shift+tab": "up"}
_SCROLLS = {"pagedown": "page_down", "pageup": "page_up"}


class Search(Dialog[Hit]):
    def __init__(self) -> None:
        super().__init__("past conversations", classes="-large")
        self._input, self._status = Input(placeholder="Type to search prompts and answers", compact=True), Bar()
        self._list = RowList[Hit](lambda hit: hit["session_id"], self._draw, moved=lambda: self._reader.start())
        self._page = Page(classes="panel")
        self._list.can_focus, self._list.always_lit, self._page.can_focus = False, True, False
        self._query, self._marks = "", re.compile("$^")
        self._shown: tuple[str, str] | None = None
        self._entered = self._indexing = False
        self._typed_at = 0.0

    def body(self) -> ComposeResult:
        yield from (self._input, self._status, self._list, self._page)

    def hints(self) -> Iterable[Hint]:
        moves: list[Hint] = [("↑↓", "move", None), ("pgup pgdn", "scroll", None)]
        return [("enter", "resume", self._choose), *moves, ("esc", "close", self.close)]

    def opened(self) -> None:
        self._searcher, self._reader = Job(self.shell, "search", self._search), Job(self.shell, "hit", self._read)
        self.shell.spawn(self._refresh_index())

    async def _refresh_index(self) -> None:
        """Have the index brought up to date once, so that no key waits for that. `cost` lists every home."""
        await self.shell.gateway.verb("cost", {"since": "0m", "wait": 0.3})
        await run_in_thread(lambda: import_module("rostra.tui.markdown_lines"))
        self._searcher.start()
        self.set_interval(1, lambda: self._indexing and self._searcher.start())

    def on_input_changed(self) -> None:
        self._typed_at = time.monotonic()
        self._searcher.start()

    async def _search(self) -> None:
        query, arguments = self._input.value.strip(), {"cached": True, "limit": MOST_HITS}
        receipt, code = await self.shell.gateway.verb("search", {"words": [query], **arguments}) if query else ({}, 0)
        if self.answer.done():
            return
        hits, changed = receipt.get("hits", []), query != self._query
        self._query, self._indexing = query, "index_incomplete" in receipt.get("warnings", ())
        patterns = (re.escape(term.text) for term in words.parse_query(query))
        self._marks = re.compile(f"(?<![a-z0-9])({'|'.join(patterns) or '$^'})", re.IGNORECASE)
        count = f"{'The newest ' if receipt.get('more_hits', False) else ''}{format_count(len(hits), 'conversation')}"
        told: Line = [(receipt["message"], "bad")] if code else [(f"{count} for “{query}”" if query else "", "muted")]
        self._status.show([Part([*told, ("  still indexing older ones…" if self._indexing else "", "warn")])])
        self._list.show(hits)
        if changed and hits:
            self._list.select(hits[0]["session_id"])
        self._reader.start()
        if self._entered:
            self._choose()

    async def _read(self) -> None:
        await asyncio.sleep(SETTLE_SECONDS)
        while (wait := self._typed_at + TYPING_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        hit, query = self._list.selected, self._query
        if self.answer.done() or self._searcher.busy or self._shown == (wanted := hit and (hit["session_id"], query)):
            return
        arguments = {"words": [query], "cached": True, "session": hit and hit["session_id"]}
        receipt = (await self.shell.gateway.verb("search", arguments)).receipt if hit else {}
        if self.answer.done():
            return
        self._shown, entries = wanted or None, receipt.get("excerpt", [])
        styled_text.set_title(self._page, (hit and hit["title"]) or "", hit["session_id"] if hit else "")
        self._page.show(lambda width: [self._mark(line) for line in format_conversation(entries, width)])
        start = len(format_conversation(entries[: receipt.get("excerpt_position", 0)], self._page.size.width - 1))
        end = len(format_conversation(entries[: receipt.get("excerpt_position", 0) + 1], self._page.size.width - 1))
        lines = self._page.lines[:end]
        at = max(range(start, len(lines)), key=lambda y: _count_marked(lines[y]), default=start)
        self._page.scroll_to(y=max(0, at - self._page.size.height // 2), animate=False, immediate=True, force=True)

    def _mark(self, line: Line) -> Line:
        """Highlight the query's words."""
        parts = ((at, part, look) for text, look in line for at, part in enumerate(self._marks.split(text)))
        return [(part, _MARK if at % 2 else look) for at, part, look in parts]

    def _draw(self, hit: Hit, width: int) -> Line:
        line: Line = [(f"{styled_text.format_age(hit['at']):>4}  ", "muted")]
        if width >= 60:
            line += [(styled_text.fit(hit["backend"], 9), "info")]
            line += [(styled_text.fit(os.path.basename(hit["project"] or ""), max(12, width // 9)) + " ", "accent")]
        line += [(f"{hit['member']}: ", "good")] if hit["member"] else []
        return styled_text.clip([*line, *self._mark([(hit["snippet"], "")])], width)

    def _choose(self) -> None:
        """Close with the selected hit, once the list is that of the text as it now stands."""
        self._entered = self._query != self._input.value.strip()
        if self._entered:
            self._searcher.start()
        elif self._list.selected:
            self.close(self._list.selected)

    def on_row_list_opened(self) -> None:
        self._choose()

    def pressed(self, event: Key) -> bool:
        if event.key in _MOVES:
            self._list.move(_MOVES[event.key])
        elif event.key in _SCROLLS:
            self._page.move(_SCROLLS[event.key])
        elif event.key == "enter":
            self._choose()
        return event.key in (*_MOVES, *_SCROLLS, "enter")


def _count_marked(line: Line) -> int:
    """Return how many letters of the query a line holds."""
    return sum(map(len, {text.lower() for text, look in line if look == _MARK}))


async def search_and_resume(shell: "Shell") -> None:
    """Let the operator find a conversation. Go to the member that has it open, or else offer to resume it."""
    if (hit := await shell.ask(Search())) is None:
        return None
    own = (each for each in shell.poller.members if each.session_id == hit["session_id"] and not each.host)
    if running := next((each for each in own if each.state not in ENDED), None):
        return await shell.reveal("member", running.id)
    arguments, note = {"target": hit["session_id"]}, ""
    refusal = (await shell.gateway.verb("resume", arguments)).receipt if not os.path.isdir(hit["cwd"] or "") else {}
    if other := refusal.get("suggested_dir"):
        arguments["dir"], note = other, f"Its folder {hit['cwd']} is gone, so it goes on in {other}."
    outcome = await shell.verbs.confirm("resume", arguments, note=note)
    if outcome and not outcome.exit_code:
        await shell.poller.fleet.start()
        await shell.reveal("member", outcome.receipt["member_id"])
    return None
