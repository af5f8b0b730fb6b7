"""The actions of the brain. Advice changes nothing until its dry run has been confirmed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rostra.engine.verbs.brain import Advice
from rostra.tui import task_forms
from rostra.tui.actions import Action
from rostra.tui.dash import answer_dialog

if TYPE_CHECKING:
    from rostra.tui.brain.pane import Brain

_IN_MAP = ("task show", "workspace diff")
"""Verbs for which following the advice opens the map, which shows the same better."""


def build_actions(brain: "Brain") -> list[Action]:
    shell, verbs = brain.shell, brain.shell.verbs

    def advice() -> Advice:
        assert brain.advice.selected
        return brain.advice.selected

    def unless(test: Callable[[Advice], str | None] = lambda _: None) -> Callable[[], str | None]:
        return lambda: test(advice()) if brain.advice.selected else "There is no advice."

    def in_map(advice: Advice | None) -> bool:
        return advice is not None and advice.task_id is not None and advice.verb in _IN_MAP

    def name_follow(advice: Advice | None) -> str:
        return "open in map" if in_map(advice) else "answer" if advice and advice.rule == "question" else "preview"

    async def follow(advice: Advice) -> None:
        member = next((each for each in shell.poller.members if each.id == advice.member_id), None)
        if in_map(advice) and advice.task_id:
            await shell.reveal("task", advice.task_id)
            if advice.verb == "workspace diff" and shell.pane.selection().get("task") == advice.task_id:
                shell.perform_id("review")
            elif shell.pane.selection().get("task") != advice.task_id:
                await verbs.confirm(advice.verb, advice.arguments)
        elif advice.rule == "dialog" and member:
            await answer_dialog.answer_member(shell, member)
        elif advice.rule == "question":
            asked = (each.question for each in (await shell.gateway.query("map")).tasks if each.id == advice.task_id)
            await task_forms.answer_question(
                shell, advice.task_id or "", advice.title, next(asked, None) or advice.evidence
            )
        else:
            await verbs.confirm(advice.verb, advice.arguments)

    def in_report() -> bool:
        """Whether Enter is for the report: it has the focus, or there is no advice."""
        return (
            brain.has_class("-reporting")
            and bool(brain.report.selected)
            and (brain.report.has_focus or not brain.advice.selected)
        )

    async def review(task_id: str) -> None:
        shell.report_order = [task.id for task in brain.report.values]
        await shell.reveal("task", task_id)
        if shell.pane.selection().get("task") == task_id:
            shell.perform_id("review")

    async def copy(command: str) -> None:
        await verbs.copy(command)
        shell.say("The command is copied.")

    def snoozed() -> bool:
        return bool(brain.advice.selected and advice().snoozed_until)

    def show_snoozed() -> None:
        brain.shows_snoozed = not brain.shows_snoozed
        brain.filtered()

    return [
        Action(
            "follow_advice",
            lambda: "review" if in_report() else name_follow(brain.advice.selected),
            "Preview its command; in the report, review the task",
            lambda: review(brain.report.selected_id or "") if in_report() else follow(advice()),
            lambda: None if in_report() else unless()(),
            footer=True,
        ),
        Action(
            "snooze",
            lambda: "wake" if snoozed() else "snooze",
            "Quiet it for an hour, or wake it",
            lambda: verbs.run("advice snooze", {"id": advice().id} | ({"minutes": 0} if snoozed() else {})),
            unless(),
            footer=True,
        ),
        Action(
            "show_snoozed",
            lambda: "hide snoozed" if brain.shows_snoozed else "snoozed",
            "List the snoozed advice too",
            show_snoozed,
            lambda: None if brain.result and brain.result.snoozed else "Nothing is snoozed.",
            footer=True,
        ),
        Action("copy_advice", "copy", "Copy its command", lambda: copy(advice().command), unless(), footer=True),
        Action(
            "advice_member",
            "member",
            "Go to its member in the dash",
            lambda: shell.reveal("member", advice().member_id or ""),
            unless(lambda advice: None if advice.member_id else "It is about no member."),
            footer=True,
        ),
        Action(
            "advice_task",
            "task",
            "Go to its task in the map",
            lambda: shell.reveal("task", advice().task_id or ""),
            unless(lambda advice: None if advice.task_id else "It is about no task."),
            footer=True,
        ),
    ]
