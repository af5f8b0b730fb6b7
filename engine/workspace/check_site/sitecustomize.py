"""Makes each Python that `validate` starts import the result, where an editable install names the main checkout.

Python loads this file at its start, from PYTHONPATH. It runs in the project's own interpreter, so it imports nothing of
Rostra's and keeps to old syntax.
"""

import os
import sys
from importlib import machinery, util

_MAIN, _RESULT = os.environ.get("ROSTRA_CHECK_MAIN", ""), os.environ.get("ROSTRA_CHECK_RESULT", "")
_TRACKED = os.environ.get("ROSTRA_CHECK_TRACKED", "").split("/")


def _translate(path: str) -> str:
    """Return the result's counterpart of a path in the main checkout's tracked folders, or else the path itself."""
    real = os.path.realpath(path)
    if not (real + os.sep).startswith(_MAIN + os.sep) or (real + os.sep).startswith(_RESULT + os.sep):
        return path
    parts = real[len(_MAIN) + 1 :].split(os.sep)
    installed = "site-packages" in parts or real.startswith(os.path.realpath(sys.base_prefix) + os.sep + "lib")
    return _RESULT + real[len(_MAIN) :] if parts[0] in ["", *_TRACKED] and not installed else path


class _Redirect:
    """Catches the editable installs that work through an import hook or a folder of links."""

    def find_spec(
        self, name: str, path: "list[str] | None" = None, target: None = None
    ) -> "machinery.ModuleSpec | None":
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
                    f"The result has no {moved}, and an editable install names {origin}", name=name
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
    if _MAIN and _RESULT:
        sys.path[:] = [_translate(each) for each in sys.path]
        sys.meta_path.insert(0, _Redirect())  # type: ignore[arg-type]
    _run_hidden_namesake()
