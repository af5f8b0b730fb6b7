"""Finding in a transcript the calls that a permission profile made Claude Code refuse."""

from rostra.engine.backends.claude import transcript
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Refusal

Calls = dict[str, tuple[str, str]]
"""The tool of each call that has no result yet, and the rule that would allow it."""


def follow_calls(record: Record, calls: Calls) -> Refusal | None:
    """Note the record's calls in `calls` and take out those that it answers. Return the refusal that it holds."""
    refusal = None
    for block in dig(record, "message", "content", kind=list) or []:
        if dig(block, "type", kind=str) == "tool_use":
            tool, path = str(block.get("name")), dig(block, "input", "file_path", kind=str)
            calls[str(block.get("id"))] = tool, f"{'Read' if tool == 'Read' else 'Edit'}(/{path})" if path else tool
        elif call := calls.pop(dig(block, "tool_use_id", kind=str), None):
            remedies = {
                "mode:dontAsk": f'To allow it, add "{call[1]}" to `permissions.allow` in your Claude Code settings.',
                "rule:flagSettings": "It is on a deny list. `--permissions own` has only the denials of your own.",
            }
            if remedy := remedies.get(dig(record, "permissionDecision", "reasonCode", kind=str)):
                refusal = Refusal(call[0], remedy, transcript.time_of(record) or 0)
    return refusal
