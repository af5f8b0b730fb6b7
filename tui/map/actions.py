"""The actions of the map. Each takes its task before a dialog opens, since the selection may change."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from rostra.engine.system.text import format_count
from rostra.engine.verbs.map import TaskView
from rostra.tui import task_forms
from rostra.tui.actions import Action
from rostra.tui.map import stages
from rostra.tui.map.task_order import FINISHED
from rostra.tui.review import comments, reading

if TYPE_CHECKING:
    from rostra.tui.map.pane import Map

Test = Callable[[TaskView], str | None]
Doing = Coroutine[Any, Any, object]


def build_actions(pane: "Map") -> list[Action]:
    on_tasks, on_run, on_view = _task_actions(pane), _run_actions(pane), _view_actions(pane)
    return [*on_view[:3], *on_tasks, *on_run, *on_view[3:]]


def _explain_stopped_run(pane: "Map") -> str | None:
    way = f"{pane.shell.keymap.key('recover_run')} recovers it"
    return f"The run is {pane.work.state}; {way}." if pane.work.stopped else None


def _require_task(pane: "Map", *tests: Test, changes: bool = True) -> Callable[[], str | None]:
    """Make a `why_not` that needs a selected task which passes the tests; with `changes`, also an active run."""

    def reason() -> str | None:
        if (task := pane.task_) is None:
            return f"No task is selected. {pane.shell.keymap.key('new_task')} writes one."
        lack = next(filter(None, (test(task) for test in tests)), None)
        return (changes and _explain_stopped_run(pane)) or (lack and f"Task {task.number} {lack}.")

    return reason


def _require_state(*states: str, needs: str) -> Test:
    return lambda task: None if task.state in states else f"is {task.state.replace('_', ' ')}: {needs}"


def _task_actions(pane: "Map") -> list[Action]:
    shell, verbs, key = pane.shell, pane.shell.verbs, pane.shell.keymap.key
    submitted = _require_state("submitted", needs="it has no submitted result")
    unfinished = _require_state("open", "in_progress", "submitted", needs="it cannot change any more")
    held = _require_state("in_progress", "submitted", needs="no worker holds it")

    def task() -> TaskView:
        assert pane.task_
        return pane.task_

    def written() -> list[comments.Comment]:
        return comments.load_comments(shell.drafts, task().assignment_id) if pane.task_ else []

    def summary() -> str:
        attempt = pane.detail.known.details.attempt if pane.detail.known.details else None
        return (attempt and attempt.summary) or f"Done by {task().member}."

    def unlanded(task: TaskView) -> str | None:
        return f"has landed; {key('close_task')} closes it" if task.integrated else None

    def startable(task: TaskView) -> str | None:
        if task.parked:
            return f"is parked; {key('unpark')} unparks it"
        return task.waits_for and f"waits for {task.waits_for.replace(',', ', ')}"

    def dead(task: TaskView) -> str | None:
        return None if stages.has_died(task) else "has no dead worker to recover from"

    async def reopen(task: TaskView, round_: list[comments.Comment]) -> None:
        if round_:
            reason = f"Review: {format_count(len(round_), 'comment')} on the diff."
            given = {"task": task.id, "reason": reason, "comments": comments.format_comments(round_)}
            outcome = await verbs.confirm("task reopen", given)
        else:
            outcome = await verbs.form("task reopen", {"task": task.id})
        if outcome and not outcome.exit_code and task.assignment_id:
            comments.drop_comments(shell.drafts, task.assignment_id, round_)
            pane.detail.review.redraw()
            leave(task)

    def unsent(task: TaskView) -> str:
        left = len(comments.load_comments(shell.drafts, task.assignment_id))
        return f"You have not sent {format_count(left, 'comment')}, and closing the task drops any." if left else ""

    async def integrate(task: TaskView, summary: str) -> None:
        shown = pane.detail.review.read_change_id(task.assignment_id)
        arguments = {"assignment": task.assignment_id, **({"expect": shown} if shown else {})}
        outcome = await verbs.confirm("workspace integrate", arguments, note=unsent(task))
        # `validate` can take long, and a dialog must not fall into whatever the operator has gone on to.
        if outcome and not outcome.exit_code and still_on(task) and len(shell.screen_stack) == 1:
            await close(task, summary)

    async def close(task: TaskView, summary: str) -> None:
        outcome = await verbs.confirm("task close", {"task": task.id, "summary": summary}, note=unsent(task))
        if outcome and not outcome.exit_code:
            comments.save_comments(shell.drafts, task.assignment_id or "", [])
            reading.forget_reading(shell.drafts, task.assignment_id or "")
            leave(task)

    def still_on(task: TaskView) -> bool:
        return shell.pane is pane and pane.task_ is not None and pane.task_.id == task.id

    def leave(task: TaskView) -> None:
        if still_on(task):
            pane.review(False)

    def edit() -> Doing:
        details = pane.detail.known.details
        given = {"task": task().id, "title": task().title, "description": details and details.description}
        return verbs.form("task edit", {name: value for name, value in given.items() if value})

    def resubmit() -> Doing:
        attempt = pane.detail.known.details.attempt if pane.detail.known.details else None
        given = {"assignment": task().assignment_id, "expected_result": attempt and attempt.result}
        return verbs.form("task resubmit", given)

    return [
        Action(
            "spawn",
            "spawn",
            "Start a worker on the task",
            lambda: verbs.form("spawn", {"role": "worker", "task": str(task().number)}),
            _require_task(pane, _require_state("open", needs="only an open one can be taken"), startable),
            footer=True,
        ),
        Action(
            "reopen",
            lambda: f"send {format_count(len(written()), 'comment')}" if written() else "send back",
            "Send it back to its worker, with the comments",
            lambda: reopen(task(), written()),
            _require_task(pane, submitted, unlanded),
            footer=True,
        ),
        Action(
            "integrate",
            "integrate",
            "Land its result, then close it",
            lambda: integrate(task(), summary()),
            _require_task(pane, submitted, unlanded),
            footer=True,
        ),
        Action(
            "close_task",
            "close",
            "Close the task",
            lambda: close(task(), summary()),
            _require_task(pane, submitted),
            footer=lambda: bool(pane.task_ and pane.task_.integrated),
        ),
        Action(
            "unpark",
            "unpark",
            "Give a parked task new attempts",
            lambda: verbs.confirm("task edit", {"task": task().id, "unpark": True}),
            _require_task(pane, lambda task: None if task.parked else "is not parked"),
            footer=True,
        ),
        Action(
            "answer_task",
            "answer",
            "Answer its worker's question",
            lambda: task_forms.answer_question(shell, task().id, f"Task {task().number} asks", task().question or ""),
            _require_task(pane, lambda task: None if task.question else "has no open question"),
            footer=True,
        ),
        Action(
            "recover",
            "recover",
            "Free the task of a worker that died",
            lambda: verbs.form("task recover", {"assignment": task().assignment_id, "reason": "Its worker died."}),
            _require_task(pane, dead),
            footer=True,
        ),
        Action(
            "sync",
            "sync",
            "Merge the target into its worktree",
            lambda: verbs.confirm("workspace sync", {"assignment": task().assignment_id}),
            _require_task(pane, held),
        ),
        Action(
            "spawn_reviewer",
            "reviewer",
            "Start a reviewer on its result",
            lambda: verbs.form("spawn", {"role": "reviewer", "task": str(task().number)}),
            _require_task(pane, submitted, unlanded),
        ),
        Action("resubmit", "resubmit", "Replace its result", resubmit, _require_task(pane, submitted, unlanded)),
        Action("edit_task", "edit", "Edit the task", edit, _require_task(pane, unfinished)),
        Action(
            "prioritize",
            "priority",
            "Set its priority; higher goes first",
            lambda: verbs.form("task edit", {"task": task().id, "priority": task().priority + 1}, only=("priority",)),
            _require_task(pane, unfinished),
        ),
        Action(
            "revert_task",
            "revert",
            "Take its landing back, and drop it or try again",
            lambda: task_forms.revert_task(shell, task().id, task().number),
            _require_task(pane, _require_state("closed", needs="only a closed one can be reverted")),
            footer=lambda: pane.reviewing,
        ),
        Action(
            "cancel_task",
            "cancel",
            "Cancel the task; its files stay",
            lambda: verbs.confirm("task cancel", {"task": task().id}),
            _require_task(pane, unfinished),
        ),
        Action(
            "go_to_member",
            "member",
            "Go to its member in the dash",
            lambda: shell.reveal("member", task().member_id or ""),
            _require_task(pane, lambda task: None if task.member_state else "has no member", changes=False),
            footer=lambda: bool(pane.task_ and pane.task_.state == "in_progress"),
        ),
    ]


def _run_actions(pane: "Map") -> list[Action]:
    shell, verbs = pane.shell, pane.shell.verbs

    async def create(given: dict[str, Any]) -> None:
        outcome = await verbs.form("task create", {name: value for name, value in given.items() if value})
        if outcome and not outcome.exit_code and shell.pane is pane:
            await shell.reveal("task", outcome.receipt["task_id"])

    def follow() -> Doing:
        assert pane.task_
        return create({"after": [str(pane.task_.number)], "group": pane.task_.group})

    def drivable() -> str | None:
        left = pane.work.driven or any(task.state not in FINISHED for task in pane.work.tasks)
        return _explain_stopped_run(pane) or (
            None if left else f"No task is left. {shell.keymap.key('new_task')} writes one."
        )

    def listing() -> bool:
        return not pane.reviewing

    return [
        Action(
            "new_task", "new", "Write a task", lambda: create({}), lambda: _explain_stopped_run(pane), footer=listing
        ),
        Action("next_task", "new after", "Write a task that waits for this one", follow, _require_task(pane)),
        Action(
            "import_plan",
            "import",
            "Import a plan of tasks",
            lambda: verbs.form("task import"),
            lambda: _explain_stopped_run(pane),
            footer=lambda: not pane.work.tasks,
        ),
        Action(
            "autopilot",
            lambda: "autopilot off" if pane.work.driven else "autopilot",
            "Turn the autopilot on or off",
            lambda: verbs.confirm("run drive", {"off": True}) if pane.work.driven else verbs.form("run drive"),
            drivable,
            footer=lambda: listing() and pane.work.driven,
        ),
        Action("clean", "clean", "Remove the worktrees that have landed", lambda: verbs.confirm("workspace clean", {})),
        Action(
            "recover_run",
            "recover run",
            "Go on with a stopped run",
            lambda: verbs.form("run recover", {"run": pane.work.run_id}),
            lambda: None if pane.work.stopped else "The run is not stopped.",
            footer=True,
        ),
    ]


def _view_actions(pane: "Map") -> list[Action]:
    graph, detail, review, key = pane.graph, pane.detail, pane.detail.review, pane.shell.keymap.key

    def on_heading() -> bool:
        return pane.lists.tab == "graph" and graph.selected is not None and graph.task_ is None

    def fold(one: bool) -> None:
        graph.fold(graph.selected.section if one and graph.selected else None)
        pane.filtered()

    def foldable() -> str | None:
        if pane.lists.tab != "graph" or pane.reviewing or pane.filter_text:
            return f"Only the whole graph folds; {key('back')} goes back to it."
        return None if graph.selected else "There are no tasks."

    def in_diff() -> str | None:
        return None if detail.tab == "diff" and review.diff.rows else f"No diff is open. {key('review')} opens it."

    def commentable() -> str | None:
        where = in_diff() or (None if review.diff.has_focus else f"Go into the diff first, with {key('review')}.")
        return _require_task(pane, _require_state("submitted", needs="comments go on a submitted result"))() or where

    async def comment() -> None:
        await review.comment()
        pane.filtered()

    def needy() -> list[str]:
        ordered = [task for section in graph.outline for task in section.tasks]
        at = next((at for at, task in enumerate(ordered, 1) if pane.task_ and task.id == pane.task_.id), 0)
        return [task.id for task in ordered[at:] + ordered[:at] if stages.needs_person(task)]

    def select_next_needy() -> None:
        pane.filter_text = ""
        pane.reveal("task", needy()[0])

    def list_later_results() -> list[str]:
        """Go by the report's order if the review was opened from there, and otherwise by number."""
        worked = [task.id for task in pane.work.tasks if task.assignment_id]
        here, known = pane.task_ and pane.task_.id, set(worked)
        order = pane.shell.report_order if here in pane.shell.report_order else worked
        return [each for each in order[order.index(here) + 1 if here in order else 0 :] if each in known]

    def files() -> None:
        pane.review(False)
        pane.lists.next_tab()
        pane.filtered()

    def worked_on(task: TaskView) -> str | None:
        details = detail.known.details
        # The attempts of a reverted task are known only once its details have been read.
        had_attempt = details.attempt if details else task.parked or task.state == "canceled"
        return None if task.assignment_id or had_attempt else "has no diff yet"

    return [
        Action(
            "review",
            lambda: "fold or unfold" if on_heading() else "review",
            "Review the task's diff on the whole screen",
            lambda: fold(True) if on_heading() else pane.review(),
            lambda: None if on_heading() else _require_task(pane, worked_on, changes=False)(),
            footer=lambda: not pane.reviewing,
        ),
        Action("comment", "comment", "Comment on this line of the diff", comment, commentable, footer=True),
        Action(
            "next_file",
            "next file",
            "Go to the diff's next file",
            lambda: review.files.move("down"),
            in_diff,
            footer=lambda: pane.reviewing and len(review.files.rows) > 1,
        ),
        Action(
            "next_result",
            "next task",
            "Review the next task that has a diff",
            lambda: pane.review_task(list_later_results()[0]),
            lambda: None if list_later_results() else "No later task has a diff.",
            footer=lambda: pane.reviewing,
        ),
        Action("previous_file", "previous file", "Go to the file before", lambda: review.files.move("up"), in_diff),
        Action(
            "toggle_diff",
            lambda: "task" if detail.tab == "diff" else "diff",
            "Show the diff, or the task",
            detail.next_tab,
            _require_task(pane, changes=False),
            footer=lambda: pane.reviewing,
        ),
        Action(
            "toggle_files",
            lambda: "graph" if pane.lists.tab == "files" else "files",
            "Show who is touching what, or the graph",
            files,
            footer=lambda: bool(pane.work.tasks or pane.work.touches) and not pane.reviewing,
        ),
        Action(
            "next_needy",
            "next for you",
            "Go to the next task that needs you",
            select_next_needy,
            lambda: None if any(map(stages.needs_person, pane.work.tasks)) else "No task needs you.",
            footer=lambda: not pane.reviewing,
        ),
        Action("fold", "fold group", "Fold or unfold the group", lambda: fold(True), foldable),
        Action(
            "fold_all",
            lambda: "unfold" if graph.folding else "fold",
            "Fold or unfold all finished and distant tasks",
            lambda: fold(False),
            foldable,
            footer=lambda: bool(graph.hidden),
        ),
    ]
