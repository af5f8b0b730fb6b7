"""Parses a plan, in TOML or as a Markdown checklist, and turns it into tasks."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, NamedTuple

import msgspec

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.errors import RostraError, Usage
from rostra.engine.work.run import projects
from rostra.engine.work.run.run_opening import PlannedRun
from rostra.engine.work.task import checklists, task_graph, tasks
from rostra.engine.work.task.tasks import UNFINISHED, Task


class PlannedTask(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    key: str | int | None = None
    description: str = ""
    after: list[str | int] | str = []
    group: str | None = None
    project: str | None = None
    backend: str | None = None
    model: str | None = None
    preset: str | None = None
    priority: Annotated[int, msgspec.Meta(ge=-tasks.MOST_PRIORITY, le=tasks.MOST_PRIORITY)] = 0

    @property
    def name(self) -> str | None:
        return None if self.key is None else str(self.key).strip()

    @property
    def refs(self) -> list[str]:
        return [str(each).strip() for each in ([self.after] if isinstance(self.after, str) else self.after)]


class ChecklistTask(PlannedTask):
    line: int = 0


class ParsedPlan(NamedTuple):
    goal: str
    entries: list[PlannedTask]
    left_out: Sequence[int] = ()
    """The lines of a checklist at which text begins that no worker is told."""


_TOML_START = re.compile(r"""\ufeff?(\s*#.*\n)*\s*(\[\[|[\w"'.-]+\s*=)""")
_TASK_START = re.compile(r"(?<![^\r\n])[ \t]*(?:\S{1,8}[ \t]*)?\[[ xX~-]?\]|\[\[task\]\]")
_JSON_START = re.compile(r'\ufeff?\s*(\{\s*["}]|\[\s*[{"])')
_FORMATS = "Give a Markdown checklist, with each task as `- [ ] Its title`, or TOML with a `[[task]]` table for each."
_FENCED = re.compile(r"\ufeff?(\s*)(`{3,})\w*[ \t]*(\r?\n.*\n)\2\s*", re.DOTALL)


def parse(text: str) -> ParsedPlan:
    """Parse a plan. It is a checklist if it has an item with a box and does not begin as TOML does."""
    if not text.removeprefix("\ufeff").strip():
        raise Usage(
            "invalid_plan", "The plan is empty. Write each task as `- [ ] Its title`, or as a `[[task]]` table."
        )
    if (count := len(_TASK_START.findall(text))) > limits.PLAN_TASKS:
        message = f"The plan has {count:,} items, and the limit is {limits.PLAN_TASKS:,}. Split it."
        raise Usage("input_too_large", message)
    # As copied from a chat. The line numbers stay the same.
    if (fenced := _FENCED.fullmatch(text)) and f"\n{fenced[2]}" not in fenced[3]:
        text = fenced[1] + fenced[3]
    if _JSON_START.match(text):
        raise Usage("invalid_plan", f"The plan is JSON, which is not accepted. {_FORMATS}")
    if not _TOML_START.match(text):
        goal, items, left_out = checklists.parse_checklist(text)
        if items and not any(not item.done for item in items):
            raise Usage("invalid_plan", "Every item of the checklist is already checked.")
        if items:
            entries: list[PlannedTask] = [ChecklistTask(**fields) for fields in checklists.list_open_tasks(items)]
            return ParsedPlan(goal, entries, left_out)
        if re.search(r"^\s*([-*+]|\d+[.)])\s", text, re.MULTILINE) and "[[task]]" not in text:
            raise Usage("invalid_plan", "The list has no boxes. Write each task as `- [ ] Its title`.")
        if "[[task]]" not in text and not text.lstrip("\ufeff \r\n").startswith("["):
            raise Usage("invalid_plan", f"The plan has no task. {_FORMATS}")
    return _parse_toml(text)


def _parse_toml(text: str) -> ParsedPlan:
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise Usage(
            "invalid_plan", f"The plan is not valid TOML: {error}.{_quote_error_text(text, str(error))}"
        ) from None
    if unknown := sorted(data.keys() - {"task", "goal"}):
        raise Usage("invalid_plan", f"The plan has `{unknown[0]}`, but may hold only `[[task]]` tables and a `goal`.")
    if not isinstance(goal := data.get("goal", ""), str):
        raise Usage("invalid_plan", 'The `goal` must be text, as in `goal = "Add invoices."`.')
    if not (tables := data.get("task")) or not isinstance(tables, list):
        raise Usage("invalid_plan", "The plan has no `[[task]]` table. Each task starts with that line.")
    entries = []
    for place, table in enumerate(tables, 1):
        try:
            entries.append(msgspec.convert(table, PlannedTask))
        except msgspec.ValidationError as error:
            known = ", ".join(PlannedTask.__struct_fields__)
            where = _describe_position(place, table.get("key") if isinstance(table, dict) else None)
            why = str(error).replace("$.", "").replace("Object missing required field", "It lacks")
            why = why.replace("Object contains unknown field", "It has the unknown key")
            raise Usage("invalid_plan", f"{where}: {why}. A task has: {known}.") from None
    return ParsedPlan(goal.strip(), entries)


def _quote_error_text(text: str, error: str) -> str:
    """Quote the text at a TOML error, and name its first character if that is not ASCII and may be invisible."""
    if not (at := re.search(r"line (\d+), column (\d+)", error)):
        return ""
    rest = text.removeprefix("\ufeff").split("\n")[int(at[1]) - 1][int(at[2]) - 1 :].rstrip("\r")
    odd = f", which begins with a {unicodedata.name(rest[0], 'special character').lower()}" if rest[:1] > "~" else ""
    return f" The text there is {rest[:40]!r}{odd}." if rest else ""


def _describe_position(place: int, key: object) -> str:
    return f"[[task]] number {place}" + ("" if key is None else f" (`{str(key)[:80]}`)")


@contextmanager
def _prefix_errors(place: int, entry: PlannedTask) -> Iterator[None]:
    """Prefix any error raised inside with the task's position in the plan."""
    try:
        yield
    except RostraError as error:
        where = f"Line {entry.line}" if isinstance(entry, ChecklistTask) else _describe_position(place, entry.key)
        more = "Nor has any task of the plan that key." if error.reason_code == "task_not_found" else None
        raise error.restate(f"{where}: {error.cause}", remedy=more) from None


def draft_tasks(
    ctx: Context, opening: PlannedRun, entries: list[PlannedTask]
) -> tuple[list[Task], dict[str, list[str]]]:
    """Check a plan without storing anything, and return the drafts and dependencies for `task_graph.add_tasks`."""
    drafts, ids, after = [], dict[str, str](), {}
    for place, entry in enumerate(entries, 1):
        with _prefix_errors(place, entry):
            drafts.append(task := _draft_task(ctx, opening, entry))
            if entry.name is not None and ids.setdefault(entry.name, task.id) != task.id:
                raise Usage("duplicate_key", "An earlier task of the plan has this key.")
    for place, (entry, task) in enumerate(zip(entries, drafts, strict=True), 1):
        with _prefix_errors(place, entry):
            after[task.id] = [
                ids.get(ref) or task_graph.resolve_dependency(ctx, opening.run.id, ref).id for ref in entry.refs
            ]
    if cycle := task_graph.find_cycle(after):
        keys = {task_id: key for key, task_id in ids.items()}
        raise task_graph.cycle_refusal([keys[each] for each in cycle])
    return drafts, after


def warn_of_likely_mistakes(ctx: Context, run_id: str, plan: ParsedPlan) -> None:
    """Warn of text that is left out, of numeric keys that differ from their tasks' numbers, and of a second import."""
    entries = plan.entries
    if lines := plan.left_out:
        numbers = ", ".join(map(str, lines[:10])) + (", …" if len(lines) > 10 else "")
        where = f"lines {numbers}" if len(lines) > 1 else f"line {numbers}"
        way = "Give it a box, indent it under an item, or move it above the first."
        ctx.warnings["text_left_out"] = f"The text at {where} is in no task, so no worker is told it. {way}"
    last = ctx.store.value("SELECT max(number) FROM tasks WHERE run_id = ?", run_id) or 0
    for number, entry in enumerate(entries, last + 1):
        if entry.name and tasks.is_number(entry.name) and int(entry.name.removeprefix("#")) != number:
            words = f"A key that is a number counts only within the plan: `{entry.name}` is task {number} from now on."
            if isinstance(entry, ChecklistTask):
                words = f"A number in `after` counts the list's items, checked ones too: {entry.name} is task {number}."
            ctx.warnings.setdefault("numeric_key", words)
    titles = {row[0] for row in ctx.store.rows(f"SELECT title FROM tasks WHERE run_id = ? AND {UNFINISHED}", run_id)}
    if all(entry.title.strip() in titles for entry in entries):
        ctx.warnings["plan_repeated"] = "The run already has unfinished tasks with all of these titles."


def _draft_task(ctx: Context, opening: PlannedRun, entry: PlannedTask) -> Task:
    if len(entry.description.encode()) > limits.MESSAGE_BYTES:
        raise Usage("input_too_large", f"The description is over the limit of {limits.MESSAGE_BYTES // 1024} KiB.")
    key = None if entry.name is None else task_graph.require_one_line(entry.name, "The key")
    # A key that could be taken for a number or an id counts only within its plan.
    kept = None if key is None or tasks.is_number(key) or key.startswith("tk-") else key
    task_graph.require_free_key(ctx, opening.run.id, kept)
    root = projects.choose_project(ctx, opening.projects, entry.project).root
    return task_graph.draft_task(
        ctx,
        entry.title,
        project=root,
        description=entry.description,
        group=entry.group,
        key=kept,
        backend=entry.backend,
        model=entry.model,
        preset=entry.preset,
        priority=entry.priority,
    )
