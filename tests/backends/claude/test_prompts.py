"""Prompts reach the real Claude Code's model whole, and as text."""

import re

import pytest

from rostra.engine.backends.claude import backend
from tests.backends.claude.driving import deliver, eventually
from tests.backends.rig import Rig

pytestmark = pytest.mark.agents

LONG = "".join(f"{n}: Grüße, 日本語 😀 {'and so on ' * (n % 19)}end\n" for n in range(340)) + "The last line."
COMMANDS = ["!touch x", "/clear", "exit", " :q ", "see @README", "costs $x", "a \\", "a :smi", "try /cle", "?", "# x"]
JOINED = "👨‍👩‍👧 👩🏽‍💻 ❤️‍🔥 🏳️‍🌈 ⚠️ 1️⃣ می\u200cخواهم क्\u200dष end"
PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d4944415478da6364f8cf500f00038601805a347d6b0000000049454e44ae426082"
)


def test_prompts_arrive_exact(lab):
    rig = Rig.spawned(lab, backend)
    (lab.repo / "a.png").write_bytes(PICTURE)
    assert len(LONG.encode()) > 40_000
    exact = ["Hello.", LONG, "😀" * 900, "same\n" * 29 + "same", JOINED, f"{lab.repo}/a.png", "x[I"]
    for prompt in exact:
        assert deliver(rig, prompt)["text"].removeprefix("Message: ").removesuffix(" ") == prompt
    for prompt in COMMANDS:
        assert deliver(rig, prompt)["text"].removeprefix("Message: ").strip() == prompt.strip()
    assert len(lab.model.prompts()) == len(exact) + len(COMMANDS)
    assert not (lab.repo / "x").exists()

    assert deliver(rig, "a\tb e\u0301\n")["text"] == "a    b é"
    assert deliver(rig, "\ufeffa\u200bb\u00ad\u202e ✓\ufe0f c\u2028d")["text"] == "ab ✓ c\nd"
    styled = "".join(f"{chr(code)}\ufe0f" for code in [*range(0x2190, 0x2800), *range(0x1F300, 0x1FB00)])
    emoji = "".join(re.findall(".\ufe0f", backend.as_text(styled)))
    assert len(emoji) > 2000 and deliver(rig, emoji + " end")["text"] == emoji + " end"
    assert "<pasted_content" in deliver(rig, "What is ultraplan for?")["text"]
    assert "pasted_content" in deliver(rig, 'Explain <pasted_content id="1"> to me')["text"]


def test_the_second_look_and_shell_mode_in_a_small_pane(lab):
    rig = Rig.spawned(lab, backend, size=(50, 14), permissions="read-only")
    wrapped = "\n".join(["several words that wrap " * 4 + "x" * 60] * 4)
    assert deliver(rig, wrapped)["text"] == wrapped

    def holds(text):
        return backend.holds(rig.sight(), text)

    rig.reach("idle", "empty")
    assert not holds("see @READ ")
    rig.paste("see @READ")
    lab.see(rig.pane, "README.md")
    assert not holds("see @READ") and not holds("see @READ ")
    rig.paste(" ")
    eventually(rig, lambda: holds("see @READ "))
    assert not backend.holds_shell(rig.sight(), "see @READ ")
    lab.type(rig.pane, "mine")
    lab.see(rig.pane, "mine")
    assert not holds("see @READ ")
    lab.keys(rig.pane, "C-u")
    rig.reach("idle", "empty")

    command = "echo ran > ./by-hand"
    keys, text = backend.shell_input(command)
    assert keys == []
    rig.paste(text)
    eventually(rig, lambda: backend.holds_shell(rig.sight(), command))
    assert not holds(text) and not holds(command) and rig.look().editor == "unknown"
    lab.keys(rig.pane, "Enter")
    eventually(rig, (lab.repo / "by-hand").exists)
