"""One list of delivery cases against all seven real agents, judged by what the model received."""

import json
from itertools import groupby

import pytest

from rostra.engine.context import Context
from rostra.engine.dispatch import catalog
from rostra.engine.doctor import delivery_trial, trial_bench
from tests.lab import agents, described_agents
from tests.lab.lab import WAIT_SECONDS

IN_CI = [("copilot", "rostra"), ("pi", "hand")]
"""These two would run a pasted `!cmd`. The three built-in agents meet the same cases in tests/delivery."""
MATRIX = [
    pytest.param(name, origin, marks=[pytest.mark.agents, *([] if (name, origin) in IN_CI else [pytest.mark.long])])
    for name in (*agents.NAMES, *described_agents.NAMES)
    for origin in ("rostra", "hand")
]
COLOURS = {"true": ("COLORTERM", "truecolor"), "256": ("FORCE_COLOR", "2"), "none": ("NO_COLOR", "1")}
"""Node 20 finds 256 colours in tmux by itself. Later ones have to be told."""
IN_COLOURS = [
    pytest.param(name, colours, marks=[] if (name, colours) == ("gemini", "256") else pytest.mark.long)
    for name in (*agents.NAMES, *described_agents.NAMES)
    for colours in COLOURS
]


def obey(turn):
    """Do what the cases ask of a model in plain words."""
    if delivery_trial.LONG_TURN in turn.prompt:
        return "LAB:slow=3"
    command = turn.prompt.partition(delivery_trial.RUN_COMMAND)[2].strip()
    return f"LAB:ask={command}" if command else None


def ask_before_commands(lab, name):
    """Started by hand, these two would run a command unasked."""
    file, more = {
        "opencode": (".config/opencode/opencode.json", {"permission": {"bash": "ask"}}),
        "qwen": (".qwen/settings.json", {"tools": {"approvalMode": "default"}}),
        "claude": (".claude/settings.json", {"permissions": {"defaultMode": "default"}}),
    }.get(name, (None, None))
    if name == "claude":
        # With a mode in its settings, it offers auto mode once.
        seen = json.loads((lab.home / ".claude.json").read_text()) | {"hasSeenAutoDefaultNudge": True}
        lab.write(lab.home / ".claude.json", json.dumps(seen))
    if file:
        before = json.loads((lab.home / file).read_text()) if (lab.home / file).exists() else {}
        lab.write(lab.home / file, json.dumps(before | more))


@pytest.mark.parametrize(("name", "origin"), MATRIX)
def test_every_case_holds(lab, use_agent, name, origin):
    run_cases(lab, use_agent(name), origin)


@pytest.mark.agents
@pytest.mark.parametrize(("name", "colours"), IN_COLOURS)
def test_an_agent_is_read_in_any_colours(lab, use_agent, monkeypatch, name, colours):
    monkeypatch.setenv(*COLOURS[colours])
    run_cases(lab, use_agent(name), "rostra")


def run_cases(lab, name, origin):
    if origin == "hand":
        ask_before_commands(lab, name)
    lab.model.direct = obey
    ctx = Context()
    ctx.catalog = catalog
    with ctx, trial_bench.open_bench(ctx, str(lab.repo)) as bench:
        trial = delivery_trial.Trial(bench, name, WAIT_SECONDS, rejected_prompt="LAB:fail=400")
        findings = list(trial.run(origin, list(delivery_trial.CASES), print))
    expected = {("dialog", "not_tried")} if name == "pi" else set()
    others = [each for each in findings if each.outcome != "holds"]
    assert {(each.case, each.outcome) for each in others} == expected, "\n".join(each.message for each in others)

    got = lab.model.prompts()
    # An agent may try a rejected request again by itself.
    got = [each for text, same in groupby(got) for each in ([text] if "LAB:fail" in text else same)]
    assert len(got) == len(trial.sent), [text[:100] for text in got]
    for received, sent in zip(got, trial.sent, strict=True):
        assert sent in received and len(received) < len(sent) + 300, (received[:300], sent[:300])
    assert len(delivery_trial.LONG.encode()) > 40_000
