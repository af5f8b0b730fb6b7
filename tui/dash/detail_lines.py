"""Formats the status line, the summary tab and the inbox tab of the member's panel."""

import time
from collections.abc import Mapping
from typing import Any

from rostra.engine.system.text import format_count, format_duration
from rostra.engine.verbs.dash import GLYPHS, HELD, MemberView
from rostra.tui import styled_text
from rostra.tui.actions import Keymap
from rostra.tui.dash.member_list import format_amount
from rostra.tui.dash.receipt_list import format_delivery
from rostra.tui.styled_text import Line

_NEXT = {"waiting": ("answer", "answer"), "lost": ("resume", "resume"), "exited": ("resume", "resume")}
_NEXT |= {"unknown": ("open", "look")}


def format_status(member: MemberView, keymap: Keymap, width: int) -> Line:
    """Format a member's state, its reason, and the key that helps."""
    look, since = styled_text.STATE_STYLES[member.state], styled_text.format_age(member.state_since)
    facts = [member.reason or ""]
    if member.limited_until:
        facts.append(f"reset in {format_duration(member.limited_until - time.time())}")
    if member.state == "idle":
        facts += [HELD.get(member.held_because or "", ""), "★ its turn has ended" if member.unseen else ""]
    if member.queued:
        facts.append(f"{format_count(member.queued, 'prompt')} queued")
    left: Line = [(f"{GLYPHS[member.state]} {member.state}", f"{look} bold")]
    left.append(
        (("" if since == "now" else f" for {since}") + "".join(f" · {each}" for each in facts if each), "muted")
    )
    action, label = _NEXT.get(member.state) or (("seen", "seen") if member.unseen else ("", ""))
    if member.state == "waiting" and not member.dialog_id:
        action, label = _NEXT["unknown"]
    return styled_text.justify(
        left, styled_text.format_hints([(keymap.key(action), label)]) if action else [], width + 1
    )


def format_summary(member: MemberView, task: str | None, answer: Mapping[str, Any], width: int) -> list[Line]:
    facts = {
        "task": task,
        "folder": member.cwd,
        "runs as": ", ".join(filter(None, (member.role, member.permissions, member.account, member.origin))),
        "tokens": format_amount(member.tokens),
    }
    lines = [styled_text.clip([(f"{name:<9}", "muted"), (value, "")], width) for name, value in facts.items() if value]
    if (used := member.context_pct) is not None:
        gauge = styled_text.draw_gauge(used, "warn" if used >= 80 else "info", 20)
        lines.append([("context  ", "muted"), *gauge, (f" {used:.0f}% used", "")])
    steps = [
        styled_text.clip(
            [("  ✗ ", "bad") if step["kind"] == "error" else ("  › ", "info"), (step["text"], "muted")], width
        )
        for step in answer.get("steps", ())
    ]
    sections = {
        "asked": answer.get("last_prompt") and styled_text.wrap(answer["last_prompt"], width, indent="  "),
        "did": steps,
        "answered": answer.get("last_answer") and styled_text.wrap(answer["last_answer"], width, indent="  "),
    }
    told: list[Line] = []
    for name, section in sections.items():
        told += [[(name, "accent bold")], *section, []] if section else []
    return [*(told or [*styled_text.wrap(answer["message"], width, "muted"), []]), *lines]


def format_inbox_item(view: Mapping[str, Any], width: int) -> Line:
    left = [*format_delivery(view["delivery_state"], view["stage"], view["outcome"]), (f"{view['kind']:<8}", "")]
    left.append((view["why"], "muted" if view["stage"] == "done" else ""))
    return styled_text.justify(left, [(f"{styled_text.format_age(view['created_at'])} ", "muted")], width)
