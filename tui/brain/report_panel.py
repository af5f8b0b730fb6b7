"""The lines of the panel that shows the run's report. The advice above it has the commands for what needs a person."""

from rostra.engine.verbs.run.report import Report, report_text
from rostra.tui import styled_text
from rostra.tui.styled_text import Line

_LOOKS: dict[str, str] = {"landed": "good", "working": "info"} | dict.fromkeys(report_text.NEEDS_PERSON, "warn")
_INDENT = "      "


def format_report(report: Report, width: int) -> list[Line]:
    lines = styled_text.wrap(report_text.summarize(report), width, "bold")
    for outcome, tasks in report_text.group_tasks(report):
        lines.append([(report_text.HEADINGS[outcome], f"{_LOOKS.get(outcome, 'muted')} bold")])
        for task in tasks:
            facts = report_text.format_facts(task) if width >= 70 else ""
            left: Line = [(f"{task.number:>4}  ", "muted"), (task.title, "")]
            lines.append(styled_text.justify(left, [(f" {facts} ", "muted")], width))
            for note in report_text.list_notes(task):
                lines += styled_text.wrap(note, width, "warn" if task.flags else "muted", _INDENT)[:2]
            if task.flags and task.command:
                lines += styled_text.wrap(f"$ {task.command}", width, "accent", _INDENT)
    return lines
