"""The list of the latest receipts. A prompt's row shows its delivery state as that advances."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

_DELIVERY_STATES = {
    "queued_not_sent": ("●○○", "queued", "warn"),
    "submitted_exact_tab": ("●●○", "submitted", "info"),
    "accepted_exact_turn": ("●●●", "accepted", "good"),
    "completed_headless_turn": ("●●●", "completed", "good"),
    "delivery_unknown": ("●?○", "unknown", "bad bold"),
}
_ENDINGS = {
    "provider_rejected": ("●●✗", "rejected", "bad"),
    "hook_rejected": ("●✗○", "rejected", "bad"),
    "delivered": ("●●○", "settled", "muted"),
    "not_delivered": ("○○○", "not sent", "muted"),
    "superseded": ("○○○", "replaced", "muted"),
    **{word: ("○○○", word, "muted") for word in ("canceled", "expired")},
}
_PLAIN = {
    "ok": ("  ✓", "done", "good"),
    "warning": ("  !", "warning", "warn"),
    "blocked": ("  ✗", "blocked", "bad"),
    "running": ("  ◌", "running", "info"),
    "interrupted": ("  ?", "cut off", "bad"),
}


def _format_state(glyphs: str, word: str, look: str) -> Line:
    return [(f"{glyphs} {word:<10}", look)]


def format_delivery(state: str, stage: str | None, outcome: str | None, *, command: bool = False) -> Line:
    if outcome == "unproven" and state == "submitted_exact_tab":
        # A shell command never has a record to prove it.
        return _format_state("●●○", "finished" if command else "unproven", "muted")
    if stage == "typing":
        return _format_state("●◌○", "typing", "info")
    return _format_state(*(_ENDINGS.get(outcome or "") or _DELIVERY_STATES[state]))


class ReceiptList(RowList[Mapping[str, Any]]):
    def __init__(self) -> None:
        super().__init__(
            lambda past: f"{past['operation_id']} {past['at']}", self._draw_past, id="receipts", classes="panel"
        )
        self.empty = lambda _: [[(" What you do leaves a receipt here, with its command line.", "muted")]]
        self.shows_cursor = False
        styled_text.set_title(self, "receipts")

    def show_receipts(self, receipts: list[Mapping[str, Any]]) -> None:
        """Show the receipts, and scroll to the newest unless the list has the focus."""
        self.show(receipts)
        if not self.has_focus:
            self.move("top")

    def _draw_past(self, past: Mapping[str, Any], width: int) -> Line:
        if past["delivery_state"] and (past["status"] != "blocked" or past["delivery_state"] == "delivery_unknown"):
            line = format_delivery(
                past["delivery_state"],
                past.get("prompt_stage"),
                past.get("prompt_outcome"),
                command=past["verb"] in ("member exec", "member command"),
            )
        else:
            line = _format_state(*_PLAIN[past["status"]])
        names = {member.id: member.name for member in cast("Shell", self.app).poller.members}
        command = re.sub(r"mb-\w+", lambda found: names.get(found[0], found[0]), past["command"][:400])
        # The receipt names the worktree that was given by its id, and a member that was given no name.
        if isinstance(name := past["receipt"].get("name"), str):
            command = re.sub(r"\bwt-\w{26}\b", lambda _: name, command)
            if past["verb"] == "member create" and name not in command.split():
                command = command.replace("member create", f"member create {name}", 1)
        command = re.sub(r"(?<= )/\S{24,}(?=/)", "…", command)
        command = re.sub(r"\b([a-z]{2}-)[0-9A-Z]{22}([0-9A-Z]{4})\b", r"\1…\2", command)
        command = re.sub(r" --\w+-file '<\w+>'", "", command)
        line += [(f"{names.get(past['caller'], 'a member')}: ", "special")] if past["caller"] != "operator" else []
        line += [(command.removeprefix("rostra ").removesuffix(" --execute"), "")]
        line += [(f"  {past['message']}", "muted")] if past["status"] in ("blocked", "warning") else []
        return styled_text.justify(line, [(f"{styled_text.format_age(past['at'])} ", "muted")], width)
