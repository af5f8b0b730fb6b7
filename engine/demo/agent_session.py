"""A stand-in's conversation, written to its record and its screen. Its tools are Rostra's verbs."""

import os
import random
import shutil
import time
from typing import Any, Literal

import msgspec

from rostra.engine.backends import jsonl, standin
from rostra.engine.backends.values import Dialog, Reading
from rostra.engine.context import Context
from rostra.engine.demo import made_up_quota
from rostra.engine.demo.agent_screen import FRAME_SECONDS, AgentScreen
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.system import checkout
from rostra.engine.system.files import write_private

Receipt = dict[str, Any]


class Interrupted(Exception):
    pass


class AgentSession:
    def __init__(self, session_id: str, earlier: str) -> None:
        """`earlier` is the conversation to continue: its own, or its parent's for a fork."""
        self.id, self.name = session_id, os.environ.get("ROSTRA_MEMBER", "stand-in")
        self._home, self._token = os.environ[standin.HOME_VARIABLE], os.environ.pop("ROSTRA_TOKEN", None)
        self._record, self._status = standin.record_path(self._home, session_id), b""
        self.chance = random.Random(self.name)
        self.face = AgentScreen(self.name, checkout.locate(os.getcwd()).branch or "no branch")
        if earlier != session_id:
            shutil.copy(standin.record_path(self._home, earlier), self._record)
        records = [record for record, _ in jsonl.read_forward(self._record)]
        self.face.entries = [(each["kind"], each["text"]) for each in records if each["text"]]
        self._tokens: int = records[-1]["tokens"] if records else self.chance.randrange(6_000, 50_000)

    def show(self) -> None:
        """Write the status file that the backend reads, and redraw the screen."""
        face = self.face
        state: Literal["waiting", "busy", "idle"] = "waiting" if face.dialog else "busy" if face.doing else "idle"
        reading = Reading(
            state=state,
            reason="it asks for permission" if face.dialog else None,
            editor="draft" if face.draft else "empty",
            dialog=face.dialog,
            session_id=self.id,
        )
        if (status := msgspec.json.encode(standin.Status(reading, face.draft))) != self._status:
            self._status = status
            write_private(standin.status_path(self._home, os.getpid()), status.decode())
        face.footer = f"a script, no model · account {os.path.basename(self._home)} · {self._tokens / 1000:.1f}k tokens"
        face.draw()

    def note(self, kind: str, text: str = "") -> None:
        """Add an entry to the record and the screen, and spend some made-up quota."""
        self._tokens += self.chance.randrange(700, 2400)
        record = {
            "kind": kind,
            "text": text,
            "at": time.time(),
            "tokens": self._tokens,
            "quota": made_up_quota.spend_step(self._home),
        }
        with open(self._record, "ab") as file:
            file.write(msgspec.json.encode(record) + b"\n")
        self.face.entries += [(kind, text)] if text else []
        self.show()

    def say(self, text: str) -> None:
        self.note("answer", text)

    def work(self, doing: str, seconds: float) -> None:
        """Show a spinner for `seconds`. Raise `Interrupted` on Esc or Ctrl+C."""
        self.face.doing, end = doing, time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.show()
            if self.face.key(min(left, FRAME_SECONDS)) in ("\x1b", "\x03"):
                raise Interrupted

    def ask(self, question: str) -> bool:
        """Show a permission dialog, and return whether the user allowed it."""
        self.face.dialog = Dialog(question, ("Yes, go ahead", "No, find another way"))
        self.show()
        while (key := self.face.key(2)) not in ("1", "2", "\r", "\x1b"):
            self.show()
        self.face.dialog = None
        return key in ("1", "\r")

    def call(self, verb: str, **arguments: Any) -> Receipt:
        """Run a verb as this member, so that its role decides what it may do."""
        with Context(token=self._token) as ctx:
            return invoke(ctx, verb, arguments, execute=True).receipt

    def tool(self, verb: str, **arguments: Any) -> Receipt | None:
        """Run a verb and show the call on the screen. Return None if it was refused."""
        self.note("tool_call", f"rostra {verb}")
        receipt = self.call(verb, **arguments)
        refused = receipt["status"] == "blocked"
        self.note("error" if refused else "tool_result", receipt["message"])
        return None if refused else receipt
