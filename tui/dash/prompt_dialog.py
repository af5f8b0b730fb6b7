"""What the dialogs with a prompt share: `@` completes files, and an image can be dropped or pasted."""

import asyncio
from collections.abc import Mapping
from typing import Any

from textual.events import Key, Paste

from rostra.engine.errors import RostraError
from rostra.tui import styled_text
from rostra.tui.dash import mentions
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.gateway import run_in_thread
from rostra.tui.styled_text import Line
from rostra.tui.widgets.page import Page
from rostra.tui.widgets.prompt_area import PromptArea


class PromptDialog(Dialog[str]):
    """A subclass shows `text` and `offers` in its body, and calls `refresh_offers` when the text changes."""

    acts = True

    def __init__(self, title: str, draft: str, folder: str, host: str | None) -> None:
        super().__init__(title)
        self.folder, self.host = folder, host
        self.text = PromptArea(draft, "What should it do? @ names a file or an image.")
        self.offers = Page(self._write_offers, id="offers")
        self.offers.can_focus = self.offers.display = False
        self._names: dict[str, asyncio.Future[Mapping[str, Any]]] = {}
        self._offered: list[str] = []
        self._chosen = 0

    def build_prompt_arguments(self, prompt: str) -> dict[str, Any]:
        """Return the arguments `prompt` and `attach`. A path of this machine means nothing on another."""
        text, images = (prompt, []) if self.host else mentions.split_images(prompt, self.folder)
        return {"prompt": text} | ({"attach": images} if images else {})

    async def read_names(self) -> Mapping[str, Any]:
        """Return the folder's files and branches, which are read when first needed."""

        async def read(folder: str) -> Mapping[str, Any]:
            arguments = {"dir": folder, "names": True}
            return (await self.shell.gateway.verb("member choices", arguments, host=self.host)).receipt

        if self.folder not in self._names:
            self._names[self.folder] = asyncio.ensure_future(read(self.folder))
        return await asyncio.shield(self._names[self.folder])

    def _find_typed(self) -> tuple[int, str] | None:
        row, column = self.text.cursor_location
        return mentions.find_typed(self.text.document[row][:column]) if self.focused is self.text else None

    def refresh_offers(self) -> None:
        if self._offered or self._find_typed():
            self.shell.spawn(self._find_offers())

    on_text_area_selection_changed = refresh_offers

    async def _find_offers(self) -> None:
        found = list[str]()
        if (typed := self._find_typed()) and mentions.is_full_path(start := typed[1]):
            found = [] if self.host else await run_in_thread(lambda: mentions.list_folder(start))
        elif typed:
            files = (await self.read_names()).get("files", [])
            found = await run_in_thread(lambda: mentions.match_files(start, files))
        if typed == self._find_typed() and found != self._offered and not self.answer.done():
            self._offered, self._chosen = found, 0
            self._show_offers()

    def _show_offers(self) -> None:
        self.offers.display = bool(self._offered)
        self.offers.show(self._write_offers)
        self.show_hints()

    def list_offer_hints(self) -> list[Hint]:
        return [("tab", "complete", None), ("↑↓", "choose", None)] if self._offered else []

    def _write_offers(self, width: int) -> list[Line]:
        looks = {True: ("▸ ", "accent bold"), False: ("  ", "muted")}
        rows = ((*looks[at == self._chosen], path) for at, path in enumerate(self._offered))
        return [styled_text.clip([(sign + path, look)], width) for sign, look, path in rows]

    async def take(self, event: Key | Paste) -> None:
        await self._ready.wait()
        if self.focused is not self.text or not await self._take_in_text(event):
            await super().take(event)

    async def _take_in_text(self, event: Key | Paste) -> bool:
        """Handle what completes a mention or attaches an image. Return whether the event was such."""
        if isinstance(event, Paste):
            dropped = [] if self.host else await run_in_thread(lambda: mentions.read_dropped(event.text))
            self._mention(dropped)
            return bool(dropped)
        if self.shell.keymap.matches("paste_image", event):
            await self._paste_image()
            return True
        if event.key == "tab" and (typed := self._find_typed()):
            await self._find_offers()
            if self._offered:
                row, _ = end = self.text.cursor_location
                self.text.replace(mentions.format_mention(self._offered[self._chosen]), (row, typed[0]), end)
            return bool(self._offered)
        if event.key in ("up", "down") and self._offered:
            self._chosen = (self._chosen + (1 if event.key == "down" else -1)) % len(self._offered)
            self._show_offers()
            return True
        return False

    def _mention(self, paths: list[str]) -> None:
        row, column = self.text.cursor_location
        if paths:
            gap = " " if self.text.document[row][:column][-1:].strip() else ""
            self.text.insert(gap + "".join(map(mentions.format_mention, paths)))

    async def _paste_image(self) -> None:
        try:
            if self.host:
                raise RostraError("on_host", f"An image cannot be sent to {self.host}.")
            self._mention([await self.shell.gateway.save_clipboard_image()])
            self.box.border_subtitle = ""
        except RostraError as error:
            self.box.border_subtitle = error.message
