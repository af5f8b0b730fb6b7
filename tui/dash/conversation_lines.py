"""Formats a conversation for reading: prompts as typed, answers as Markdown, and one line for each tool call."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from rostra.tui import styled_text
from rostra.tui.styled_text import Line

_ARGUMENT = re.compile(r'"(\w+)": ?(?:"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)|(\d+))')
"""A text or a number in JSON that may be cut off anywhere."""
_TELLING = ("command", "cmd", "pattern", "query", "url", "file_path", "filePath", "path", "description")


def describe_tool_call(text: str) -> tuple[str, str]:
    """Return a call's tool, and the argument that says most about it."""
    tool, _, rest = text.partition(" ")
    if rest.startswith("{"):
        values: dict[str, str] = {}
        for name, words, number in _ARGUMENT.findall(rest):
            with suppress(ValueError):
                values.setdefault(name, number or msgspec.json.decode(f'"{words}"'))
        rest = next((values[name] for name in _TELLING if name in values), " ".join(values.values()))
    return tool.removeprefix("mcp__").replace("__", " "), " ".join(rest.split())


def format_entry(entry: Mapping[str, Any], width: int) -> list[Line]:
    if entry["kind"] == "prompt":
        lines = styled_text.wrap(entry["text"], width - 2, "bold")
        return [[("▌ ", "accent"), *line] for line in lines]
    if entry["kind"] == "answer":
        from rostra.tui import markdown_lines

        return [[("  ", ""), *line] for line in markdown_lines.render(entry["text"], width - 3)]
    if entry["kind"] == "error":
        return [styled_text.clip([("  ✗ ", "bad"), (entry["text"], "bad")], width)]
    tool, argument = describe_tool_call(entry["text"])
    return [styled_text.clip([("  › ", "info"), (f"{tool} ", "info"), (argument, "muted")], width)]


def format_conversation(entries: Sequence[Mapping[str, Any]], width: int) -> list[Line]:
    """Format entries, with a blank line after each but within a row of tool calls."""
    lines: list[Line] = []
    for entry, after in zip(entries, [*entries[1:], None], strict=False):
        lines += format_entry(entry, width)
        if not (after and entry["kind"] == after["kind"] == "tool_call"):
            lines.append([])
    return lines
