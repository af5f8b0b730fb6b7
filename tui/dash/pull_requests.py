"""A row's pull request: its cell, its words in the panel, and the key that opens, updates or shows it."""

import json
from typing import TYPE_CHECKING, Any

from rostra.tui import receipt_lines, styled_text
from rostra.tui.actions import Action
from rostra.tui.dash.pull_request_form import FIELDS, PullRequestForm
from rostra.tui.dash.rows import Row
from rostra.tui.dash.work_actions import has_worktree, name_shown_change, require_row, send_work_back, show_failure
from rostra.tui.dialogs.text_page import TextPage
from rostra.tui.styled_text import Line

if TYPE_CHECKING:
    from rostra.engine.verbs.dash import Drift
    from rostra.tui.dash.pane import Dash

_CHECKS = {
    "passed": ("✓", "good"),
    "failed": ("✗", "bad bold"),
    "pending": ("…", "muted"),
    "cancelled": ("cancelled", "warn"),
    "hidden": ("?", "warn"),
}
_REVIEWS = {"approved": ("ok", "good"), "changes_requested": ("changes", "warn")}
_NEEDS = {
    "halted": "needs you",
    "red": "is red",
    "blocked": "is blocked",
    "behind": "is behind its base",
    "ready": "is ready to merge",
}


def format_cell(row: Row) -> Line:
    """Format the number with the checks, the review and any conflict, such as `#41 ✓ ok`."""
    if (pull := row.pull) is None:
        return []
    marks = [_CHECKS.get(pull.checks or ""), _REVIEWS.get(pull.review or "")]
    marks += [("↯", "bad bold")] if pull.mergeable is False else []
    words = {"draft": pull.state == "draft", "queued": pull.queued, "behind": pull.needs == "behind"}
    marks += [(word, "muted") for word, holds in words.items() if holds]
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
        words, look = (
            _NEEDS[pull.needs],
            {"ready": "good", "blocked": "warn", "behind": "muted"}.get(pull.needs, "bad bold"),
        )
    elif pull.queued:
        words, look = "is in the merge queue", "muted"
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
            "Open its pull request; if it has one, update, show or tend it",
            lambda: _open(dash, dash.row),
            require_row(dash, has_worktree),
            footer=is_offered,
        ),
        Action(
            "sync_target",
            lambda: f"sync {drifted.branch}" if (drifted := _find_drift(dash)) else "sync",
            "Fast-forward or push its target branch",
            lambda: _sync(dash),
            footer=lambda: _find_drift(dash) is not None,
        ),
    ]


def _find_drift(dash: "Dash") -> "Drift | None":
    row, drifted = dash.fleet.selected, dash.shell.poller.board.drifted
    project = row.project if row else dash.shell.project
    found = [each for each in drifted if not (row and row.host) and each.project == project]
    return min(found, key=lambda each: not (row and row.worktree and row.worktree.target == each.branch), default=None)


async def _sync(dash: "Dash") -> None:
    """Sync the selected row's project, or with no row the one that the dash was opened in."""
    row, drifted = dash.fleet.selected, _find_drift(dash)
    arguments = {"dir": row and row.project, "branch": drifted and drifted.branch}
    await dash.shell.verbs.confirm("project sync", arguments, row.host if row else None)


async def _open(dash: "Dash", row: Row, note: str = "") -> None:
    """Offer to open a pull request. One that exists gets new commits, or is shown."""
    shell, pull = dash.shell, row.pull
    is_open = pull is not None and pull.state in ("open", "draft")
    uncommitted, task = (row.worktree.uncommitted, row.worktree.task) if row.worktree else (False, None)
    # Uncommitted files are in the review, but only a new pull request takes them along.
    commit = bool(uncommitted and not is_open and not task)
    target = name_shown_change(dash, row) if commit or not uncommitted else {"target": row.target}
    target |= {"commit": True} if commit else {}
    asked = {name: value for name, value in target.items() if name != "expect"}
    draft, failed = await shell.gateway.verb("pr create", asked, host=row.host)
    if dash.fleet.selected_id != row.id or len(shell.screen_stack) > 1:
        return
    if draft["reason_code"] == "inspection_stopped":
        await shell.verbs.confirm("pr create", target | ({} if is_open else {"tend": True}), row.host)
    elif pull and pull.state != "closed" and (failed or draft["pushed"] or draft["commit"] == pull.head):
        await _show(dash, row)
    elif failed:
        shell.say(draft["message"], draft["status"])
    elif draft["number"]:
        await shell.verbs.confirm("pr create", target, row.host)
    else:
        changed = target.get("expect") not in (None, draft["change_id"])
        await _propose(dash, row, asked, draft, note or ("It has changed since you reviewed it." if changed else ""))


async def _propose(dash: "Dash", row: Row, asked: dict[str, Any], plan: dict[str, Any], note: str) -> None:
    shell, key = dash.shell, f"pull request {row.subject}"
    typed = (
        json.loads(shell.drafts[key])
        if key in shell.drafts
        else {"title": plan["title"], "body": plan["body"], "tend": True}
    )
    form = PullRequestForm(plan, asked | typed | {"expect": plan["change_id"]}, row.host, note)
    drafted = {name: value for name, value in typed.items() if value}

    def keep(values: dict[str, Any]) -> None:
        if (now := {name: values[name] for name in FIELDS if name in values}) != drafted:
            shell.keep_draft(key, json.dumps(now))

    form.keep = keep
    if values := await shell.ask(form):
        outcome = await shell.verbs.run("pr create", {"body": ""} | values, row.host, quiet=True)
        if not outcome.exit_code:
            shell.drafts.pop(key, None)
        if outcome.receipt["reason_code"] == "change_differs":
            await _open(dash, row, outcome.receipt["message"])
        else:
            await show_failure(dash, row, outcome)


async def _show(dash: "Dash", row: Row) -> None:
    shell, target = dash.shell, {"target": row.target}
    shown, failed = await shell.gateway.verb("pr show", target, host=row.host)
    if failed or dash.fleet.selected_id != row.id or len(shell.screen_stack) > 1:
        return shell.say(shown["message"], shown["status"])
    pull = shown["pull_request"]

    def write(width: int) -> list[Line]:
        return [*receipt_lines.format_message(shown, width), *styled_text.wrap(shown["text"], width)]

    offers = {"land": "merge"} if pull["state"] == "open" else {}
    if pull["state"] in ("open", "draft"):
        offers |= {"send_back": "send back", "tend": "stop tending" if pull["tended"] else "tend"}
    match await shell.ask(TextPage(f"pull request of {row.name}", write, offers=offers)):
        case "land":
            await shell.verbs.confirm("pr merge", target | {"head": pull["head"][:12], "base": pull["base"]}, row.host)
        case "send_back":
            await send_work_back(dash, row)
        case "tend":
            await shell.verbs.confirm("pr create", target | {"no_tend" if pull["tended"] else "tend": True}, row.host)
    return None
