"""Where Claude Code keeps things under its home."""

import glob
import os
import re
from collections.abc import Iterator, Mapping

import msgspec

from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Conversation

VARIABLE = "CLAUDE_CONFIG_DIR"
SESSION_ID = re.compile(r"[0-9a-fA-F][0-9a-fA-F-]{35}")
_SLUG_CHARS = 200


def default_home(env: Mapping[str, str]) -> str:
    return os.path.join(env.get("HOME") or os.path.expanduser("~"), ".claude")


def home(env: Mapping[str, str]) -> str:
    return env.get(VARIABLE) or default_home(env)


def read_json(path: str) -> Record:
    """Return the JSON object in a file, or an empty one if the file is missing, half written or something else."""
    try:
        with open(path, "rb") as file:
            return msgspec.json.decode(file.read().removeprefix(b"\xef\xbb\xbf"), type=dict)
    except (OSError, ValueError, RecursionError):
        return {}


def read_pid_files(home: str) -> Iterator[Record]:
    """Yield the contents of the file that Claude Code keeps for each of its processes."""
    return map(read_json, glob.iglob(os.path.join(glob.escape(home), "sessions", "*.json")))


def pid_file_time(facts: Record, key: str) -> float:
    """Return a time from a pid file, in seconds, or 0 if it has none."""
    return float(dig(facts, key, kind=(int, float)) or 0) / 1000


def _slug(cwd: str) -> str:
    # Claude Code counts in UTF-16, where a character beyond the first plane is two.
    return re.sub(r"[^a-zA-Z0-9]", lambda found: "--" if found[0] > "\uffff" else "-", cwd)


def find_transcripts(home: str, cwd: str) -> list[str]:
    """Return the transcript paths of all conversations in the folder `cwd`."""
    slug = _slug(cwd)
    folder = slug if len(slug) <= _SLUG_CHARS else slug[:_SLUG_CHARS] + "-*"
    return glob.glob(os.path.join(glob.escape(home), "projects", folder, "*.jsonl"))


def find_transcript(conversation: Conversation) -> str:
    """Return the path of the conversation's transcript, or an empty string if there is none yet."""
    if not SESSION_ID.fullmatch(conversation.session_id or ""):
        return ""
    projects, name = os.path.join(conversation.home, "projects"), f"{conversation.session_id}.jsonl"
    if os.path.isfile(path := os.path.join(projects, _slug(conversation.cwd), name)):
        return path
    # The agent may have changed its folder since the conversation began.
    return next(glob.iglob(os.path.join(glob.escape(projects), "*", name)), "")
