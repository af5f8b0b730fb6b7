"""Reads an agent's request to the scripted model, and what its directives ask for."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
REMINDERS = re.compile(r"\A(<system.reminder>.*?</system.reminder>\s*)+", re.DOTALL)


@dataclass
class Turn:
    """One request, reduced to what the four wire formats have in common."""

    backend: str
    prompts: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    side: bool = False  # a title, suggestion or compaction request
    listed: set[str] = field(default_factory=set)
    directed: str | None = None

    def add_prompt(self, text: str) -> None:
        self.prompts.append(text)
        self.results.clear()

    @property
    def prompt(self) -> str:
        return "" if self.side or not self.prompts else self.prompts[-1]

    @property
    def script(self) -> str:
        return self.prompt if self.directed is None else self.directed

    def number(self, name: str, default: int = 0) -> int:
        found = re.search(rf"LAB:{name}=(\d+)", self.script)
        return int(found[1]) if found else default

    def next_call(self) -> tuple[Json, Json] | None:
        return None if self.unlisted() else self.scripted_call()

    def unlisted(self) -> str | None:
        """The tool that the script wants next, if the request does not offer it."""
        call = self.scripted_call()
        name = call and call[0].get("namespace", "") + call[0]["name"]
        offered = call and {name, call[0].get("namespace")} & self.listed
        return None if offered or "LAB:insist" in self.script else name

    def scripted_call(self) -> tuple[Json, Json] | None:
        steps = re.findall(r"LAB:(run|ask|tool|own|background)=(.*)", self.script)
        if len(self.results) >= len(steps):
            return None
        kind, rest = steps[len(self.results)]
        if kind == "own":
            name, _, arguments = rest.partition(" ")
            return {"name": name}, json.loads(arguments)
        if kind == "tool":
            target, _, arguments = rest.partition(" ")
            server, _, name = target.partition(".")
            tool = {
                "claude": {"name": f"mcp__{server}__{name}"},
                "codex": {"name": name, "namespace": f"mcp__{server}"},
                "opencode": {"name": f"{server}_{name}"},
                "gemini": {"name": f"mcp_{server}_{name}"},
                "copilot": {"name": f"{server}-{name}"},
                "pi": {"name": f"mcp__{server}__{name}"},
                "qwen": {"name": f"mcp__{server}__{name}"},
            }[self.backend]
            return tool, json.JSONDecoder().raw_decode(arguments or "{}")[0]
        if self.backend == "codex":
            leave = {"sandbox_permissions": "require_escalated", "justification": "May I?"}
            return {"name": "exec_command"}, {"cmd": rest, **(leave if kind == "ask" else {})}
        name = {"claude": "Bash", "gemini": "run_shell_command", "qwen": "run_shell_command"}.get(self.backend, "bash")
        behind = {"run_in_background": True} if (kind, self.backend) == ("background", "claude") else {}
        return {"name": name}, {"command": rest, "description": "scripted", **behind}


def listed_tools(body: Json) -> set[str]:
    """Codex declares its shell in the description of its tool `exec`, and of an MCP server names only the namespace."""
    names = tool_names(body.get("tools") or [])
    for item in body.get("input", []):
        if item.get("role") == "developer":
            names |= tool_names(item.get("tools", []))
            names.update(re.findall(r"^- (mcp__\w+)", joined(item.get("content")), re.MULTILINE))
    return names


def tool_names(tools: list[Json], namespace: str = "") -> set[str]:
    names = set()
    for tool in tools:
        name = tool.get("name") or tool.get("function", {}).get("name") or ""
        names |= tool_names(tool["tools"], name) if "tools" in tool else {namespace + name}
        names.update(each["name"] for each in tool.get("functionDeclarations", []))
        names.update(re.findall(r"declare const tools: \{ (\w+)\(", tool.get("description") or ""))
    return names


def parts(content: Any) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def joined(content: Any) -> str:
    return "".join(part.get("text", "") for part in parts(content))


def read_claude(body: Json) -> Turn:
    turn = Turn("claude")
    for message in body["messages"]:
        for part in parts(message["content"]) if message["role"] == "user" else []:
            if part["type"] == "tool_result":
                turn.results.append(joined(part.get("content")))
            elif part["type"] == "text" and not part["text"].startswith(("<system-reminder>", "[Image: source: ")):
                turn.add_prompt(part["text"])
    turn.side = not body.get("tools") or "SUGGESTION MODE" in turn.script
    return turn


def read_codex(body: Json) -> Turn:
    turn = Turn("codex", side=bool((body.get("text") or {}).get("format")))
    for item in body["input"]:
        if item.get("role") == "user":
            turn.add_prompt(re.sub(r"^(<image name=.*?</image>)+", "", joined(item["content"])))
        elif item.get("type", "").endswith("call_output"):
            turn.results.append(joined(item["output"]))
    return turn


def read_opencode(body: Json) -> Turn:
    turn = Turn("opencode", side=not body.get("tools"))
    for message in body["messages"]:
        if message["role"] == "user":
            turn.add_prompt(parts(message["content"])[0].get("text", ""))
        elif message["role"] == "tool":
            turn.results.append(joined(message["content"]))
    return turn


def read_chat(backend: str, body: Json) -> Turn:
    """Copilot, pi and Qwen Code share opencode's wire format, and are told apart by their base URL."""
    turn = Turn(backend)
    for message in body["messages"]:
        texts = (REMINDERS.sub("", part.get("text", "")) for part in parts(message.get("content")))
        own = [{"text": text} for text in texts if text]
        if message["role"] == "user" and own:
            # After a turn that failed, Qwen Code makes the next prompt a further part of the same message.
            files = next((at for at, part in enumerate(own) if part.get("text", "").startswith("\n--- Content")), None)
            for part in own[:files] if backend == "qwen" else [{"text": joined(own)}]:
                turn.add_prompt(re.sub(r"^<current_datetime>.*\n\n", "", part.get("text", "")))
        elif message["role"] == "tool":
            turn.results.append(joined(message["content"]))
    turn.side = not body.get("tools") or "SUGGESTION MODE" in turn.script or turn.script.startswith("Managed memory")
    return turn


def read_gemini(body: Json) -> Turn:
    turn = Turn("gemini", side=not body.get("tools"))
    for message in (each for each in body["contents"] if each["role"] == "user"):
        turn.results += [
            json.dumps(part["functionResponse"]) for part in message["parts"] if "functionResponse" in part
        ]
        # After a turn that failed, the next prompt is a further part of the same message.
        for part in message["parts"]:
            if part.get("text", "").startswith("\n--- Content from referenced"):
                break
            if "text" in part and not part["text"].startswith("<session_context>"):
                turn.add_prompt(part["text"])
    return turn


def list_images(body: Json) -> list[str]:
    """The base64 data of the images in the user's last message."""
    last = [each for each in body.get("messages") or body.get("input", []) if each.get("role") == "user"][-1:]
    return re.findall(r'(?:"data": "|;base64,)([^"]+)', json.dumps(last))


def read_effort(body: Json) -> str | None:
    return body.get("reasoning_effort") or (body.get("reasoning") or body.get("output_config") or {}).get("effort")
