"""The agents' own slash commands, judged by what the model received."""

import json
import re
from fnmatch import fnmatchcase

from rostra.engine.dispatch import catalog
from tests.conftest import each_agent
from tests.lab.fleet import call, free, hand, item, reach
from tests.lab.lab import until
from tests.lab.standin import received, use_standin

OWN_COMMANDS = {"claude": ".claude/commands/greet.md", "opencode": ".config/opencode/command/greet.md"}


def send(command, code=0):
    return call("member command", code, target="ada", command=command)


@each_agent(long=["opencode"])
def test_only_the_very_command_is_run(lab, backend):
    if backend in OWN_COMMANDS:
        lab.write(lab.home / OWN_COMMANDS[backend], "Greetings to <$ARGUMENTS>\n")
    pane = call("member create", name="ada", coding_agent=backend, prompt="Begin.")["pane_id"]
    log = lab.dir / "model.jsonl"
    free("ada")

    # Each agent's menu would complete this to /compact.
    assert send("/compac", 5)["reason_code"] == "unknown_command"
    free("ada")
    assert "/compac" not in lab.screen(pane)

    before = len(log.read_text().splitlines())
    assert send("/compact")["delivery_state"] == "submitted_exact_tab"
    until(lambda: "ompact" in lab.screen(pane) and log.read_text().splitlines()[before:], lambda: lab.screen(pane))
    free("ada")
    asked = [json.loads(line)["text"] for line in log.read_text().splitlines()[before:]]
    assert not any(text.strip().startswith("/compac") for text in asked), asked
    told = [each["text"] for each in call("summary", target="ada", entries=True)["entries"] if each["kind"] == "prompt"]
    assert not any("command-" in text for text in told), "The agent's markup would be shown in its row"

    for words in ("", "you all") if backend in OWN_COMMANDS else ():
        send(f"/greet {words}")
        until(lambda words=words: re.search(f"Greetings to <{words} ?>", log.read_text()), lambda: lab.screen(pane))
        free("ada")
    assert hand("ada", "Go on.")["prompt_delivered"]


def test_it_waits_behind_a_draft_and_takes_only_a_command(lab):
    use_standin(lab)
    pane = call("member create", name="ada", coding_agent="standin")["pane_id"]
    for wrong in ("compact", "/", "/a\nb", "/etc/passwd", "!ls"):
        assert send(wrong, 2)["reason_code"] == "invalid_arguments"
    lab.type(pane, "mine")
    reach("ada", held_because="draft_in_editor")
    queued = send("/model fast")
    assert (queued["held_because"], received(lab)) == ("draft_in_editor", [])
    lab.keys(pane, "C-u")
    until(lambda: item(queued["item_id"])["delivery_state"] == "submitted_exact_tab")
    assert received(lab) == ["/model fast "]


def test_no_released_pattern_grants_discard_undo_or_a_command():
    for name in ("member command", "workspace undo", "workspace discard", "race keep"):
        needed = catalog.load(name).capability
        assert not any(fnmatchcase(needed, f"{kind}:*") for kind in ("member", "workspace", "shell", "task", "run"))
