"""The dash's actions on a row's changes, from reviewing them to landing or discarding them."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from rostra.engine.system.text import format_count
from rostra.engine.verbs.dash import ENDED
from rostra.tui.actions import Action
from rostra.tui.dash.rows import Row
from rostra.tui.review import comments

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

Test = Callable[[Row], str | None]
Work = Coroutine[Any, Any, object]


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


def build_review_actions(dash: "Dash") -> list[Action]:
    """Return the actions that apply only inside the review."""
    shell, review = dash.shell, dash.detail.review

    def in_diff() -> str | None:
        return None if review.diff.rows else "There are no changes."

    def sendable(row: Row) -> str | None:
        if not review.written:
            return f"There are no comments to send. {shell.keymap.key('comment')} writes one on this line."
        if row.member is None:
            return f"No agent works in {row.name}. {shell.keymap.key('new_member')} starts one there."
        way = f"{shell.keymap.key('back')}, then {shell.keymap.key('resume')}, resumes it"
        return f"{row.name} is {row.member.state}; {way}." if row.member.state in ENDED else None

    async def send(row: Row) -> None:
        written = review.written
        outcome = await shell.verbs.confirm(
            "handoff", {"target": row.id, "prompt": comments.format_prompt(written)}, row.host
        )
        if outcome and not outcome.exit_code:
            comments.drop_comments(shell.drafts, row.subject, written)
            review.redraw()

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
        Action("next_file", "next file", "Go to the next file", lambda: review.files.move("down"), in_diff, several),
        Action("previous_file", "previous file", "Go to the file before", lambda: review.files.move("up"), in_diff),
    ]


def build_actions(dash: "Dash") -> list[Action]:
    """Return the actions that apply both in the list and inside the review."""
    verbs = dash.shell.verbs

    def changed() -> bool:
        return dash.open_review is not None or has_changes(dash.fleet.selected)

    return [
        Action(
            "open_review",
            "review",
            "Review its changes on the whole screen",
            dash.show_review,
            require_row(dash, has_folder),
            footer=lambda: not dash.reviewing,
        ),
        Action(
            "check_work",
            "check",
            "Run `validate` on its work, and land nothing",
            lambda: verbs.run("workspace check", {"target": dash.row.target}, dash.row.host),
            require_row(dash, has_worktree),
            footer=changed,
        ),
    ]
