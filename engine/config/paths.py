"""Where Rostra's files are. The XDG folders are used on macOS too, as tmux and git do."""

import os
from collections.abc import Mapping

from rostra.engine.config.schema import Config
from rostra.engine.system import checkout, user_paths
from rostra.engine.system.user_paths import config_file as config_file
from rostra.engine.system.user_paths import config_folder as config_folder


def project_file(project: str) -> str:
    return os.path.join(checkout.find_main(project), "rostra.toml")


def lock_file(project: str) -> str:
    return os.path.join(checkout.find_main(project), "rostra.lock")


def fault_log(env: Mapping[str, str]) -> str:
    """It does not follow `[storage] path`, so that a fault in reading the config can be logged too."""
    return os.path.join(user_paths.state_folder(env), "faults.log")


def store_file(config: Config, env: Mapping[str, str]) -> str:
    """Return the store's path.

    A relative `[storage] path` starts at the config file's folder, and a folder gets a `store.db`.
    """
    if config.storage.path is None:
        return os.path.join(user_paths.state_folder(env), "store.db")
    path = os.path.join(config_folder(env), os.path.expanduser(config.storage.path))
    return os.path.abspath(os.path.join(path, "store.db") if path.endswith(os.sep) or os.path.isdir(path) else path)


def tmux_socket(config: Config, env: Mapping[str, str]) -> str:
    return user_paths.tmux_socket(config.tmux.socket, env)
