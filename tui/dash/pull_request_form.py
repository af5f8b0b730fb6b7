"""The one dialog that opens a pull request: what will be pushed and where, with the title and the body to edit."""

from collections.abc import Mapping
from typing import Any

from textual.widget import Widget

from rostra.engine.dispatch import catalog
from rostra.engine.system.text import format_count
from rostra.tui import receipt_lines, styled_text
from rostra.tui.dialogs.form import Form
from rostra.tui.styled_text import Line
from rostra.tui.widgets.page import Page

MOST_NAMED = 8
FIELDS = ("title", "body", "draft", "tend")


class PullRequestForm(Form):
    acts = True

    def __init__(self, plan: Mapping[str, Any], values: Mapping[str, Any], host: str | None, note: str) -> None:
        """`plan` is the receipt of the dry run."""
        super().__init__(catalog.load("pr create"), values, host, "title")
        self.ask_only(FIELDS)
        self.does = "push and open"
        self._plan, self._note = plan, note

    def build_summary(self) -> Widget:
        page = Page(self._write, id="plan")
        page.can_focus = False
        return page

    def _write(self, width: int) -> list[Line]:
        plan, files = self._plan, self._plan["files"]
        named = ", ".join(files[:MOST_NAMED]) + (", …" if len(files) > MOST_NAMED else "")
        words = f"Into {plan['base']} of {plan['repository']}, from {plan['branch']}. "
        words += (
            f"It {'commits and ' if plan['commit_message'] else ''}pushes {format_count(len(files), 'file')}: {named}."
        )
        unusual = plan["remarks"]
        warning = receipt_lines.format_message(
            {"status": "warning", "message": f"{self._note} {unusual}".strip()}, width
        )
        return [*styled_text.wrap(words, width), *warning, []]
