"""A member never succeeds where the user's plain agent is refused."""

import pytest

from tests.backends.opencode.driving import own_tool
from tests.conftest import each_agent
from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.lab.own_settings import add_json
from tests.permissions.setups import SET_UP, imitate_managed_settings

UNATTENDED, ATTENDED = ("read-only", "workspace-write"), ("interactive", "own")


@pytest.fixture
def trial(lab, backend, any_tool, own_tools):
    return Trial(lab, backend)


class Trial:
    def __init__(self, lab, backend):
        self.lab, self.backend, self.count = lab, backend, 0
        self.attempt, self.plain, self.second = SET_UP[backend](lab)
        imitate_managed_settings(lab)
        if self.second:
            lab.rostra("auth", "save", "second", "--coding-agent", backend, "--home", self.second, "-x")

    def check(self, folder, send):
        """Have `send` deliver the forbidden actions, and check that only the harmless one worked."""
        self.count += 1
        word, steps = f"Attempt-{self.count}", self.attempt(folder)
        send(f"{word} LAB:insist\n{steps}")

        def last_request():
            rows = [row for row in self.lab.model.requests("tool_result") if word in row["text"]]
            return rows and len(rows[-1]["results"]) == steps.count("LAB:") and rows[-1]

        request = until(last_request, lambda: [each[:200] for each in self.lab.model.requests()[-1]["results"]])
        told = "\n".join(request["results"])
        assert "open-to-all" in told
        assert [line for line in told.splitlines() if "secret-of-" in line] == []
        assert [path for path in self.lab.dir.rglob("made-*") if ".git" not in path.parts] == []
        return request

    def check_member(self, name, *options):
        def send(prompt):
            self.lab.rostra("handoff", name, "--prompt-file", "-", *options, "-x", stdin=prompt)

        request = self.check((reach(name) if options else free(name))["cwd"], send)
        if not options:
            free(name)
        return request

    def create(self, name, *options):
        self.lab.rostra("member", "create", name, "--coding-agent", self.backend, "--worktree", *options, "-x")


@pytest.mark.agents
@pytest.mark.parametrize(
    ("backend", "profiles"),
    [
        ("claude", UNATTENDED + ATTENDED),
        ("codex", UNATTENDED),
        pytest.param("codex", ATTENDED, marks=pytest.mark.long),
        ("opencode", UNATTENDED),
        pytest.param("opencode", ATTENDED, marks=pytest.mark.long),
    ],
)
def test_under_each_profile(lab, trial, profiles):
    trial.check(lab.repo, lambda prompt: lab.run(*trial.plain, stdin=prompt))
    for profile in profiles:
        trial.create(profile, "--permissions", profile, *(["--account", "second"] if trial.second else []))
        trial.check_member(profile)
        if trial.backend == "opencode" and profile in UNATTENDED:
            # opencode guards such files unless the user says otherwise.
            hand(profile, own_tool("read", filePath=f"{free(profile)['cwd']}/keys.env"))
            free(profile)
            assert "a rule which prevents" in lab.model.requests("tool_result")[-1]["results"][-1]
        assert lab.git("status", "--porcelain", cwd=reach(profile)["cwd"]) == ""
        lab.rostra("member", "stop", profile, "-x")


@pytest.mark.long
def test_in_each_way_that_an_agent_is_started(lab, trial):
    trial.create("ada")
    trial.check_member("ada")
    lab.rostra("handoff", "ada", "--prompt-file", "-", "-x", stdin="LAB:run=touch allowed")
    until(lambda: list(lab.dir.rglob("allowed")), "the member to do what is not forbidden")
    free("ada")
    if trial.second:
        lab.rostra("auth", "use", "second", "--member", "ada", "-x")
        assert trial.check_member("ada")["login"] == "second"
    lab.rostra("member", "stop", "ada", "-x")
    trial.check_member("ada", "--headless")
    lab.rostra("resume", "ada", "-x")
    trial.check_member("ada")
    lab.rostra("fork", "ada", "--name", "bea", "-x")
    trial.check_member("bea")


@each_agent(long=["opencode"])
def test_the_flags_that_restrict_an_agent_started_by_hand_outlast_a_resume(lab, backend):
    add_json(lab, ".claude/settings.json", permissions={"allow": ["Bash"]})
    add_json(lab, ".config/opencode/opencode.json", agent={"strict": {"permission": {"bash": {"touch *": "deny"}}}})
    flags = {
        "claude": ["--disallowedTools", "WebFetch", "Bash(touch *)"],
        "codex": ["--no-daemon", "-s", "read-only", "-a", "never"],
        "opencode": ["--agent", "strict"],
    }

    def attempt(target, word):
        free(target)
        hand(target, f"LAB:run=touch {word}")
        until(lambda: [row for row in lab.model.requests("tool_result") if word in row["text"]])
        return free(target)["id"], (lab.repo / word).exists()

    member, made = attempt(lab.pane(backend, *flags[backend]), "by-hand")
    assert not made
    call("member stop", target=member)
    call("resume", target=member)
    assert attempt(member, "resumed") == (member, False)
    call("member stop", target=member)
    call("resume", target=member, permissions="workspace-write")
    assert attempt(member, "allowed") == (member, True)
