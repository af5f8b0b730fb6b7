"""The panel that lists the run's report, a task to a row. The advice above it has the next commands."""

from collections.abc import Callable

from rostra.engine.verbs.run.report import Report, TaskReport, report_text
from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList

_LOOKS: dict[str, str] = {"landed": "good", "working": "info"} | dict.fromkeys(report_text.NEEDS_PERSON, "warn")
_INDENT = "       "


def _draw_task(task: TaskReport, width: int) -> Line:
    facts = report_text.format_facts(task) if width >= 70 else ""
    return styled_text.justify([(f"{task.number:>4}  ", "muted"), (task.title, "")], [(f" {facts} ", "muted")], width)


class ReportPanel(RowList[TaskReport]):
    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda task: task.id, _draw_task, moved=moved, id="report", classes="panel")
        self.shows_cursor = False
        self._report: Report | None = None
        styled_text.set_title(self, "report")

    def show_report(self, report: Report) -> None:
        self._report, width = report, max(20, self.size.width - 2)
        rows: list[TaskReport | Heading] = [
            *map(Heading, styled_text.wrap(report_text.summarize(report), width, "bold", " "))
        ]
        for outcome, tasks in report_text.group_tasks(report):
            rows.append(Heading([(f" {report_text.HEADINGS[outcome]}", f"{_LOOKS.get(outcome, 'muted')} bold")]))
            for task in tasks:
                look = "warn" if task.flags else "muted"
                notes = (_wrap_note(note, width, look) for note in report_text.list_notes(task))
                rows += [task, *(Heading(line, task.id) for lines in notes for line in lines)]
        self.show(rows)
        facts = [f"night {report.night}"] if report.night > 1 else []
        facts += [f"on {branch}" + (f", for {home}" if home else "") for branch, home in report.branches.items()]
        styled_text.set_title(self, "report", " · ".join(facts))

    def on_resize(self) -> None:
        if self._report:
            self.show_report(self._report)


def _wrap_note(note: str, width: int, look: str) -> list[styled_text.Line]:
    """Return the first two lines of a note. They end with an ellipsis if there is more."""
    lines = styled_text.wrap(note, width, look, _INDENT)
    return [lines[0], styled_text.clip([*lines[1], (" …", look)], width)] if lines[2:] else lines
