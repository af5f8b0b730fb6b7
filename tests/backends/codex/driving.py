"""Steps that the tests against the real Codex share."""

from tests.lab.lab import until


def ended(rig, turns):
    """The one turn of a submitted prompt, once it is over."""
    [turn] = until(lambda: [t for t in turns() if t.ended], lambda: f"{turns()} on\n{rig.lab.screen(rig.pane)}", 60)
    return turn


def say(rig, prompt):
    turn = ended(rig, rig.submit(prompt))
    rig.look()
    return turn


def slash(rig, command):
    rig.reach("idle", "empty")
    rig.paste(command)
    rig.reach("idle", "draft")
    rig.lab.keys(rig.pane, "Enter")


def answer(rig, number):
    for key in rig.backend.answer_keys(rig.reach("waiting").dialog, number):
        rig.lab.keys(rig.pane, key)


def close(rig):
    rig.lab.tmux("set", "-s", "exit-empty", "off", ";", "kill-pane", "-t", rig.pane)
    until(lambda: not rig.process.running(), "the agent's end")
