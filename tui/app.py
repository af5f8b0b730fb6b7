"""The app: it shows a header, one pane and a footer, and routes each key to its action."""

import asyncio
import os
from collections.abc import Awaitable, Coroutine
from pkgutil import resolve_name
from typing import Any, Literal, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container
from textual.screen import Screen

from rostra.engine import backends
from rostra.engine.config.schema import Config
from rostra.engine.errors import join_sentences
from rostra.tui import global_actions, painting, status_bars, style_sheets
from rostra.tui.actions import Action, Keymap
from rostra.tui.demo_hints import DemoHints
from rostra.tui.dialogs.base import Dialog
from rostra.tui.drafts import DraftFile
from rostra.tui.gateway import Gateway
from rostra.tui.pane import PANES, Pane
from rostra.tui.poller import PULSE_SECONDS, Poller, describe_error
from rostra.tui.stray_typing import WORD_SECONDS, StrayTyping
from rostra.tui.theme_manager import ThemeManager
from rostra.tui.verb_runner import VerbRunner

T = TypeVar("T")
TINY_COLUMNS = 70
REST_SECONDS = 0.05
Placement = Literal["popup", "sidebar"] | None


class Shell(App[None], inherit_bindings=False):
    TITLE = "rostra"
    CSS_PATH = [*style_sheets.PATHS]
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]

    def __init__(
        self,
        gateway: Gateway,
        config: Config,
        pane: str = "dash",
        *,
        project: str = "",
        few_colors: bool = False,
        placement: Placement = None,
    ) -> None:
        # Set first, because Textual chooses here how it will honour NO_COLOR.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.animation_level, self.few_colors, self._has_first_frame = "none", few_colors, False
        self.gateway, self.keymap, self.pane_name = gateway, Keymap(config), pane
        self.backends = backends.relevant_names(config.backends, os.environ)
        self.project, self.placement, self.commands = project, placement, config.commands
        self.prompts: list[str] = []
        """The prompts that Up recalls, newest first."""
        self.report_order: list[str] = []
        """The ids of the tasks in the report from which a review was last opened."""
        self._redrawing: asyncio.TimerHandle | None = None
        self.troubles: dict[str, str] = {}
        """Current problems, by the job that found each. The first is shown under the header."""
        self.drafts: dict[str, str] = {}
        """What was typed and not sent."""
        self.draft_file: DraftFile | None = None
        self.crash = ""
        """The message about the fault that ended the app, if one did."""
        self.typing = StrayTyping()
        self.tasks: set[asyncio.Task[Any]] = set()
        self.themes, self.verbs = ThemeManager(self, config.ui.theme), VerbRunner(self)
        self.poller: Poller = Poller(self)
        self.top, self.trouble, self.notice, self.foot = (
            status_bars.HeaderBar(),
            status_bars.TroubleLine(),
            status_bars.Notice(),
            status_bars.FooterBar(),
        )
        self._panes: dict[str, tuple[Pane, list[Action]]] = {}
        self._stage = Container(id="stage")
        self.common = global_actions.build_actions(self)

    @property
    def pane(self) -> Pane:
        return self._panes[self.pane_name][0]

    @property
    def has_pane(self) -> bool:
        """Whether the first pane is up. A timer may fire before it is."""
        return self.pane_name in self._panes and self.is_running

    @property
    def actions(self) -> list[Action]:
        """The actions of an open review, then of the current pane, then the global ones."""
        pane, own = self._panes[self.pane_name]
        review = pane.open_review
        first = [*review.build_actions(), *review.build_view_actions()] if review else []
        return [*first, *pane.choose_actions(own), *self.common]

    @property
    def tiny(self) -> bool:
        """Whether there is room for only one panel."""
        return self.size.width < TINY_COLUMNS

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < TINY_COLUMNS, "-tiny")

    def get_default_screen(self) -> Screen[None]:
        # With the classes for its size from the start, its widgets are not styled twice.
        self.set_class(self.tiny, "-tiny", update=False)
        steps = zip(self.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True)
        classes = [max(each for each in among or () if each[0] <= cells)[1] for cells, among in steps]
        return painting.BaseScreen(id="_default", classes=" ".join(classes))

    def refresh_css(self, animate: bool = True) -> None:
        """The first theme is set before any style is read, so Textual need not read them all again for it."""
        if self._has_first_frame:
            super().refresh_css(animate)

    def compose(self) -> ComposeResult:
        yield self.top
        if backends.IN_DEMO:
            yield DemoHints()
        yield from (self.trouble, self._stage, self.notice, self.foot)

    async def on_mount(self) -> None:
        await self._mount_pane(self.pane_name)
        self.poller.pane.start()
        # A moment's wait spares a first frame without data, for which every widget would be styled twice.
        await asyncio.wait([self.poller.fleet.start()], timeout=0.3)
        self.pane.fleet_changed()
        self.redraw()
        self.call_after_refresh(self._start_polling)

    def _start_polling(self) -> None:
        """Start the periodic reads. They import much, which would hold up the first frame."""
        self._has_first_frame = True
        self.poller.tick()
        self.set_interval(PULSE_SECONDS, self.poller.tick)

    def on_unmount(self) -> None:
        for task in self.tasks:
            task.cancel()

    async def show_pane(self, name: str) -> None:
        await self._mount_pane(name)
        self.pane.fleet_changed()
        self.poller.refresh()
        self.redraw()

    async def _mount_pane(self, name: str) -> None:
        if name not in self._panes:
            pane = resolve_name(PANES[name].pane)(id=name)
            await self._stage.mount(pane)
            self._panes[name] = pane, list(pane.actions())
        self.pane_name = name
        for other, (pane, _) in self._panes.items():
            pane.display = other == name
        self.screen_stack[0].set_focus(next((each for each in self.pane.query("*") if each.focusable), None))

    async def reveal(self, kind: str, id: str) -> None:
        """Go to a member or a task, in the pane that shows its kind."""
        for name, listed in PANES.items():
            if listed.shows == kind:
                await self.show_pane(name)
                await self.poller.pane.start()
                self.pane.filter_text = ""
                self.pane.filtered()
                self.pane.reveal(kind, id)
                self.redraw()

    def stop_input(self) -> None:
        """End the thread that reads keys. Textual does not get that far if it cannot write to the terminal."""
        if exit_event := getattr(self._driver, "exit_event", None):
            exit_event.set()

    def redraw(self) -> None:
        """Redraw the header, the trouble line and the footer. Each paints only if it has changed."""
        if self.has_pane:
            for part in (self.top, self.trouble, self.foot):
                part.redraw(self)

    def redraw_at_rest(self) -> None:
        """Redraw once the cursor has come to rest, so that a move paints only the lines that it changes."""
        if self._redrawing:
            self._redrawing.cancel()
        self._redrawing = asyncio.get_running_loop().call_later(REST_SECONDS, self.redraw)

    def keep_draft(self, key: str, text: str) -> None:
        """Keep unsent text, or forget the draft if the text is blank."""
        self.drafts[key] = text
        if not text.strip():
            del self.drafts[key]

    def say(self, message: str, status: str = "ok") -> None:
        """Show a message above the footer, until the next key or for a few seconds. `status` is a receipt's status."""
        self.notice.say(message, status)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> "asyncio.Task[None]":
        """Run a coroutine in the background, and show its failure as a message."""

        def ended(task: "asyncio.Task[None]") -> None:
            self.tasks.discard(task)
            if not task.cancelled() and isinstance(error := task.exception(), Exception) and self.is_running:
                self.say(describe_error(error), "blocked")

        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(ended)
        return task

    def ask(self, dialog: Dialog[T]) -> Awaitable[T | None]:
        """Open a dialog now. Its answer is None if it was left with Esc."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        dialog.answer = answer
        self.push_screen(dialog)
        return answer

    def perform(self, action: Action) -> str | None:
        """Do an action, or say and return why it cannot be done."""
        reason = None
        try:
            if reason := action.why_not():
                self.say(reason, "warning")
            elif isinstance(work := action.run(), Coroutine):
                self.spawn(work)
        except Exception as error:
            self.say(reason := describe_error(error), "blocked")
        if action.id in global_actions.MOVES:
            self.redraw_at_rest()
        else:
            self.redraw()
        return reason

    async def _perform_unless_text(self, action: Action, pressed_at: float) -> None:
        await asyncio.sleep(WORD_SECONDS)
        if self.typing.last_at == pressed_at:
            self.typing.reason = None
            self.perform(action)

    def perform_id(self, action_id: str) -> None:
        if action := next((each for each in self.actions if each.id == action_id), None):
            self.perform(action)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded or not self._panes:
            return await super().on_event(event)
        if isinstance(event, events.Key) and not self.typing.admit(event):
            return self.say(join_sentences(self.typing.reason, "What you type is ignored until you pause."), "warning")
        if isinstance(dialog := self.screen, Dialog):
            return await dialog.take(event)
        if isinstance(event, events.Key):
            self.notice.clear()
            action = next((each for each in self.actions if self.keymap.matches(each.id, event)), None)
            if action and action.waits and event.is_printable and not action.why_not():
                self.spawn(self._perform_unless_text(action, event.time))
                refusal: str | None = ""
            else:
                refusal = self.perform(action) if action else ""
            if refusal is not None and event.is_printable:
                self.typing.ignore_rest(refusal)
            # A dialog must be up before the next key, or text typed ahead would run as actions.
            await asyncio.sleep(0)
        return None

    def _handle_exception(self, error: Exception) -> None:
        """Log a fault that ends the app. Textual has no public hook for this."""
        self.crash = self.crash or describe_error(error)
        super()._handle_exception(error)

    def on_descendant_focus(self) -> None:
        self.redraw()
