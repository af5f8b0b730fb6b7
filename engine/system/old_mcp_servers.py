"""Moves a running MCP server of release 0.1 to the installed code, since it cannot read a migrated store.

Such a server runs new code at one point only: on each call it lists `verbs/` anew, and prefers `finish__.py` to
`finish.py`. So the tools that a member most likely calls next have such a file, and the first call of any of them
moves all the tools. Later servers run each call in a new process, and need none of this.
"""

import sys
import threading
from importlib import import_module, invalidate_caches
from typing import Any

_TOOLS = "rostra.cli.tools"
_LOCK = threading.RLock()


def load_verb(entry_module: str) -> Any:
    """Returns the verb that a module such as `verbs.finish__` stands for, after moving an old server."""
    with _LOCK:
        if sys.modules["rostra.engine"].VERSION == "0.1.0" and (old_tools := sys.modules.get(_TOOLS)):
            # This module holds the lock, and an entry module must stay listed until its import ends.
            for name in list(sys.modules):
                if name.startswith("rostra.") and name != __name__ and not name.endswith("__"):
                    del sys.modules[name]
            invalidate_caches()
            # The server, and the call that is under way, look their functions up in the old module.
            vars(old_tools).update(vars(import_module(_TOOLS)))
    return import_module(entry_module.removesuffix("__")).verb
