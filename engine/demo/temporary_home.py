"""The temporary folder that is the demo's HOME, and the cleanup of the processes whose environment names it."""

import json
import os
import shlex
import shutil
import signal
import site
import sys
import tempfile
from contextlib import suppress

from rostra.engine.backends import DEMO_VARIABLE
from rostra.engine.backends.standin import HOME_VARIABLE
from rostra.engine.errors import Unavailable
from rostra.engine.system import processes
from rostra.engine.system.files import write_private
from rostra.engine.system.tmux import Tmux
from rostra.engine.system.warm import client

KEPT_PREFIXES = (
    "PATH",
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LANG",
    "LC_",
    "TZ",
    "EDITOR",
    "VISUAL",
    "PYTHONPATH",
    "LD_LIBRARY",
)
"""The prefixes of the environment variables that the demo inherits from the user."""
CHECK = shlex.join([sys.executable, "-BS", "check.py"])
CONFIG = """\
[tmux]
socket = "~/tmux"
width = 76
height = 30

[workspace]
validate = {check}

[sandbox]
enabled = false

[hosts]
ssh_config = {ssh_config}

[notify]
bell = false
desktop = false
"""
# The user's own tmux would swallow the usual prefix.
TMUX_CONFIG = """\
set -g prefix C-g
set -g prefix2 C-b
set -g default-shell /bin/sh
set -g status-style bg=colour236,fg=colour252
set -g status-format[0] '#[bg=magenta,fg=black,bold] DEMO #[default] You are in the pane of #[bold]#W#[default]. \
#[fg=yellow,bold]ctrl+g#[default] then #[fg=yellow,bold]d#[default] goes back to Rostra.'
"""
GIT_CONFIG = "[user]\nname = Demo\nemail = demo@example.invalid\n"


class TemporaryHome:
    def __init__(self, folder: str) -> None:
        self.folder, self.repository = folder, os.path.join(folder, "shop")

    @classmethod
    def new(cls) -> "TemporaryHome":
        # The path of a socket has about 100 bytes.
        parent = tempfile.gettempdir() if len(os.path.realpath(tempfile.gettempdir())) < 70 else "/tmp"
        return cls(os.path.realpath(tempfile.mkdtemp(prefix="rostra-demo-", dir=parent)))

    def account(self, label: str) -> str:
        """Return the home folder of a demo account."""
        return os.path.join(self.folder, "accounts", label)

    @property
    def env(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if name.startswith(KEPT_PREFIXES)} | {
            DEMO_VARIABLE: self.folder,
            client.SWITCH: "0",
            HOME_VARIABLE: self.account("work"),
            "HOME": self.folder,
            "TMPDIR": self.folder,
            "TMUX_TMPDIR": self.folder,
            "GIT_CONFIG_NOSYSTEM": "1",
            # Rostra may be installed under the real HOME.
            "PYTHONUSERBASE": site.getuserbase(),
        }

    def build(self) -> None:
        """Create the project's folder and the config files of Rostra, tmux, git and ssh."""
        os.mkdir(self.repository)
        ssh_config = os.path.join(self.folder, "ssh_config")
        files = {
            ".config/rostra/config.toml": CONFIG.format(check=_toml_string(CHECK), ssh_config=_toml_string(ssh_config)),
            ".tmux.conf": TMUX_CONFIG,
            ".gitconfig": GIT_CONFIG,
            ssh_config: "ProxyCommand false\n",
        }
        for path, text in files.items():
            write_private(os.path.join(self.folder, path), text)

    def close_tmux(self) -> None:
        """Stop the demo's tmux server, so that an attached client restores the terminal properly."""
        with suppress(Unavailable):
            Tmux(os.path.join(self.folder, "tmux")).run(["kill-server"])

    def strike(self) -> None:
        """End every other process of this demo, then remove its folder."""
        while left := processes.find_by_variable(DEMO_VARIABLE, self.folder):
            for process in left:
                process.send(signal.SIGKILL)
            if processes.wait_for_exit(left, 10):
                break
        shutil.rmtree(self.folder, ignore_errors=True)


def _toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
