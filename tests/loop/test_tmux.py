import pytest

from tests.lab.fleet import call, hand, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.tui.terminal import Terminal


@pytest.mark.slow
def test_a_real_tmux_loads_the_lines_and_each_key_works(lab):
    use_standin(lab)
    panes = {name: call("member create", name=name, coding_agent="standin")["pane_id"] for name in ("one", "two")}
    home = lab.pane()
    lines = lab.write(lab.home / "rostra.conf", lab.run("rostra", "tmux").stdout)
    for _ in range(2):
        lab.tmux("source-file", lines)
    assert lab.tmux("show", "-gv", "status-right").count("active --line") == 1
    desk = Terminal(lab, f"tmux -u attach -t {home}", size=(160, 40))
    desk.see("○ 2 idle")

    def shows(pane):
        clients = "list-clients", "-F", "#{pane_id}"
        until(lambda: lab.tmux(*clients) == pane, lambda: f"{pane} in {lab.tmux(*clients)}\n{desk.screen}")

    desk.keys("C-b", "N")
    desk.see("No member needs you")
    for name in panes:
        hand(name, "LAB:ask=true", wait=0)
        reach(name, state="waiting")
    for name in ("one", "two", "one"):
        desk.keys("C-b", "N")
        shows(panes[name])

    # In a popup, `attach` switches the one client, and starts no other.
    lab.tmux("bind-key", "A", "display-popup", "-E", "rostra attach two")
    desk.keys("C-b", "A")
    shows(panes["two"])
    # Until a popup's frame has gone, the popup gets the keys.
    desk.lose("┌")

    desk.keys("C-b", "R")
    desk.see("? help")
    assert "┌" in desk.screen
    desk.keys("Enter")
    shows(panes["one"])
    desk.lose("┌")

    desk.keys("C-b", "S")
    until(lambda: lab.tmux("list-panes", "-t", panes["one"], "-F", "#{pane_width}").split() == ["40", "119"])
    until(lambda: any("two" in line[:40] for line in desk.screen.splitlines()[:-1]), lambda: desk.screen)

    # Pressed again, the key goes to that sidebar.
    sidebar = lab.tmux("list-clients", "-F", "#{pane_id}")
    lab.tmux("select-pane", "-t", panes["one"])
    desk.keys("C-b", "S", "C-b", "S")
    shows(sidebar)
    assert lab.tmux("list-panes", "-t", panes["one"], "-F", "#{pane_id}").split() == [sidebar, panes["one"]]
