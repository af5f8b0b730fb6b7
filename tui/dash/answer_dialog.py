"""The dialog that answers a member's question. The dry run of `member answer` gives the question and its options."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.events import Key

from rostra.engine.verbs.dash import MemberView
from rostra.tui import receipt_lines, styled_text
from rostra.tui.dialogs.agreement import Agreement
from rostra.tui.dialogs.base import Hint
from rostra.tui.widgets.page import Page
from rostra.tui.widgets.row_list import Heading, RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

VERB = "member answer"
QUESTION_ROWS = 6
"""A question with more rows than this may need scrolling."""


class AnswerDialog(Agreement[dict[str, Any]]):
    def __init__(self, member: MemberView) -> None:
        super().__init__(f"{member.name} asks")
        self._member, self._asked = member, dict[str, Any]()
        self._question = Page(lambda _: [[("◌ Reading its dialog…", "muted")]], id="question")
        self._question.can_focus = False
        self._options = RowList[tuple[int, str]](
            lambda option: str(option[0]),
            lambda option, _: [(f" {option[0]}  ", "accent bold"), (option[1], "")],
        )

    def body(self) -> ComposeResult:
        yield from (self._question, self._options)

    async def read(self) -> None:
        self._read = await self.shell.gateway.verb(VERB, {"target": self._member.id}, host=self._member.host)

    def show(self) -> None:
        asked, code = self._read
        if code:
            self._question.show(lambda width: receipt_lines.format_message(asked, width))
            return
        self._asked, rows = asked, list[tuple[int, str] | Heading]()
        self._question.show(lambda width: styled_text.wrap(asked["question"], width))
        # What one agrees to must be there to read in full.
        for number, option in enumerate(asked["options"], 1):
            first, *rest = styled_text.wrap(option, min(78, self.app.size.width - 10) - 2, indent=" " * 5)
            rows += [(number, first[-1][0]), *map(Heading, rest)]
        self._options.show(rows)
        self.call_after_refresh(self.show_hints)

    @property
    def _arguments(self) -> dict[str, Any]:
        number = int(self._options.selected_id or 0)
        return {"target": self._member.id, "number": number, "dialog": self._asked["dialog_id"]}

    def hints(self) -> Iterable[Hint]:
        if self._asked:
            yield f"1-{min(9, len(self._asked['options']))}", "answer", None
            yield "enter", "the selected one", self.on_row_list_opened
            if len(self._question.lines) > QUESTION_ROWS or self._question.max_scroll_y:
                yield "pgdn", "read on", None
        yield "esc", "leave it open" if self._asked else "back", self.close

    def on_row_list_opened(self) -> None:
        self.close(self._arguments)

    def pressed(self, event: Key) -> bool:
        if self._options.get(event.key):
            self._options.select(event.key)
            self.agree(self._arguments, event)
        elif event.key == "enter" and self._options.selected:
            self.agree(self._arguments, event)
        elif (way := self.way(event)) and (
            not event.is_printable or (way in ("up", "down") and not self.shell.typing.in_word)
        ):
            (self._question if way.startswith("page") else self._options).move(way)
        elif event.is_printable:
            self.cancel()
        return True


async def answer_member(shell: "Shell", member: MemberView) -> None:
    if arguments := await shell.ask(AnswerDialog(member)):
        await shell.verbs.run(VERB, arguments, member.host)
