"""A preset names an agent, a model, an effort and arguments, and can loosen nothing."""

import pytest

from tests.lab.fleet import arrives, call, free, hand

PRESETS = {
    "claude": ("claude-opus-5-6", ["--append-system-prompt", "Be brief."]),
    "codex": ("gpt-6.3-astra", ["-c", "model_verbosity=low"]),
    "opencode": ("lab/m1", ["--log-level", "WARN"]),
}


def define(lab, backend, args=None):
    model, usual = PRESETS[backend]
    lab.configure(f'[presets.deep]\nbackend = "{backend}"\nmodel = "{model}"\neffort = "high"\nargs = {args or usual}')


@pytest.mark.parametrize("permissions", ["own", pytest.param("workspace-write", marks=pytest.mark.long)])
def test_the_model_gets_the_effort_also_after_a_resume(lab, backend, permissions):
    define(lab, backend)
    made = call("member create", name="m", preset="deep", prompt="One", permissions=permissions)
    assert made["backend"] == backend and PRESETS[backend][1][1] in " ".join(made["argv"])
    arrives(made["item_id"])
    free("m")
    call("member stop", target="m")
    call("resume", target="m")
    arrives(hand("m", "Two")["item_id"])
    asked = [(each["model"], each["effort"]) for each in lab.model.requests("prompt")]
    assert asked == [(PRESETS[backend][0].rpartition("/")[2], "high")] * 2


@pytest.mark.agents
def test_a_race_and_a_task_can_name_one(lab):
    define(lab, "codex")
    race = call("race start", name="r", prompt="Go", coding_agent=["claude"], preset=["deep"], execute=False)
    assert [(each["name"], each["backend"]) for each in race["entries"]] == [
        ("r-claude", "claude"),
        ("r-deep", "codex"),
    ]
    call("task import", plan="- [ ] One (preset: deep)\n- [ ] Two")
    call("task create", title="Three", preset="deep")
    call("task edit", task="2", preset="deep")
    call("task edit", task="3", coding_agent="claude")
    started = [call("spawn", role="worker", task=task, execute=False)["argv"] for task in "123"]
    assert [(argv[0], "high" in " ".join(argv)) for argv in started] == [("codex", True)] * 2 + [("claude", False)]
    assert call("member create", preset="deep", coding_agent="claude", code=2)["message"].endswith("not claude.")
    assert "It has: deep" in call("task create", title="Four", preset="dep", code=None)["message"]


@pytest.mark.parametrize(
    ("agent", "args"),
    [
        ("claude", ["--dangerously-skip-permissions"]),
        ("claude", ["--permission-mode", "bypassPermissions"]),
        ("claude", ["--append-system-prompt", "x", "--allowedTools=Bash"]),
        ("claude", ["--append-system-prompt", "--settings", "x.json"]),
        ("claude", ["--fallback-model=x", "a prompt"]),
        ("codex", ["-c", "sandbox_mode=danger-full-access"]),
        ("codex", ["--yolo"]),
        ("opencode", ["--agent", "build"]),
    ],
)
def test_an_argument_that_may_loosen_permissions_is_a_config_error(lab, agent, args):
    define(lab, agent, args)
    message = call("member create", preset="deep", execute=False, code=3)["message"]
    assert "presets.deep.args" in message and "permissions" in message
