"""Where Rostra's files are. The XDG folders are used on macOS too, as tmux and git do."""

import os
from collections.abc import Mapping

from rostra.engine.config.schema import Config


def _xdg_folder(env: Mapping[str, str], variable: str, default: str) -> str:
    return os.path.join(env.get(variable) or os.path.expanduser(default), "rostra")


def config_folder(env: Mapping[str, str]) -> str:
    return _xdg_folder(env, "XDG_CONFIG_HOME", "~/.config")


def config_file(env: Mapping[str, str]) -> str:
    return os.path.join(config_folder(env), "config.toml")


def project_file(project: str) -> str:
    return os.path.join(project, "rostra.toml")


def lock_file(project: str) -> str:
    return os.path.join(project, "rostra.lock")


def fault_log(env: Mapping[str, str]) -> str:
    """It does not follow `[storage] path`, so that a fault in reading the config can be logged too."""
    return os.path.join(_xdg_folder(env, "XDG_STATE_HOME", "~/.local/state"), "faults.log")


def store_file(config: Config, env: Mapping[str, str]) -> str:
    """Return the store's path.

    A relative `[storage] path` starts at the config file's folder, and a folder gets a `store.db`.
    """
    if config.storage.path is None:
        return os.path.join(_xdg_folder(env, "XDG_STATE_HOME", "~/.local/state"), "store.db")
    path = os.path.join(config_folder(env), os.path.expanduser(config.storage.path))
    return os.path.abspath(os.path.join(path, "store.db") if path.endswith(os.sep) or os.path.isdir(path) else path)


def tmux_socket(config: Config, env: Mapping[str, str]) -> str:
    """Return the socket's path: the one in `[tmux] socket`, else the one that tmux itself would choose."""
    chosen = os.path.expanduser(config.tmux.socket or env.get("TMUX", "").rsplit(",", 2)[0] or "default")
    if os.sep not in chosen:
        chosen = os.path.join(env.get("TMUX_TMPDIR") or "/tmp", f"tmux-{os.getuid()}", chosen)
    return os.path.realpath(os.path.join(config_folder(env), chosen))
