"""The backend for the demo's stand-in agent, `engine.demo.agent`.

Like a real agent, it has a home, a record and a login.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec

from rostra.engine.backends import jsonl
from rostra.engine.backends.base import ARGUMENT_BYTES, Backend, Logins, Records, Sight
from rostra.engine.backends.values import ENTRY_CHARS, Command, Conversation, Entry, Launch, Page, Quota, Reading, Turn
from rostra.engine.backends.values import Usage as Used

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process

MODULE = "rostra.engine.demo.agent"
HOME_VARIABLE = "STANDIN_HOME"
CONTEXT_TOKENS = 200_000


class Status(msgspec.Struct, frozen=True):
    """The state and draft that a running stand-in reports."""

    reading: Reading
    draft: str


def status_path(home: str, pid: int) -> str:
    return os.path.join(home, f"{pid}.status")


def record_path(home: str, session_id: str | None) -> str:
    return os.path.join(home, f"{session_id}.jsonl")


def _path(conversation: Conversation) -> str:
    return record_path(conversation.home, conversation.session_id)


def _entries(record: jsonl.Record) -> Iterator[Entry]:
    if record.get("text"):
        yield Entry(kind=record["kind"], text=record["text"][:ENTRY_CHARS], at=record["at"])


class StandinRecords(Records):
    def exists(self, conversation: Conversation) -> bool:
        return os.path.exists(_path(conversation))

    def mark(self, conversation: Conversation) -> str:
        return str(jsonl.file_size(_path(conversation)))

    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        session_id, found, ours = conversation.session_id or "", list[Turn](), False
        for record, end in jsonl.read_forward(_path(conversation), int(mark)):
            if record.get("kind") == "prompt":
                if ours := record["text"] == text:
                    found.append(
                        Turn(session_id=session_id, id=f"{session_id}:{end}", outcome="submitted", ended=False)
                    )
            elif ours:
                ours = record.get("kind") != "end"
                found[-1] = msgspec.structs.replace(found[-1], outcome="answered", ended=not ours)
        return found

    def page(self, conversation: Conversation, after: str | None, chars: int) -> Page:
        return jsonl.read_page(_path(conversation), after, chars, _entries)

    def tail(self, conversation: Conversation, chars: int) -> Page:
        return jsonl.read_tail(_path(conversation), chars, _entries)

    def usage(self, conversation: Conversation, before: Used | None) -> Used:
        for record, end in jsonl.read_backward(_path(conversation)):
            tokens, quota = record["tokens"], msgspec.convert(record["quota"], Quota)
            context_pct = round(min(99, 100 * tokens / CONTEXT_TOKENS), 1)
            return Used(tokens=tokens, context_pct=context_pct, quota=quota, cursor=str(end))
        return Used()


class StandinLogins(Logins):
    login_argv = ("true",)

    def env(self, home: str) -> dict[str, str]:
        return {HOME_VARIABLE: home}

    def logged_in(self, home: str, env: Mapping[str, str]) -> bool:
        return os.path.isdir(home)

    def trusts(self, home: str, cwd: str, repository: str, env: Mapping[str, str]) -> bool:
        return True

    def copy_conversation(self, conversation: Conversation, home: str) -> None:
        shutil.copy(_path(conversation), home)


def _read_status(sight: Sight) -> Status | None:
    with suppress(FileNotFoundError), open(status_path(sight.conversation.home, sight.process.pid), "rb") as file:
        return msgspec.json.decode(file.read(), type=Status)
    return None


class Standin(Backend):
    name = "standin"
    program = sys.executable
    enforcement = "its script"
    records = StandinRecords()
    logins = StandinLogins()

    def home(self, env: Mapping[str, str]) -> str:
        return env[HOME_VARIABLE]

    def command(self, launch: Launch) -> Command:
        session_id = launch.resume if launch.resume and not launch.fork else secrets.token_hex(8)
        prompt = launch.prompt if launch.prompt and len(launch.prompt.encode()) <= ARGUMENT_BYTES else None
        argv = [self.program, "-P", "-m", MODULE, session_id, launch.resume or session_id, prompt or ""]
        return Command(argv=argv, session_id=session_id, carries_prompt=prompt is not None)

    def recognises(self, process: "Process") -> bool:
        return process.argv[3:4] == [MODULE]

    def look(self, sight: Sight) -> Reading:
        return status.reading if (status := _read_status(sight)) else Reading(state="starting")

    def holds(self, sight: Sight, text: str) -> bool:
        return bool((status := _read_status(sight)) and status.reading.state == "idle" and status.draft == text)


backend = Standin()
