import pytest

from tests.reliability import tally
from tests.reliability.soak import Soak

ONE, TWO, DRAFT = "job-a-1- one", "job-a-2- two", "mine-a-1- draft"
SLOW = "job-a-3- three HOOK:slow"


@pytest.mark.agents
def test_a_short_soak(lab):
    figures = Soak(lab, handoffs=30, seed=1, most_pause=7, per_kill=15).run()
    assert (figures["handoffs"], figures["stuck"]) == (30, [])
    assert figures["faults"] == dict.fromkeys(tally.FAULTS, 0)
    script = figures["script"]
    assert {"draft", "dialog", "resize", "scroll", "kill"} <= script.keys()
    # Too few for a share, so each unknown delivery must have its cause.
    assert figures["ever_unknown"] <= script["kill"] + script.get("collided", 0)


@pytest.mark.parametrize(
    ("received", "state", "kinds"),
    [
        ([ONE, DRAFT, TWO + " "], "accepted_exact_turn", set()),
        ([ONE, DRAFT], "delivery_unknown", {"lost"}),
        ([ONE, DRAFT], "accepted_exact_turn", {"lost", "false_receipts"}),
        ([ONE, DRAFT, TWO], "queued_not_sent", {"false_receipts"}),
        ([ONE, DRAFT, TWO, TWO], "accepted_exact_turn", {"duplicated"}),
        ([ONE, DRAFT, TWO[:-1]], "submitted_exact_tab", {"mangled", "false_receipts"}),
        ([ONE, DRAFT + TWO], "delivery_unknown", {"merged"}),
        ([ONE, DRAFT, TWO + "m"], "delivery_unknown", {"merged"}),
    ],
)
def test_the_tally_finds_each_fault(received, state, kinds):
    found = tally.faults([ONE, TWO, DRAFT], received, [(ONE, "accepted_exact_turn"), (TWO, state)])
    assert {kind for kind, cases in found.items() if cases} == kinds


@pytest.mark.parametrize(
    ("backend", "prompt", "after", "state", "kinds"),
    [
        ("opencode", SLOW, DRAFT, "submitted_exact_tab", set()),
        ("opencode", SLOW, DRAFT, "accepted_exact_turn", {"false_receipts"}),
        ("opencode", SLOW, ONE, "submitted_exact_tab", {"lost", "false_receipts"}),
        ("opencode", TWO, DRAFT, "submitted_exact_tab", {"lost", "false_receipts"}),
        ("codex", SLOW, DRAFT, "submitted_exact_tab", {"lost", "false_receipts"}),
    ],
)
def test_only_a_person_during_a_hook_of_opencode_may_overtake_a_prompt(backend, prompt, after, state, kinds):
    overtaken = tally.find_overtaken([prompt], [{"backend": backend, "earlier": [prompt], "text": after}])
    found = tally.faults([prompt, after], [after], [(prompt, state)], overtaken)
    assert {kind for kind, cases in found.items() if cases} == kinds
