"""Rostra in a real tmux pane, driven by keys alone."""

from tests.lab.lab import until


class Terminal:
    """A person's terminal: a pane of a second tmux server, whose program may be a client of the lab's server."""

    def __init__(self, lab, command, name="desk", size=(120, 36)):
        self.lab, self.name = lab, name
        script = f"unset TMUX TMUX_PANE; {command}; echo ended with $?; sleep 600"
        self.tmux("new-session", "-d", "-x", size[0], "-y", size[1], "-c", lab.repo, "sh", "-c", script)

    def tmux(self, *arguments):
        return self.lab.tmux("-L", self.name, *arguments)

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p")

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def see(self, text, seconds=60):
        until(lambda: text in self.screen, lambda: f"{text!r} on\n{self.screen}", seconds, pause=0.2)

    def lose(self, text, seconds=60):
        until(lambda: text not in self.screen, lambda: f"no {text!r} on\n{self.screen}", seconds, pause=0.2)

    def resize(self, width, height):
        self.tmux("resize-window", "-x", width, "-y", height)
