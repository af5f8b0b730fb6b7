"""Handoffs to the three real agents at once, while people use their panes and the supervisor is killed.

The agents have remapped keys and a prompt hook that is sometimes slow, and the prompts hold composed emoji.

`python -m tests.reliability.soak --handoffs 1000` prints the figures, and exits 1 if one misses its target.
On SIGTERM it hands out no more, lets the queues drain and reports on what it has.
"""

import argparse
import json
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from tests.lab import agents, own_settings, seal
from tests.lab.lab import Lab, until
from tests.reliability import tally

UNKNOWN_SHARE = 0.02
WORDS = ["check", "the", "größer", "日本語", "queue", "$HOME", "'quoted'", "a;b", "#{pane_id}", "then", "report"]
EMOJI = ["👍🏽", "👨\u200d👩\u200d👧", "❤\ufe0f", "🇩🇪"]


class Soak:
    def __init__(self, lab, handoffs, seed, most_pause, per_kill, remap=True):
        self.lab, self.handoffs, self.seed, self.most_pause, self.per_kill = lab, handoffs, seed, most_pause, per_kill
        self.prompts, self.drafts, self.items, self.notes, self.ids = [], [], {}, [], {}
        self.remap, self.submit_key = remap, "\x1b\r" if remap else "\r"
        self._lock, self._over = threading.Lock(), threading.Event()

    def note(self, what, backend="", detail=""):
        self.notes.append(what)
        if detail:
            print(f"--- {time.strftime('%T')} {what}, {backend}\n{detail}", file=sys.stderr, flush=True)

    def share_left(self, backend):
        share = len(range(agents.NAMES.index(backend), self.handoffs, len(agents.NAMES)))
        return max(0, share - sum(prompt.startswith(f"job-{backend}-") for prompt in self.prompts))

    def hand(self, backend, text):
        """A new prompt, unless that agent has had its share."""
        with self._lock:
            if self.share_left(backend) <= 0:
                return False
            self.prompts.append(prompt := f"job-{backend}-{len(self.prompts)}- {text}")
            if len(self.prompts) % 100 == 0:
                print(f"{time.strftime('%T')} {len(self.prompts)} handed, {dict(Counter(self.notes))}", file=sys.stderr)
        self.send(backend, prompt)
        return True

    def send(self, backend, prompt):
        from tests.lab.fleet import hand

        receipt = hand(backend, prompt, wait=0, code=None)
        assert receipt.get("item_id"), receipt
        self.items[receipt["item_id"]] = prompt

    def rows(self, sql, *values):
        from rostra.engine.context import Context

        with Context() as ctx:
            return [tuple(row) for row in ctx.store.rows(sql, *values)]

    def queue(self, backend):
        return self.rows("SELECT id, stage FROM items WHERE member_id = ? AND stage != 'done'", self.ids[backend])

    def unknown(self, backend):
        return next((each for each, stage in self.queue(backend) if stage == "unknown" and each in self.items), None)

    def feed(self, backend):
        """Bursts, so that both the verb and the supervisor do the typing."""
        dice = random.Random(f"{self.seed} {backend} prompts")
        while self.share_left(backend) > 0 and not self._over.is_set():
            for _ in range(dice.randint(1, 5)):
                lines = dice.choices([1, 3, 25], [80, 16, 4])[0]
                text = "\n".join(
                    " ".join([*dice.choices(WORDS + EMOJI, k=dice.randint(2, 9)), "end"]) for _ in range(lines)
                )
                extras = (("LAB:slow=1", 0.05), ("HOOK:slow", 0.05), (dice.choice(EMOJI), 0.2))
                self.hand(backend, " ".join([text, *(extra for extra, share in extras if dice.random() < share)]))
            until(lambda: self._over.is_set() or not self.queue(backend), lambda: self.queue(backend), 300, 0.3)

    def kill(self):
        """SIGKILL the supervisor now and then. Like an open TUI, start one every few seconds."""
        from rostra.engine.context import Context, supervisor_control

        dice = random.Random(f"{self.seed} kills")
        due = dice.uniform(0, self.per_kill)
        while not self._over.wait(dice.uniform(1, 3)):
            with Context() as ctx:
                if len(self.prompts) >= due and (running := supervisor_control.find_running(ctx)):
                    os.kill(running.pid, signal.SIGKILL)
                    self.note("kill")
                    due += dice.uniform(0.5, 1.5) * self.per_kill
                else:
                    supervisor_control.ensure(ctx)

    def set_up_agents(self):
        """Give each agent a prompt hook, and Alt-Enter to submit."""
        for backend in agents.NAMES:
            if self.remap:
                own_settings.remap_keys(self.lab, backend, "alt+enter")
            os.environ["PATH"] = own_settings.add_hook_for_members(self.lab, backend)

    def run(self):
        from tests.lab.fleet import call, free
        from tests.reliability.person import Person

        self.set_up_agents()
        people = []
        for backend in agents.NAMES:
            made = call("member create", name=backend, coding_agent=backend, permissions="interactive", wait=0)
            people.append(Person(self, backend, made["pane_id"]))
        self.ids = {backend: free(backend)["id"] for backend in agents.NAMES}

        def visit(person):
            backend = person.backend
            person.live(lambda: self._over.is_set() or not (self.share_left(backend) or self.queue(backend)))

        began = time.monotonic()
        with ThreadPoolExecutor(7) as pool:
            killer = pool.submit(self.kill)
            jobs = [pool.submit(self.feed, name) for name in agents.NAMES] + [pool.submit(visit, p) for p in people]
            wait(jobs, return_when=FIRST_EXCEPTION)
            self._over.set()
        stuck = [repr(error) for job in [killer, *jobs] if (error := job.exception())]
        for person in people:
            if stuck:
                self.note("stuck", person.backend, f"{call('inbox triage')}\n{person.terminal.screen()}")
            else:
                free(person.backend)
        return self.figures() | {"stuck": stuck, "seconds": round(time.monotonic() - began)}

    def figures(self):
        stored = self.rows("SELECT id, delivery_state, stage FROM items")
        receipts = [(self.items[each], state) for each, state, _ in stored]
        overtaken = tally.find_overtaken(self.prompts, self.lab.model.requests("prompt"))
        cases = tally.faults(self.prompts + self.drafts, self.lab.model.prompts(), receipts, overtaken)
        for kind, found in cases.items():
            for case in found:
                self.note(kind, detail=case)
        counts = Counter(self.notes) + Counter(left_open=sum(stage != "done" for *_, stage in stored))
        return {
            "handoffs": len(self.prompts),
            "faults": {kind: counts.pop(kind, 0) for kind in tally.FAULTS},
            "overtaken": len(overtaken),
            "ever_unknown": self.rows("SELECT count(*) FROM events WHERE kind = 'prompt.unknown'")[0][0],
            "ended": dict(Counter(state for _, state in receipts)),
            "script": dict(counts),
            "load": round(os.getloadavg()[2], 1),
        }


def freeze(lab):
    """Run from a copy of the code, so that the checkout may be edited meanwhile."""
    for name in ("engine", "cli"):
        shutil.copytree(Path(__file__).parents[2] / name, lab.dir / "code/rostra" / name)
    lab.env["PYTHONPATH"] = str(lab.dir / "code")
    sys.path.insert(0, lab.env["PYTHONPATH"])
    from rostra import engine

    assert Path(engine.__file__).is_relative_to(lab.dir)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--handoffs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=float, default=12, help="most seconds between two acts of one person")
    parser.add_argument("--per-kill", type=int, default=40, help="mean handoffs between two kills")
    parser.add_argument("--usual-keys", action="store_true", help="leave Enter as the submit key")
    options = parser.parse_args()
    if not (seal.has_namespaces() and agents.installed()):
        sys.exit("The soak needs Linux namespaces and the real agents. Run `make agents`.")
    lab = Lab(tempfile.mkdtemp(), with_agents=True)
    try:
        freeze(lab)
        os.environ.update(lab.env)
        os.chdir(lab.repo)
        soak = Soak(lab, options.handoffs, options.seed, options.pause, options.per_kill, not options.usual_keys)
        signal.signal(signal.SIGTERM, lambda *_: setattr(soak, "handoffs", 0))
        figures = soak.run()
    finally:
        lab.close()
    print(json.dumps(figures, indent=2))
    too_unsure = figures["ended"].get("delivery_unknown", 0) > UNKNOWN_SHARE * figures["handoffs"]
    sys.exit(bool(figures["stuck"] or any(figures["faults"].values()) or too_unsure))


if __name__ == "__main__":
    main()
