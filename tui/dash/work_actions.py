"""The dash's actions on a row's changes, from reviewing them to landing or discarding them."""

import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.system.text import format_count, format_duration
from rostra.tui import receipt_lines, styled_text
from rostra.tui.actions import Action
from rostra.tui.dash import race, starter
from rostra.tui.dash.rows import Row
from rostra.tui.dialogs.picker import Picker
from rostra.tui.dialogs.text_page import TextPage
from rostra.tui.review import comments, reading
from rostra.tui.styled_text import Line

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

Test = Callable[[Row], str | None]
_AT_REST = ("idle", "asleep", "exited", "lost")


def require_row(dash: "Dash", *tests: Test) -> Callable[[], str | None]:
    """Make a `why_not` that needs a selected row which passes the tests."""

    def reason() -> str | None:
        if (row := dash.fleet.selected) is None:
            return f"Nothing is selected. {dash.shell.keymap.key('new_member')} starts an agent."
        return next(filter(None, (test(row) for test in tests)), None)

    return reason


def has_folder(row: Row) -> str | None:
    return f"The folder of {row.name} was removed." if row.folder_gone else None


def has_worktree(row: Row) -> str | None:
    """Test for a worktree. Those of other hosts are not listed, so there the verb's dry run decides."""
    return has_folder(row) or (None if row.worktree or row.host else f"{row.name} works in no worktree of its own.")


def has_changes(row: Row | None) -> bool:
    worktree = row.worktree if row else None
    return bool(worktree and (worktree.added or worktree.removed or worktree.uncommitted))


def is_merged(row: Row | None) -> bool:
    return bool(row and row.pull and row.pull.state == "merged")


def is_stuck(row: Row) -> bool:
    """Whether a check has failed here or on the forge, changes are requested, or it would not merge."""
    worktree, pull = row.worktree, row.pull if row.pull and row.pull.state in ("open", "draft") else None
    if pull and (pull.checks == "failed" or pull.review == "changes_requested" or pull.mergeable is False):
        return True
    return bool(worktree and (worktree.check == "failed" or worktree.target in worktree.conflicts_with))


def build_actions(dash: "Dash") -> list[Action]:
    """Return the actions that apply both in the list and inside the review."""
    shell, verbs = dash.shell, dash.shell.verbs
    in_worktree = require_row(dash, has_worktree)

    def changed() -> bool:
        return dash.open_review is not None or has_changes(dash.fleet.selected)

    def landable(row: Row) -> str | None:
        task = row.worktree and row.worktree.task
        return (
            f"This is the work of task {task}, which lands in the map: {shell.keymap.key('show_map')}."
            if task
            else None
        )

    def racing(row: Row) -> str | None:
        way = f"`race start` in the palette ({shell.keymap.key('palette')}) gives one prompt to several agents"
        return None if row.worktree and row.worktree.race else f"{row.name} is in no race. {way}."

    async def compare() -> None:
        await race.compare_entries(dash, dash.row)

    def review() -> None:
        """Open the review. That counts as a look at a finished turn."""
        dash.show_alone("review")
        if (member := dash.member) and member.unseen:
            shell.spawn(shell.gateway.verb("member seen", {"target": member.id}, execute=True, host=member.host))

    async def undo(row: Row, to: int | None) -> None:
        await verbs.confirm("workspace undo", {"target": row.target, "to": to}, row.host)
        dash.detail.read_again()

    def list_waiting() -> list[Row]:
        """Return the rows whose change waits for a review, from the one after the selected row on."""
        rows = dash.fleet.values
        at = next((at + (dash.reviewing) for at, row in enumerate(rows) if row.id == dash.fleet.selected_id), 0)
        at_rest = (row for row in rows[at:] + rows[:at] if not row.member or row.member.state in _AT_REST)
        return [row for row in at_rest if has_changes(row) and not is_merged(row) and row.worktree != dash.finished]

    def review_next() -> None:
        dash.fleet.select(list_waiting()[0].id)
        dash.detail.catch_up()
        review()

    def chosen_checkpoint() -> int | None:
        dash.detail.catch_up()
        point = dash.detail.history.points.selected if dash.detail.history.points.has_focus else None
        return point["number"] if point else None

    return [
        Action("compare", "compare", "Compare the entries of its race", compare, require_row(dash, racing), True),
        Action(
            "send_back",
            "send back",
            "Send what is wrong back to its agent",
            lambda: send_work_back(dash, dash.row),
            in_worktree,
            footer=lambda: bool(dash.fleet.selected and is_stuck(dash.row)),
            waits=True,
        ),
        Action(
            "open_review",
            "review",
            "Review its changes on the whole screen",
            review,
            require_row(dash, has_folder),
            footer=lambda: not dash.reviewing,
        ),
        Action(
            "next_review",
            "next review",
            "Review the next change that waits for you",
            review_next,
            lambda: None if list_waiting() else "No change waits for a review.",
            footer=lambda: bool(dash.finished) and not dash.reviewing,
        ),
        Action(
            "check_work",
            "check",
            "Run `validate` on its work, and land nothing",
            lambda: _check(dash, dash.row),
            in_worktree,
            changed,
        ),
        Action(
            "land",
            "land",
            "Commit, check, land and clean up",
            lambda: _land(dash, dash.row),
            require_row(dash, has_worktree, landable),
            lambda: changed() and not is_merged(dash.fleet.selected),
        ),
        Action(
            "undo",
            lambda: (
                f"back to {dash.detail.history.points.selected_id}" if dash.detail.history.points.has_focus else "undo"
            ),
            "Undo its last turn or drop; in the history, go back to that checkpoint",
            lambda: undo(dash.row, chosen_checkpoint()),
            in_worktree,
            footer=lambda: changed() or dash.detail.tab == "history",
        ),
        Action(
            "discard", "discard", "Stop it and remove its worktree", lambda: _discard(dash, dash.row), in_worktree, True
        ),
        Action(
            "open_history",
            "history",
            "List its checkpoints, each with its diff",
            lambda: dash.show_alone("history"),
            in_worktree,
        ),
        Action(
            "restore",
            "restore",
            "Bring back a worktree that was removed",
            lambda: _restore(dash, dash.fleet.selected),
            footer=lambda: dash.row.folder_gone if dash.fleet.selected else bool(shell.poller.board.folder_gone),
        ),
    ]


async def send_work_back(dash: "Dash", row: Row, arguments: dict[str, str] | None = None) -> bool:
    """Send the row's work back, and return whether that was done. If no agent is there, offer to start one on it."""
    receipt, code = await dash.shell.verbs.run("workspace return", arguments or {"target": row.target}, row.host)
    if receipt["reason_code"] == "no_member" and len(dash.shell.screen_stack) == 1:
        dash.shell.notice.clear()
        return await starter.start_member(dash, row, receipt["text"])
    return not code


def name_shown_change(dash: "Dash", row: Row) -> dict[str, Any]:
    """Return the arguments that name the row's work, and the change of it that the review shows, or last showed."""
    shown = dash.detail.review.read_change_id(row.subject)
    return {"target": row.target, **({"expect": shown} if shown else {})}


async def _check(dash: "Dash", row: Row) -> None:
    dash.shell.say(f"Checking {row.name}…")
    outcome = await dash.shell.verbs.run("workspace check", {"target": row.target}, row.host, quiet=True)
    await show_failure(dash, row, outcome)


async def show_failure(dash: "Dash", row: Row, outcome: Outcome) -> None:
    """Show why a check failed and offer to send it back, unless the user has gone on to something else."""
    shell, receipt = dash.shell, outcome.receipt
    still_here = shell.pane is dash and dash.fleet.selected_id == row.id and len(shell.screen_stack) == 1
    if not (outcome.exit_code and receipt.get("output") and still_here):
        return

    def write(width: int) -> list[Line]:
        return [*styled_text.wrap(receipt["output"].rstrip(), width), [], *receipt_lines.format_message(receipt, width)]

    shell.notice.clear()
    by_hook = receipt.get("reason_code") == "hook_failed"
    title = f"{'commit' if by_hook else 'check'} of {row.name}"
    if await shell.ask(TextPage(title, write, offers={"send_back": "send back"}, tail=True)):
        await send_work_back(dash, row)


async def _land(dash: "Dash", row: Row) -> None:
    own = row.worktree is not None and row.worktree.made_by_hand
    unsent = len(comments.load_comments(dash.shell.drafts, row.subject))
    notes = ["Its last check or commit hook failed."] if row.worktree and row.worktree.check == "failed" else []
    if row.pull and is_merged(row):
        way = f"{dash.shell.keymap.key('discard')} removes the worktree without landing it again"
        notes.append(f"Its pull request #{row.pull.number} is already merged: {way}.")
    note = " ".join(notes + ([f"You have not sent {format_count(unsent, 'comment')}."] if unsent else []))
    arguments = name_shown_change(dash, row) | {"commit": True, "clean": not own}
    if outcome := await dash.shell.verbs.confirm("workspace integrate", arguments, row.host, note=note, quiet=True):
        _leave(dash, row, outcome)
        await show_failure(dash, row, outcome)


async def _discard(dash: "Dash", row: Row) -> None:
    if outcome := await dash.shell.verbs.confirm("workspace discard", {"target": row.target}, row.host):
        _leave(dash, row, outcome)


def _leave(dash: "Dash", row: Row, outcome: Outcome) -> None:
    """Close the review of work that has landed or gone, and forget what was kept about it."""
    if not outcome.exit_code:
        if dash.fleet.selected_id == row.id:
            dash.zoom(False)
        dash.finished = row.worktree
        comments.save_comments(dash.shell.drafts, row.subject, [])
        reading.forget_reading(dash.shell.drafts, row.subject)


async def _restore(dash: "Dash", row: Row | None) -> None:
    shell = dash.shell
    if not (gone := (await shell.gateway.query("dash", part=["removed"])).removed):
        return shell.say("No removed worktree is kept.", "warning")
    own = [each.id for each in gone if row and row.folder_gone and f"{row.folder}/".startswith(f"{each.path}/")]
    entries: dict[str, Line] = {
        each.id: [
            (each.name, "bold"),
            (f"  {os.path.basename(each.project)} · {format_duration(time.time() - each.removed_at)} ago", "muted"),
        ]
        for each in gone
    }
    if chosen := own[0] if own else await shell.ask(Picker("restore a removed worktree", entries)):
        done = await shell.verbs.confirm("workspace restore", {"name": chosen})
        if done and not done.exit_code:
            dash.select_folder(done.receipt["worktree"])
    return None
