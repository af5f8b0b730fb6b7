"""A row's pull request: its cell, its words in the panel, and the key that opens, updates or shows it."""

from typing import TYPE_CHECKING

from rostra.tui import receipt_lines, styled_text
from rostra.tui.actions import Action
from rostra.tui.dash.rows import Row
from rostra.tui.dash.work_actions import has_worktree, name_shown_change, require_row
from rostra.tui.styled_text import Line

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

_CHECKS = {"passed": ("✓", "good"), "failed": ("✗", "bad bold"), "pending": ("…", "muted")}
_REVIEWS = {"approved": ("ok", "good"), "changes_requested": ("changes", "warn")}
_NEEDS = {"halted": "needs you", "red": "is red", "blocked": "is blocked", "ready": "is ready to merge"}


def format_cell(row: Row) -> Line:
    """Format the number with the checks, the review and any conflict, such as `#41 ✓ ok`."""
    if (pull := row.pull) is None:
        return []
    marks = [_CHECKS.get(pull.checks or ""), _REVIEWS.get(pull.review or "")]
    marks += [("↯", "bad bold")] * (pull.mergeable is False) + [("draft", "muted")] * (pull.state == "draft")
    if pull.state in ("merged", "closed"):
        marks = [(pull.state, "muted")]
    elif pull.freshness == "STALE":
        marks = [("STALE", "warn bold")]
    return [(f"#{pull.number}", "info"), *((f" {words}", look) for words, look in filter(None, marks))]


def format_state(row: Row) -> Line:
    """Format in words what the pull request needs, or else how it stands."""
    if (pull := row.pull) is None:
        return []
    if pull.freshness == "STALE":
        words, look = "is STALE", "warn bold"
    elif pull.needs:
        words, look = _NEEDS[pull.needs], {"ready": "good", "blocked": "warn"}.get(pull.needs, "bad bold")
    else:
        words, look = f"is {'tended' if pull.tended and pull.state == 'open' else pull.state}", "muted"
    return [(f"#{pull.number} ", "info"), (f"{words}  ", look)]


def build_actions(dash: "Dash") -> list[Action]:
    def is_offered() -> bool:
        row = dash.fleet.selected
        return bool(row and row.pull)

    return [
        Action(
            "pull_request",
            "pull request",
            "Open its pull request; if it has one, update or show it",
            lambda: _open(dash, dash.row),
            require_row(dash, has_worktree),
            footer=is_offered,
        )
    ]


async def _open(dash: "Dash", row: Row) -> None:
    """Offer the drafted title and body for editing. A pull request that exists gets new commits, or is shown."""
    # Uncommitted files are in the review but not in a push, so then the dry run says what goes.
    whole = row.worktree is not None and not row.worktree.uncommitted
    shell, target, pull = dash.shell, name_shown_change(dash, row) if whole else {"target": row.target}, row.pull
    draft, failed = await shell.gateway.verb("pr create", {"target": row.target}, host=row.host)
    if dash.fleet.selected_id != row.id or len(shell.screen_stack) > 1:
        return
    if draft["reason_code"] == "inspection_stopped":
        await shell.verbs.confirm("pr create", target, row.host)
    elif pull and pull.state != "closed" and (failed or draft["commit"] in (pull.head, pull.pushed)):
        await _show(dash, row)
    elif draft["reason_code"] == "nothing_to_push" and row.worktree and row.worktree.uncommitted:
        if await _commit(dash, row):
            await _open(dash, row)
    elif failed:
        shell.say(draft["message"], draft["status"])
    elif draft["number"]:
        await shell.verbs.confirm("pr create", target, row.host)
    else:
        drafted = {name: draft[name] for name in ("title", "body")}
        await shell.verbs.form("pr create", target | drafted, row.host, focus="title")


async def _commit(dash: "Dash", row: Row) -> bool:
    """Offer to commit the row's files, with the message that a landing would use. Returns whether that was done."""
    shell, target = dash.shell, name_shown_change(dash, row)
    landing, _ = await shell.gateway.verb("workspace integrate", {"target": row.target, "commit": True}, host=row.host)
    if dash.fleet.selected_id != row.id or len(shell.screen_stack) > 1:
        return False
    drafted = {"message": landing.get("commit_message") or ""}
    outcome = await shell.verbs.form("workspace commit", target | drafted, row.host, focus="message")
    return bool(outcome and outcome.receipt.get("committed"))


async def _show(dash: "Dash", row: Row) -> None:
    from rostra.tui.dialogs.text_page import TextPage

    shell, target = dash.shell, {"target": row.target}
    shown, failed = await shell.gateway.verb("pr show", target, host=row.host)
    if failed or dash.fleet.selected_id != row.id or len(shell.screen_stack) > 1:
        return shell.say(shown["message"], shown["status"])
    pull = shown["pull_request"]

    def write(width: int) -> list[Line]:
        return [*receipt_lines.format_message(shown, width), *styled_text.wrap(shown["text"], width)]

    offer = ("land", "merge") if pull["state"] == "open" else None
    if await shell.ask(TextPage(f"pull request of {row.name}", write, offer=offer)):
        await shell.verbs.confirm("pr merge", target | {"head": pull["head"][:12]}, row.host)
    return None
