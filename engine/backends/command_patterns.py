"""Matches a shell command against rules such as `Bash(git commit:*)`, which several agents write alike."""

import re
from collections.abc import Iterable

_RULE = re.compile(r"(?:Bash|Shell|shell|ShellTool|run_shell_command)\((.*[^*\s].*)\)", re.DOTALL)


def find_matching_rule(rules: Iterable[object], command: str) -> str | None:
    """Return the first rule whose pattern begins the command. A rule for every command names none."""
    for rule in map(str, rules):
        if found := _RULE.fullmatch(rule):
            pattern = re.escape(re.sub(r"[: ]\*$", "", found[1].strip())).replace(r"\*", ".*")
            if re.fullmatch(f"{pattern}( .*)?", command):
                return rule
    return None
