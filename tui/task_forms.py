"""The forms about a task that both the map and the brain open."""

from typing import TYPE_CHECKING

from rostra.tui.dialogs.picker import Picker
from rostra.tui.styled_text import Line

if TYPE_CHECKING:
    from rostra.tui.app import Shell

_SEQUELS = {"drop": "Drop the task: we do not want this", "retry": "Try it again, with a new worker"}


async def answer_question(shell: "Shell", task_id: str, asker: str, question: str) -> None:
    await shell.verbs.form("task answer", {"task": task_id}, only=("answer",), about=f"{asker}:\n\n{question}")


async def revert_task(shell: "Shell", task_id: str, number: int) -> None:
    entries: dict[str, Line] = {name: [(words, "")] for name, words in _SEQUELS.items()}
    if then := await shell.ask(Picker(f"revert task {number}, and then", entries)):
        await shell.verbs.form("task revert", {"task": task_id, "then": then}, only=("reason",))
