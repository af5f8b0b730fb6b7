"""Drives one real agent through its backend alone, in the order in which the engine does."""

import tempfile
from pathlib import Path

from rostra.engine.backends.base import Sight
from rostra.engine.backends.values import Conversation, Launch
from rostra.engine.system.processes import Tree
from rostra.engine.system.tmux import Tmux
from tests.lab.lab import until


class Rig:
    def __init__(self, lab, backend, pane, folder=None, session_id=None):
        self.lab, self.backend, self.pane, self.folder, self.session_id = lab, backend, pane, folder, session_id
        self.tmux = Tmux()
        self.process = until(self._find, lambda: f"the agent's process under\n{lab.screen(pane)}")

    @classmethod
    def spawned(cls, lab, backend, size=(120, 35), words=(), **fields):
        """`words` are added to the command line, as a person or a wrapper might."""
        defaults = {"name": "rig", "cwd": str(lab.repo), "env": lab.env, "folder": tempfile.mkdtemp(dir=lab.tmp)}
        launch = Launch(**defaults | fields)
        command = backend.command(launch)
        backend.prepare(launch)
        for path, text in command.files.items():
            Path(path).write_text(text)
        env = [f"{name}={value}" for name, value in (launch.env | command.env).items() if name != "TERM"]
        pane = lab.pane("env", *env, *command.argv, *words, cwd=launch.cwd, size=size)
        return cls(lab, backend, pane, launch.folder, command.session_id)

    @classmethod
    def found(cls, lab, backend, command_line, size=(120, 35)):
        """Started by hand in a shell."""
        pane = lab.pane(size=size)
        lab.keys(pane, command_line, "Enter")
        return cls(lab, backend, pane)

    def _find(self):
        return next(filter(self.backend.recognises, Tree().under(self.tmux.panes()[self.pane].pid)), None)

    @property
    def conversation(self):
        home = self.backend.home(self.process.env)
        return Conversation(home=home, cwd=self.process.cwd(), session_id=self.session_id, folder=self.folder)

    def sight(self):
        return Sight(self.tmux.screens([self.pane])[self.pane], self.process, self.conversation)

    def look(self):
        reading = self.backend.look(self.sight())
        self.session_id = reading.session_id or self.session_id
        return reading

    def reach(self, state, editor=None):
        def check():
            reading = self.look()
            return reading.state == state and editor in (None, reading.editor) and reading

        return until(check, lambda: f"{state}, {editor}; saw {self.look()} on\n{self.lab.screen(self.pane)}")

    def paste(self, text):
        assert self.tmux.paste(self.tmux.panes()[self.pane], self.backend.pieces(text, self.sight().screen))

    def submit(self, prompt):
        """Returns a function that gives the turns that prove this prompt."""
        self.reach("idle", "empty")
        text, mark = self.backend.as_text(prompt), self.backend.records.mark(self.conversation)
        self.paste(text)
        until(lambda: self.backend.holds(self.sight(), text), lambda: f"the paste on\n{self.lab.screen(self.pane)}")
        self.lab.keys(self.pane, "Enter")
        return lambda: self.backend.records.turns(self.conversation, mark, text)
