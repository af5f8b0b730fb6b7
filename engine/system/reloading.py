"""Lets a process that runs through an upgrade go on with the Rostra that is installed now.

This module is never reloaded, so it imports nothing of Rostra.
"""

import importlib
import os
import sys
import threading
from types import ModuleType

_VERSION_FILE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "__init__.py")
LOCK = threading.RLock()


def _read_stamp() -> tuple[int, int]:
    status = os.stat(_VERSION_FILE)
    return status.st_ino, status.st_mtime_ns


_loaded_stamp = _read_stamp()


def forget_modules(*kept: str) -> None:
    """Makes the next import of each of Rostra's modules read its file. Code that is running keeps what it has."""
    for name in list(sys.modules):
        if name.startswith("rostra.") and name not in (__name__, *kept):
            del sys.modules[name]
    importlib.invalidate_caches()


def import_installed(name: str) -> ModuleType:
    """Imports a module, from the new files if Rostra was replaced. Raises ImportError or OSError while that goes on."""
    global _loaded_stamp
    with LOCK:
        if (stamp := _read_stamp()) != _loaded_stamp:
            forget_modules()
            _loaded_stamp = stamp
        return importlib.import_module(name)
