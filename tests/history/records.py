"""Made-up conversations, in the rows that the real agents write."""

import json
import os
import time
from datetime import UTC, datetime

import msgspec

_ENCODER = msgspec.json.Encoder()


def new_id():
    digits = os.urandom(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def stamp(at):
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Transcript:
    """One of Claude Code's. Rows are kept until `save`, and each is a second later than the last."""

    def __init__(self, cwd=None, at=None, home="~/.claude"):
        self.id, self.cwd, self.at = new_id(), str(cwd or os.getcwd()), at or time.time() - 600
        self.began, self.rows = self.at, []
        self.path = os.path.join(os.path.expanduser(home), self.name())

    def name(self):
        return f"projects/{''.join(c if c.isalnum() else '-' for c in self.cwd)}/{self.id}.jsonl"

    def add(self, kind, **fields):
        self.at += 1
        common = {"userType": "external", "entrypoint": "cli", "version": "2.1.358", "gitBranch": "main"}
        ids = {"parentUuid": new_id(), "uuid": new_id(), "sessionId": self.id, "cwd": self.cwd}
        self.rows.append({"isSidechain": False, **fields, "type": kind, "timestamp": stamp(self.at), **ids, **common})
        return self

    def prompt(self, text):
        return self.add("user", message={"role": "user", "content": text}, promptSource="typed")

    def answer(self, text="ok", model="claude-sonnet-4-5", tokens=(1000, 100, 0, 0), block=None):
        """`tokens` are input, output, cache read and cache write."""
        names = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        usage = dict(zip(names, tokens, strict=True)) | {"service_tier": "standard", "speed": "standard"}
        usage["cache_creation"] = {"ephemeral_1h_input_tokens": 0, "ephemeral_5m_input_tokens": tokens[3]}
        content = [block or {"type": "text", "text": text}]
        message = {"id": f"msg_{new_id()}", "role": "assistant", "model": model, "content": content}
        return self.add("assistant", message=message | {"usage": usage}, requestedModel=model, madeBy="model")

    def tool(self, command, output, **options):
        self.answer(
            block={"type": "tool_use", "id": "toolu_1", "name": "Bash", "input": {"command": command}}, **options
        )
        result = {"role": "user", "content": [{"tool_use_id": "toolu_1", "type": "tool_result", "content": output}]}
        return self.add("user", message=result, toolUseResult={"stdout": output, "stderr": ""})

    def preamble(self, text):
        """What the agent records of its own instructions."""
        self.add("attachment", attachment={"type": "prompt_snapshot", "systemPrompt": [text]})
        self.rows.append({"type": "last-prompt", "lastPrompt": "", "sessionId": self.id})
        return self

    def ends(self, usd, tokens, model="claude-sonnet-4-5"):
        """The total that the agent writes as it ends."""
        names = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
        used = {model: dict(zip(names, tokens, strict=True)) | {"costUSD": usd}}
        self.rows.append(
            {"type": "cost-state", "totalCostUSD": usd, "startTime": int(self.began * 1000), "modelUsage": used}
        )
        return self

    def fork(self):
        child = Transcript(self.cwd, self.at + 100)
        child.began = self.began
        with open(self.path) as file:
            rows = [row for row in map(json.loads, file) if "message" in row]
        child.rows = [{"requestSessionId": self.id} | row | {"sessionId": child.id} for row in rows]
        return child

    def save(self):
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        with open(self.path, "ab") as file:
            file.write(_ENCODER.encode_lines(self.rows))
        self.rows = []
        return self


class Rollout(Transcript):
    """One of Codex's."""

    def __init__(self, cwd=None, at=None, home="~/.codex"):
        super().__init__(cwd, at, home)
        self.add("session_meta", session_id=self.id, id=self.id, cwd=self.cwd, source="cli", cli_version="0.177.3")

    def name(self):
        return time.strftime(f"sessions/%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S-{self.id}.jsonl", time.localtime(self.at))

    def add(self, kind, **payload):
        self.at += 1
        self.rows.append({"timestamp": stamp(self.at), "ordinal": len(self.rows), "type": kind, "payload": payload})
        return self

    def item(self, **item):
        return self.add("event_msg", type="item_completed", thread_id=self.id, turn_id=new_id(), item=item)

    def prompt(self, text):
        self.add("response_item", type="message", role="user", content=[{"type": "input_text", "text": text}])
        return self.item(type="UserMessage", content=[{"type": "text", "text": text}])

    def answer(self, text="ok", **options):
        self.item(type="AgentMessage", content=[{"type": "Text", "text": text}])
        self.add("response_item", type="message", role="assistant", content=[{"type": "output_text", "text": text}])
        return self.usage(**options)

    def usage(self, model="gpt-5", tokens=(1000, 100, 0, 0)):
        plain, output, read, _ = tokens
        used = {"input_tokens": plain + read, "cached_input_tokens": read, "output_tokens": output}
        used |= {"cache_write_input_tokens": 0, "reasoning_output_tokens": 0, "total_tokens": sum(tokens)}
        ids = {"thread_id": self.id, "session_id": self.id, "response_id": f"resp_{new_id()}"}
        self.add("token_usage_record", **ids, model=model, usage=used, turn_token_usage=used, thread_token_usage=used)
        return self.add("event_msg", type="token_count", info={"total_token_usage": used, "last_token_usage": used})

    def tool(self, command, output, **options):
        self.add("response_item", type="function_call", name="exec_command", arguments=json.dumps({"cmd": command}))
        self.item(type="CommandExecution", command=["bash", "-c", command], aggregated_output=output)
        self.add("response_item", type="function_call_output", output=output)
        return self.usage(**options)

    def preamble(self, text):
        return self.add(
            "response_item", type="message", role="developer", content=[{"type": "input_text", "text": text}]
        )
