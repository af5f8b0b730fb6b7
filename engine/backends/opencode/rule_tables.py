"""Combining opencode's permission rules, of which the last that matches wins, so that no denial is lost."""

import re
from collections.abc import Sequence
from typing import Any

Rule = tuple[str, str, str]
"""A pattern for the tool, a pattern for its argument, and the action."""
Table = list[tuple[str, str]]
"""One tool's patterns and actions, in order."""

_TIGHTEST_FIRST = ("deny", "ask", "allow")


def list_rules(permission: Any) -> list[Rule]:
    """Flatten a `permission` setting. opencode prints `***` for an action whose key looks secret; that is a denial."""
    tools = permission if isinstance(permission, dict) else {"*": permission} if permission else {}
    return [
        (tool, pattern, action if action in _TIGHTEST_FIRST else "deny")
        for tool, value in tools.items()
        for pattern, action in (value if isinstance(value, dict) else {"*": value}).items()
    ]


def matches(text: str, pattern: str) -> bool:
    """Match as opencode does, where a closing ` *` also matches nothing."""
    head, tail = (pattern[:-2], "( .*)?") if pattern.endswith(" *") else (pattern, "")
    return bool(re.fullmatch(re.escape(head).replace(r"\*", ".*").replace(r"\?", ".") + tail, text, re.DOTALL))


def tighten_rules(ours: list[Rule], theirs: Sequence[list[Rule]]) -> dict[str, dict[str, str]]:
    """Return a `permission` setting that allows only what our rules and each list of the user's allow."""
    tools = dict.fromkeys(rule[0] for rules in (ours, *theirs) for rule in rules)
    combined = {}
    for tool in sorted(tools, key=lambda tool: (tool != "*", not re.search(r"[*?]", tool))):
        table = _select_table(ours, tool)
        for other in dict.fromkeys(tuple(_select_table(rules, tool)) for rules in theirs):
            table = _drop_overridden(_tighten_table(table, list(other)))
        # opencode merges settings key by key, and a key keeps its first place. `bash *` matches only the tool `bash`,
        # but is a key that no other file has, so these rules come last.
        combined[f"{tool} *"] = dict(table)
    return combined


def _select_table(rules: list[Rule], tool: str) -> Table:
    return _drop_overridden([(pattern, action) for key, pattern, action in rules if matches(tool, key)])


def _drop_overridden(table: Table) -> Table:
    """Leave out each rule that is followed by one with the same pattern, or by one for every use."""
    return [rule for at, rule in enumerate(table) if all(later not in (rule[0], "*") for later, _ in table[at + 1 :])]


def _tighten_table(ours: Table, theirs: Table) -> Table:
    rank = _TIGHTEST_FIRST.index
    has_base = bool(ours) and ours[0][0] == "*"
    base = ours[0][1] if has_base else "allow"
    table = ours[:has_base] + [(pattern, min(action, base, key=rank)) for pattern, action in theirs]
    for pattern, action in ours[has_base:]:
        # Two patterns cannot be intersected, so after an exception of ours their stricter rules are said again.
        table += [(pattern, action), *((each, "deny") for each, other in theirs if rank(other) < rank(action))]
    return table
