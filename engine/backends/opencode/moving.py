"""Put a conversation in the launch's folder. opencode always runs one, and its forks, in the stored folder."""

import hashlib
import json
import os
import tempfile
import time
from typing import Any

from msgspec.structs import replace

from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode.database import decode_json, open_read_only
from rostra.engine.backends.values import Launch
from rostra.engine.errors import Unavailable
from rostra.engine.system.programs import ask_program

Json = dict[str, Any]

_SECONDS = 180
_RANDOM_CHARS = 14
"""The end of an id. What comes before it gives the order of messages and parts."""
_NOT_COPIED = ("parentID", "share", "revert", "summary", "cost", "tokens")


def redirect_fork(launch: Launch, home: str) -> Launch:
    """Turn a fork in another folder than its parent's into a resume of the copy that `place_conversation` makes."""
    if launch.fork and launch.resume and _is_elsewhere(home, launch.resume, launch.cwd):
        return replace(launch, resume=f"ses_{_digest(launch.folder)[:26]}", fork=False)
    return launch


def place_conversation(launch: Launch, home: str) -> None:
    """Move the conversation to the launch's folder if it has another, or for a fork, copy it there."""
    if not launch.resume or not _is_elsewhere(home, launch.resume, launch.cwd):
        return
    env, placed = launch.env | {"PWD": launch.cwd}, redirect_fork(launch, home).resume or ""
    output = ask_program(["opencode", "export", launch.resume], env, launch.cwd, _SECONDS).output
    # A plugin may print something first.
    exported = decode_json(output[output.rfind("\n{\n") + 1 :])
    imported = False
    if info := dig(exported, "info", kind=dict):
        with tempfile.NamedTemporaryFile("w", suffix=".json", encoding="ascii") as file:
            # Importing a conversation that exists changes only its folder and project.
            json.dump(_copy_conversation(exported, placed) if launch.fork else {"info": info, "messages": []}, file)
            file.flush()
            imported = ask_program(["opencode", "import", file.name], env, launch.cwd, _SECONDS).exit_code == 0
    if not imported or _read_folder(home, placed) != os.path.realpath(launch.cwd):
        message = (
            f"opencode keeps {launch.resume} in {_read_folder(home, launch.resume)}, and did not "
            f"{'copy' if launch.fork else 'move'} it to {launch.cwd}. See what `opencode export {launch.resume}` says."
        )
        raise Unavailable("conversation_not_moved", message)


def _copy_conversation(exported: Json, session_id: str) -> Json:
    """Return an exported conversation with new ids. Its messages keep their order and times, as in a fork."""

    def renew_ids(item: Json) -> Json:
        old = {key: item[key] for key in ("id", "parentID", "messageID", "tail_start_id") if item.get(key)}
        new = {key: each[:-_RANDOM_CHARS] + _digest(session_id + each)[:_RANDOM_CHARS] for key, each in old.items()}
        return item | new | {"sessionID": session_id}

    now = int(time.time() * 1000)
    info = {key: value for key, value in exported["info"].items() if key not in _NOT_COPIED}
    info |= {"id": session_id, "title": f"{info.get('title', '')} (fork)", "time": {"created": now, "updated": now}}
    messages = [
        # A patch names the parent's files by their full paths, and opencode's /undo would change those.
        {"info": renew_ids(each["info"]), "parts": [renew_ids(p) for p in each["parts"] if p["type"] != "patch"]}
        for each in exported["messages"]
    ]
    return {"info": info, "messages": messages}


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def _is_elsewhere(home: str, session_id: str, folder: str) -> bool:
    return _read_folder(home, session_id) not in (None, os.path.realpath(folder))


def _read_folder(home: str, session_id: str) -> str | None:
    with open_read_only(home) as query:
        found = next(query("SELECT directory FROM session WHERE id = ?", session_id), None)
    return os.path.realpath(found[0]) if found else None
