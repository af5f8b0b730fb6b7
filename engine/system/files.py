"""Creating files and folders that only this user can read."""

import os

DRAFT = ".draft-"


def make_private_folder(folder: str) -> None:
    """Create a folder and its missing parents, all private.

    `os.makedirs` would give its mode to the last folder alone.
    """
    if not os.path.isdir(folder):
        make_private_folder(os.path.dirname(folder))
        os.makedirs(folder, mode=0o700, exist_ok=True)


def write_private(path: str, text: str, mode: int = 0o600) -> None:
    """Write a file atomically, readable by this user alone unless `mode` says otherwise."""
    import tempfile

    folder = os.path.dirname(path)
    make_private_folder(folder)
    descriptor, draft = tempfile.mkstemp(dir=folder, prefix=DRAFT)
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as file:
            os.fchmod(descriptor, mode)
            file.write(text)
        os.replace(draft, path)
    except BaseException:
        os.unlink(draft)
        raise
