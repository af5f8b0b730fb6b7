"""The dialog with the operator's mail."""

from typing import TYPE_CHECKING

from rostra.tui import styled_text
from rostra.tui.dialogs.text_page import TextPage
from rostra.tui.styled_text import Line

if TYPE_CHECKING:
    from rostra.tui.app import Shell


async def show_mail(shell: "Shell") -> None:
    """Show the operator's mail, then offer to acknowledge what was shown."""
    receipt, code = await shell.gateway.verb("inbox")
    if code or not receipt["messages"] or len(shell.screen_stack) > 1:
        shell.say(receipt["message"], receipt["status"])
        return

    def write(width: int) -> list[Line]:
        lines: list[Line] = []
        for letter in receipt["messages"]:
            head: Line = [(letter["sender"], "accent bold"), (f"  {styled_text.format_age(letter['at'])}", "muted")]
            lines += [head, *styled_text.wrap(letter["body"], width, indent="  "), []]
        return lines[:-1]

    await shell.ask(TextPage("mail", write))
    await shell.verbs.confirm("inbox ack", {"cursor": receipt["next_cursor"]})
