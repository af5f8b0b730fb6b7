"""Someone at one agent's pane, who never checks what Rostra is about to do there."""

import random
import re
import time

from tests.lab.fleet import call
from tests.lab.lab import until
from tests.reliability.terminal import Terminal, letters

DIALOG = re.compile(r"Do you want to proceed|Would you like to run|Permission required")
YES = {"claude": "1", "codex": "y", "opencode": "\r"}
PATIENCE_SECONDS = 30


class Person:
    def __init__(self, soak, backend, pane):
        self.soak, self.backend = soak, backend
        self.terminal = Terminal(soak.lab, pane)
        self.random = random.Random(f"{soak.seed} {backend} person")
        self.serial = 0

    def live(self, done):
        """Act at moments of their own choosing until `done`, in rounds that hold each kind of act."""
        acts, turns = [self.draft, self.draft, self.dialog, self.resize, self.scroll], []
        while self.serial < len(acts) or not done():
            wake = time.monotonic() + self.random.uniform(0, self.soak.most_pause)
            while time.monotonic() < wake:
                time.sleep(max(0, min(1, wake - time.monotonic())))
                self.settle()
            turns = turns or self.random.sample(acts, len(acts))
            act = turns.pop()
            self.serial += 1
            self.soak.note(act.__name__, self.backend)
            act()

    def linger(self):
        time.sleep(self.random.uniform(0.3, 2) if self.random.random() < 0.8 else self.random.uniform(4, 6))

    def draft(self):
        text = f"mine-{self.backend}-{self.serial}- half a thought"
        if not self.compose(text):
            return
        if self.random.random() < 0.5:
            self.submit(text)
        else:
            self.clear()

    def compose(self, text):
        """Type, pause and read it back. A draft that is not as they typed it is counted and cleared."""
        self.terminal.type(text)
        self.linger()
        whole, deadline = letters(text), time.monotonic() + PATIENCE_SECONDS
        # A loaded agent draws keys late, and damage stays.
        while not (shown := self.terminal.editor()).endswith(whole) and time.monotonic() < deadline:
            time.sleep(0.2)
        if shown == whole:
            return True
        # Behind a prompt, their first key came after our paste. Anything else is damage that we did.
        self.soak.note("collided" if shown.endswith(whole) else "typed_over", self.backend, self.terminal.screen())
        self.clear()
        return False

    def submit(self, text):
        self.soak.drafts.append(text)
        self.terminal.type([self.soak.submit_key])
        until(lambda: not self.terminal.editor().endswith(letters(text)), self.terminal.screen)

    def clear(self):
        def empty():
            self.terminal.type("\x15\x7f" * 4)
            return not self.terminal.editor()

        until(empty, self.terminal.screen)

    def dialog(self):
        """Ask for a command that needs approval, by hand or by handoff, and approve it after a while."""
        by_hand, name = self.random.random() < 0.4, f"ran-{self.backend}-{self.serial}"
        request = f"LAB:ask=touch {name}"
        if by_hand or not self.soak.hand(self.backend, request):
            if not self.compose(text := f"mine-{self.backend}-{self.serial}- {request}"):
                return
            self.submit(text)
        ran = (self.soak.lab.repo / name).exists

        def asking():
            return DIALOG.search(self.terminal.screen())

        until(lambda: asking() or ran() or self.settle(), self.terminal.screen, 180, 0.3)
        time.sleep(1)
        self.linger()
        if ran() or not asking():
            self.soak.note("dialogs_answered", self.backend, self.terminal.screen())
            return
        self.terminal.type(YES[self.backend])
        until(ran, self.terminal.screen)

    def resize(self):
        self.terminal.resize(self.random.randint(50, 120), self.random.randint(24, 45))

    def scroll(self):
        self.terminal.type("\x02[")
        until(lambda: self.terminal.value("pane_in_mode") == "1", self.terminal.screen)
        self.linger()
        self.terminal.type("q")
        until(lambda: self.terminal.value("pane_in_mode") == "0", self.terminal.screen)

    def settle(self):
        """Look at the pane after an unknown delivery, and deal with what is there."""
        if not self.soak.unknown(self.backend):
            return
        time.sleep(2)
        if not (item_id := self.soak.unknown(self.backend)):
            return
        prompt, shown = self.soak.items[item_id], self.terminal.editor()
        self.soak.note("looked", self.backend, f"{prompt}\n{self.terminal.screen()}")
        if shown == letters(prompt) and self.random.random() < 0.5:
            self.terminal.type([self.soak.submit_key])
            until(lambda: self.soak.unknown(self.backend) != item_id, self.terminal.screen)
            return
        if shown:
            self.clear()
        arrived = prompt.split()[0] in self.terminal.screen()
        finding = "delivered" if arrived else "not-delivered"
        if (
            call("inbox resolve", id=item_id, code=None, **{"as": finding})["reason_code"] != "not_unknown"
            and not arrived
        ):
            self.soak.send(self.backend, prompt)
