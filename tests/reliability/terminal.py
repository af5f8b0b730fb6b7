"""A really attached tmux client, whose keys tmux takes for a person's."""

import os
import pty
import subprocess
import termios
import threading
import time
from contextlib import suppress

from tests.lab.lab import until


class Terminal:
    """Shows that pane, whose window it moves into a session of its own."""

    def __init__(self, lab, pane):
        self.lab, self.pane = lab, pane
        session = lab.tmux("new-session", "-dPF", "#{session_id}", "sleep 999")
        lab.tmux("move-window", "-k", "-s", pane, "-t", f"{session}:^")
        self.keyboard, device = pty.openpty()
        self.resize(100, 35)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
        argv = ["setsid", "--ctty", "tmux", "attach", "-t", session]
        self.client = subprocess.Popen(argv, env=lab.env, **streams)
        os.close(device)
        threading.Thread(target=self._drain, daemon=True).start()
        until(lambda: self.value("session_attached") == "1")

    def _drain(self):
        with suppress(OSError):
            while os.read(self.keyboard, 1 << 16):
                pass

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.keyboard, (rows, columns))

    def type(self, keys, pause=0.05):
        """Type a string's characters, or a list of keys."""
        for key in keys:
            os.write(self.keyboard, key.encode())
            time.sleep(pause)

    def value(self, name):
        return self.lab.tmux("display", "-p", "-t", self.pane, f"#{{{name}}}")

    def screen(self):
        return self.lab.screen(self.pane)

    def editor(self):
        """The letters and digits from the top of the editor to the cursor. It shares no rule with the backends."""
        cursor = ["display", "-p", "-t", self.pane, "#{cursor_x} #{cursor_y}"]
        place, *rows = self.lab.tmux(*cursor, ";", "capture-pane", "-p", "-t", self.pane).split("\n")
        x, y = map(int, place.split())
        *above, text = ["", *(rows + [""] * y)[: y + 1]]
        # Only a placeholder needs cutting off, and columns do not count the parts of a composed emoji.
        text = text if {"\u200d", "\ufe0f"} & set(text) else text[:x]
        while above and not above[-1].startswith("─") and letters(above[-1]):
            text = above.pop() + text
        return letters(text)


def letters(text):
    return "".join(filter(str.isalnum, text))
