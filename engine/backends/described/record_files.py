"""Find a described agent's record files, and tell whose conversation each one is."""

import glob
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import msgspec

from rostra.engine.backends import jsonl
from rostra.engine.backends.custom_settings import RecordFiles
from rostra.engine.backends.described import rows
from rostra.engine.backends.described.launching import fill
from rostra.engine.backends.values import Conversation
from rostra.engine.system.processes import Process

_HEADER_ROWS = 10
_SESSION_ID = re.compile(r"\w[\w.-]{0,199}")
"""An id ends up among a program's arguments, so it must not look like an option."""
_PARTS = {"*": "[^/]*", "{id}": "(?P<id>[^/]+?)", "{id8}": "[^/]{8}", "{pid}": r"(?P<pid>\d{1,9})"}
_CLOCK_SLACK = 2
_LOG_BYTES = 1 << 20


class Header(NamedTuple):
    """What a record file says of itself."""

    path: str
    session_id: str
    cwd: str | None


class Files:
    def __init__(self, record: RecordFiles) -> None:
        self._record, self._pattern = record, record.files or ""

    def list_paths(self, home: str, session_id: str | None = None) -> list[str]:
        """List the files whose names fit one conversation, or any."""
        whole, short = (glob.escape(session_id), glob.escape(session_id[:8])) if session_id else ("*", "*")
        return glob.glob(os.path.join(glob.escape(home), fill(self._pattern, id=whole, id8=short)))

    def list_subagent_paths(self, home: str, session_id: str | None = None) -> list[str]:
        pattern = fill(self._record.subagent_files or "", id=glob.escape(session_id) if session_id else "*")
        return glob.glob(os.path.join(glob.escape(home), pattern)) if pattern else []

    def find_parent(self, path: str) -> str | None:
        """Return the conversation whose subagent wrote a file, or None if it is no subagent's."""
        return _parse_path(self._record.subagent_files, path).get("id") if self._record.subagent_files else None

    def read_header(self, path: str) -> Header | None:
        named = _parse_path(self._pattern, path)
        session_id, cwd = "" if self._record.session else named.get("id", ""), ""
        for row, _ in islice(jsonl.read_forward(path), _HEADER_ROWS):
            session_id = session_id or rows.read_text(row, self._record.session)
            cwd = cwd or rows.read_text(row, self._record.folder)
            if session_id and (cwd or not self._record.folder):
                break
        if self._record.folder_file:
            cwd = _read_small(os.path.join(os.path.dirname(path), self._record.folder_file)).strip()
        usable = cwd if os.path.isabs(cwd) and "\0" not in cwd else None
        return Header(path, session_id, usable) if _SESSION_ID.fullmatch(session_id) else None

    def find(self, conversation: Conversation) -> str:
        """Return the conversation's file, or an empty path. Of several, it is the last written that has a prompt."""
        if not conversation.session_id:
            return ""
        headers = map(self.read_header, self.list_paths(conversation.home, conversation.session_id))
        paths = [each.path for each in headers if each and each.session_id == conversation.session_id]
        if len(paths) > 1:
            paths.sort(key=lambda path: (self.has_prompt(path), changed_at(path)))
        return paths[-1] if paths else ""

    def has_prompt(self, path: str) -> bool:
        return any(rows.matches(row, self._record.prompt.when) for row, _ in jsonl.read_forward(path))

    def list_changed(self, conversation: Conversation, since: float) -> list[Header]:
        """List the records of the conversation's folder that were written to since a time."""
        paths = (path for path in self.list_paths(conversation.home) if changed_at(path) >= since - _CLOCK_SLACK)
        here = os.path.realpath(conversation.cwd)
        return [each for each in map(self.read_header, paths) if each and os.path.realpath(each.cwd or "/") == here]

    def list_open(self, conversation: Conversation, agent: Process | None = None) -> Iterator[tuple["Process", str]]:
        """Yield each running process with the conversation that the agent's own files say it has open."""
        live = self._record.live or ""
        root, pattern = conversation.home, live
        if live.startswith("{folder}/"):
            root, pattern = conversation.folder or "", live.removeprefix("{folder}/")
        if not (root and pattern):
            return
        for path in _glob_once_a_second(
            os.path.join(glob.escape(root), fill(pattern, id="*", pid="*")), int(time.time())
        ):
            named = _parse_path(pattern, path)
            process = Process(int(named.get("pid", 0)))
            if agent and agent.pid in (each.pid for each in (process, *process.ancestors())):
                process.noted_start = agent.created_at + agent.age - process.age
            # A file that is older than the process was left by another with the same pid.
            if process.pid and process.running() and process.created_at <= changed_at(path) + _CLOCK_SLACK:
                session_id = named.get("id") or _read_field(path, self._record.live_session)
                if _SESSION_ID.fullmatch(session_id):
                    yield process, session_id

    def find_open_session(self, conversation: Conversation, agent: Process) -> str | None:
        """Return the one conversation that the agent or a child of it has open."""
        found = {
            session_id
            for process, session_id in self.list_open(conversation, agent)
            if agent.pid in (each.pid for each in (process, *process.ancestors()))
        }
        if len(found) != 1:
            # It may keep an earlier conversation open in the background.
            logged = set(self._list_logged_sessions(conversation.home, agent))
            found = found & logged if found else logged
        return found.pop() if len(found) == 1 else None

    def _list_logged_sessions(self, home: str, agent: Process) -> Iterator[str]:
        """Yield the conversation that the agent, and each child of it, last opened according to its log."""
        pattern, words = self._record.log, self._record.log_opened
        if not (pattern and words):
            return
        for path in _glob_once_a_second(os.path.join(glob.escape(home), fill(pattern, pid="*")), int(time.time())):
            if changed_at(path) + _CLOCK_SLACK < agent.created_at:
                continue
            process = Process(int(_parse_path(pattern, path).get("pid", 0)))
            if (
                process.pid
                and process.running()
                and agent.pid in (each.pid for each in (process, *process.ancestors()))
            ):
                _, opened, rest = _read_end(path).rpartition(words)
                if opened and "\n" in rest and (found := _SESSION_ID.match(rest)):
                    yield found[0]


@lru_cache(maxsize=32)
def _glob_once_a_second(pattern: str, second: int) -> list[str]:
    return glob.glob(pattern)


def _parse_path(pattern: str, path: str) -> dict[str, str]:
    """Return what stands for `{id}` and `{pid}` in a path that fits the pattern."""
    expression, seen = "", set()
    for part in re.split(r"(\*|\{id8?\}|\{pid\})", pattern):
        repeated = part in seen and part in ("{id}", "{pid}")
        expression += f"(?P={part[1:-1]})" if repeated else _PARTS.get(part) or re.escape(part)
        seen.add(part)
    found = re.search(f"/{expression}$", path)
    return found.groupdict() if found else {}


def changed_at(path: str) -> float:
    with suppress(OSError):
        return os.path.getmtime(path)
    return 0


def _read_small(path: str) -> str:
    with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read(65536)
    return ""


def _read_end(path: str) -> str:
    with suppress(OSError), open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - _LOG_BYTES))
        return file.read().decode(errors="replace")
    return ""


def _read_field(path: str, field: str | None) -> str:
    with suppress(ValueError, RecursionError):
        return rows.read_text(msgspec.json.decode(_read_small(path), type=dict), field)
    return ""
