"""The dash in a real terminal: a setup that runs and fails, and a terminal that closes."""

import os
import pty
import subprocess
import termios
import time

import pytest

from tests.lab.lab import WAIT_SECONDS, until
from tests.lab.standin import use_standin
from tests.tui.terminal import Terminal

pytestmark = pytest.mark.slow


def test_a_setup_shows_its_output_and_one_key_runs_it_again(lab):
    use_standin(lab)
    gate = lab.dir / "gate"
    setup = f"echo fetching; until [ -s {gate} ]; do sleep 0.1; done; echo no network; exit $(cat {gate})"
    lab.configure(f"[workspace]\nsetup = '{setup}'")
    desk = Terminal(lab, "rostra member create idea --coding-agent standin --worktree -x >/dev/null 2>&1 & rostra")
    desk.see("setting up"), desk.see("fetching")
    desk.keys("p"), desk.see("idea is still being set up")
    assert "start one here" not in desk.screen
    lab.write(gate, "1"), desk.see("setup failed"), desk.see("no network"), desk.see("set up again")
    lab.write(gate, "0"), desk.keys("Down", "I"), desk.see("idea is set up"), desk.see("start one here")


def test_a_prompt_whose_setup_failed_waits_in_that_worktree(lab):
    use_standin(lab)
    lab.configure(f"[workspace]\nsetup = 'test -e {lab.dir}/mended'")
    desk = Terminal(lab, "rostra member create other --coding-agent standin -x >/dev/null; rostra")
    desk.see("other"), desk.keys("n"), desk.see("new ·")
    # Without a pause, `n` would be taken for the first letter of stray text.
    time.sleep(1), desk.type("tidy up")
    desk.see("new worktree tidy-up")
    desk.keys("Enter"), desk.see("setup failed"), desk.keys("Escape"), desk.see("I runs it again")
    desk.see("▸✗ tidy-up"), time.sleep(1)
    lab.write(lab.dir / "mended", ""), desk.keys("I"), desk.see("start one here")
    desk.keys("p"), desk.see("new · tidy-up"), desk.see("tidy up")


def test_a_restored_worktree_whose_setup_failed_says_so_beside_its_member(lab):
    use_standin(lab)
    lab.write(".git/info/exclude", "node_modules/\n")
    lab.configure(f"[workspace]\nsetup = 'mkdir -p node_modules/a; touch node_modules/b; test ! -e {lab.dir}/offline'")
    steps = [
        "rostra member create idea --worktree --coding-agent standin -x",
        "rostra workspace discard idea -x",
        f"touch {lab.dir}/offline",
        "rostra workspace restore idea -x",
    ]
    desk = Terminal(lab, "; ".join([*steps, "rostra"]))
    desk.see("✗ setup failed"), desk.see("· setup failed")
    (lab.dir / "offline").unlink(), desk.keys("I"), desk.see("idea is set up")


def test_it_ends_with_its_terminal_even_if_no_signal_tells_it(lab):
    def list_dashes():
        return [each for each in lab.processes() if each.cmdline()[-1:] == ["dash"]]

    desk = Terminal(lab, "setsid -w rostra dash")
    desk.see("quit")
    assert list_dashes()
    desk.tmux("kill-server"), until(lambda: not list_dashes(), "the dash's end", seconds=30)


def test_it_ends_with_a_terminal_that_had_stopped_reading(lab):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    dash = subprocess.Popen(["rostra", "dash"], env=lab.env, cwd=lab.repo, start_new_session=True, **streams)
    until(lambda: b"quit" in os.read(ours, 1 << 16), pause=0)
    termios.tcflow(theirs, termios.TCOOFF)
    for key in "231" * 15:
        os.write(ours, key.encode()), time.sleep(0.05)
    os.close(ours), os.close(theirs)
    dash.wait(WAIT_SECONDS)


def test_the_target_is_pushed_from_a_dash_with_no_rows(lab):
    lab.git("init", "--bare", lab.dir / "remote"), lab.git("remote", "add", "origin", lab.dir / "remote")
    lab.git("push", "-u", "origin", "main"), lab.git("commit", "--allow-empty", "-m", "Ahead")
    desk = Terminal(lab, "rostra")
    desk.see("quit"), desk.keys("P"), desk.see("push 1 commit")
