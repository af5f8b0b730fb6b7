"""Makes each Python in a worktree import that worktree's code, where an editable install names another checkout.

Python loads this file at its start, from PYTHONPATH. It runs in the project's own interpreter, so it imports nothing of
Rostra's and keeps to old syntax.
"""

import os
import sys
from importlib import machinery, util

_OTHERS, _OWN = os.environ.get("ROSTRA_SITE_OTHERS", "").split("\n"), os.environ.get("ROSTRA_SITE_OWN", "")
_TRACKED = os.environ.get("ROSTRA_SITE_TRACKED", "").split("/")


def _translate(path: str) -> str:
    """Return the worktree's counterpart of a path in another checkout's tracked folders, or else the path itself."""
    real = os.path.realpath(path)
    top = next((top for top in _OTHERS if (real + os.sep).startswith(top + os.sep)), None)
    if not top or (real + os.sep).startswith(_OWN + os.sep):
        return path
    parts = real[len(top) + 1 :].split(os.sep)
    installed = "site-packages" in parts or real.startswith(os.path.realpath(sys.base_prefix) + os.sep + "lib")
    return _OWN + real[len(top) :] if parts[0] in ["", *_TRACKED] and not installed else path


class _Redirect:
    """Catches the editable installs that work through an import hook or a folder of links."""

    def find_spec(
        self, name: str, path: "list[str] | None" = None, target: None = None
    ) -> "machinery.ModuleSpec | None":
        # A package with no `__init__.py` has only the folders that the install gave it.
        if path is not None and getattr(sys.modules.get(name.rpartition(".")[0]), "__file__", None) is None:
            path = [_translate(each) for each in path]
        later = sys.meta_path[[id(each) for each in sys.meta_path].index(id(self)) + 1 :]
        for finder in later:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is None:
                continue
            origin = spec.origin if spec.has_location else None
            # What is on the path by now was put there on purpose.
            if not origin or (finder is machinery.PathFinder and not os.path.islink(origin)):
                return spec
            moved = _translate(origin)
            if moved != origin and not os.path.exists(moved):
                raise ModuleNotFoundError(
                    f"This worktree has no {moved}, and an editable install names {origin}", name=name
                )
            return spec if moved == origin else util.spec_from_file_location(name, moved)
        return None


def _run_hidden_namesake() -> None:
    """Run the interpreter's own `sitecustomize`, which this one hides."""
    here = os.path.dirname(os.path.abspath(__file__))
    spec = machinery.PathFinder.find_spec("sitecustomize", [each for each in sys.path if each != here])
    if spec and spec.loader:
        spec.loader.exec_module(util.module_from_spec(spec))


if __name__ == "sitecustomize":
    if _OWN:
        sys.path[:] = [_translate(each) for each in sys.path]
        sys.meta_path.insert(0, _Redirect())  # type: ignore[arg-type]
    _run_hidden_namesake()
