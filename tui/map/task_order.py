"""Which tasks the graph lists, and in what order."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from rostra.engine.verbs.map import TaskView

FOLD_FROM = 40
"""The number of tasks from which the graph starts folded."""
NEAR = 1
"""A task is distant if it waits for a longer chain of unfinished tasks than this."""
FINISHED = ("closed", "canceled")


class Section(NamedTuple):
    """Consecutive tasks of one group. Groups that depend on each other are split into several sections."""

    group: str | None
    tasks: list[TaskView]

    @property
    def id(self) -> str:
        return f"group {self.tasks[0].id}"


def order_tasks(tasks: Sequence[TaskView]) -> list[Section]:
    """Order the tasks in sections, each task below its dependencies. States are ignored, so rows do not move."""
    known = {task.id: task for task in tasks}
    waits = {task.id: sum(other in known for other in task.after) for task in tasks}
    behind: dict[str, list[TaskView]] = {task.id: [] for task in tasks}
    free: dict[str | None, list[TaskView]] = {}
    foreign: dict[str | None, int] = {}
    for task in sorted(tasks, key=lambda task: -task.number):
        free.setdefault(task.group, []).extend([] if waits[task.id] else [task])
        for other in filter(known.__contains__, task.after):
            behind[other].append(task)
            foreign[task.group] = foreign.get(task.group, 0) + (known[other].group != task.group)
    ordered: list[TaskView] = []
    while startable := [group for group, stack in free.items() if stack]:
        # A group that waits for no other can be listed in one piece.
        group = min(startable, key=lambda group: (bool(foreign.get(group)), free[group][-1].number))
        # Depth first, which keeps a chain together and its edges short.
        while free[group]:
            ordered.append(task := free[group].pop())
            for each in behind[task.id]:
                waits[each.id] -= 1
                foreign[each.group] -= each.group != group
                free[each.group].extend([] if waits[each.id] else [each])
    return [Section(group, list(run)) for group, run in groupby(ordered, key=lambda task: task.group)]


def find_foldable(outline: Sequence[Section], keep: Collection[str] = ()) -> set[str]:
    """Return the ids of finished and distant tasks, except those that are critical, parked or in `keep`."""
    depth: dict[str, int] = {}
    tasks = [task for section in outline for task in section.tasks]
    for task in tasks:
        if task.state not in FINISHED:
            depth[task.id] = max((depth[other] + 1 for other in task.after if other in depth), default=0)
    far = [task for task in tasks if depth.get(task.id, NEAR + 1) > NEAR]
    return {task.id for task in far if not (task.critical or task.stage == "parked" or task.id in keep)}


def matches_filter(task: TaskView, words: Sequence[str]) -> bool:
    facts = (f"#{task.number}", task.title, task.group, task.stage, task.member, task.key, task.critical and "critical")
    searched = " ".join(fact for fact in facts if fact).lower()
    return all(word in searched for word in words)
