"""What a description cannot say of Gemini CLI: whether it has left the conversation in which it was started."""

import os
import re
from contextlib import suppress

import msgspec

from rostra.engine.backends.base import Sight
from rostra.engine.backends.described import rows
from rostra.engine.backends.described.agent import Described

_LEAVING = re.compile(r"/(clear|new|resume|chat)\b")


class Gemini(Described):
    def may_have_left(self, sight: Sight, session_id: str) -> bool:
        """Look for a command that changes the conversation in the log of what was typed."""
        assert self.records
        record = self.records.files.find(msgspec.structs.replace(sight.conversation, session_id=session_id))
        if not record:
            return super().may_have_left(sight, session_id)
        with suppress(OSError, ValueError), open(os.path.join(os.path.dirname(record), "../logs.json"), "rb") as file:
            return os.fstat(file.fileno()).st_mtime > sight.process.created_at and any(
                entry.get("sessionId") == session_id
                and _LEAVING.match(str(entry.get("message")))
                and (rows.read_time(entry, self.settings.record) or 0) > sight.process.created_at
                for entry in msgspec.json.decode(file.read(), type=list[dict[str, object]])
            )
        return True
