"""Rostra's service for one user: a systemd unit on Linux, and a launchd agent on macOS."""

import os
import plistlib
import sys
from collections.abc import Mapping
from contextlib import suppress

from rostra.engine.errors import Unavailable
from rostra.engine.system.files import write_private
from rostra.engine.system.programs import ask_program

ARGV = (sys.executable, "-P", "-m", "rostra.engine.supervisor.keeper")
UNIT, LABEL = "rostra.service", "dev.rostra.supervisor"
IS_MACOS = sys.platform == "darwin"
_KEPT = ("PATH", "HOME", "LANG", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "PYTHONPATH")
_UNIT_TEXT = """\
[Unit]
Description=Brings Rostra's supervisor back while an autopilot is on

[Service]
ExecStart={command}
Environment={variables}
Restart=always
RestartSec=5
# The supervisor, tmux and the agents must outlive a restart of this service.
KillMode=process

[Install]
WantedBy=default.target
"""


def locate_file(env: Mapping[str, str]) -> str:
    home = env.get("HOME") or os.path.expanduser("~")
    if IS_MACOS:
        return os.path.join(home, "Library/LaunchAgents", f"{LABEL}.plist")
    return os.path.join(env.get("XDG_CONFIG_HOME") or os.path.join(home, ".config"), "systemd/user", UNIT)


def _quote(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("%", "%%")
    return f'"{escaped}"'


def write_unit(env: Mapping[str, str]) -> str:
    variables = " ".join(_quote(f"{name}={env[name]}") for name in _KEPT if name in env)
    return _UNIT_TEXT.format(command=" ".join(map(_quote, ARGV)), variables=variables)


def write_plist(env: Mapping[str, str]) -> str:
    kept = {name: env[name] for name in _KEPT if name in env}
    agent = {"Label": LABEL, "ProgramArguments": ARGV, "EnvironmentVariables": kept}
    return plistlib.dumps(agent | dict.fromkeys(("RunAtLoad", "KeepAlive", "AbandonProcessGroup"), True)).decode()


def write_text(env: Mapping[str, str]) -> str:
    return write_plist(env) if IS_MACOS else write_unit(env)


def is_installed(env: Mapping[str, str]) -> bool:
    """Return whether the service's file is there, and runs this installation of Rostra."""
    with suppress(OSError), open(locate_file(env), encoding="utf-8") as file:
        return os.path.dirname(sys.executable) in file.read()
    return False


def _run(env: Mapping[str, str], *argv: str) -> None:
    if (answer := ask_program(argv, env, os.sep, 30)).exit_code:
        raise Unavailable("service_failed", f"`{' '.join(argv)}` failed: {answer.errors.strip()[:300]}")


def install(env: Mapping[str, str]) -> bool:
    """Write the service's file and start it. Return whether it also starts before the user logs in."""
    remove(env)
    write_private(path := locate_file(env), write_text(env), 0o644)
    try:
        if IS_MACOS:
            _run(env, "launchctl", "bootstrap", f"gui/{os.getuid()}", path)
            return False
        _run(env, "systemctl", "--user", "daemon-reload")
        _run(env, "systemctl", "--user", "enable", "--now", UNIT)
    except Unavailable:
        os.unlink(path)
        raise
    with suppress(Unavailable):
        _run(env, "loginctl", "enable-linger", "--no-ask-password")
        return True
    return False


def remove(env: Mapping[str, str]) -> None:
    if os.path.exists(path := locate_file(env)):
        stop = ("launchctl", "bootout", f"gui/{os.getuid()}/{LABEL}")
        with suppress(Unavailable):
            _run(env, *(stop if IS_MACOS else ("systemctl", "--user", "disable", "--now", UNIT)))
        os.unlink(path)
