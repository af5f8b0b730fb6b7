"""Formats the title, the status lines, the conversation tab and the inbox tab of a row's panel."""

import time
from collections.abc import Mapping
from typing import Any

from rostra.engine.system.text import format_count, format_duration
from rostra.engine.verbs.dash import GLYPHS, HELD, MemberView
from rostra.tui import cost_lines, styled_text
from rostra.tui.actions import Keymap
from rostra.tui.dash import pull_requests
from rostra.tui.dash.cells import format_amount, format_lines_changed, format_setup
from rostra.tui.dash.conversation_lines import format_conversation
from rostra.tui.dash.receipt_list import format_delivery
from rostra.tui.dash.rows import Row
from rostra.tui.dash.work_actions import has_changes, is_stuck
from rostra.tui.review.file_lines import format_counts
from rostra.tui.review.view import Review
from rostra.tui.styled_text import Line

_NEXT = {"waiting": ("answer", "answer"), "lost": ("resume", "resume"), "exited": ("resume", "resume")}
_NEXT |= {"unknown": ("open", "look")}


def format_title(row: Row) -> str:
    member, worktree = row.member, row.worktree
    name = f"{row.name} → {worktree.target}" if worktree and worktree.target else row.name
    branch = worktree.branch if worktree else member.branch if member else None
    port = f":{worktree.port}" if worktree and worktree.running else None
    where = row.host or (member.place if member else None)
    parts = (name, member.backend if member else None, port, branch, where and f"@ {where}")
    return " · ".join(filter(None, parts))


def _justify_hint(left: Line, action: str, label: str, keymap: Keymap, width: int) -> Line:
    """Put the key that helps at the right of a line, where there is room."""
    hint = styled_text.format_hints([(keymap.key(action), label)]) if action and width >= 50 else []
    return styled_text.justify(left, hint, width + 1)


def format_work(row: Row, review: Review | None, keymap: Keymap, width: int) -> Line:
    """Format how far a row's change is from landed: its size, its check and its conflicts."""
    worktree, line = row.worktree, review.format_facts() if review else []
    if review and review.changes:
        files = review.changes.files
        added, removed = (sum(file[count] or 0 for file in files) for count in ("added", "removed"))
        line += [(f"{format_count(len(files), 'file')} ", ""), *format_counts(added, removed), ("  ", "")]
    elif worktree and worktree.problem:
        line += [(f"! {worktree.problem}  ", "bad")]
    elif worktree and worktree.added is not None:
        line += [*(format_lines_changed(row) or [("no lines changed", "muted")]), ("  ", "")]
    if worktree is None:
        where = "its folder was removed" if row.folder_gone else f"in {row.folder}"
        return styled_text.clip([*line, (where, "muted")], width)
    line += pull_requests.format_state(row)
    line += [(f"! {worktree.checkpoint_trouble}  ", "bad")] if worktree.checkpoint_trouble else []
    if worktree.conflicts:
        line += [(f"↯ conflicts with {', '.join(worktree.conflicts_with)}  ", "bad bold")]
    if worktree.check == "failed":
        line += [("✗ check or hook failed  ", "bad bold")]
    elif worktree.check:
        line += [
            ("✓ check passed", "good"),
            ((f" before {worktree.target} moved" if worktree.target_moved_since_check else "") + "  ", "muted"),
        ]
    line += [("uncommitted  ", "muted")] if worktree.uncommitted else []
    return _justify_hint(line, "send_back" if is_stuck(row) else "", "send back", keymap, width)


def format_status(row: Row, review: Review | None, keymap: Keymap, width: int) -> Line:
    """Format a member's state, its reason, and the key that helps."""
    if row.setup == "running" or (row.setup and not row.member):
        sign, words, look = format_setup(row)
        action = "set_up" if row.setup == "failed" else ""
        return _justify_hint([(f"{sign} {words}", f"{look} bold")], action, "set up again", keymap, width)
    if (member := row.member) is None:
        return _justify_hint([("· no agent", "muted bold")], "prompt", "start one here", keymap, width)
    look, since = styled_text.STATE_STYLES[member.state], styled_text.format_age(member.state_since)
    facts = [member.reason or "", row.task or "", "setup failed" if row.setup else ""]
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
    if action == "seen" and has_changes(row) and review is None:
        action, label = "open_review", "review"
    if member.state == "waiting" and not member.dialog_id:
        action, label = _NEXT["unknown"]
    return _justify_hint(left, *(("restore", "restore") if row.folder_gone else (action, label)), keymap, width)


def format_summary(member: MemberView, task: str | None, answer: Mapping[str, Any], width: int) -> list[Line]:
    """Format the conversation. The facts under it are dense, so that a short panel still shows the last answer."""
    used = [
        cost_lines.describe_total(answer.get("cost")),
        "" if member.tokens is None else f"{format_amount(member.tokens)} tokens",
        "" if member.context_pct is None else f"context {member.context_pct:.0f}%",
        "" if member.cpu_pct is None else f"cpu {member.cpu_pct:.0f}%",
        "" if member.memory_bytes is None else f"memory {format_amount(member.memory_bytes, 1024)}",
    ]
    setting = [task, member.role, member.permissions, member.account, member.origin, member.cwd]
    facts = (" · ".join(filter(None, group)) for group in (used, setting))
    lines = [line for words in facts if words for line in styled_text.wrap(words, width, "muted")]
    last_turn = [{"kind": "prompt", "text": answer.get("last_prompt")}, *answer.get("steps", ())]
    last_turn.append({"kind": "answer", "text": answer.get("last_answer")})
    told = format_conversation(answer.get("entries") or [each for each in last_turn if each["text"]], width)
    return [*(told or [*styled_text.wrap(answer["message"], width, "muted"), []]), *lines]


def format_inbox_item(view: Mapping[str, Any], width: int) -> Line:
    delivery = format_delivery(
        view["delivery_state"], view["stage"], view["outcome"], command=view["kind"] in ("command", "slash")
    )
    left = [*delivery, (f"{view['kind']:<8}", "")]
    left.append((view["why"], "muted" if view["stage"] == "done" else ""))
    return styled_text.justify(left, [(f"{styled_text.format_age(view['created_at'])} ", "muted")], width)
