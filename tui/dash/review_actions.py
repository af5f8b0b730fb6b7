"""The dash's actions inside the review."""

from collections.abc import Coroutine, Sequence
from typing import TYPE_CHECKING, Any

from rostra.engine.system.text import format_count
from rostra.tui.actions import Action
from rostra.tui.dash.rows import Row
from rostra.tui.dash.work_actions import has_worktree, name_shown_change, require_row, send_work_back
from rostra.tui.review import comments
from rostra.tui.review.view import CONTEXTS
from rostra.tui.widgets.diff_lines import DiffLine

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash


def build_actions(dash: "Dash") -> list[Action]:
    """Return the actions that apply only inside the review."""
    shell, review = dash.shell, dash.detail.review

    def in_diff() -> str | None:
        return None if review.diff.rows else "There are no changes."

    def sendable(row: Row) -> str | None:
        way = f"{shell.keymap.key('comment')} writes one on this line"
        return None if review.written else f"There are no comments to send. {way}."

    async def send(row: Row) -> None:
        written = review.written
        arguments = {"target": row.target, "comments": comments.format_comments(written)}
        if row.member:
            outcome = await shell.verbs.confirm("workspace return", arguments, row.host)
            sent = outcome is not None and not outcome.exit_code
        else:
            sent = await send_work_back(dash, row, arguments)
        if sent:
            comments.drop_comments(shell.drafts, row.subject, written)
            review.redraw()

    def droppable(row: Row) -> str | None:
        whole = f"Nothing can be dropped from one turn. {shell.keymap.key('last_turn')} shows the whole change."
        return whole if review.changes and review.changes.turn else in_diff()

    def widen(step: int) -> None:
        review.context = max(0, min(len(CONTEXTS) - 1, review.context + step))
        dash.detail.read_again()

    def toggle_turn() -> None:
        review.only_turn = not review.only_turn
        dash.detail.read_again()

    can_drop = require_row(dash, has_worktree, droppable)

    def several() -> bool:
        return len(review.files.rows) > 1

    return [
        Action("comment", "comment", "Comment on this line", review.comment, in_diff, footer=True),
        Action(
            "reopen",
            lambda: f"send {format_count(len(review.written), 'comment')}",
            "Send the comments to its agent, as one prompt",
            lambda: send(dash.row),
            require_row(dash, sendable),
            footer=True,
        ),
        Action(
            "drop",
            lambda: "drop lines" if review.diff.selection_start else "drop hunk",
            "Drop the selected lines, or else this hunk, from the change",
            lambda: _drop(dash, dash.row, whole_file=False),
            can_drop,
            footer=True,
            waits=True,
        ),
        Action(
            "drop_file",
            "drop file",
            "Drop this file from the change",
            lambda: _drop(dash, dash.row, whole_file=True),
            can_drop,
            waits=True,
        ),
        Action("more_context", "more context", "Show more unchanged lines, up to whole files", lambda: widen(1)),
        Action("less_context", "less context", "Show fewer unchanged lines", lambda: widen(-1)),
        Action(
            "last_turn",
            lambda: "whole change" if review.only_turn else "last turn",
            "Show only the last turn, or the whole change",
            toggle_turn,
            require_row(dash, has_worktree),
            footer=lambda: review.only_turn,
        ),
        Action("next_file", "next file", "Go to the next file", lambda: review.files.move("down"), in_diff, several),
        Action("previous_file", "previous file", "Go to the file before", lambda: review.files.move("up"), in_diff),
    ]


def _name_lines(lines: Sequence[DiffLine]) -> dict[str, str]:
    """Return the arguments of `workspace drop` for those of the lines that are changed."""
    sides = {
        name: [each.number for each in lines if each.kind == sign] for name, sign in (("added", "+"), ("removed", "-"))
    }
    return {name: f"{numbers[0]}-{numbers[-1]}" for name, numbers in sides.items() if numbers}


def _drop(dash: "Dash", row: Row, *, whole_file: bool) -> Coroutine[Any, Any, None] | None:
    diff, shell = dash.detail.review.diff, dash.shell
    line = diff.selected
    assert line
    part = {} if whole_file else _name_lines(diff.list_selected() if diff.selection_start else diff.list_hunk())
    if not (whole_file or part):
        shell.say(f"No changed line is here. {shell.keymap.key('drop_file')} drops the file.", "warning")
        return None
    arguments = name_shown_change(dash, row) | {"path": line.path, **part}

    async def drop() -> None:
        receipt, code = await shell.verbs.run("workspace drop", arguments, row.host)
        if not code:
            diff.select_from(None)
            shell.say(f"Dropped {receipt['dropped']}. {shell.keymap.key('undo')} brings that back.")
        dash.detail.read_again()

    return drop()
