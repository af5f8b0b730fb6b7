"""The paths that follow from the environment alone. Every command's caller loads this, so it imports little."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def config_folder(env: "Mapping[str, str]") -> str:
    return os.path.join(env.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "rostra")


def config_file(env: "Mapping[str, str]") -> str:
    return os.path.join(config_folder(env), "config.toml")


def state_folder(env: "Mapping[str, str]") -> str:
    return os.path.join(env.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state"), "rostra")


def tmux_socket(configured: str | None, env: "Mapping[str, str]") -> str:
    """Return the socket's path: the configured one, else the one that tmux itself would choose."""
    chosen = os.path.expanduser(configured or env.get("TMUX", "").rsplit(",", 2)[0] or "default")
    if os.sep not in chosen:
        chosen = os.path.join(env.get("TMUX_TMPDIR") or "/tmp", f"tmux-{os.getuid()}", chosen)
    return os.path.realpath(os.path.join(config_folder(env), chosen))
