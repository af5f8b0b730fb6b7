"""Combining a profile with the user's rules never allows more than either."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.backends.codex import file_access
from rostra.engine.backends.opencode import agent_preset
from rostra.engine.backends.opencode.rule_tables import list_rules, matches, tighten_rules

ACTIONS = ("deny", "ask", "allow")
TOOLS = ("bash", "read", "db_drop", "db_list", "other")
USES = ("git push", "git push -f", "git log", "touch a", "a.env", "a.env.example")
PATTERNS = ("*", "git *", "git push *", "* -f", "*.env*", "*.example")
actions = st.sampled_from(ACTIONS)
rule_lists = st.dictionaries(
    st.sampled_from(("*", "bash", "read", "db_*", "db_drop")),
    actions | st.dictionaries(st.sampled_from(PATTERNS), actions, min_size=1),
).map(list_rules)


def decide(rules, tool, use):
    """Return the rule that opencode would follow."""
    fitting = [rule for rule in rules if matches(tool, rule[0]) and matches(use, rule[1])]
    return fitting[-1] if fitting else ("*", "*", "allow")


@settings(max_examples=150)
@given(rule_lists, st.lists(rule_lists, min_size=1, max_size=3))
def test_opencode_rules_only_tighten(ours, theirs):
    combined = theirs[0] + ours + list_rules(tighten_rules(ours, theirs))
    for tool in TOOLS:
        for use in USES:
            rules = [decide(each, tool, use) for each in theirs]
            binding = [decide(ours, tool, use), *(rule for rule in rules if rule[1:] != ("*", "ask"))]
            assert ACTIONS.index(decide(combined, tool, use)[2]) <= min(ACTIONS.index(rule[2]) for rule in binding)


def test_an_opencode_allow_list_keeps_its_exceptions_less_the_profiles_denials():
    ours = list_rules(agent_preset.parse_rules(agent_preset.SHIPPED.read_text()))
    theirs = list_rules({"*": "ask", "bash": {"*": "deny", "git *": "allow", "git commit *": "ask"}})
    combined = list_rules(tighten_rules(ours, [theirs, theirs]))
    outcomes = [decide(combined, "bash", use)[2] for use in ("git log", "git commit", "git push", "ls")]
    assert outcomes == ["allow", "ask", "deny", "deny"] and decide(combined, "edit", "a")[2] == "ask"


def test_a_codex_profile_that_lists_what_may_be_read_is_not_widened(tmp_path):
    cwd, env = str(tmp_path.resolve()), {"HOME": "/nowhere"}
    files = {":minimal": "read", "~/cache": "write", ":workspace_roots": {".": "write", "**/*.env": "deny"}}
    for mode, level in (("workspace-write", "write"), ("read-only", "read")):
        profiles = [file_access.resolve_profile({}, mode), {"filesystem": files, "network": {"enabled": True}}]
        kept = {":minimal": "read", "/nowhere/cache": "read", f"{cwd}/**/*.env": "deny"}
        assert file_access.intersect_profiles(profiles, cwd, env) == {
            "filesystem": kept | {":workspace_roots": {".": level}}
        }
