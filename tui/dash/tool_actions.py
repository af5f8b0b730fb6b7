"""The dash's actions that bring the user's own tools to a row's folder."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rostra.engine.config.keys import COMMAND
from rostra.engine.config.schema import OwnCommand
from rostra.tui import own_tools
from rostra.tui.actions import Action
from rostra.tui.dash.rows import Row
from rostra.tui.dash.work_actions import has_folder, has_worktree, require_row
from rostra.tui.dialogs.picker import Question

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash


def _is_here(row: Row) -> str | None:
    return f"The folder of {row.name} is on {row.host}." if row.host else has_folder(row)


def _find_line(dash: "Dash") -> tuple[str, int | None]:
    """Return the file and the line under the review's cursor; outside the review, nothing."""
    line = dash.open_review.diff.selected if dash.open_review else None
    return (line.path, line.number) if line else ("", None)


def _run_in_folder(dash: "Dash", row: Row, argv: Sequence[str], env: Mapping[str, str]) -> int:
    port = {"ROSTRA_PORT": str(row.worktree.port)} if row.worktree and row.worktree.port else {}
    code = dash.shell.verbs.hand_over(argv, {**port, **env}, row.folder)
    dash.shell.poller.refresh()
    return code


def build_actions(dash: "Dash") -> list[Action]:
    shell, here = dash.shell, require_row(dash, _is_here)

    def open_shell() -> None:
        program = os.environ.get("SHELL") or "sh"
        script = 'echo "In $PWD. Leave the shell to go back to Rostra."; exec "$0"'
        _run_in_folder(dash, dash.row, ["sh", "-c", script, program], {})

    def edit() -> None:
        file, line = _find_line(dash)
        if _run_in_folder(dash, dash.row, own_tools.build_editor_argv(os.path.join(dash.row.folder, file), line), {}):
            shell.say("The editor failed. Check $VISUAL and $EDITOR.", "blocked")

    async def copy_path() -> None:
        path = os.path.normpath(os.path.join(dash.row.folder, _find_line(dash)[0]))
        await shell.verbs.copy(path)
        shell.say(f"Copied {path}")

    def serving() -> bool:
        row = dash.fleet.selected
        return bool(row and row.worktree and row.worktree.running)

    return [
        Action("open_shell", "shell", "Open a shell in its folder", open_shell, here, footer=True, waits=True),
        Action("open_editor", "edit", "Open its folder, or the review's line, in $EDITOR", edit, here, waits=True),
        Action("copy_path", "copy path", "Copy the path of its folder, or of the file", copy_path, require_row(dash)),
        Action(
            "serve",
            lambda: "stop server" if serving() else "start server",
            "Start or stop `[workspace] run` on its port",
            lambda: shell.verbs.run("workspace run", {"target": dash.row.target, "stop": serving()}, dash.row.host),
            require_row(dash, has_worktree),
            footer=serving,
            waits=True,
        ),
        Action(
            "set_up",
            "set up again",
            "Run `[workspace] copy` and `setup` in it again",
            lambda: shell.verbs.run("workspace run", {"target": dash.row.target, "setup": True}, dash.row.host),
            require_row(dash, has_worktree),
            footer=lambda: bool(dash.fleet.selected and dash.fleet.selected.setup == "failed"),
        ),
    ]


def build_own_actions(dash: "Dash") -> list[Action]:
    """Return an action for each of the user's `[commands]`."""
    return [
        Action(
            COMMAND + name,
            name,
            own.description or own.command,
            partial(_run_own, dash, name, own),
            require_row(dash, _is_here),
            footer=True,
            waits=not own.ask,
        )
        for name, own in dash.shell.commands.items()
    ]


async def _run_own(dash: "Dash", name: str, own: OwnCommand) -> None:
    row, (file, line) = dash.row, _find_line(dash)
    if (typed := await dash.shell.ask(Question(own.ask)) if own.ask else "") is None:
        return
    branch = row.worktree.branch if row.worktree else row.member.branch if row.member else None
    values = {"name": row.name, "path": row.folder, "project": row.project, "branch": branch, "file": file}
    values |= {"target": row.worktree.target if row.worktree else None, "input": typed}
    numbers = {"line": line, "port": row.worktree.port if row.worktree else None}
    texts = {key: str(value or "") for key, value in {**values, **numbers}.items()}
    if code := _run_in_folder(dash, row, *own_tools.build_command(own.command, texts, wait=own.wait)):
        dash.shell.say(f"{name} ended with {code}.", "warning")
