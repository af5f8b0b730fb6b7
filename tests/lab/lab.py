"""A world for one test: a HOME, a git repository that the agents trust, a tmux server and a scripted model."""

import json
import os
import shlex
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.lab import agents
from tests.lab.model_server import Model

WAIT_SECONDS = float(os.environ.get("LAB_WAIT", 90))


def until(condition, what="", seconds=WAIT_SECONDS, pause=0.1):
    """Poll until `condition` gives something true, and return that. `what` may be a function, for the failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {seconds} s in vain: {what() if callable(what) else what}")
        time.sleep(pause)
    return value


class Lab:
    def __init__(self, folder, with_agents=False):
        self.dir = Path(folder).resolve()
        self.home, self.repo, self.tmp = self.dir / "home", self.dir / "repo", self.dir / "tmp"
        for each in (self.home, self.repo, self.tmp):
            each.mkdir(parents=True, exist_ok=True)
        self.model = Model(self.dir / "model.jsonl")
        self.config_file = self.home / ".config/rostra/config.toml"
        path = [str(agents.folder() / "node_modules/.bin")] if with_agents else []
        self.env = {
            "HOME": str(self.home),
            "TMPDIR": str(self.tmp),
            "TMUX_TMPDIR": str(self.tmp),
            "LAB_DIR": str(self.dir),
            "PATH": os.pathsep.join([*path, os.environ["PATH"]]),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "SHELL": "/bin/bash",
            # So that nothing asks this machine's systemd to keep it awake.
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.dir}/no-bus",
            "LAB_KEY": "made-up",
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_AUTH_TOKEN": "made-up",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_TMPDIR": str(self.tmp),
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "OPENCODE_DISABLE_AUTOUPDATE": "1",
            # opencode tries to install its plugin package, and some of its work waits until it gives up.
            "npm_config_fetch_retries": "0",
            # Loading its built-in catalogue of models is half of what opencode costs up to a first answer.
            "OPENCODE_MODELS_PATH": str(self.write(self.dir / "no-models.json", "{}")),
        }
        # tmux starts login shells, and /etc/profile resets their PATH.
        self.write(self.home / ".bash_profile", f"PATH={shlex.quote(self.env['PATH'])}\n")
        identity = "[user]\nname = Lab\nemail = lab@example.invalid\n[init]\ndefaultBranch = main\n"
        self.write(self.home / ".gitconfig", identity)
        self.make_repo(self.repo)
        self.trust(self.repo)

    def write(self, path, text):
        """Write a file, given by its full path or by its path in the repository."""
        path = self.repo / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def make_repo(self, path):
        self.write(path / "README.md", "lab\n")
        self.run("sh", "-c", "git init -q && git add . && git commit -qm Start", cwd=path)
        return path

    def trust(self, *folders):
        """Write the three agents' settings, so that they use the scripted model and trust these folders."""
        projects = {str(folder): {"hasTrustDialogAccepted": True} for folder in folders}
        self.write(self.home / ".claude.json", json.dumps({"hasCompletedOnboarding": True, "projects": projects}))
        trusted = "".join(f'[projects.{json.dumps(name)}]\ntrust_level = "trusted"\n' for name in projects)
        self.write(self.home / ".codex/config.toml", CODEX.format(url=self.model.url) + trusted)
        model = {"cost": {"input": 3, "output": 15}, "limit": {"context": 200000, "output": 8000}}
        model |= {"modalities": {"input": ["text", "image"], "output": ["text"]}}
        model |= {"variants": {"high": {"reasoningEffort": "high"}}}
        options = {"baseURL": f"{self.model.url}/v1", "apiKey": "made-up"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m1": model}}
        settings = {"$schema": "https://opencode.ai/config.json", "model": "lab/m1", "enabled_providers": ["lab"]}
        self.write(self.home / ".config/opencode/opencode.json", json.dumps(settings | {"provider": {"lab": provider}}))
        (self.home / ".config/opencode/node_modules").mkdir(exist_ok=True)

    def configure(self, toml):
        """Add to Rostra's global config file."""
        self.write(self.config_file, (self.config_file.read_text() if self.config_file.exists() else "") + toml + "\n")

    def run(self, *argv, cwd=None, env=None, stdin="", check=True):
        done = subprocess.run(
            [str(word) for word in argv],
            cwd=cwd or self.repo,
            env=self.env | (env or {}),
            input=stdin,
            capture_output=True,
            text=True,
            timeout=500,
        )
        assert not check or done.returncode == 0, f"{argv} exited {done.returncode}: {done.stdout}{done.stderr}"
        return done

    def git(self, *arguments, cwd=None):
        return self.run("git", *arguments, cwd=cwd).stdout.strip()

    def tmux(self, *arguments):
        return self.run("tmux", "-u", *arguments).stdout.rstrip("\n")

    def rostra(self, *arguments, code=0, **options):
        """Run a verb with --json, check its exit code (None takes any) and return its receipt."""
        done = self.run("rostra", "--json", *arguments, check=False, **options)
        assert code in (None, done.returncode), f"{arguments} exited {done.returncode}: {done.stdout}{done.stderr}"
        return json.loads(done.stdout)

    def pane(self, *argv, cwd=None, size=(120, 35)):
        """Start a program, or a shell, in a new tmux session. Returns its pane's id."""
        where = ["-x", size[0], "-y", size[1], "-c", cwd or self.repo]
        return self.tmux("new-session", "-dP", "-F", "#{pane_id}", *where, *argv)

    def screen(self, pane):
        return self.tmux("capture-pane", "-p", "-t", pane)

    def see(self, pane, text, seconds=WAIT_SECONDS):
        until(lambda: text in self.screen(pane), lambda: f"{text!r} on\n{self.screen(pane)}", seconds)

    def keys(self, pane, *keys):
        self.tmux("send-keys", "-t", pane, *keys)

    def type(self, pane, text):
        self.tmux("send-keys", "-t", pane, "-l", "--", text)

    def processes(self):
        """All that this lab started, known by a variable that only it sets. The warm process keeps only HOME."""
        marks = {("LAB_DIR", str(self.dir)), ("HOME", str(self.home))}
        for process in psutil.process_iter():
            with suppress(psutil.Error, SystemError):
                if process.pid != os.getpid() and marks & process.environ().items():
                    yield process

    def close(self):
        while left := list(self.processes()):
            for process in left:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.02)
        self.model.close()


CODEX = """model_provider = "lab"
[model_providers.lab]
name = "lab"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "LAB_KEY"
request_max_retries = 0
stream_max_retries = 0
[sandbox_workspace_write]
exclude_slash_tmp = true
"""
