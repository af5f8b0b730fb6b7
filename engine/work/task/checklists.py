"""Reads a Markdown checklist as a plan: each unchecked item is a task, and the heading above it is its group."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from rostra.engine.errors import Usage
from rostra.engine.work.task import stated_order
from rostra.engine.work.task.tasks import MOST_PRIORITY

TITLE_CHARS = 200
# Kiro marks a task that is under way with `-`, a queued one with `~`, and an optional one with a `*` after its box.
_BOX = re.compile(r"\[\s*(?:([xX\u2713\u2714])|[~-])?\s*\](?![(\[])(?:\\?\*(?=\s))?\s*")
# Markdown needs a space after the bullet, and a bullet before the box. People leave out either.
_LOOSE_ITEM = re.compile(r"^([ \t]*)(?:[-*+\u2022][^\S\n]*)?(?=\[[^\S\n]?[xX]?\](?![(\[:]))", re.MULTILINE)
_NAMES = "key|after|backend|model|preset|priority|project"
_NOTE = re.compile(rf"\s*\(((?:{_NAMES})\s*:[^()]*)\)\s*$", re.IGNORECASE)


class Item(NamedTuple):
    done: bool
    line: int
    fields: dict[str, Any]


class Checklist(NamedTuple):
    goal: str
    """The text before the first item, without the headings of groups."""
    items: list[Item]
    left_out: list[int]
    """The first line of each piece of text that is in neither the goal nor an item."""


def _parse_lines(lines: list[str]) -> SyntaxTreeNode:
    return SyntaxTreeNode(MarkdownIt().parse(_LOOSE_ITEM.sub(r"\1- ", "\n".join(lines))))


def parse_checklist(text: str) -> Checklist:
    """Return the checklist's items. Fenced code and comments hold none, but mere indentation is not code."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    for node in _parse_lines(lines).children:
        if node.type == "code_block" and node.map and _BOX.search(node.content.partition("\n")[0][:20]):
            lines[slice(*node.map)] = textwrap.dedent("\n".join(lines[slice(*node.map)])).split("\n")
    root = _parse_lines(lines)
    items, intro, group = list[Item](), list[str](), None
    left_out = list[int]()
    for node in root.children:
        if node.type == "heading":
            group = " ".join(node.children[0].content.split())[:TITLE_CHARS] or None
            if node.tag == "h1" and not items and not intro:
                intro, group = [group or ""], None
        elif found := list(_find_items(node, lines, group)):
            items += found
            left_out += _find_left_out(node, {item.line for item in found})
        elif node.map and node.type not in ("hr", "html_block"):
            if items:
                left_out.append(node.map[0] + 1)
            else:
                intro.append("\n".join(lines[slice(*node.map)]).strip())
    return Checklist("\n\n".join(intro).strip(), items, left_out)


def _find_left_out(node: SyntaxTreeNode, item_lines: set[int]) -> Iterator[int]:
    """Yield the lines of the list items under a node that have no box, and none under them."""
    if node.type == "list_item" and node.map:
        if node.map[0] + 1 in item_lines:
            return
        if not any(node.map[0] < line <= node.map[1] for line in item_lines):
            yield node.map[0] + 1
            return
    for child in node.children:
        yield from _find_left_out(child, item_lines)


def _find_items(node: SyntaxTreeNode, lines: list[str], group: str | None) -> Iterator[Item]:
    """Yield the items under a node. What is nested in an unchecked item is that task's description."""
    first = node.children[0] if node.type == "list_item" and node.children else None
    words = first.children[0].content if first and first.type in ("paragraph", "heading") else ""
    if node.map and (box := _BOX.match(words)):
        title = " ".join(words[box.end() :].partition("\n")[0].split())
        below = textwrap.dedent("\n".join(lines[node.map[0] + 1 : node.map[1]])).strip()
        done = bool(box[1]) or bool(re.fullmatch("~~.+~~", title))
        if title or below:
            yield Item(done, node.map[0] + 1, {"group": group, **_read_fields(title, below)})
        if not done:
            return
    elif words:
        group = " ".join(words.split()).strip("*_:")[:TITLE_CHARS] or group
    for child in node.children:
        yield from _find_items(child, lines, group)


def _read_fields(title: str, description: str) -> dict[str, Any]:
    """Split a closing note such as `(key: api, after: schema, 2)` off a title."""
    fields: dict[str, Any] = {}
    while note := _NOTE.search(title):
        _, *parts = re.split(rf"\b({_NAMES})\s*:", note[1], flags=re.IGNORECASE)
        fields |= {name.lower(): value.strip(" ,;`") for name, value in zip(parts[::2], parts[1::2], strict=True)}
        title = title[: note.start()]
    if len(title) > TITLE_CHARS:
        title, description = title[: TITLE_CHARS - 1] + "…", f"{title}\n{description}".strip()
    after = re.findall(r"[^\s,;#`]+", fields.get("after", ""))
    return fields | {"title": title, "description": description, "after": after}


def _parse_priority(item: Item) -> int:
    text = str(item.fields.get("priority", 0))
    if not re.fullmatch("[+-]?[0-9]{1,4}", text) or abs(int(text)) > MOST_PRIORITY:
        message = f"Line {item.line}: a priority is a whole number from -{MOST_PRIORITY} to {MOST_PRIORITY}."
        raise Usage("invalid_plan", message)
    return int(text)


def list_open_tasks(items: list[Item]) -> list[dict[str, Any]]:
    """Return the fields of the unchecked items. A number in `after` is an item's position, counting checked ones."""
    stated_order.apply_stated_order([(item.fields, item.done) for item in items])
    places = {str(place): item for place, item in enumerate(items, 1)}
    named = places | {item.fields["key"]: item for item in items if item.fields.get("key")}
    for item in items:
        if not item.done and (beyond := [ref for ref in item.fields["after"] if ref.isdecimal() and ref not in named]):
            raise Usage("invalid_plan", f"Line {item.line} waits for item {beyond[0]}, but there are {len(items)}.")
        item.fields["after"] = [
            named[ref].fields.setdefault("key", ref) if ref in named else ref
            for ref in item.fields["after"]
            if ref not in named or not named[ref].done
        ]
    return [item.fields | {"line": item.line, "priority": _parse_priority(item)} for item in items if not item.done]
