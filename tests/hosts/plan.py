"""A plan for real Claude Code and Codex workers on other machines, and what must hold once it has run."""

import threading

from tests.drive.plans import FINISH, attempts, drive, title_of
from tests.lab.fleet import call


class Plan:
    def __init__(self, lab, count, models, validate="true"):
        """Every third task builds on the one before. A worker whose task is `held` waits before it commits."""
        self.lab, self.models, self.names = lab, models, [f"job{number:02}" for number in range(count)]
        self.held, self.waiting, self.changed = set(), set(), threading.Condition()
        lab.configure(f"[workspace]\nvalidate = '{validate}'\n[limits]\nconcurrent = 4\n[drive]\nidle_seconds = 20")
        last = None
        for number, name in enumerate(self.names):
            after = [last] if number % 3 == 2 and count > 4 else []
            last = call("task create", title=name, coding_agent=("claude", "codex")[number % 2], after=after)["task_id"]
        for model in models:
            model.direct = self._direct

    def _direct(self, turn):
        name = title_of(turn)
        if turn.results:
            with self.changed:
                self.waiting.add(name)
                self.changed.wait_for(lambda: name not in self.held, 300)
        # A worker that goes on in another pod must find its file, so it does not write that again.
        first = "ls" if len(turn.prompts) > 1 and "cut off" in turn.prompt else f"echo {name} >> {name}"
        return f"LAB:run={first}\n{FINISH}"

    def let_go(self, *names):
        with self.changed:
            self.held -= set(names)
            self.changed.notify_all()

    def finish(self, *places):
        """Wait for the end. Each task has landed once, at no attempt, as git, the report and the model agree."""
        drive(on=list(places), wait=400)
        lab, report = self.lab, call("run report")["report"]
        assert attempts() == [] and [each["outcome"] for each in report["tasks"]] == ["landed"] * len(self.names)
        for name, row in zip(self.names, report["tasks"], strict=True):
            assert (lab.repo / name).read_text() == f"{name}\n"
            assert lab.git("log", "--first-parent", "--format=%H", "--", name) == row["commit"]
            assert sum(len(model.prompts(f"): {name}")) for model in self.models) == 1 and row["tokens"]
