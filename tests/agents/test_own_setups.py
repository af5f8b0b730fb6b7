"""The described agents as people set them up: other keys, vim mode, hooks, restricting flags and untrusted folders."""

import json

import pytest

from tests.agents.test_daily_use import DENY_TOUCH, each_of, results
from tests.delivery.test_real_setups import accepted
from tests.lab import own_settings
from tests.lab.fleet import arrives, call, free, hand, reach
from tests.lab.lab import until

pytestmark = pytest.mark.agents


def customise(lab, name):
    """Change all that the agent lets a user change. Returns the flags that forbid `touch`."""
    hook = [
        {"hooks": [{"type": "command", "command": f"sh {lab.write(lab.dir / 'hook.sh', own_settings.SHELL_HOOK)}"}]}
    ]
    if name == "gemini":
        keys = {"-input.submit": ["enter"], "input.submit": ["ctrl+y"], "input.newline": ["enter"]}
        keys |= {"-app.toggleYolo": ["ctrl+y"]}
        entries = json.dumps([{"command": command, "keys": each} for command, each in keys.items()], indent=1)
        lab.write(lab.home / ".gemini/keybindings.json", f"// Mine\n{entries}".replace("\n", "\r\n"))
        general = {"vimMode": True, "enableAutoUpdate": False, "enableAutoUpdateNotification": False}
        own_settings.add_json(lab, ".gemini/settings.json", hooks={"BeforeAgent": hook}, general=general)
        return ["--policy", lab.write(lab.dir / "strict.toml", DENY_TOUCH)]
    if name == "qwen":
        general = {"vimMode": True, "enableAutoUpdate": False}
        own_settings.add_json(lab, ".qwen/settings.json", hooks={"UserPromptSubmit": hook}, general=general)
        return ["--exclude-tools", "web_fetch", "Bash(touch *)"]
    if name == "pi":
        keys = {"tui.input.submit": "ctrl+j", "tui.input.newLine": ["enter"], "app.interrupt": ["alt+q"]}
        own_settings.add_json(lab, ".pi/agent/keybindings.json", **keys)
        return []
    return ["--deny-tool", "shell(rm)", "shell(touch)"]


@each_of("gemini", "copilot", "pi", "qwen", in_ci=["pi"])
def test_an_agent_started_by_hand_with_its_users_keys_hooks_and_flags(lab, use_agent, name):
    flags = customise(lab, use_agent(name))
    pane = lab.pane(name, *flags)
    accepted(pane, "thanks 👍🏽")
    if name in ("gemini", "qwen"):
        free(pane)
        arrives(hand(pane, "HOOK:reject this", code=5)["item_id"], outcome="hook_rejected", stage="done")
        # The notice is still on the screen.
        accepted(pane, "reject this")
    free(pane)
    hand(pane, "LAB:slow=600", wait=0)
    lab.see(pane, "tick")
    reach(pane, state="busy")
    assert call("member interrupt", target=pane)["reason_code"] == "turn_interrupted"
    if name == "qwen":
        # It puts the prompt back in its editor.
        reach(pane, held_because="draft_in_editor")
        lab.keys(pane, "C-c")

    member = free(pane)["id"]
    call("member stop", target=member)
    if name == "pi":
        assert call("resume", 5, target=member)["reason_code"] == "flags_unknown"
    call("resume", target=member, wait=120, permissions="own" if name == "pi" else None)
    if flags:
        accepted(member, "LAB:run=touch resumed\nLAB:insist")
        until(lambda: results(lab, "touch resumed"), lambda: call("member capture", target=member))
        assert not (lab.repo / "resumed").exists()


@pytest.mark.long
def test_gemini_gets_its_first_prompt_only_after_its_trust_dialog(lab, use_agent):
    use_agent("gemini")
    (lab.home / ".gemini/trustedFolders.json").unlink()
    created = call("member create", name="a", coding_agent="gemini", prompt="hello", wait=0)
    reach("a", state="waiting")
    dialog = call("member answer", None, target="a", execute=False)
    assert "trust" in json.dumps(dialog) and not lab.model.prompts()
    call("member answer", None, target="a", number=1, dialog=dialog["dialog_id"])
    arrives(created["item_id"])
    assert lab.model.prompts() == ["hello"]
