"""Writes a run's report as text or as Markdown."""

import re
from collections import Counter

from msgspec.structs import replace

from rostra.engine.drive.report import OUTCOMES, Report, TaskReport
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls, format_count, format_duration, format_moment
from rostra.engine.workspace.file_lists import name_files

HEADINGS = {
    "asking": "Waiting for your answer",
    "held": "Held for you",
    "parked": "Parked",
    "blocked": "Held up",
    "missing": "No longer on the target",
    "working": "Under way",
    "waiting": "Not started",
    "reverted": "Reverted and dropped",
    "landed": "Landed",
    "no_change": "No change",
    "closed": "Closed",
    "canceled": "Canceled",
}
NEEDS_PERSON = OUTCOMES[:5]
_FATES = {
    "unlanded": "{0} has not landed. See `rostra workspace diff {0}`, then `rostra workspace integrate {0} -x`.",
    "landed": "{0} has landed. Its commits, which are named here, may have other ids on the target.",
    "discarded": "{0} was discarded with its results. `rostra workspace restore {0} -x` brings it back.",
}
BODY_CHARS = 60_000


def _format_cost(tokens: int, usd: float | None, *, partial: bool = False) -> list[str]:
    money = [] if usd is None else [f"{'at least ' if partial else ''}${usd:.2f}"]
    return [f"{tokens:,} tokens", *money] if tokens else []


def summarize(report: Report) -> str:
    """Return one line with the counts, the time and the cost."""
    flagged = Counter[str](task.outcome for task in report.tasks if task.flags)
    counts = ", ".join(
        f"{report.counts[each]} {each.replace('_', ' ')}" + (f" ({flagged[each]} flagged)" if flagged[each] else "")
        for each in OUTCOMES
        if each in report.counts
    )
    used = [format_duration(report.seconds), *_format_cost(report.tokens, report.usd, partial=report.partial)]
    return " · ".join([f"{format_count(len(report.tasks), 'task')}: {counts or 'none yet'}", *used])


def describe_night(report: Report) -> list[str]:
    """Return the sentences on the autopilot, the branch and earlier nights."""
    moment = format_moment(report.autopilot_at) if report.autopilot_at else ""
    words = {"stuck": "cannot go on without you", "stopped": f"stopped at {moment}", "scheduled": f"starts at {moment}"}
    lines = [f"The autopilot {words.get(state, f'is {state}')}."] if (state := report.autopilot) else []
    if report.fates is None:
        branches = " and ".join(report.branches)
        return [f"This is night {report.night}, as it was when the next began. Its results landed on {branches}."]
    lines += [f"Results land on {name}{f', for {home}' if home else ''}." for name, home in report.branches.items()]
    shown = ((name, fate) for name, fate in report.fates.items() if fate != "landed" or name in report.branches)
    lines += [_FATES[fate].format(name) for name, fate in shown]
    earlier = f"This is night {report.night}. `rostra run report --night {report.night - 1}` has the one before."
    return lines + ([earlier] if report.night > 1 else [])


def format_facts(task: TaskReport) -> str:
    facts = [task.commit[:10]] if task.commit else []
    facts += [f"+{task.added} -{task.removed}"] if task.added or task.removed else []
    facts += [format_duration(task.busy_seconds)] if task.busy_seconds else []
    facts += _format_cost(task.tokens, task.usd)
    return ", ".join(facts + ([format_count(task.attempts, "failed attempt")] if task.attempts else []))


def list_notes(task: TaskReport) -> list[str]:
    landed_held = task.held_paths and task.outcome != "held"
    notes = [*(f"Flagged: {flag.message}" for flag in task.flags), task.why]
    if task.reverted is not None and task.reverted not in task.why:
        notes.append(f"{'It' if task.outcome == 'reverted' else 'An earlier landing'} was reverted: {task.reverted}")
    notes += [f"Worker: {task.summary}"] if task.summary else []
    notes += [f"Reviewer {task.review}: {task.review_summary}"] if task.review else []
    notes += [f"It touches held files: {name_files(task.held_paths)}."] if landed_held else []
    return [escape_controls(note).replace("\n", " ") for note in notes if note]


def needs_command(task: TaskReport) -> bool:
    """Return whether the task's command is worth a line. For the others, `task show` is named once at the end."""
    return bool(task.command and (task.outcome in NEEDS_PERSON or task.flags))


def group_tasks(report: Report) -> list[tuple[str, list[TaskReport]]]:
    """Return each outcome with its tasks, flagged ones first."""
    ordered = sorted(report.tasks, key=lambda task: not task.flags)
    return [(each, found) for each in OUTCOMES if (found := [task for task in ordered if task.outcome == each])]


def write_text(report: Report) -> str:
    lines = [summarize(report), *describe_night(report)]
    for obstacle in report.obstacles:
        lines += ["", obstacle.message, f"      $ {obstacle.command}"]
    for outcome, tasks in group_tasks(report):
        lines += ["", HEADINGS[outcome]]
        for task in tasks:
            lines.append(f"{task.number:>4}  {task.title}" + (f"  ({facts})" if (facts := format_facts(task)) else ""))
            lines += [f"      {note}" for note in list_notes(task)]
            lines += [f"      $ {task.command}"] if needs_command(task) else []
    return "\n".join([*lines, "", "`rostra task show N` has each task's whole record."])


def _escape_marks(text: str) -> str:
    """Keep text from being read as Markdown, HTML, a mention or a link to an issue."""
    return re.sub(r"[\\`*_\[\]<>&|~#@$!]", r"\\\g<0>", text)


def _escape(text: str) -> str:
    return _escape_marks(" ".join(text.split()))


def _format_code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _format_sentences(text: str) -> str:
    """Escape sentences, but keep the commands in them as code."""
    parts = re.split("`([^`]+)`", " ".join(text.split()))
    return "".join(f"`{part}`" if at % 2 else _escape_marks(part) for at, part in enumerate(parts))


def write_markdown(report: Report) -> str:
    lines = [f"# Run {report.run_id}", "", _escape(summarize(report))]
    lines += ["", f"Goal: {_escape(escape_controls(report.goal[:500]))}"] if report.goal else []
    lines += ["", _format_sentences(" ".join(said))] if (said := describe_night(report)) else []
    for obstacle in report.obstacles:
        lines += ["", f"**Obstacle:** {_format_sentences(obstacle.message)} Next: {_format_code(obstacle.command)}"]
    for outcome, tasks in group_tasks(report):
        lines += ["", f"## {HEADINGS[outcome]}", ""]
        for task in tasks:
            facts = format_facts(task)
            lines.append(f"- **Task {task.number}:** {_escape(task.title)}" + (f" ({_escape(facts)})" if facts else ""))
            lines += [f"  - Note: {_format_sentences(note)}" for note in list_notes(task)]
            lines += [f"  - Next: {_format_code(task.command or '')}"] if needs_command(task) else []
    return "\n".join(lines)


def describe_for_pull_request(report: Report) -> tuple[str, str]:
    """Return the title and the body of the pull request for a night's branch."""
    goal = escape_controls(report.goal or "").strip().partition("\n")[0][:200]
    body = write_markdown(replace(report, autopilot=None, obstacles=[], branches={}, fates={}, night=1))
    body = body.partition("\n\n")[2]
    cut = body[: body.rfind("\n", 0, BODY_CHARS)] + "\n\n…" if body[BODY_CHARS:] else body
    return redact(goal) or f"Land {format_count(report.counts.get('landed', 0), 'task')}", redact(cut)
