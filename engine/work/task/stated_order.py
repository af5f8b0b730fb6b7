"""Reads the order that a checklist states in its titles and headings, as those of spec-kit and Kiro do."""

import re
from itertools import groupby
from typing import Any

Fields = dict[str, Any]
_SPEC_KIT = re.compile(r"(T\d{3,}[a-z]?)\b[:.]?\s+((?:\[(?:P|US\d+)\]\s*)*)(.+)")
_DEPENDS = re.compile(r"\s*\(depends on:?\s*(T\d[^()]*)\)", re.IGNORECASE)
_ID_OR_RANGE = re.compile(r"(T\d+[a-z]?)(?:\s*[-\u2013]\s*(T\d+[a-z]?))?")
_NUMBERED = re.compile(r"\d{1,3}(?:\.|(?:\.\d{1,3})+\.?)\s+(.+)")
_PHASE = re.compile(r"Phase \d", re.IGNORECASE)


def apply_stated_order(items: list[tuple[Fields, bool]]) -> None:
    """Take ids and numbers out of the titles, and add to each `after`. An item is its fields and its check mark."""
    every = [fields for fields, _ in items]
    if all(_SPEC_KIT.fullmatch(each["title"]) for each in every):
        steps = _read_spec_kit(every)
    elif any(each["after"] for each in every):
        return
    elif all(_NUMBERED.fullmatch(each["title"]) for each in every):
        for each in every:
            each["title"] = _NUMBERED.sub(r"\1", each["title"], count=1)
        steps = list(range(len(every)))
    elif all(_PHASE.match(each["group"] or "") for each in every):
        steps = [each["group"] for each in every]
    else:
        return
    before: list[str] = []
    unchecked = ((step, place) for place, step in enumerate(steps) if not items[place][1])
    for _, together in groupby(unchecked, key=lambda pair: pair[0]):
        places = [place for _, place in together]
        for place in places:
            every[place]["after"] = list(dict.fromkeys([*before, *every[place]["after"]]))
        before = [every[place].get("key") or str(place + 1) for place in places]


def _read_spec_kit(every: list[Fields]) -> list[Any]:
    """Return each task's step. Neighbours that are marked `[P]` under one heading share theirs."""
    steps: list[Any] = []
    for place, each in enumerate(every):
        found = _SPEC_KIT.fullmatch(each["title"])
        assert found
        each["title"] = found[3]
        each.setdefault("key", found[1])
        steps.append(("parallel", each["group"]) if "[P]" in found[2] else place)
    keys = [each["key"] for each in every]
    for each in every:
        for first, last in _ID_OR_RANGE.findall(" ".join(_DEPENDS.findall(each["title"]))):
            is_range = first in keys and last in keys
            each["after"] += keys[keys.index(first) : keys.index(last) + 1] if is_range else filter(None, (first, last))
        each["title"] = _DEPENDS.sub("", each["title"]).strip()
    return steps
