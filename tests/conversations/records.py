"""Made-up records in the vendors' formats, and an ended member to own each."""

import json
import os
import time
import uuid

from rostra.engine.context import Context
from rostra.engine.lifecycle import launch

AT = "2026-01-02T03:04:05.000Z"


def line(backend, kind, text):
    """A `prompt` or an `answer`."""
    content = [{"type": "text", "text": text}]
    if backend == "claude":
        role = "user" if kind == "prompt" else "assistant"
        record = {"type": role, "message": {"role": role, "model": "m", "content": content}}
    else:
        item = {"type": "UserMessage" if kind == "prompt" else "AgentMessage", "content": content}
        record = {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}
    return json.dumps({"timestamp": AT, **record}) + "\n"


def new_record(backend):
    """Its id and its path."""
    key = str(uuid.uuid4())
    if backend == "claude":
        path, head = f"~/.claude/projects/elsewhere/{key}.jsonl", {"type": "mode"}
    else:
        path = f"~/.codex/sessions/2026/01/02/rollout-2026-01-02T03-04-05-{key}.jsonl"
        head = {"timestamp": AT, "type": "session_meta", "payload": {"id": key, "cwd": os.getcwd(), "source": "cli"}}
    os.makedirs(os.path.dirname(path := os.path.expanduser(path)), exist_ok=True)
    append(path, json.dumps(head) + "\n")
    return key, path


def append(path, *lines):
    with open(path, "a") as file:
        file.writelines(lines)


def ended_member(name, backend, **fields):
    with Context() as ctx:
        ctx.begin_executing()
        member = launch.new_member(ctx, name=name, backend=backend, cwd=ctx.cwd, project=ctx.project, **fields)
        member.state, member.state_since, member.stopped = "exited", time.time(), True
        launch.store_member(ctx, member)
    return member
