"""Setups other than the lab's own."""

import shlex
import shutil
import sys
import tempfile

import pytest

from tests.conftest import open_lab, unavailable
from tests.lab import standin
from tests.lab.fleet import arrives, call, free, hand, reach
from tests.lab.lab import until
from tests.lab.standin import received, use_standin

PROMPT = "größer 日本語 'one' \"two\" $HOME; #{pane_id}\nand a second line, which is wider than a narrow pane is"
ODD = 'it\'s a "föl der"'


def delivers(lab, target):
    hand(target, PROMPT)
    until(lambda: received(lab)[-1:] == [PROMPT])


@pytest.mark.slow
def test_windows_and_panes_counted_from_one(lab):
    lab.write(lab.home / ".tmux.conf", "set -g base-index 1\nset -g pane-base-index 1\nset -g renumber-windows on\n")
    use_standin(lab)
    for name in "abc":
        call("member create", name=name, coding_agent="standin")
    assert lab.tmux("list-panes", "-aF", "#{window_index}.#{pane_index}").split() == ["1.1", "2.1", "3.1"]
    call("member stop", target="a")
    call("member delete", target="a")
    assert lab.tmux("list-windows", "-aF", "#{window_index} #{window_name}").splitlines() == ["1 b", "2 c"]
    delivers(lab, "b")
    assert (received(lab, "b"), received(lab, "c")) == ([PROMPT], [])


@pytest.mark.slow
@pytest.mark.parametrize("shell", ["fish", "zsh"])
def test_another_shell(lab, shell, monkeypatch):
    lab.env["SHELL"] = shutil.which(shell) or unavailable(f"{shell} is not installed.")
    monkeypatch.setenv("SHELL", lab.env["SHELL"])
    lab.write(lab.home / ".zshrc", "")
    # Or fish would first read every manual page.
    (lab.home / ".local/share/fish/generated_completions").mkdir(parents=True)
    use_standin(lab)
    call("member create", name="a", coding_agent="standin")
    delivers(lab, "a")

    pane = lab.pane()
    until(lambda: lab.screen(pane).strip())
    assert lab.tmux("display", "-p", "-t", pane, "#{pane_current_command}") == shell
    lab.keys(pane, shlex.join([sys.executable, "-IS", standin.__file__]), "Enter")
    found = reach(pane, state="idle")["id"]
    hand(found, "by hand")
    until(lambda: received(lab) == [PROMPT, "by hand"])
    lab.keys(pane, "C-d")
    until(lambda: hand(found, "touch typed", execute=False, code=None)["reason_code"] == "target_not_alive")
    assert hand(found, "touch typed", code=5)["reason_code"] == "target_not_alive"
    assert "typed" not in lab.screen(pane)


@pytest.mark.agents
def test_no_utf8_locale(lab):
    del lab.env["LANG"]
    # Python would otherwise use UTF-8 in this locale by itself.
    lab.env |= {"LC_ALL": "C", "PYTHONUTF8": "0"}
    pane = lab.rostra("member", "create", "a", "--coding-agent", "claude", "-x")["pane_id"]
    lab.type(pane, "größer")
    lab.see(pane, "größer")
    queued = lab.rostra("handoff", "a", "--prompt-file", "-", "-x", stdin=PROMPT)
    assert queued["held_because"] == "draft_in_editor"
    assert "draft" in lab.run("rostra", "inbox", "triage").stdout
    assert "größer" in lab.run("rostra", "member", "capture", "a").stdout
    lab.keys(pane, "Enter")
    arrives(queued["item_id"])
    assert lab.model.prompts() == ["größer", PROMPT]


def test_paths_with_spaces_and_quotes(backend, monkeypatch):
    # The lab's HOME, project, tmux socket and temporary files all lie in it.
    monkeypatch.setattr(tempfile, "tempdir", tempfile.mkdtemp(prefix=ODD))
    with open_lab(with_agents=True) as lab:
        store = lab.dir / ODD / "the 'store'.db"
        call("config set", key="storage.path", value=str(store))
        call("member create", name="a", coding_agent=backend, wait=90)
        member = free("a")
        assert member["cwd"] == str(lab.repo) and ODD in str(lab.home) and store.exists()
        prompt = PROMPT + "\nLAB:tool=rostra.whoami {}"
        arrives(hand("a", prompt)["item_id"])
        assert [text.strip() for text in lab.model.prompts()] == [prompt]
        assert member["id"] in until(lambda: lab.model.requests("tool_result"))[0]["results"][0]


@pytest.mark.agents
def test_a_pane_of_fifty_columns(lab):
    lab.configure("[tmux]\nwidth = 50\nheight = 24")
    pane = call("member create", name="a", coding_agent="claude", permissions="interactive", wait=90)["pane_id"]
    assert lab.tmux("display", "-p", "-t", pane, "#{pane_width}") == "50"
    free("a")
    long = "\n".join([PROMPT] * 30) + "\nLAB:ask=touch approved"
    arrives(hand("a", long)["item_id"])
    reach("a", state="waiting")
    behind = hand("a", PROMPT)
    assert behind["held_because"] == "dialog_open"
    call("member answer", target="a", number=1, dialog=call("member answer", target="a", execute=False)["dialog_id"])
    arrives(behind["item_id"])
    assert lab.model.prompts() == [long, PROMPT] and (lab.repo / "approved").exists()
