"""The demo in a real terminal, with keys alone."""

import os
import signal

import psutil
import pytest

from tests.lab.lab import until
from tests.tui.terminal import Terminal


def stages(lab):
    return list(lab.tmp.glob("rostra-demo-*"))


def ours(lab):
    """Also a stand-in, which has none of the lab's variables."""
    found = psutil.process_iter(["environ", "cwd", "cmdline"])
    return [each.info["cmdline"] for each in found if f"{lab.tmp}/rostra-demo-" in str(each.info)]


def belongings(lab):
    files = [path for top in (lab.home, lab.repo) for path in top.rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files}, lab.tmux("list-panes", "-aF", "#{pane_id} #{pane_pid}")


def attach_and_return(desk):
    desk.keys("Enter")
    desk.see("goes back to Rostra")
    desk.keys("C-g", "d")
    desk.see("─ fleet ─")


@pytest.mark.slow
def test_a_tour_from_inside_the_users_tmux_touches_nothing_and_leaves_nothing(lab):
    lab.configure('[keys]\nanswer = "f9"')
    desk = Terminal(lab, "tmux -u new-session 'rostra demo; echo demo ended with $?; read _'", size=(150, 42))
    desk.see("DEMO")
    before, (stage,) = belongings(lab), stages(lab)

    desk.see("Wrapping costs 150")
    desk.keys("d")
    desk.see("wrapped as a gift")
    desk.keys("L")
    desk.see("enter do it")
    desk.keys("Enter")
    desk.see("Landed 2 files")

    desk.keys("3")
    desk.see("will conflict with")
    desk.keys("2")
    desk.see("A autopilot")
    desk.keys("A")
    desk.see("rostra run drive")
    desk.keys("Enter")
    desk.see("enter do it")
    desk.keys("Enter")
    desk.lose("enter do it")
    desk.keys("1")
    desk.see("─ fleet ─")

    desk.see("◆ worker-3")
    desk.keys("g")
    desk.see("May I run this?")
    desk.keys("a")
    desk.see("enter the selected one")
    desk.keys("1")
    desk.see("only pretend to")

    desk.keys("n")
    desk.type("Mine")
    desk.see("new worktree mine")
    desk.keys("Enter")
    desk.see("Started mine")
    desk.keys("/")
    desk.type("mine")
    desk.keys("Enter")
    desk.see("Left a note.")
    desk.keys("p")
    desk.type("Hello 世界 [b]")
    desk.keys("Enter")
    desk.see("You wrote “Hello 世界 [b]”")
    attach_and_return(desk)

    def cart():
        return lab.git("show", "main:shop/cart.py", cwd=stage / "shop")

    # The two collide, so one is sent back and resolves the conflict.
    until(lambda: "coupons.discount" in cart() and "tax.due" in cart(), lambda: desk.screen, 240, pause=1)
    assert ours(lab)
    desk.keys("q")
    desk.see("demo ended with 0")
    assert (stages(lab), ours(lab)) == ([], [])
    assert belongings(lab) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending", ["ctrl+c", "SIGKILL", *(pytest.param(e, marks=pytest.mark.long) for e in ("SIGTERM", "closed terminal"))]
)
def test_however_it_ends_nothing_is_left(lab, ending):
    desk = Terminal(lab, "rostra demo")
    desk.see("Wrapping costs 150")
    if ending == "ctrl+c":
        attach_and_return(desk)
        desk.keys("C-c")
    elif ending == "closed terminal":
        desk.tmux("kill-server")
    else:
        desk.keys("Enter")
        desk.see("goes back to Rostra")
        (demo,) = [each for each in lab.processes() if each.cmdline()[-1:] == ["demo"]]
        os.kill(demo.pid, getattr(signal, ending))
    until(lambda: not stages(lab) and not ours(lab), lambda: f"{stages(lab)} {ours(lab)}")
    if ending in ("ctrl+c", "SIGTERM"):
        desk.see(f"ended with {0 if ending == 'ctrl+c' else 143}")
        assert desk.tmux("display", "-p", "#{alternate_on}#{cursor_flag}") == "01"


@pytest.mark.slow
def test_the_dash_offers_it_while_no_agent_is_installed(lab):
    desk = Terminal(lab, "rostra")
    desk.see("No coding agent is installed")
    desk.keys("t")
    desk.see("DEMO")
    desk.keys("q")
    desk.see("No coding agent is installed")
    assert not stages(lab)
    desk.keys("q")
    desk.see("ended with 0")


def test_it_needs_a_terminal_and_its_stand_in_exists_nowhere_else(lab):
    done = lab.run("rostra", "demo", check=False)
    assert (done.returncode, stages(lab)) == (2, [])
    assert "needs a terminal" in done.stderr
    refusal = lab.rostra("member", "create", "x", "--coding-agent", "standin", code=2)
    assert "one of claude, codex, opencode," in refusal["message"]
