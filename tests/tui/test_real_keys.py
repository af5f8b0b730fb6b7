"""The real program in a real terminal, with keys alone."""

import sqlite3

import pytest

from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.tui.terminal import Terminal


def create_prompt_and_answer(lab, desk):
    desk.see("No agents yet")
    desk.keys("N")
    desk.keys(*["Tab"] * 4, "Left", "Tab", "Left", "Tab")
    desk.type("api")
    desk.see("interactive · api, in")
    desk.keys("Enter")
    desk.see("Started api")
    desk.keys("p")
    desk.type("Make a file.")
    desk.keys("C-j")
    desk.type("LAB:ask=touch made-by-api")
    desk.keys("Enter")
    desk.see("●●● accepted")
    desk.see("a answer")
    assert not (lab.repo / "made-by-api").exists()
    desk.keys("a")
    desk.see("enter the selected one")
    desk.keys("1")
    until((lab.repo / "made-by-api").exists)
    desk.see("○ idle")


def attach_and_return(desk, way_back):
    desk.keys("Enter")
    desk.lose("─ fleet ─")
    desk.see("Make a file.")
    desk.keys("C-b", way_back)
    desk.see("─ fleet ─")


def take_a_task_through_review(lab, desk):
    finish = "LAB:run=rostra workspace commit --message Greet -x && rostra finish --status completed --summary Done -x"

    def write(text):
        for line in text.strip().split("\n"):
            desk.type(line)
            desk.keys("C-j")

    def confirm(command):
        desk.see(f"─ {command} ─", 120)
        desk.see("enter do it", 120)
        desk.keys("Enter")

    desk.keys("2")
    desk.see("No tasks yet", 120)
    desk.keys("n")
    desk.type("Greet")
    desk.keys("Tab")
    write(f"LAB:run=printf 'one\\nhelo\\n' > greeting.txt\n{finish}")
    desk.keys("Enter")
    confirm("task create")
    desk.see("s spawn a worker")
    desk.keys("s", "Enter")
    confirm("spawn")
    desk.see("◆ to review", 120)

    desk.keys("Enter")
    desk.see("+ helo")
    desk.keys("G", "c")
    desk.see("comment on greeting.txt:2")
    write(f"Spell it [b]right[/].\nLAB:run=printf 'one\\nhello\\n' > greeting.txt\n{finish}")
    desk.keys("Enter")
    desk.see("✎ 1 comment")
    desk.keys("r")
    confirm("task reopen")
    log = lab.dir / "model.jsonl"
    until(lambda: "greeting.txt:2: Spell it [b]right[/]." in log.read_text(), lambda: desk.screen, 180)

    desk.see("sent back 1×", 120)
    desk.see("◆ to review", 120)
    desk.keys("Enter")
    desk.see("+ hello")
    desk.keys("i")
    confirm("workspace integrate")
    confirm("task close")
    desk.see("1/1 closed")
    assert (lab.repo / "greeting.txt").read_text() == "one\nhello\n"
    desk.keys("1")


@pytest.mark.agents
def test_a_first_session_inside_and_outside_tmux(lab):
    inside = Terminal(lab, "tmux -u new-session rostra", size=(140, 40))
    create_prompt_and_answer(lab, inside)
    attach_and_return(inside, "L")
    take_a_task_through_review(lab, inside)
    inside.resize(80, 24)
    until(lambda: "╭─ api" in [line[:6] for line in inside.screen.split("\n")], lambda: inside.screen)
    inside.keys("q")
    inside.see("ended with 0")

    outside = Terminal(lab, "rostra", "outside")
    outside.see("enter attach")
    attach_and_return(outside, "d")
    outside.keys("C-c")
    outside.see("ended with 0")
    # An agent cannot be read for a moment while it draws itself at another size.
    until(lambda: [each["state"] for each in lab.rostra("active")["members"]] == ["idle", "exited"])


@pytest.mark.slow
def test_it_answers_keys_and_says_what_is_wrong(lab):
    use_standin(lab)
    lab.rostra("member", "create", "api", "--coding-agent", "standin", "-x")
    editor = lab.write(lab.dir / "my editor", 'printf " and more" >> "$1"')
    desk = Terminal(lab, f"EDITOR=\"sh '{editor}'\" rostra")
    desk.see("stand-in")
    desk.keys("p", "Some", "C-o")
    desk.see("Some and more")
    desk.keys("Enter")
    desk.see("●●○ submitted")
    assert received(lab) == ["Some and more"]

    def answers_keys():
        desk.keys("?")
        desk.see("id in [keys]")
        desk.keys("q")
        desk.lose("id in [keys]")

    store = sqlite3.connect(lab.home / ".local/state/rostra/store.db", isolation_level=None, timeout=60)
    store.execute("BEGIN EXCLUSIVE")
    desk.see("another program")
    answers_keys()
    store.close()
    desk.lose("another program")

    lab.tmux("kill-server")
    desk.see("1 member cut off")
    desk.see("R resume all")
    answers_keys()
    desk.keys("q")
    desk.see("ended with 0")
