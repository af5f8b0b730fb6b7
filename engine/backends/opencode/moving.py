"""Move a conversation whose folder is gone. opencode runs one in its stored folder, wherever it is started."""

import json
import os
import tempfile

from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode.database import decode_json, open_read_only
from rostra.engine.backends.values import Launch
from rostra.engine.errors import Unavailable

_SECONDS = 180


def move_if_folder_is_gone(launch: Launch, home: str) -> None:
    """Give the conversation the launch's folder. Importing one that exists changes only its folder and project."""
    if not launch.resume or _has_folder(home, launch.resume):
        return
    from rostra.engine.system.programs import ask_program

    env = launch.env | {"PWD": launch.cwd}
    output = ask_program(["opencode", "export", launch.resume], env, launch.cwd, _SECONDS).output
    # A plugin may print something first.
    if info := dig(decode_json(output[output.rfind("\n{\n") + 1 :]), "info", kind=dict):
        with tempfile.NamedTemporaryFile("w", suffix=".json", encoding="ascii") as file:
            json.dump({"info": info, "messages": []}, file)
            file.flush()
            ask_program(["opencode", "import", file.name], env, launch.cwd, _SECONDS)
    if not _has_folder(home, launch.resume):
        message = f"The folder of {launch.resume} is gone, and opencode did not move it to {launch.cwd}."
        raise Unavailable("folder_missing", f"{message} Create the old folder again, and resume it there.")


def _has_folder(home: str, session_id: str) -> bool:
    with open_read_only(home) as query:
        return all(os.path.isdir(path) for (path,) in query("SELECT directory FROM session WHERE id = ?", session_id))
