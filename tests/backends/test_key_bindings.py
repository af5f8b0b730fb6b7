"""Reading each agent's submit and interrupt keys from its settings, and knowing it under a wrapper's name."""

import pytest

from rostra.engine.backends import load_built_in
from rostra.engine.backends.codex import keys as codex
from rostra.engine.backends.key_bindings import encode_chord
from rostra.engine.backends.opencode import keys as opencode
from rostra.engine.backends.program_names import unwrap_name


@pytest.mark.parametrize(
    ("binding", "keys"),
    [
        ("Return", "Enter"),
        ("ctrl+j", "\x1b[106;5u"),
        ("Shift-Ctrl-Enter", "\x1b[13;6u"),
        ("ctrl+x  enter", "\x1b[120;5u Enter"),
        ("alt+-", "\x1b[45;3u"),
        ("f12", "F12"),
        *((binding, None) for binding in ("", "none", "ctrl+", "hyper+a", "ctrl+x home", "f13")),
    ],
)
def test_bindings_become_keys(binding, keys):
    assert encode_chord(binding) == keys


def test_the_strongest_level_of_codex_settings_wins(lab):
    def submit(*argv):
        return codex.find_submit_chord(str(lab.home / ".codex"), str(lab.repo / "sub"), argv)[0]

    assert submit() == "Enter"
    lab.write(lab.home / ".codex/config.toml", "\ufeff[tui.keymap.global]\r\nsubmit = 'f1'\r\n")
    assert submit() == "F1"
    lab.write(lab.home / ".codex/p.config.toml", "tui.keymap.composer.submit = ['home', 'f2']")
    assert submit("--profile=p") == "F2"
    path = lab.write(".codex/config.toml", "tui.keymap.composer.submit = []")
    assert submit("-p", "p") is None
    assert submit("-c", "tui.keymap.composer.submit=f3") == "F3"
    [problem] = load_built_in("codex").typing_problems(lab.env, str(lab.repo))
    assert f"tui.keymap.composer.submit in {path}" in problem.message


def test_the_strongest_level_of_opencode_settings_wins(lab):
    lab.write(lab.home / ".config/opencode/tui.json", '{"keybinds": {"input_submit": "f1", "leader": "f9"}}')
    lab.write("tui.json", "{broken")
    own = '\ufeff// mine\r\n{"keybinds": {"input_submit": [{"name": "f2"}], "session_interrupt": "<leader>i",}}'
    path = lab.write(".opencode/tui.jsonc", own)
    keybinds = opencode.read_keybinds(lab.env, str(lab.repo))
    assert (opencode.find_submit_keys(keybinds), opencode.find_interrupt_keys(keybinds)) == (["F2"], ["F9 i"] * 2)
    lab.write(path, '{"keybinds": {"session_interrupt": false}}')
    [problem] = load_built_in("opencode").typing_problems(lab.env, str(lab.repo))
    assert f"keybinds.session_interrupt in {path}" in problem.message


def test_a_wrappers_suffix_is_no_part_of_a_name():
    names = ["/nix/store/x/bin/.claude-unwrapped", "..claude-wrapped-wrapped_", "claude.real", "claude.exe"]
    assert set(map(unwrap_name, names)) == {"claude"}
    assert unwrap_name("claude-squad") == "claude-squad"
