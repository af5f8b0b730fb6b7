import pytest

from rostra.engine.system.tmux import Tmux
from tests.lab.lab import until


def recorder(lab, name):
    pane = lab.pane("sh", "-c", f"stty raw -echo; echo ready; cat > {name}")
    lab.see(pane, "ready")
    return pane


def test_no_server_means_no_panes(lab):
    assert Tmux().panes() == {}


def test_any_number_of_panes_is_captured_and_a_missing_one_left_out(lab):
    pane = lab.pane("sh", "-c", r"printf '\033[2mdim\033[0m 日本\033]2;a b\007'; sleep 99")
    lab.see(pane, "日本")
    screens = Tmux().screens(["%99"] * 300 + [pane])
    assert list(screens) == [pane]
    screen, height = screens[pane], int(lab.tmux("display", "-p", "-t", pane, "#{pane_height}"))
    assert (screen.lines[0], screen.cursor_x, screen.height, screen.title) == ("dim 日本", 8, height, "a b")
    assert [cell.style.dim for cell in screen.cells(0)[2:5]] == [True, False, False]


def test_text_is_pasted_as_it_is_and_leaves_no_buffer(lab):
    pane, tmux = recorder(lab, "got"), Tmux()
    pieces = ["#{pane_id} 'é';", " $(x) \\"] * 200
    assert tmux.paste(tmux.panes()[pane], pieces)
    until(lambda: (lab.repo / "got").read_text() == "".join(pieces))
    assert lab.tmux("list-buffers") == ""


@pytest.mark.parametrize("change", ["copy mode", "dead", "respawned", "new server"])
def test_a_pane_that_changed_takes_nothing(lab, change):
    pane, tmux = recorder(lab, "got"), Tmux()
    seen = tmux.panes()[pane]
    match change:
        case "copy mode":
            lab.tmux("copy-mode", "-t", pane)
        case "dead":
            lab.tmux("set", "-p", "-t", pane, "remain-on-exit", "on")
            lab.run("pkill", "-s", seen.pid)
            until(lambda: tmux.panes()[pane].dead)
        case "respawned":
            lab.tmux("respawn-pane", "-k", "-t", pane)
        case "new server":
            lab.tmux("kill-server")
            until(lambda: "no server" in lab.run("tmux", "ls", check=False).stderr)
            assert recorder(lab, "got") == pane
    assert not tmux.paste(seen, ["text"])
    assert not tmux.press(seen, ["Enter"])
    assert lab.tmux("list-buffers") == ""
    assert (lab.repo / "got").read_text() == ""


def test_synchronized_panes_get_none_of_our_keys(lab):
    pane, tmux = recorder(lab, "ours"), Tmux()
    other = lab.tmux("split-window", "-dPF", "#{pane_id}", "-t", pane, "stty raw -echo; echo ready; cat > theirs")
    lab.see(other, "ready")
    lab.tmux("set", "-w", "-t", pane, "synchronize-panes", "on")
    assert tmux.paste(tmux.panes()[pane], ["a"]) and tmux.press(tmux.panes()[pane], ["b"])
    lab.keys(pane, "c")
    until(lambda: (lab.repo / "ours").read_text() == "abc" and (lab.repo / "theirs").read_text())
    assert (lab.repo / "theirs").read_text() == "c"
    assert lab.tmux("show-options", "-p", "-t", pane) == ""


def test_names_and_folders_stay_text(lab):
    folder = lab.repo / "it's #{pid} #(touch x);"
    folder.mkdir()
    pane = Tmux().open_window("s", "#{pid};", str(folder), ["sh", "-c", "pwd; sleep 99"], (200, 20))
    lab.see(pane, str(folder))
    assert lab.tmux("display", "-p", "-t", pane, "#{window_name}") == "#{pid};"
