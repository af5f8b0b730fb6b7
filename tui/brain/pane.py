"""The brain: advice above, then the report of a run that the autopilot drives, then capacity and progress."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import convert
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rostra.engine.verbs.brain import BrainResult
from rostra.engine.verbs.run.report import Report
from rostra.tui import styled_text
from rostra.tui.actions import Action
from rostra.tui.brain import actions, chart_panels, charts
from rostra.tui.brain.advice_list import SEVERITIES, AdviceList
from rostra.tui.brain.cost_panel import CostPanel
from rostra.tui.brain.report_panel import ReportPanel
from rostra.tui.gateway import run_in_thread
from rostra.tui.pane import Pane
from rostra.tui.styled_text import Line
from rostra.tui.widgets.centred import centre_lines
from rostra.tui.widgets.page import Page

REPORT_SECONDS = 10
"""How often the report is read while no task changes. It asks git and reads conversations."""
DONE_SECONDS = 3 * 86400
"""How long the report of a finished run stays."""


class Brain(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.result: BrainResult | None = None
        self.shows_snoozed = False
        self.advice = AdviceList(lambda: self.shell.redraw_at_rest())
        self.advice.empty = self._no_advice
        self._capacity, self._progress = Page(id="capacity", classes="panel"), Page(id="closed", classes="panel")
        self._progress.can_focus = False
        self._cost = CostPanel()
        self._charted: object = None
        self.report, self._reported = ReportPanel(lambda: self.shell.redraw_at_rest()), object()
        styled_text.set_title(self.advice, "advice")
        styled_text.set_title(self._capacity, "capacity")
        styled_text.set_title(self._progress, "closed per hour")

    def compose(self) -> ComposeResult:
        yield from (
            self.advice,
            self.report,
            Horizontal(self._capacity, Vertical(self._progress, self._cost, id="totals"), id="charts"),
        )

    def actions(self) -> Sequence[Action]:
        return actions.build_actions(self)

    async def load(self) -> None:
        try:
            self.result = result = await self.shell.gateway.query("brain", hours=chart_panels.HOURS)
        except Exception:
            self.call_later(self.advice.repaint)
            raise
        self.shell.poller.badges["brain"] = len(result.advice)
        self.filtered()
        now = time.time()
        await self._load_report(result, now)
        figures_ = [(each.label, each.left, each.capacity, each.resets_at) for each in result.accounts]
        # The store changes far more often than a chart does.
        if (charted := (figures_, result.closed_per_hour, now // 60)) != self._charted:
            if result.accounts or any(hour.closed for hour in result.closed_per_hour):
                await run_in_thread(charts.import_plotext)
            self._charted = charted
            self._chart(result, now)
        await self._cost.load(self.shell.gateway)

    async def _load_report(self, result: BrainResult, now: float) -> None:
        pilot = result.autopilot
        shown = pilot is not None and (pilot.state not in ("done", "off") or now - pilot.since < DONE_SECONDS)
        if shown and (reported := (pilot, now // REPORT_SECONDS)) != self._reported:
            report = convert((await self.shell.gateway.receipt("run report"))["report"], Report)
            self._reported = reported
            self.report.show_report(report)
        self.set_class(shown, "-reporting")

    def _chart(self, result: BrainResult, now: float) -> None:
        accounts, hours, key = result.accounts, result.closed_per_hour, self.shell.keymap.key

        def capacity(width: int) -> list[Line]:
            if accounts:
                return chart_panels.format_accounts(accounts, now, width, self._capacity.size.height)
            words = f"No account has reported its limits. They come with a member's turns, or press {key('palette')}"
            return [[], *styled_text.wrap(f"{words} and choose auth usage.", width, "muted")]

        def closed(width: int) -> list[Line]:
            if any(hour.closed for hour in hours):
                return chart_panels.format_closed_tasks(hours, width, self._progress.size.height)
            return [
                [],
                *styled_text.wrap(
                    f"None in {chart_panels.HOURS} hours. Press {key('show_map')} for the tasks.", width, "muted"
                ),
            ]

        self._capacity.show(capacity)
        self._progress.show(closed)
        styled_text.set_title(
            self._capacity,
            "capacity",
            "after now: at the present rate" if any(each.forecast for each in accounts) else "",
        )

    def filtered(self) -> None:
        if (result := self.result) is None:
            return
        every, words = result.advice + result.snoozed * self.shows_snoozed, self.filter_text.lower().split()
        searched = {each.id: f"{each.severity} {each.rule} {each.title} {each.evidence}".lower() for each in every}
        listed = [each for each in every if all(word in searched[each.id] for word in words)]
        self.advice.show_advice(listed)
        found = Counter[str](each.severity for each in result.advice)
        facts = [f"/{self.filter_text}: {len(listed)} of {len(every)}"] if words else []
        facts += [f"{found[name]} {name}" for name in SEVERITIES if found[name]]
        facts += [f"{len(result.snoozed)} snoozed"] if result.snoozed else []
        if (pilot := result.autopilot) and pilot.state != "off":
            facts.append(f"autopilot {pilot.state}: {pilot.summary}")
        styled_text.set_title(self.advice, "advice", " · ".join(facts))

    def _no_advice(self, width: int) -> list[Line]:
        key, result = self.shell.keymap.key, self.result
        if result is None:
            return [[(" The advice cannot be read." if self.shell.troubles else " Looking at the fleet…", "muted")]]
        if self.filter_text:
            return [[(" No advice fits. ", "muted"), *styled_text.format_hints([(key("back"), "clears the filter")])]]
        keys = {"show_snoozed": f"show the {len(result.snoozed)} snoozed"} if result.snoozed else {}
        keys |= {"show_dash": "see the fleet" if self.shell.poller.members else "start an agent"}
        keys |= {"show_map": "plan and review tasks"}
        block: list[Line] = [[("✓ ", "good bold"), ("Nothing needs you.", "bold")], []]
        block += [[(f"  {key(id):<13}", "accent bold"), (words, "")] for id, words in keys.items()]
        block += [[], [("Dialogs, conflicts, deaths and limits show up here.", "muted")]]
        return centre_lines(block, width, self.advice.size.height)

    def back(self) -> None:
        self.screen.set_focus(self.advice)

    def selection(self) -> dict[str, Any]:
        if self.report.has_focus and (task := self.report.selected):
            return {"task": task.id}
        advice = self.advice.selected
        return {"member": advice.member_id, "task": advice.task_id} if advice else {}

    def on_row_list_opened(self) -> None:
        self.shell.perform_id("follow_advice")
