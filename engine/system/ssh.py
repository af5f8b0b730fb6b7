"""The command lines that reach another machine through the user's own OpenSSH, with their config and host keys."""

import zlib


def build_argv(target: str, command: str, config_file: str | None, *options: str) -> list[str]:
    """Return the command line that runs `command`, in place of any `RemoteCommand` in the user's config."""
    config = ["-F", config_file] if config_file else []
    return ["ssh", *config, "-oRemoteCommand=none", *options, "--", target, command]


def list_quiet_options(target: str, config_file: str | None, seconds: float, *, share: bool) -> list[str]:
    """Return the options with which ssh never asks a question. A shared connection has its socket in ssh's folder."""
    settings = ["BatchMode=yes", f"ConnectTimeout={max(1, round(seconds))}", "ServerAliveInterval=5"]
    # The user's own session to that host may hold the forwarded ports, or be about to want them.
    settings.append("ClearAllForwardings=yes")
    if share:
        # Relative, because the path of a socket has only about 100 bytes.
        name = f"ssh-{zlib.crc32(f'{config_file} {target}'.encode()):08x}"
        settings += ["ControlMaster=auto", "ControlPersist=60", f"ControlPath={name}"]
    return ["-T", *(f"-o{setting}" for setting in settings)]
