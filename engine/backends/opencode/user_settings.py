"""Keeps the user's opencode denials in force. An agent's rules come after the user's, so a profile's would win.

opencode is asked for its merged settings, because they may also come from a server, a plugin or a device profile.
"""

import difflib
import json
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import Counterpart, find_counterpart, list_folders_down_to
from rostra.engine.backends.opencode import rule_tables
from rostra.engine.backends.opencode.rule_tables import Rule
from rostra.engine.errors import Unavailable, Usage
from rostra.engine.system.programs import ask_program
from rostra.engine.system.redaction import redact
from rostra.engine.system.screen import Screen

QUERY_SECONDS = 180
QUERY_TRIES = 3
"""Of several opencodes that start together, all but one may fail while that one creates or upgrades the database."""
_PROJECT_FILES = ("opencode.json", "opencode.jsonc", ".opencode")
_ENV_FILES: list[Rule] = [("read", "*.env", "deny"), ("read", "*.env.*", "deny"), ("read", "*.env.example", "allow")]
"""By default opencode asks before it reads these, and refuses where it can ask no one."""


def query_settings(env: Mapping[str, str], cwd: str) -> Record:
    """Return the settings that plain opencode would have in that folder. It hides the secrets in them."""
    for _ in range(QUERY_TRIES):
        answer = ask_program(["opencode", "debug", "config"], {**env, "PWD": cwd}, cwd, QUERY_SECONDS)
        if answer.exit_code == 0:
            break
    try:
        # A plugin may print something first.
        settings: Record = json.JSONDecoder().raw_decode(answer.output, answer.output.rfind("\n{\n") + 1)[0]
    except ValueError:
        said = redact(" ".join(Screen(answer.errors.splitlines()).text.split()))[-400:]
        message = f"opencode cannot read its settings in {cwd}: {said or f'it exited with {answer.exit_code}'}"
        raise Unavailable("launch_failed", message, next_action="inspect_output", output=message) from None
    return settings


def require_model(env: Mapping[str, str], cwd: str, model: str) -> None:
    """Refuse a model that opencode does not have, since it would send the prompt to its default one."""
    for _ in range(QUERY_TRIES):
        answer = ask_program(["opencode", "models"], {**env, "PWD": cwd}, cwd, QUERY_SECONDS)
        if answer.exit_code == 0:
            break
    if model not in (known := answer.output.split()):
        alike = ", ".join(difflib.get_close_matches(model, known, cutoff=0))
        remedy = f"The nearest are {alike}; `opencode models` lists all." if alike else "See `opencode models`."
        raise Usage("bad_model", f"opencode has no model `{model}`.", remedy=remedy)


def _list_folders(cwd: str) -> list[str]:
    """Return the folder, and its like in the main checkout if that has settings."""
    main = find_counterpart(cwd)
    above = list_folders_down_to(main.main_folder) if main else []
    has_settings = any(os.path.exists(os.path.join(folder, name)) for folder in above for name in _PROJECT_FILES)
    return [cwd, main.main_folder] if main and has_settings else [cwd]


def find_deciding_rules(env: Mapping[str, str], cwd: str, tool: str, argument: str) -> list[Rule]:
    """Return the user's rule that decides a call in this folder, and the one that does in the main checkout."""
    found = []
    for setup in (query_settings(env, folder) for folder in _list_folders(cwd)):
        agent = dig(setup, "default_agent", kind=str) or "build"
        rules = rule_tables.list_rules(setup.get("permission")) + _list_agent_rules(setup, agent)
        found += [each for each in rules if all(map(rule_tables.matches, (tool, argument), each))][-1:]
    return found


def add_user_rules(settings: Record, env: Mapping[str, str], cwd: str, agent: str | None, server: str | None) -> None:
    """Extend the rules of each agent in `settings`, so that whatever the user denies stays denied.

    `agent` is the profile's, if there is one. Rostra's MCP `server` is denied only by a rule that is meant for it.
    """
    main, folders = find_counterpart(cwd), _list_folders(cwd)
    if agent is None and not folders[1:]:
        return
    with ThreadPoolExecutor() as pool:
        setups = list(pool.map(lambda folder: query_settings(env, folder), folders))

    primary = agent or dig(setups[0], "default_agent", kind=str) or "build"
    agents = settings["agent"] = dig(settings, "agent", kind=dict) or {}
    for name in dict.fromkeys([primary, "general", "explore", *(dig(setups[0], "agent", kind=dict) or {})]):
        ours = rule_tables.list_rules(dig(agents, name, "permission", kind=(dict, str))) if agent else []
        theirs = []
        for setup in setups:
            # The profile's agent stands in for the one that the user would have got.
            plain = (dig(setup, "default_agent", kind=str) or "build") if name == primary else name
            rules = rule_tables.list_rules(setup.get("permission")) + _list_agent_rules(setup, plain)
            theirs.append(_add_main_checkout(rules, main) if main else rules)
        if name == agent and (added := [rule for rule in _list_agent_rules(setups[0], name) if rule not in ours]):
            theirs.insert(0, added)
        if _lifts_env_default(ours, theirs):
            theirs.append(_ENV_FILES)
        if server:
            theirs = [_spare_server(rules, server) for rules in theirs]
        if any(theirs) and (ours or main):
            table = agents[name] = dig(agents, name, kind=dict) or {}
            table["permission"] = (dig(table, "permission", kind=dict) or {}) | rule_tables.tighten_rules(ours, theirs)


def _lifts_env_default(ours: list[Rule], theirs: list[list[Rule]]) -> bool:
    """Return whether a profile would allow reading `.env` although the user has never decided about that."""

    def decide(rules: list[Rule]) -> tuple[str, str] | None:
        fitting = [
            rule for rule in rules if rule_tables.matches("read", rule[0]) and rule_tables.matches(".env", rule[1])
        ]
        return fitting[-1][1:] if fitting else None

    return decide(ours) == ("*", "allow") and all(decide(rules) in (None, ("*", "ask")) for rules in theirs)


def _list_agent_rules(setup: Record, name: str) -> list[Rule]:
    return rule_tables.list_rules(dig(setup, "agent", name, "permission", kind=(dict, str)))


def _add_main_checkout(rules: list[Rule], main: Counterpart) -> list[Rule]:
    """Repeat each rule about the project's files for the same files in the main checkout."""
    way = os.path.relpath(main.main_top, main.top)
    return [
        (tool, each, action)
        for tool, pattern, action in rules
        for each in (pattern, *([f"{way}/{pattern}"] if tool in ("read", "edit") and pattern[:1] not in "*/~$" else []))
    ]


def _spare_server(rules: list[Rule], server: str) -> list[Rule]:
    """Except the server's tools from each rule for all tools."""
    spared = [(f"{server}_*", "*", "allow")]
    return [each for rule in rules for each in (rule, *(spared if rule[:2] == ("*", "*") else ()))]
